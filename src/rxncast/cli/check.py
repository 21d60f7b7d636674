"""The terminal view of how a table was read."""

import json
import re
from typing import Any

from rich.console import Console
from rich.table import Table

from rxncast.errors import problem_lines
from rxncast.table.reactions import Reactions
from rxncast.table.summary import summarise

_KINDS = {"yield": "yield", "ee": "ee", "ddg": "ΔΔG‡", "number": "number"}


def show_check(reactions: Reactions, as_json: bool) -> None:
    summary = summarise(reactions)
    if as_json:
        print(json.dumps(summary, indent=2))
        return
    # Cells such as [Na+] and :smile: are the user's text, not markup.
    console = Console(markup=False, emoji=False, highlight=False)

    def say(text: str = "") -> None:
        console.print(_printable(text, console), soft_wrap=True)

    unreadable = int((~reactions.readable).sum())
    waiting = summary["rows"] - summary["measured"] - unreadable
    say(
        f"{summary['rows']} rows: {summary['measured']} measured, {waiting} to predict, "
        f"{unreadable} unreadable.\n"
    )
    table = Table("Column", "Role", "Distinct", "Read as", box=None, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for name, entry in summary["columns"].items():
        cells = (name, entry["role"], str(entry["distinct"]), _detail(name, entry, reactions))
        style = "dim" if entry["role"] == "ignored" else None
        table.add_row(*(_printable(cell, console) for cell in cells), style=style)
    console.print(table)
    if summary["notes"]:
        say("\n" + "\n".join(f"- {note}" for note in summary["notes"]))
    say("\nProblems:" if reactions.problems else "\nNo problems.")
    for line in problem_lines(reactions.problems):
        say(f"- {line}")


def _printable(text: str, console: Console) -> str:
    """Without control characters, and within what the terminal's encoding can show."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
    return text.encode(console.encoding, "replace").decode(console.encoding)


def _detail(name: str, entry: dict[str, Any], reactions: Reactions) -> str:
    if "reason" in entry:
        return str(entry["reason"])
    if "range" in entry:
        span = "{:g} to {:g}".format(*entry["range"]) if entry["range"] else "no values"
        outcome = reactions.schema.outcome
        if entry["role"] == "target" and outcome:
            return f"{'signed ' * outcome.signed}{_KINDS[outcome.kind]}, {span}"
        missing = f", {entry['missing']} missing" * bool(entry["missing"])
        return f"{span} {entry['unit'] or ''}".strip() + missing
    if name not in reactions.inputs:
        return f"split into {len(entry['parts'])} components"
    names = reactions.display_names.get(name, {})
    commonest = reactions.inputs[name].value_counts().index[:3]
    shown = [names.get(key, key) or "none" for key in commonest]
    return ", ".join(text if len(text) <= 24 else f"{text[:21]}..." for text in shown)
