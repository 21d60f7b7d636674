import json
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

import rxncast
from rxncast.descriptors.record import Failure
from rxncast.features.library import Library
from rxncast.models.choice import ModelChoice
from rxncast.models.training import Estimate
from rxncast.report.fit_page import fit_page

MARKUP = "<i>x</i> & </script>"
AMINES = ["CCN", "CCCN", "CCC(C)N", "NCc1ccccc1", "Nc1ccccc1", "C1CCNCC1"]


@dataclass
class Additive:
    """A quick learner that has nothing but `predict`."""

    centre: float
    offsets: dict

    def predict(self, inputs, library):
        parts = [inputs[c].map(offsets).fillna(0).to_numpy() for c, offsets in self.offsets.items()]
        return Estimate(
            self.centre + np.sum(parts, axis=0), np.ones(len(inputs)), np.zeros(len(inputs))
        )


@pytest.fixture
def quick_fit(monkeypatch):
    def fit(choice, training):
        centre, inputs = training.outcomes.mean(), training.inputs
        centred = pd.Series(training.outcomes - centre)
        return Additive(centre, {c: centred.groupby(inputs[c]).mean() for c in inputs})

    monkeypatch.setattr(ModelChoice, "fit", fit)
    return lambda table, **options: rxncast.fit(table, engine="none", jobs=1, **options)


def screen(header="anode"):
    return pd.DataFrame(
        product(AMINES, ["Pt", "graphite", MARKUP], [0, 20, 40, 60]),
        columns=["amine", header, "temperature"],
    )


def test_the_examples_report_works_in_a_browser(example_model, open_page, hover_card):
    tab, summary = open_page(fit_page(example_model)), example_model.summary
    assert "simulated" in tab.locator(".notice").first.text_content()
    assert tab.locator("nav").bounding_box()["y"] < 800  # the verdict fits the first screen
    halide = summary["validation"]["unseen"]["aryl_halide"]
    cells = tab.locator("#verdict tr", has_text="A new aryl halide").locator("td").all_inner_texts()
    assert cells[2] == f"±{halide['margin']:.0f} points"
    assert cells[4] == f"±{halide['baseline_margin']:.0f}"
    assert cells[5].startswith("Yes")
    assert tab.locator("#advice code").first.text_content() == "rxncast suggest"
    for link in tab.locator("nav a").all():
        assert tab.locator(f"section{link.get_attribute('href')} h2").is_visible()
    assert tab.locator("#held-out figure").count() == 16 + 6 + 3

    assert tab.locator("#tests .point").count() == 4 * 144
    card = hover_card(tab, tab.locator("#tests .point").last)
    row = int(card.text_content().split()[1])
    measured = rxncast.example_table()["simulated_yield"][row - 2]
    assert f"measured simulated yield {measured:g} " in card.text_content()
    assert card.locator("use").count() == 3

    tab.emulate_media(media="print")
    assert tab.locator("nav").is_hidden()
    assert tab.locator("main").bounding_box()["width"] < 186 / 25.4 * 96  # A4, less its margins


def test_a_saved_model_gives_the_same_report(example_model, tmp_path):
    rxncast.write_results(example_model, tmp_path)
    loaded = rxncast.load(tmp_path / "model.rxncast")
    assert fit_page(loaded) == (tmp_path / "report.html").read_text(encoding="utf-8")
    assert loaded.summary == json.loads((tmp_path / "summary.json").read_text(encoding="utf-8"))


def test_a_useless_model_of_an_untidy_table(quick_fit, open_page):
    table = screen(f"anode {MARKUP}")
    table = pd.concat([table, table.head(4)], ignore_index=True)
    table["paper"] = np.resize([MARKUP, "B", "C"], len(table))
    table[f"yield {MARKUP}"] = np.random.default_rng(0).uniform(0, 100, len(table))
    table["solvent"] = np.where(table.index == 20, "CO", "CCO")
    table.loc[10, "amine"] = f"CC({MARKUP}"
    model = quick_fit(table, skip_bad_rows=True, group="paper")
    model = replace(model, library=Library({"CCN": Failure(f"no structure {MARKUP}")}))

    tab = open_page(fit_page(model))
    assert tab.locator("i").count() == 0
    assert "useless" in tab.locator("h1").text_content()
    assert tab.locator("#advice li").first.text_content().startswith("Do not plan experiments")
    assert "From 4 repeated reactions" in tab.locator("#noise").text_content()
    skipped = tab.locator("#skipped td").all_inner_texts()
    assert skipped[:3] == ["12", "amine", f"CC({MARKUP}"]
    text = " ".join(tab.locator("main").inner_text().split())
    assert "A new paper" in text
    assert "A new solvent 1 tested ? Too few to tell – – – Unknown" in text
    assert tab.locator("#tests .js-plotly-plot").count() == 3
    assert f"cannot extrapolate to a new anode {MARKUP}" in text
    assert f"amine: no structure {MARKUP}" in text
    assert "one unnamed series" in text
    assert [each["smiles"] for each in model.summary["unstated_stereochemistry"]] == ["CCC(C)N"]
    assert "simulated" not in text
    assert "useless" in model._repr_html_()
    assert "<i>" not in model._repr_html_()


def test_a_typing_mistake_and_a_wrong_sign_are_pointed_out(quick_fit):
    table = screen()
    table["ee"] = 50 + table["temperature"] / 2 + np.random.default_rng(0).normal(0, 1, len(table))
    table.loc[30, "ee"] /= 10
    table.loc[51, "ee"] *= -1
    model = quick_fit(table)
    sign, typo, *others = model.explanation.worst_rows
    assert (sign.row, sign.suspect, sign.opposite_sign) == (53, True, True)
    assert (typo.row, typo.suspect, typo.opposite_sign) == (32, True, False)
    assert not any(miss.suspect for miss in others)
    assert list(typo.nearest_differs) == ["temperature"]
    assert any("Check rows 53 and 32" in sentence for sentence in model.summary["advice"])
    assert "wrong sign?" in fit_page(model)


def test_the_smallest_table_has_a_report(quick_fit):
    table = pd.DataFrame({"amine": ["C" * n + "N" for n in range(1, 11)], "yield": range(10, 20)})
    model = quick_fit(table)
    assert model.summary["validation"]["random"]["share_with_new_reagent"] == 1
    assert "too small even to draw a learning curve" in fit_page(model)


def test_five_thousand_rows_stay_under_ten_megabytes(quick_fit):
    random = np.random.default_rng(0)
    chains = ["C" * n for n in range(1, 8)]
    cores = ["Br", "B(O)O", "P(c2ccccc2)c2ccccc2", "N", "O"]
    table = pd.DataFrame(
        {
            f"reagent {name}": random.choice(
                [f"{a}c1ccc({core})c({b})c1" for a, b in product(chains, chains)], 5000
            )
            for name, core in zip("ABCDE", cores, strict=True)
        }
    )
    table["yield"] = table["reagent A"].str.len() * 2 + random.normal(0, 3, 5000)
    assert len(fit_page(quick_fit(table)).encode()) < 10e6


def test_untried_combinations_are_advised_only_where_there_are_some(quick_fit):
    table = screen().assign(**{"yield": lambda rows: rows["temperature"] + 10})
    assert "rxncast suggest" in " ".join(quick_fit(table.head(66)).summary["advice"])
    advice = " ".join(quick_fit(table).summary["advice"])
    assert "rxncast suggest" not in advice
    assert "Every combination has been run" in advice
