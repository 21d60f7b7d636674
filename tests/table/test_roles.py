import numpy as np
import pandas as pd
import pytest

from rxncast.errors import InputError
from rxncast.molecules.cells import parse_cell
from rxncast.table.read import ReadOptions, read_inputs, read_table

PHOSPHINES = ["CP(C)C", "CCP(CC)CC", "CCP(CC)CC", "CP(C)C"]
RESULTS = "Conv. (%);ee;e.r.;dr;ΔΔG‡;E/Z;Peak area;P/IS;TON;NMR yield;selectivity;% SM remaining"
RESULTS += ";anti/syn;α:β;k_obs (1/s);Crude mass (mg);Dehalogenation;R/S"
BOOKKEEPING = "Entry;#;No.;Exp ID;ReactionID;DOI;Ref.;Notes;CAS;Plate;Well;Row;Date;Unnamed: 0;Lot"
PREDICTIONS = (
    "predicted;lower;upper;unseen;problem;caution;basis;configuration;p_R;predicted_ee;"
    "chance_of_best;nearest;nearest_yield;nearest_1"
)
CONDITIONS = (
    "T;pH;Flow rate;Residence time;Run time;Hot plate temp;Ligand ee;Electrode area;x1;cone angle;"
    "Light intensity;Number of equivalents;H2 (bar);water_ppm;Cat %;Temps de réaction;R1 sigma;"
    "halide_C1_NMR_shift"
)


@pytest.mark.parametrize("name", ";".join([RESULTS, BOOKKEEPING, PREDICTIONS]).split(";"))
def test_never_an_input(read_columns, name):
    assert read_columns({name: [5, 7, 5, 9]}, target="yield").roles[name] == "ignored"


@pytest.mark.parametrize("name", CONDITIONS.split(";"))
def test_a_condition_is_an_input(read_columns, name):
    assert read_columns({name: [5, 7, 5, 9]}).roles[name] == "number"


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("Product", ["C[C@H](N)CC", "C[C@@H](N)CC"], "ignored"),
        ("Abs. config.", ["R", "S"], "ignored"),
        ("Internal standard", ["c1ccccc1", "CCCCCC"], "ignored"),
        ("Pd source", ["Pd(OAc)2", "Pd2(dba)3"], "molecule"),
        ("Light source", ["blue LED", "CFL"], "label"),
        ("Reference electrode", ["SCE", "Ag/AgCl"], "label"),
        ("Ligand ID", ["L1", "L2"], "label"),
        ("Ligand", ["A", "B", "C"], "label"),
        ("Ligand", ["1c", "1d", "1h"], "label"),
        ("Electrophile", [2, 4, 5], "label"),
        ("Anode", ["C", "Pt", "Zn"], "label"),
        ("Degassed", ["Y", "N"], "label"),
        ("Degassed", ["yes", "no"], "label"),
        ("Y", ["O", "NTs", "CH2"], "label"),
        ("y", ["Y", "N"], "ignored"),
        ("X", ["Cl", "Br", "I"], "label"),
        ("R", ["Me", "CN", "OMe", "Cl"], "label"),
        ("Solvent", ["O", "CO"], "molecule"),
        ("Base", ["K2CO3", "house blend"], "label"),
        ("Base", ["K2CO3", "K2CO3"], "molecule"),
        ("Base", ["", ""], "ignored"),
    ],
)
def test_role(read_columns, name, cells, role):
    reactions = read_columns({name: cells})
    assert reactions.roles[name] == role
    assert not reactions.problems


@pytest.mark.parametrize(
    "cells",
    [
        ["c1ccccc1Br", "c1cccc1Cl"],
        ["c1ccccc1Br", "bromobenzen"],
        ["THF", "DMF", "C1CC0C1("],
        ["THF", "toluene", "tolune"],
    ],
)
def test_a_typo_is_an_error_and_does_not_demote_the_column(read_columns, cells):
    reactions = read_columns({"x": cells})
    assert reactions.roles["x"] == "molecule"
    assert [problem.value for problem in reactions.problems] == cells[-1:]


def test_labels_are_explained_and_spelled_one_way(read_columns):
    reactions = read_columns(
        {"medium": ["Brine", "brine ", "Brine.", "THF", "C1CCOC1", "slush", "-"]}
    )
    assert reactions.inputs["medium"].nunique() == 4
    assert "cannot extrapolate" in reactions.notes[0]


@pytest.mark.parametrize(
    ("names", "structures"),
    [
        ("Ligand", "Ligand SMILES"),
        ("ligand_name", "ligand"),
        ("ligand_id", "ligand"),
        ("name", "L"),
    ],
)
def test_names_beside_structures_are_for_display(read_columns, names, structures):
    reactions = read_columns({names: ["L1", "L2", "L2", "L1"], structures: PHOSPHINES})
    assert (reactions.roles[names], reactions.roles[structures]) == ("ignored", "molecule")
    assert reactions.display_names[structures] == {"CP(C)C": "L1", "CCP(CC)CC": "L2"}


def test_names_that_say_more_than_their_structures_stay(read_columns):
    reactions = read_columns({"cat": ["Pd/C", "none", "PMe3"], "cat smiles": ["", "", "CP(C)C"]})
    assert reactions.roles["cat"] == "label"


def test_carbon_monoxide_among_names_and_methanol_among_smiles(read_columns):
    reactions = read_columns({"oxidant": ["CO", "NBS"], "additive": ["CO", "CCO"]})
    assert reactions.inputs.loc[0, "oxidant"] == parse_cell("[C-]#[O+]").key
    assert reactions.inputs.loc[0, "additive"] == "CO"
    assert "NBS is read as a name, not a SMILES: O=C1CCC(=O)N1Br" in reactions.notes[1]


def test_a_copy_of_the_outcome_under_any_name_is_left_out(read_columns):
    values = np.random.default_rng(0).uniform(5, 95, (2, 30))
    table = {"halide": "CCBr", "a": np.log(values[0]), "b": values[1], "yield": values[0]}
    roles = read_table(pd.DataFrame(table)).roles
    assert (roles["a"], roles["b"]) == ("ignored", "number")


def test_measurements_after_the_outcome_are_left_out_and_settings_stay(read_columns):
    measured = np.random.default_rng(0).uniform(5, 95, (4, 30))
    results = {"Des-halo": measured[0], "SM": measured[1], "Phenol (%)": [0, 5] * 15}
    results["RT (min)"] = [2.1, 2.4] * 15
    settings = {"T": measured[2], "H2 (bar)": measured[3], "H2O (%)": [0, 5, 9] * 10}
    roles = read_columns({"x1": [1, 2, 3] * 10} | settings | results).roles
    assert {name for name, role in roles.items() if role == "ignored"} == set(results)


def test_choosing_the_outcome(read_columns):
    with pytest.raises(InputError, match=r"'yield', 'ee'.*--target"):
        read_columns({"ee": [1, 2]})
    with pytest.raises(InputError, match=r"--target from 'foo'"):
        read_columns({"foo": [1, 2], "yield": None})
    with pytest.raises(InputError, match="no column 'yeild'"):
        read_columns({"ee": [1, 2]}, target="yeild")
    assert read_columns({"ee": [1, 2]}, ignore=["YIELD"]).schema.outcome.name == "ee"
    assert read_columns({"conversion": [1, 2], "ee": ["", ""]}).schema.outcome.name == "yield"
    assert not read_columns({"yield": ["", ""]}).measured.any()


def test_the_user_overrides_any_role(read_columns):
    roles = {"plate": "label", "product": "molecule", "T": "label", "substrate": "ignored"}
    columns = {"plate": [1, 2], "product": ["CC", "CCC"], "T": [0, 9], "base": ["DBU", "DBN"]}
    reactions = read_columns(columns, roles=roles, group=["Base"])
    assert reactions.roles == roles | {"yield": "target", "base": "ignored"}
    assert list(reactions.groups["base"]) == ["DBU", "DBN"]


@pytest.mark.parametrize(
    ("header", "batches", "options", "grouped"),
    [
        ("DOI", 4, {}, ["DOI"]),
        ("Plate ID", 3, {}, ["Plate ID"]),
        ("Ref.", 3, {}, ["Ref."]),
        ("plate_barcode", 3, {}, ["plate_barcode"]),
        ("Literature reference", 3, {}, ["Literature reference"]),
        ("Plate row", 3, {}, []),
        ("Operator", 3, {}, []),
        ("DOI", 2, {}, []),
        ("DOI", 6, {}, []),
        ("DOI", 4, {"ignore": ["doi"]}, []),
        ("Plate", 4, {"roles": {"plate": "label"}}, []),
        ("DOI", 4, {"group": ["base"]}, ["base"]),
    ],
)
def test_a_paper_or_plate_groups_the_folds_unasked(header, batches, options, grouped):
    table = pd.DataFrame({"base": ["DBU", "DBN"] * 6, "T": range(20, 32), "yield": [5, 50, 9] * 4})
    table[header] = [f"batch {row % batches}" for row in range(12)]
    assert list(read_table(table, ReadOptions(**options)).groups) == grouped


def test_a_paper_is_one_group_in_any_letter_case():
    papers = ["10.1021/ja1", "10.1021/ja2", "10.1021/ja3"] * 4
    table = pd.DataFrame({"T": range(20, 32), "DOI": ["10.1021/JA1", *papers[1:]], "yield": 5})
    assert list(read_table(table).groups["DOI"]) == papers


def test_x_keeps_every_real_input_and_no_result():
    random = np.random.default_rng(0)
    clean = pd.DataFrame({0: PHOSPHINES * 5, 1: random.random(20), "T": 25, "additive": None})
    reactions = read_inputs(clean.assign(conversion=random.random(20)))
    expected = {"0": "molecule", "1": "number", "T": "number", "additive": "molecule"}
    assert reactions.schema.inputs == expected
