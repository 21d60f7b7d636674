"""Options, declared once so that they mean the same in every command."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Context, Option

from rxncast.descriptors.settings import EngineName
from rxncast.models.published.names import DescriptorSet, ModelName
from rxncast.table.outcome import Task as TaskName


def _reading(*names: str, help: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Reading the table", **settings)


def _computing(*names: str, help: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Computing", **settings)


def _published(*names: str, help: str, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="The published protocol", **settings)


Table = Annotated[Path, Argument(help="The reactions, one a row: CSV, xlsx, SDF and more.")]
OutFolder = Annotated[Path, Option("--out", metavar="DIR", help="The folder to write to.")]
OutFile = Annotated[
    Path | None, Option("--out", metavar="FILE", help="A .csv or .xlsx file; else standard output.")
]
Target = Annotated[str | None, _reading(metavar="COL", help="The outcome column.")]
Task = Annotated[TaskName | None, _reading(help="The kind of outcome, if its name does not say.")]
Ignore = Annotated[
    list[str] | None, _reading(metavar="COL", help="Leave a column out. Repeatable.")
]
Group = Annotated[
    list[str] | None,
    _reading(metavar="COL", help="Validate by this, not by a DOI or plate column. Repeatable."),
]
Roles = Annotated[
    list[str] | None,
    _reading("--role", metavar="COL=ROLE", help="Read as molecule, number or label. Repeatable."),
]
Sheet = Annotated[str | None, _reading(help="A workbook's sheet, by name or position.")]
Molecules = Annotated[Path | None, _reading(metavar="FILE", help="A key from names to structures.")]
NotDetected = Annotated[Literal["missing", "zero"] | None, _reading(help='What "nd" means.')]
SkipBadRows = Annotated[bool, _reading("--skip-bad-rows", help="Go on without unreadable rows.")]
Engine = Annotated[EngineName | None, _computing(help="The descriptors' source; xtb by default.")]
Level = Annotated[str | None, _computing(help="The DFT level, as FUNCTIONAL/BASIS.")]
Logs = Annotated[str | None, _computing(metavar="DIR", help="Gaussian or ORCA logs.")]
Jobs = Annotated[int | None, _computing(min=1, help="Cores to use; all by default.")]
Scheduler = Annotated[str | None, _computing(metavar="ADDRESS", help="A dask.distributed cluster.")]
Seed = Annotated[int, _computing(min=0, max=2**32 - 1, help="Seeds the folds and the model.")]
Model = Annotated[
    ModelName | None, _published(help="One of its learners, in place of the default.")
]
Descriptors = Annotated[DescriptorSet | None, _published(help="For --model; mald by default.")]
Smote = Annotated[
    float | None, _published(metavar="AMOUNT", help="Synthetic rows for each training row, or 0.")
]
SmoteK = Annotated[
    int | None, _published(metavar="K", help="The neighbours that SMOTE picks among; 5 by default.")
]
Quiet = Annotated[bool, Option("--quiet", help="No progress or messages; warnings remain.")]


def keywords(context: Context, *own: str) -> dict[str, Any]:
    """The command's options as the library's keywords, less `own`, which it passes itself."""
    from rxncast.cli.terminal import show_messages

    show_messages(context.params.get("quiet", False))
    skipped = {"table", "out", "quiet", *own}
    options = {k: v for k, v in context.params.items() if k not in skipped and v not in (None, ())}
    if "roles" in options:
        if any("=" not in pair for pair in options["roles"]):
            raise BadParameter("write it as COLUMN=ROLE, such as anode=label", param_hint="--role")
        options["roles"] = dict(pair.rsplit("=", 1) for pair in options["roles"])
    return options
