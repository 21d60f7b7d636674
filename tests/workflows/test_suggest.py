"""Through `rxncast.suggest`. Most tests need no quantum descriptors, and skip their cost."""

from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import rxncast
from rxncast import InputError

suggest = partial(rxncast.suggest, engine="none")
SOLVENTS = {"THF": 0, "toluene": 10, "MeCN": 25, "DMF": 30}
BASES = {"K2CO3": 20, "DBU": 0, "Et3N": 5}
INPUTS = ["solvent", "base", "temperature"]


@pytest.fixture(scope="module")
def screen():
    """48 reactions; DMF, K2CO3 at 100 is the best, and THF, DBU at 25 the worst."""
    table = pd.DataFrame(product(SOLVENTS, BASES, (25, 50, 75, 100)), columns=INPUTS)
    table["yield"] = table.solvent.map(SOLVENTS) + table.base.map(BASES) + table.temperature * 0.4
    return table.set_axis([f"r{number}" for number in range(len(table))])


@pytest.fixture(scope="module")
def done(screen):
    return screen.iloc[[1, 6, 11, 12, 17, 23, 26, 28, 33, 38, 43, 44]]


def reactions(frame):
    return list(frame[INPUTS].itertuples(index=False, name=None))


@settings(max_examples=12)
@given(st.integers(0, 30), st.integers(0, 6), st.integers(1, 12), st.integers(0, 99))
def test_a_batch_is_new_rows_of_the_candidates(screen, measured, pending, n, seed):
    table = screen.sample(measured + pending, random_state=seed)
    table.iloc[measured:, -1] = np.nan
    batch = suggest(table, screen[INPUTS], target="yield", n=n, seed=seed)
    assert len(set(batch.index) - set(table.index)) == len(batch) == n
    assert_frame_equal(batch[INPUTS], screen.loc[batch.index, INPUTS])
    assert list(batch.columns[:4]) == list(table.columns) and batch["yield"].isna().all()
    if measured:
        ordered = batch[["lower", "predicted", "upper"]].to_numpy()
        assert (np.diff(ordered, prepend=0, append=100) >= 0).all()
        assert batch["chance_of_best"].between(0, 1).all()
    else:
        assert batch[["predicted", "lower", "upper", "chance_of_best"]].isna().all(axis=None)


@pytest.mark.parametrize("rows", [0, 12])
def test_neither_the_candidates_outcomes_nor_their_order_count(screen, done, rows):
    blind = suggest(done[:rows], screen[INPUTS], target="yield")
    told = suggest(done[:rows], screen.sort_values("yield"), target="yield")
    assert_frame_equal(told, blind)


@pytest.mark.parametrize("start", [None, pd.DataFrame()])
def test_the_first_batch_spreads_and_follows_the_seed(screen, start):
    batches = [suggest(start, screen[INPUTS], n=4, seed=seed) for seed in (0, 0, 1)]
    assert_frame_equal(batches[0], batches[1])
    assert set(batches[0].index) != set(batches[2].index)
    for batch in batches:
        assert batch[["solvent", "base"]].nunique().tolist() == [4, 3]
        assert np.ptp(batch["temperature"]) >= 50


def test_the_first_batch_spreads_over_structures_not_only_names():
    alcohols = [f"{'C' * length}O" for length in range(5, 13)]
    others = ["N#Cc1ccccc1", "N#Cc1ccc(C)cc1", "ClC(Cl)Cl", "ClCCl"]
    for seed in range(3):
        batch = suggest(None, pd.DataFrame({"solvent": alcohols + others}), n=4, seed=seed)
        # Four picks at random hold all three families one time in four.
        assert {smiles[:2] for smiles in batch["solvent"]} == {"CC", "N#", "Cl"}


@pytest.mark.parametrize(
    ("goal", "wanted"), [("max", ("DMF", "K2CO3", 100)), ("min", ("THF", "DBU", 25))]
)
def test_the_best_untried_combination_is_suggested(done, goal, wanted):
    assert wanted in reactions(suggest(done, goal=goal, n=3))


def test_a_suggestion_names_the_nearest_experiment(screen):
    (row,) = suggest(screen.iloc[[0, 38]], screen.iloc[[39]], n=1).to_dict("records")
    assert [row[f"nearest_{each}"] for each in ("row", "yield", "differs")] == [
        3,
        80,
        "temperature",
    ]


def test_a_plate_pasted_back_is_pending_and_then_learned_from(screen, done):
    first = suggest(done, n=6)
    table = pd.concat([done, first])
    second = suggest(table, n=6)
    assert not set(reactions(second)) & set(reactions(table))
    assert list(second.columns) == list(first.columns)
    # Pending rows steer the next batch just as the first half of a larger one would.
    assert reactions(second) == reactions(suggest(done, n=12))[6:]
    table["yield"] = screen.set_index(INPUTS).loc[reactions(table), "yield"].to_numpy()
    assert_frame_equal(suggest(table), suggest(table[done.columns])[table.columns])


def test_rows_with_no_outcome_can_be_the_candidates(screen, done):
    table = screen.assign(**{"yield": done["yield"]})
    with pytest.raises(InputError, match="--unrun candidates"):
        suggest(table)
    assert list(suggest(table, unrun="candidates").index) == list(suggest(done, screen).index)


def test_another_spelling_of_a_done_reaction_is_no_new_candidate(done, caplog):
    rows = [("C1CCOC1", "potassium carbonate", "323.15 K"), ("DMF", "DBU", "25 °C")]
    candidates = pd.DataFrame([*rows, ("CN(C)C=O", "DBU", "25")], columns=INPUTS)
    candidates = candidates.rename(columns={"temperature": "Temperature (°C)"})
    table = done.rename(columns={"temperature": "temperature (°C)"})
    assert list(suggest(table, candidates).index) == [1]
    assert "Only 1 untried" in caplog.text


def test_values_are_added_fixed_and_excluded(done):
    batch = suggest(
        done,
        n=96,
        add=["base=NaOtBu", {"temperature": 120}],
        fix={"solvent": ["tetrahydrofuran", "DMSO"]},
        exclude=["solvent=THF & temperature>66", {"base": ["DBU", "CCN(CC)CC"]}],
    )
    allowed = product(("THF", "DMSO"), ("K2CO3", "NaOtBu"), (25, 50, 75, 100, 120))
    expected = {r for r in allowed if r[0] != "THF" or r[2] < 66} - set(reactions(done))
    assert sorted(reactions(batch)) == sorted(expected)
    assert set(batch["unseen"]) == {"", "solvent", "base", "solvent,base"}


def test_a_fixed_column_has_its_own_best_to_beat(screen, done):
    plan = rxncast.plan(done, screen, fix="solvent=THF", n=1, engine="none")
    assert plan.outcomes[plan.best].tolist() == [[45]]
    assert reactions(plan.table) == [("THF", "K2CO3", 100)]
    assert plan.table["chance_of_best"].item() > 0.7


def test_a_header_and_lists_of_values_start_a_campaign(tmp_path):
    (tmp_path / "new.csv").write_text("Entry,Solvent,Temp (°C),Yield (%)\n", encoding="utf-8")
    batch = suggest(tmp_path / "new.csv", add=["solvent=THF;DMF;MeOH", "Temp (°C)=25;60"], n=6)
    assert list(batch.columns[:4]) == ["Entry", "Solvent", "Temp (°C)", "Yield (%)"]
    found = zip(batch["Solvent"], batch["Temp (°C)"], strict=True)
    assert set(found) == set(product(("THF", "DMF", "MeOH"), ("25", "60")))


def test_names_descriptors_and_amounts_stay_with_their_reagent():
    ligands = [("L1", "CP(C)C", 118), ("L2", "CCP(CC)CC", 132)]
    rows = [
        (*ligands[0], "", np.nan, "THF", 10, "old"),
        (*ligands[1], "LiCl", 1, "THF", 20, ""),
        (*ligands[0], "ZnCl2", 2, "DMF", 30, ""),
    ]
    names = "ligand_name ligand_smiles cone_angle additive additive_equiv solvent yield notes"
    table = pd.DataFrame(rows, columns=names.split())
    batch = suggest(table, n=96)
    assert len(batch) == 2 * 5 * 2 - 3
    assert set(batch.iloc[:, :3].itertuples(index=False)) == set(ligands)
    assert ((batch["additive"] == "") == batch["additive_equiv"].isna()).all()
    assert batch["notes"].isna().all()
    assert set(suggest(table, fix="ligand_name=L2")["ligand_smiles"]) == {"CCP(CC)CC"}


def test_files_may_differ_in_decimal_marks_and_keep_their_spellings(tmp_path):
    table, listing = tmp_path / "table.csv", tmp_path / "listing.csv"
    table.write_text("solvent;conc (M);time (h);yield\nTHF;0,125;2;10,5\nDMF;0,5;2;40,5\n")
    listing.write_text("Solvent,Conc (M),price\nTHF,0.125,3\nDMF,0.125,4\n")
    batch = suggest(table, listing)
    assert batch[["solvent", "conc (M)", "time (h)", "price"]].values.tolist() == [
        ["DMF", "0.125", "2", "4"]
    ]
    assert set(suggest(table)["conc (M)"]) == {"0,125", "0,5"}


def test_a_billion_combinations_give_a_plate():
    random = np.random.default_rng(0)
    table = pd.DataFrame({f"{name}_equiv": random.integers(1, 11, 80) for name in "abcdefghi"})
    table["yield"] = table.sum(axis=1)
    plan = rxncast.plan(table, n=96, engine="none")
    assert plan.candidates == 10**9
    assert len(plan.inputs.drop_duplicates()) == 96
    assert plan.inputs.sum(axis=1).mean() > table["yield"].max()


def test_exploring_goes_where_nothing_is_known(screen):
    table = screen[screen["solvent"].isin(["MeCN", "DMF"])].iloc[::2]
    exploring = suggest(table, screen, goal="explore", n=2)
    assert set(exploring["solvent"]) == {"THF", "toluene"}
    assert exploring["predicted"].mean() < suggest(table, screen, n=2)["predicted"].mean()


L_PROLINE, D_PROLINE = "OC(=O)[C@@H]1CCCN1", "OC(=O)[C@H]1CCCN1"


@pytest.fixture
def aldol():
    rows = [("DMSO", 25, "76 (R)"), ("THF", 25, "40 (R)"), ("DMSO", 0, "90 (R)")]
    return pd.DataFrame(rows, columns=["solvent", "temperature", "ee"]).assign(catalyst=L_PROLINE)


def test_the_other_enantiomer_takes_the_mirror_image_catalyst(aldol):
    add = {"catalyst": [D_PROLINE, "C1CCNC1"]}
    best = suggest(aldol, goal="S", add=add, n=1).iloc[0]
    assert (best["catalyst"], best["solvent"]) == (D_PROLINE, "DMSO")
    assert best["upper"] < 0
    assert suggest(aldol, goal="R", add=add, n=1)["catalyst"].item() == L_PROLINE
    racemic = suggest(aldol, goal="either", fix="catalyst=C1CCNC1")
    assert not racemic["predicted"].any()


def test_a_campaign_for_the_s_product_is_not_turned_round_by_default(aldol):
    table = aldol.assign(ee=[-76, -40, -90])
    assert rxncast.plan(table, engine="none").aims[0].direction == "min"
    assert rxncast.plan(table, goal="max", engine="none").aims[0].direction == "max"


def test_an_ee_of_99_is_not_called_easy_to_beat(screen, done):
    table = done[INPUTS].assign(ee=[96, 97, 98, 99] * 3)
    batch = suggest(table, screen[INPUTS])
    assert batch["predicted"].min() > 90
    assert 0 < batch["chance_of_best"].max() < 0.25


@pytest.mark.parametrize(("outcome", "top"), [("ee", 99), ("ddG", 3.13), ("yield", 95)])
def test_a_limit_that_many_results_reach_is_not_called_easy_to_pass(screen, outcome, top):
    table = screen[INPUTS].assign(**{outcome: top * (screen["yield"] / 55).clip(upper=1)})[::2]
    assert (table[outcome] == top).sum() >= 8
    assert 0 < suggest(table, screen[INPUTS])["chance_of_best"].max() < 0.15


def test_yield_and_ee_are_improved_together(screen):
    screen = screen.assign(ee=screen["base"].map({"K2CO3": 5, "DBU": 30, "Et3N": 90}))
    table = screen.iloc[[1, 6, 9, 12, 17, 21, 26, 28, 33, 38, 43, 44]].astype({"ee": float})
    table.iloc[0, -1] = np.nan
    assert suggest(table, screen, target="yield", n=1)["base"].item() == "K2CO3"
    both = suggest(table, screen, target="yield", also="ee", n=1).iloc[0]
    assert (both["base"], both["temperature"]) == ("Et3N", 100)
    assert both["predicted_ee_lower"] < 90 < both["predicted_ee_upper"]
    assert np.isnan(both["ee"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 0}, "from 1 to 384"),
        ({"seed": -1}, "A seed"),
        ({"target": "yeild"}, "no column 'yeild'"),
        ({"goal": "best"}, "Unknown goal"),
        ({"goal": "R"}, "'yield' is neither"),
        ({"also": "yield", "target": "yield"}, "already the outcome"),
        ({"add": "THF"}, "COLUMN=VALUE"),
        ({"add": "solvent=C1CC"}, "'solvent' cannot hold"),
        ({"add": "temperature>3"}, "not bounds"),
        ({"fix": "ligand=XPhos"}, "no column 'ligand'"),
        ({"fix": "yield=90"}, "not an input"),
        ({"fix": "temperature>500"}, "no candidate value for 'temperature'"),
        ({"exclude": "base>3"}, "does not hold numbers"),
        ({"unrun": "candidates"}, "nothing to suggest"),
    ],
)
def test_a_wrong_call_names_its_cause(done, options, message):
    with pytest.raises(InputError, match=message):
        suggest(done, **options)


def test_faulty_candidates_are_located_or_left_out(screen, done):
    with pytest.raises(InputError, match="no column 'base', which varies"):
        suggest(done, screen.drop(columns="base"))
    with pytest.raises(InputError, match="vary 'base', but the table has no such"):
        suggest(done.drop(columns="base"), screen)
    broken = screen.replace({"solvent": {"DMF": "CN(C)C=O)"}}).iloc[34:37]
    with pytest.raises(InputError, match="of the candidates") as raised:
        suggest(done, broken)
    assert [(each.row, each.column) for each in raised.value.problems] == [(4, "solvent")]
    assert set(suggest(done, broken, skip_bad_rows=True).index) == {"r34", "r35"}


def test_an_unsigned_ee_cannot_be_steered_to_a_hand(aldol):
    with pytest.raises(InputError, match="which enantiomer"):
        suggest(aldol.assign(ee=[76, 40, 90]), goal="S")


def test_a_campaign_with_quantum_descriptors_finds_the_best(screen):
    table = screen.iloc[:0]
    for _ in range(4):
        batch = rxncast.suggest(table, screen[INPUTS], target="yield", n=3, jobs=1)
        table = pd.concat([table, screen.loc[batch.index]])
    assert table["yield"].max() == screen["yield"].max()
    assert not batch["caution"].any()
