"""CSV, TSV and SURF."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import chardet

from rxncast.errors import InputError
from rxncast.table.formats.sheet import Sheet
from rxncast.table.limits import MAX_ROWS, check_shape

# Not Korean, in which the Western bytes of °C spell a syllable.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "gb18030", "cp932", "cp1251"]
_EXCEL_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\w\r\n]*(\r\n|\r|\n)')


def read_text(path: Path) -> str:
    content = path.read_bytes()
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise InputError(f"{path} is not a text file; save it as CSV or xlsx.")
    return content.decode(found["encoding"], errors="replace")


def read_delimited(path: Path) -> Sheet:
    text = read_text(path)
    if stated := _EXCEL_SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _separator(text[:100_000])
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_records(text, separator), MAX_ROWS + 1))
    except csv.Error as error:
        raise InputError(f"{path} cannot be read past row {len(rows)}: {error}.") from error
    check_shape(len(rows), max(map(len, rows), default=0))
    if '"' in text:
        _refuse_open_quote(rows, separator)
    return Sheet(rows, separator=separator)


def _records(text: str, separator: str) -> csv._reader:  # type: ignore[name-defined]
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _separator(sample: str) -> str:
    """The one that cuts most lines into the same number of cells."""

    def agreement(separator: str) -> int:
        widths = Counter(len(row) for row in islice(_records(sample, separator), 200))
        return max((count for width, count in widths.items() if width > 1), default=0)

    # On a tie the comma loses: it may be a decimal mark, or part of a name.
    best = max("\t;,|", key=agreement)
    lines = [line for line in sample.splitlines()[:200] if line.strip()]
    if best not in lines[0] if lines else True:
        if len(lines) > 1 and agreement(" ") == len(lines) > 2 * agreement(best):
            return " "
        if 2 * agreement(best) < len(lines) - 10 or (best == "|" and " |" in sample):
            return "\t"  # one column, in which a few cells hold the character
    return best


def _refuse_open_quote(rows: list[list[str]], separator: str) -> None:
    """A quotation mark left open swallows the rows after it into one cell."""
    for number, row in enumerate(rows, 1):
        for cell in row:
            swallowed = cell.splitlines()[1:] if "\n" in cell or "\r" in cell else []
            width = max(len(rows[0]), len(rows[number - 2]), 3)
            if any(line.count(separator) == width - 1 and ", " not in line for line in swallowed):
                raise InputError(f'Row {number} opens a quotation mark (") and does not close it.')
