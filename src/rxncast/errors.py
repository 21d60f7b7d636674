"""Errors that the user can put right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """One unreadable cell. `row` is the number that the user's spreadsheet shows."""

    row: int
    column: str
    value: str
    message: str

    def __str__(self) -> str:
        return problem_lines([self])[0]


def rows_by_cell(problems: Iterable[Problem]) -> dict[tuple[str, str, str], list[int]]:
    """The rows that share each column, text and message: a typo is often copied down a column."""
    rows: dict[tuple[str, str, str], list[int]] = {}
    for problem in problems:
        rows.setdefault((problem.column, problem.value, problem.message), []).append(problem.row)
    return rows


def problem_lines(problems: Iterable[Problem]) -> list[str]:
    return [
        f"row {', '.join(map(str, rows))}, column {column!r}, {value!r}: {message}"
        for (column, value, message), rows in rows_by_cell(problems).items()
    ]


class InputError(ValueError):
    """A fault in the user's input or call. The message names the cause and the remedy."""

    def __init__(self, message: str, problems: Sequence[Problem] = ()) -> None:
        super().__init__("\n  ".join([message, *problem_lines(problems)]))
        self.problems = tuple(problems)
