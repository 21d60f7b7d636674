"""The kind, scale and bounds of an outcome."""

import math
from dataclasses import dataclass
from typing import Literal

Kind = Literal["yield", "ee", "ddg", "number"]
Task = Literal["yield", "ee", "signed-ee", "rs-ee", "ddg", "signed-ddg", "rs-ddg", "number"]
_USUAL_DEVIATION = 0.28  # of the full scale


@dataclass(frozen=True)
class Outcome:
    """`full_scale` is 100 for percent and 1 for fractions. ΔΔG‡ is in the user's own unit."""

    name: str
    kind: Kind
    full_scale: float = 100.0
    signed: bool = False  # the sign tells the two enantiomers apart
    plus_is_r: bool = False  # known to mean R as + and S as −

    @property
    def bounds(self) -> tuple[float, float]:
        if self.kind == "number":
            return -math.inf, math.inf
        top = math.inf if self.kind == "ddg" else self.full_scale
        return -top if self.signed else 0.0, top

    @property
    def usual_deviation(self) -> float:
        """The standard deviation over a typical screen; 0 where the outcome has no known scale."""
        return _USUAL_DEVIATION * self.full_scale if self.kind in ("yield", "ee") else 0.0
