"""Do intervals and stated errors hold? `python benchmarks/intervals.py [TABLE[:GROUP] ...]`.

The whole of `rxncast.fit`, validation included, runs on each split's training rows; its intervals
are then scored on the test rows. Each finished split is kept, so an interrupted run resumes.
"""

import argparse

import numpy as np
import pandas as pd
from further_tasks import COLUMNS, IN_ORDER, SCOPES, column_splits, later_splits, scope_splits
from tables import RESULTS, Split, groups, splits

import rxncast
from rxncast.atomic import replacing
from rxncast.workflows.model_file import PIPELINE


def outside(table: str, group: str, split: Split, most_rows: int, jobs: int) -> pd.DataFrame:
    kept = RESULTS / PIPELINE / f"intervals-{most_rows}" / f"{table}-{split.name}.csv"
    if not kept.exists():
        training = split.inputs.join(split.outcomes)[split.train]
        training = training.sample(min(most_rows, len(training)), random_state=0)
        model = rxncast.fit(training, str(split.outcomes.name), jobs=jobs)
        rows = model.predict(split.inputs[split.test])[["predicted", "lower", "upper", "unseen"]]
        validation = model.summary["validation"]
        stated = validation["unseen"].get(group.removeprefix("unseen_"), {}).get("rmse")
        low, high = model.regression.outcome.bounds
        rows = rows.assign(
            measured=split.outcomes.clip(low, high), stated=stated, low=low, high=high
        )
        with replacing(kept) as scratch:
            rows.to_csv(scratch, index=False)
    return pd.read_csv(kept).assign(group=f"{table}, {group}", split=split.name)


def interval_figures(rows: pd.DataFrame) -> pd.Series:
    """`width` is over that of a constant interval with the same coverage, cut at the bounds too.
    `top` is the coverage of each split's highest twentieth of predictions."""
    covered = rows["measured"].between(rows["lower"], rows["upper"])
    coverage = covered.mean()
    top = covered[rows.groupby("split")["predicted"].rank(pct=True) > 0.95].mean()
    reach = (rows["measured"] - rows["predicted"]).abs().quantile(coverage)
    constant = np.minimum(rows["predicted"] + reach, rows["high"])
    constant -= np.maximum(rows["predicted"] - reach, rows["low"])
    width = (rows["upper"] - rows["lower"]).mean() / constant.mean()
    return pd.Series({"rows": len(rows), "coverage": coverage, "top": top, "width": width})


def tasks(asked: list[str], further: str | None) -> list[tuple[str, str, list[Split]]]:
    """Each one's table, group and splits."""
    if further:
        kind, columns, split = "scope", SCOPES, scope_splits
        if further in COLUMNS:
            kind, columns, split = "unseen", COLUMNS[further], column_splits
        tables = IN_ORDER if further == "later" else list(columns)
        if unknown := set(asked) - set(tables):
            raise SystemExit(f"No such table: {', '.join(unknown)}. Choose from {tables}.")
        if further == "later":
            return [(table, further, later_splits(table)) for table in asked or tables]
        return [
            (table, f"{kind}_{column}", split(table, column))
            for table in asked or tables
            for column in columns[table]
        ]
    fixed = groups(asked).itertuples()
    return [(g.table, g.splits, splits(g.table, g.splits, g.target)) for g in fixed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="TABLE[:GROUP]")
    parser.add_argument("--splits", type=int, default=5, help="of each group; 1 of a random one")
    parser.add_argument("--rows", type=int, default=10**6, help="train on a sample of this many")
    parser.add_argument(
        "--further", choices=[*COLUMNS, "scope", "later"], help="tasks in place of the fixed splits"
    )
    parser.add_argument("--jobs", type=int, default=1)
    asked = parser.parse_args()
    rows = pd.concat(
        outside(table, group, split, asked.rows, asked.jobs)
        for table, group, each in tasks(asked.groups, asked.further)
        for split in each[: asked.splits if group.startswith(("unseen", "scope", "later")) else 1]
    )
    rows = rows.reset_index(drop=True)
    rows["new"] = rows["unseen"].astype(str).fillna("").str.count("[^,]+").clip(upper=2)
    each = rows.groupby(["new", "group"]).apply(interval_figures).query("rows >= 20")
    print(each.round(3).to_string(), "\n\nPooled, by the number of new molecules in a row:")
    pooled = each.assign(covered=each["rows"] * each["coverage"]).groupby("new")
    print(
        pd.DataFrame(
            {
                "rows": pooled["rows"].sum(),
                "coverage, by row": pooled["covered"].sum() / pooled["rows"].sum(),
                "coverage, by group": pooled["coverage"].mean(),
                "top": pooled["top"].mean(),
                "width": pooled["width"].mean(),
            }
        )
        .round(3)
        .to_string()
    )
    rows = rows.dropna(subset="stated")
    squares = rows.assign(
        outside=(rows["measured"] - rows["predicted"]) ** 2, stated=rows["stated"] ** 2
    )
    errors = squares.groupby("group")[["stated", "outside"]].mean() ** 0.5
    print("\nRMSE for a new molecule:")
    print(errors.assign(ratio=errors["stated"] / errors["outside"]).round(2).to_string())


if __name__ == "__main__":
    main()
