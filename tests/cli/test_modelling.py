import io
import json
import subprocess
import sys

import pandas as pd
import pytest

import rxncast

OUTPUTS = ["model.rxncast", "predictions.csv", "report.html", "summary.json"]


def run(folder, *arguments):
    command = [sys.executable, "-m", "rxncast", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture(scope="module")
def project(example_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    assert run(folder, "example").returncode == 0
    rxncast.write_results(example_model, folder / "out")
    return folder


def test_fit_writes_its_four_files(tmp_path):
    rxncast.example_table().iloc[-66:, [1, 3, 4]].to_csv(tmp_path / "table.csv", index=False)
    done = run(tmp_path, "fit", "table.csv", "--out", "out")
    assert (done.returncode, done.stdout) == (0, "")
    assert "labels alone" in done.stderr
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == OUTPUTS
    rows = pd.read_csv(tmp_path / "out/predictions.csv")
    assert list(rows["basis"]) == ["cross-validation"] * 60 + ["model"] * 6


def test_the_example_is_learned(project):
    summary = json.loads((project / "out/summary.json").read_text())
    assert summary["simulated"]
    assert summary["validation"]["random"]["r2"] > 0.8
    ligand = summary["validation"]["unseen"]["ligand"]
    assert ligand["mae"] < ligand["rmse"] < ligand["baseline_rmse"]
    assert 0.8 < ligand["coverage"] <= 1
    rows = pd.read_csv(project / "out/predictions.csv")
    assert rows["predicted"].between(rows["lower"], rows["upper"]).all()


def test_predict_answers_good_rows_and_explains_the_rest(project):
    (project / "new.csv").write_text(
        "Base,LIGAND,temperature_C,aryl_halide\n"
        "CCN(CC)CC,CCCCP(CCCC)CCCC,80,Brc1ccccc1\n"
        "CCN(CC)CC,CP(C)C,80,Brc1cccnc1\n"
        "CCN(CC)CC,CCCCP(CCCC)CCCC,80,Brc1cccc\n"
    )
    done = run(project, "predict", "out/model.rxncast", "new.csv")
    rows = pd.read_csv(io.StringIO(done.stdout))
    assert done.returncode == 0
    assert list(rows["predicted"].notna()) == [True, True, False]
    assert list(rows["unseen"].fillna("")) == ["", "aryl_halide,ligand", ""]
    assert "Brc1cccc" in rows["problem"][2]
    widths = rows["upper"] - rows["lower"]
    assert widths[1] > widths[0]


def test_predict_names_a_missing_column(project):
    rxncast.example_table().drop(columns="base").to_csv(project / "narrow.csv", index=False)
    done = run(project, "predict", "out/model.rxncast", "narrow.csv")
    assert done.returncode == 2 and "base" in done.stderr


@pytest.mark.parametrize("out", ["example.csv", "./out/../example.csv"])
def test_predict_never_overwrites_its_table(project, out):
    before = (project / "example.csv").read_bytes()
    done = run(project, "predict", "out/model.rxncast", "example.csv", "--out", out)
    assert done.returncode == 2 and (project / "example.csv").read_bytes() == before


def test_fit_lists_every_bad_cell_and_keeps_earlier_results(project):
    before = [(project / "out" / name).read_bytes() for name in OUTPUTS]
    table = rxncast.example_table().astype(object)
    table.loc[[3, 7], "ligand"], table.loc[10, "simulated_yield"] = "C1CC(P", "eighty"
    table.to_csv(project / "bad.csv", index=False)
    done = run(project, "fit", "bad.csv", "--out", "out")
    assert done.returncode == 2
    assert "row 5, 9, column 'ligand'" in done.stderr and done.stderr.count("C1CC(P") == 1
    assert "row 12, column 'simulated_yield'" in done.stderr
    assert [(project / "out" / name).read_bytes() for name in OUTPUTS] == before


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda table: table[:6], {}, "Too few rows"),
        (lambda table: table.assign(simulated_yield=50), {}, "constant"),
        (lambda table: table, {"target": "ee"}, "ee"),
        (lambda table: table, {"engien": "xtb"}, "No such option: engien"),
    ],
)
def test_a_table_that_cannot_be_learned_gets_a_plain_message(change, options, message):
    with pytest.raises(rxncast.InputError, match=message):
        rxncast.fit(change(rxncast.example_table()), **options)


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import rxncast.cli.main", {"numpy", "pandas", "rdkit", "sklearn", "jax"}),
        (
            "import rxncast; rxncast.load('out/model.rxncast').predict('example.csv')",
            {"sklearn", "scipy.stats", "jax", "plotly"},
        ),
    ],
    ids=["help", "predict"],
)
def test_heavy_libraries_load_only_when_needed(project, code, heavy):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    assert not heavy & set(subprocess.check_output(command, cwd=project, text=True).split())
