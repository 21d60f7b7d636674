"""Keyword options, which mean the same in every function that takes them."""

from dataclasses import dataclass, fields
from typing import Any

from rxncast.descriptors.settings import Method, Resources
from rxncast.errors import InputError
from rxncast.models.choice import ModelChoice
from rxncast.table.options import ReadOptions

_PARTS: tuple[Any, ...] = (ReadOptions, Method, Resources, ModelChoice)


@dataclass(frozen=True)
class Options:
    """Each keyword is a field of one of these."""

    reading: ReadOptions
    method: Method
    resources: Resources
    choice: ModelChoice

    @classmethod
    def of(cls, **options: Any) -> Options:
        names = [[field.name for field in fields(part)] for part in _PARTS]
        known = sorted(name for group in names for name in group)
        if unknown := sorted(options.keys() - known):
            raise InputError(f"No such option: {', '.join(unknown)}. There are {', '.join(known)}.")
        given = {name: value for name, value in options.items() if value is not None}
        for name in ("ignore", "group"):
            if isinstance(given.get(name), str):
                given[name] = [given[name]]
        return cls(
            *(
                part(**{name: given[name] for name in group if name in given})
                for part, group in zip(_PARTS, names, strict=True)
            )
        )
