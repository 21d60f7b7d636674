"""The commands of the published MALD protocol."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

import rxncast
from rxncast.atomic import check_folder
from rxncast.cli import options as o
from rxncast.cli.terminal import command_line
from rxncast.models.published.names import SMOTE_AMOUNT, SMOTE_NEIGHBOURS
from rxncast.progress import log


def compare(
    context: Context,
    table: o.Table,
    out: o.OutFolder = Path("rxncast-comparison"),
    smote: o.Smote = SMOTE_AMOUNT,
    smote_k: o.SmoteK = SMOTE_NEIGHBOURS,
    target: o.Target = None,
    task: o.Task = None,
    ignore: o.Ignore = None,
    roles: o.Roles = None,
    sheet: o.Sheet = None,
    molecules: o.Molecules = None,
    nd: o.NotDetected = None,
    skip_bad_rows: o.SkipBadRows = False,
    engine: o.Engine = None,
    level: o.Level = None,
    logs: o.Logs = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    seed: o.Seed = 0,
    quiet: o.Quiet = False,
) -> None:
    """Run the published MALD protocol: six models on three sets of descriptors, and more."""
    check_folder(out, ["report.html", "summary.json"], table)
    comparison = rxncast.compare(table, command=command_line(), **o.keywords(context))
    rxncast.write_comparison(comparison, out)
    log.info("\n%r\n\nThe report is %s", comparison, out / "report.html")


def fetch(
    context: Context,
    name: Annotated[Literal["bha", "smc", "ansa", "ahr"], Argument(help="The data set.")],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A .csv or .xlsx file; NAME.csv by default.")
    ] = None,
    mirror: Annotated[
        str | None, Option(metavar="ADDRESS", help="Download from here instead of GitHub.")
    ] = None,
    file: Annotated[
        Path | None, Option("--file", metavar="FILE", help="Use a copy of the authors' file.")
    ] = None,
    quiet: o.Quiet = False,
) -> None:
    """Download a published data set, check it, and write it as a clean table."""
    out = out or Path(f"{name}.csv")
    table = rxncast.fetch(out=out, **o.keywords(context))
    log.info("Wrote %d reactions to %s.\n%s", len(table), out, table.attrs["citation"])
