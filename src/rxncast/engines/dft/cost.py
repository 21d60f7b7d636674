"""What a calculation will take, known before it starts."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from rxncast.engines.dft.level import COULOMB_FITTING_BASIS, Level, load_basis

IDLE_MEMORY = 0.25e9  # bytes: Python and the libraries
BASE_MEMORY = IDLE_MEMORY + 0.45e9  # with the grid
# Larger sets of integrals are computed afresh in each cycle, which is slower.
MOST_STORED = 6e9  # bytes


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float  # on one core of a recent server
    memory: float  # bytes
    stores_integrals: bool


def estimate_cost(atomic_numbers: np.ndarray, level: Level, memory_limit: float) -> Cost:
    """Power laws fitted to `benchmarks/dft.py`. Raises DftError where an element has no basis."""
    size = sum(_functions(level.basis_for(number), number) for number in atomic_numbers.tolist())
    if level.has_exact_exchange:
        seconds, integrals = 60 * (size / 150) ** 3.3, size**4.0
    else:
        fitting = sum(_functions(COULOMB_FITTING_BASIS, each) for each in atomic_numbers.tolist())
        seconds, integrals = 24 * (size / 230) ** 2.7, 4.0 * size**2 * fitting
    stores = integrals <= min(MOST_STORED, memory_limit - BASE_MEMORY)
    return Cost(1 + seconds * (1 if stores else 3), BASE_MEMORY + integrals * stores, stores)


@cache
def _functions(basis: str, atomic_number: int) -> int:
    """A shell is its angular momentum, then rows of an exponent and its coefficients."""
    shells = load_basis(basis, atomic_number)
    return sum((2 * shell[0] + 1) * (len(shell[-1]) - 1) for shell in shells)
