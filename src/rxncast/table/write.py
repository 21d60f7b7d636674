"""Tables for the user's spreadsheet, in which text stays text."""

import os
import re
import sys
from pathlib import Path

import pandas as pd

from rxncast.atomic import writing
from rxncast.errors import InputError

# A spreadsheet runs what starts with = + - or @, unless it is a bare sign or a plain number.
_FORMULA = re.compile(r"\s*(?![+-]+\s*$|[+-]\d*[.,]?\d+([eE][+-]?\d+)?\s*%?\s*$)[=+\-@]")
# Not 007 or a long barcode, which a spreadsheet would alter, nor a code such as 1e5.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?(e[+-][0-9]{2})?")
_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t", "": ","}


def guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text[1:]) else text


def check_destination(path: str | os.PathLike[str] | None) -> None:
    """Raise InputError if `write_table` would refuse `path`; call it before long work."""
    if path is None:
        return
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder; give a file name, such as predictions.csv.")
    if Path(path).suffix.lower() not in {*_SEPARATORS, ".xlsx"}:
        raise InputError(f"Cannot write {path}; end the name in .csv, .tsv or .xlsx.")


def write_table(frame: pd.DataFrame, path: str | os.PathLike[str] | None) -> None:
    """Write CSV, TSV or xlsx by suffix, without the index. None means CSV on standard output."""
    check_destination(path)
    if path is None:
        sys.stdout.write(_guarded(frame).to_csv(index=False, lineterminator="\n"))
        return
    with writing(Path(path).parent, [Path(path).name]) as [scratch]:
        write_cells(frame, scratch)


def write_cells(frame: pd.DataFrame, scratch: Path) -> None:
    """As `write_table`, into one of the scratch paths that `writing` yields."""
    if (suffix := scratch.suffix.lower()) == ".xlsx":
        _write_workbook(frame, scratch)
    else:
        _write_text(frame, scratch, _SEPARATORS[suffix])


def _guarded(frame: pd.DataFrame) -> pd.DataFrame:
    guarded = frame.rename(columns=guard)
    for position, (_, cells) in enumerate(frame.items()):
        if any(guard(cell) is not cell for cell in set(cells.tolist())):
            guarded.isetitem(position, cells.astype(object).map(guard))
    return guarded


def _write_text(frame: pd.DataFrame, path: Path, separator: str) -> None:
    text = _guarded(frame).to_csv(index=False, sep=separator, lineterminator="\n")
    # Excel needs the byte-order mark to show ° or Δ; scripts are better off without it.
    path.write_text(text, encoding="utf-8" if text.isascii() else "utf-8-sig", newline="")


def _write_workbook(frame: pd.DataFrame, path: Path) -> None:
    from xlsxwriter import Workbook

    with path.open("wb") as file, Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate([frame.columns, *frame.itertuples(index=False, name=None)]):
            for column, cell in enumerate(cells):
                if pd.isna(cell) or cell == "":
                    continue
                if row and _NUMBER.fullmatch(str(cell)):
                    sheet.write_number(row, column, float(cell))
                else:
                    sheet.write_string(row, column, str(cell))
