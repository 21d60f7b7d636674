"""Replay campaigns in batches of 5: `python benchmarks/campaigns.py [TABLE ...]`.

The planner sees the outcomes of the rows that it has chosen, and of `--start` random ones. With
`--baybe` it is BayBE with its defaults; run that in an environment that has `baybe[chem]`.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.stats import hypergeom
from tables import DATA

BATCH = 5
LEAST_EE_GAIN = 0.5  # points, as in `chance_of_best`
LONG = "arylation_shields"  # 50 seeds of 50 experiments; the others have 20 of 25
OTHERS = ["bha", "smc", "arylation_scope_wang", "ni_suzuki_ligands_doyle", "ansa"]

# From the rows done, with their outcomes, and the rest, without, to rows of the rest.
Planner = Callable[[pd.DataFrame, pd.DataFrame], pd.DataFrame]


def our_planner(inputs: pd.DataFrame, target: str, seed: int, engine: str) -> Planner:
    import rxncast

    return lambda done, rest: rxncast.suggest(
        done, rest, target=target, n=BATCH, seed=seed, engine=engine, jobs=1
    )


def baybe_planner(inputs: pd.DataFrame, target: str, seed: int, engine: str) -> Planner:
    from baybe import Campaign, active_settings
    from baybe.parameters import NumericalDiscreteParameter, SubstanceParameter
    from baybe.searchspace import SearchSpace
    from baybe.targets import NumericalTarget

    active_settings.random_seed = seed
    parameters = [
        NumericalDiscreteParameter(name, sorted(set(cells)))
        if pd.api.types.is_numeric_dtype(cells)
        else SubstanceParameter(name, {smiles: smiles for smiles in sorted(set(cells))})
        for name, cells in inputs.items()
    ]
    space = SearchSpace.from_dataframe(inputs, parameters)
    campaign = Campaign(space, NumericalTarget(target).to_objective())

    def planner(done: pd.DataFrame, rest: pd.DataFrame) -> pd.DataFrame:
        if len(done):
            campaign.add_measurements(done[len(campaign.measurements) :])
        return campaign.recommend(BATCH)

    return planner


def published(name: str) -> tuple[pd.DataFrame, str]:
    """A table of shared/data or of the further tasks, and its outcome."""
    if (path := DATA / f"{name}.csv").exists():
        table = pd.read_csv(path).drop(columns="ddG", errors="ignore")
        return table, "yield" if "yield" in table else "ee"
    from further_tasks import measured

    inputs, outcomes = measured(name)
    return inputs.join(outcomes), str(outcomes.name)


def replay(
    table: pd.DataFrame, done: pd.DataFrame, target: str, planner: Planner, experiments: int
) -> pd.DataFrame:
    """A row for each experiment: its forecast and outcome, and its batch's CPU seconds."""
    batches = []
    for _ in range(experiments // BATCH):
        rest = table.drop(index=done.index, columns=target)
        start = time.process_time()
        batch = planner(done, rest)
        seconds = time.process_time() - start
        ran = table.loc[batch.index]
        gain = ran[target] - done[target].max()
        batches.append(
            batch.reindex(columns=["lower", "upper", "chance_of_best"]).assign(
                outcome=ran[target],
                won=gain >= LEAST_EE_GAIN if target == "ee" else gain > 0,
                best=np.fmax(ran[target].cummax(), done[target].max()),
                seconds=seconds,
            )
        )
        done = pd.concat([done, ran])
    return pd.concat(batches, ignore_index=True).rename_axis("step")


def random_shortfall(outcomes: np.ndarray, picks: int) -> float:
    """The exact mean distance from the best, after picking without replacement."""
    descending = np.sort(outcomes)[::-1]
    all_missed = hypergeom.pmf(0, len(outcomes), np.arange(1, len(outcomes)), picks)
    return float(all_missed @ -np.diff(descending))


def mean_and_error(values: pd.Series) -> str:
    return f"{values.mean():.2f} ± {values.sem():.2f}"


def coverage(runs: pd.DataFrame) -> float:
    """An assay yield outside 0 to 100 counts as the bound."""
    rows = runs.dropna(subset="lower")
    outcomes = rows["outcome"].clip(np.where(rows["lower"] == 0, 0, -100), 100)
    return outcomes.between(rows["lower"], rows["upper"]).mean()


def print_long(runs: pd.DataFrame) -> None:
    best = runs["best"].unstack()
    needed = (best < 99).sum(axis=1).add(1).where(best.iloc[:, -1] >= 99, np.inf)
    print(f"\n{LONG}: best yield after 25, {mean_and_error(best[24])}", end="; ")
    print(f"after {best.shape[1]}, {mean_and_error(best.iloc[:, -1])}")
    print(
        f"Experiments to 99%: median {needed.median():g}; not reached in {np.isinf(needed).sum()}"
    )


def print_chances(runs: pd.DataFrame) -> None:
    print("\n| Stated chance of a new best | Suggestions | Mean stated | Happened |")
    print("|---" * 4 + "|")
    bands = pd.cut(runs["chance_of_best"], [0, 0.02, 0.1, 0.25, 0.5, 1], include_lowest=True)
    for band, rows in runs.groupby(bands, observed=True):
        stated, won = rows["chance_of_best"].mean(), rows["won"].mean()
        print(f"| {max(band.left, 0):.0%} to {band.right:.0%} | {len(rows)}", end=" ")
        print(f"| {stated:.1%} | {won:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=[LONG, *OTHERS], metavar="TABLE")
    parser.add_argument("--seeds", type=int, help="how many, counted from 0")
    parser.add_argument("--start", type=int, default=0, help="random results to start from")
    parser.add_argument("--engine", default="xtb")
    parser.add_argument("--baybe", action="store_true")
    asked = parser.parse_args()
    make = baybe_planner if asked.baybe else our_planner
    print("| Table | Seeds | Shortfall after 25 | Random's | Ratio | Coverage | CPU s a batch |")
    print("|---" * 7 + "|")
    every, ratios = {}, {}
    for name in asked.tables:
        table, target = published(name)
        inputs = table.drop(columns=target)
        # A reaction that a table repeats can be suggested only once.
        table = table[~inputs.duplicated()]
        seeds, experiments = (50, 50) if name == LONG else (20, 25)
        campaigns = {}
        for seed in range(asked.seeds or seeds):
            done = table.sample(asked.start, random_state=seed)
            planner = make(inputs, target, seed, asked.engine)
            campaigns[seed] = replay(table, done, target, planner, experiments)
        every[name] = runs = pd.concat(campaigns)
        shortfall = table[target].max() - runs["best"].unstack()[24]
        blind = random_shortfall(table[target].to_numpy(), asked.start + 25)
        ratios[name] = shortfall.mean() / blind
        print(
            f"| {name} | {len(shortfall)} | {mean_and_error(shortfall)} | {blind:.2f} "
            f"| {ratios[name]:.2f} | {coverage(runs):.0%} | {runs['seconds'].median():.2f} |",
            flush=True,
        )
    if others := [ratio for name, ratio in ratios.items() if name != LONG]:
        print(f"\nMean ratio without {LONG}: {np.mean(others):.2f}")
    if LONG in every:
        print_long(every[LONG])
    print_chances(pd.concat(every))


if __name__ == "__main__":
    main()
