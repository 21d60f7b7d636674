"""Time and memory: `python benchmarks/speed.py JOB [NAME ...]`.

model    from SMILES to predictions on bha random_0; compare with peer_drfp.py
fit      `rxncast fit` from an empty cache, then `predict`, on the named tables
sizes    the estimators and the commands, on simulated tables of the named numbers of rows
compare  the same for `rxncast compare`, which takes far longer
million  a million combinations, with intervals

Each job is a process of its own. CPU time and memory include its workers.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from tables import DATA, RESULTS

OPTIONS = {"ansa": ["--target", "ee", "--ignore", "ddG"]}
ONE_MODEL = f"""
import sys; sys.path.insert(0, {str(Path(__file__).resolve().parent)!r})
import rxncast, tables
s = tables.splits("bha", "random", "yield")[0]
model = rxncast.ReactionRegressor().fit(s.inputs[s.train], s.outcomes[s.train])
print("R²", round(model.score(s.inputs[s.test], s.outcomes[s.test]), 3))
"""
ESTIMATORS = {"ReactionRegressor": "predict", "ReactionFeaturizer": "transform"}
ESTIMATOR = """
import pandas, rxncast
table = pandas.read_csv("table.csv")
X = table.drop(columns="yield")
rxncast.{}().fit(X, table["yield"]).{}(X)
"""
MILLION = """
import pandas, rxncast
model = rxncast.load("rxncast-results/model.rxncast")
table = pandas.read_csv("table.csv").drop(columns="yield")
values = {column: list(cells.unique()) for column, cells in table.items()}
values["temperature"] = range(20, 273)
rows = pandas.MultiIndex.from_product(values.values(), names=values).to_frame(index=False)
print(model.predict(rows)["upper"].count(), "rows")
"""


def timed(title: str, folder: Path, *arguments: object, cache: Path | None = None) -> None:
    environment = os.environ | ({"RXNCAST_CACHE": str(cache)} if cache else {})
    before, start, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic(), 0
    command = [sys.executable, *map(str, arguments)]
    quiet = subprocess.DEVNULL if "-m" in arguments else None
    process = psutil.Popen(command, cwd=folder, env=environment, stdout=quiet)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"{title} failed")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(
        f"| {title} | {time.monotonic() - start:.1f} s | {cpu:.1f} CPU s | {peak / 1e9:.2f} GB |",
        flush=True,
    )


def simulated(rows: int) -> pd.DataFrame:
    """bha's molecules at random temperatures, with yields that rise with the temperature."""
    random = np.random.default_rng(0)
    table = pd.read_csv(DATA / "bha.csv").sample(rows, replace=True, random_state=0)
    table.insert(0, "temperature", random.integers(20, 121, rows))
    table["yield"] = (table["yield"] * table["temperature"] / 120 + random.normal(0, 2, rows)).abs()
    return table


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("job", choices=["model", "fit", "sizes", "compare", "million"])
    parser.add_argument("names", nargs="*")
    asked = parser.parse_args()
    command, model = ["-m", "rxncast"], "rxncast-results/model.rxncast"

    def folder_for(name: str) -> Path:
        (RESULTS / "speed" / name).mkdir(parents=True, exist_ok=True)
        return RESULTS / "speed" / name

    with tempfile.TemporaryDirectory() as scratch:
        if asked.job == "model":
            for state in ("empty", "warm"):
                timed(f"{state} cache", Path(scratch), "-c", ONE_MODEL, cache=Path(scratch))
        elif asked.job == "fit":
            for name in asked.names or ["bha", "smc", "ansa", "ahr"]:
                folder, table, cache = folder_for(name), DATA / f"{name}.csv", Path(scratch, name)
                fit = [*command, "fit", table, "--quiet", *OPTIONS.get(name, [])]
                timed(f"fit {name}", folder, *fit, cache=cache)
                pd.read_csv(table)[:5].to_csv(folder / "few.csv", index=False)
                timed("predict 5 rows", folder, *command, "predict", model, "few.csv", cache=cache)
        elif asked.job in ("sizes", "compare"):
            timed("--help", Path(scratch), *command, "--help")
            for rows in asked.names or ["100", "5000", "50000"]:
                folder = folder_for(rows)
                simulated(int(rows)).to_csv(folder / "table.csv", index=False)
                if asked.job == "compare":
                    timed(f"{rows}: compare", folder, *command, "compare", "table.csv", "--quiet")
                    continue
                for name, use in ESTIMATORS.items():
                    timed(f"{rows}: {name}", folder, "-c", ESTIMATOR.format(name, use))
                for words in (
                    ["check"],
                    ["describe", "--out", "described"],
                    ["decks", "--out", "decks"],
                    ["suggest"],
                    ["fit"],
                    ["predict", model],
                ):
                    timed(f"{rows}: {words[0]}", folder, *command, *words, "table.csv", "--quiet")
        else:
            timed("a million rows, after `sizes 5000`", folder_for("5000"), "-c", MILLION)


if __name__ == "__main__":
    main()
