"""Whether a geometry is still the molecule that was asked for."""

import numpy as np
from scipy.spatial.distance import cdist

from rxncast.engines.radii import COVALENT
from rxncast.geometry.blueprint import Blueprint
from rxncast.molecules.metals import NON_METALS

# As multiples of the sum of two covalent radii.
SHORTEST_BOND, LONGEST_BOND, LONGEST_METAL_BOND = 0.65, 1.3, 1.4
NEW_BOND, ACROSS_AN_ANGLE = 1.15, 0.95
CLOSEST = 1.1  # Å, of any two atoms that could not be bonded


class Checks:
    def __init__(self, blueprint: Blueprint) -> None:
        radii = np.add.outer(*[COVALENT[blueprint.numbers]] * 2)
        # A metal or a bare proton may take up any neighbour.
        fixed = np.isin(blueprint.numbers, list(NON_METALS))
        fixed &= (blueprint.numbers > 1) | blueprint.drawn.any(axis=1)
        covalent = np.outer(fixed, fixed)
        apart = np.maximum(
            np.where(blueprint.steps > 2, NEW_BOND, ACROSS_AN_ANGLE) * radii, CLOSEST
        )
        self._touching = SHORTEST_BOND * radii
        self._least = np.where(covalent & ~blueprint.drawn, apart, self._touching)
        self._most = np.where(covalent, LONGEST_BOND, LONGEST_METAL_BOND) * radii
        self._most[~blueprint.drawn] = np.inf
        np.fill_diagonal(self._least, 0)
        np.fill_diagonal(self._touching, 0)
        self._stereo = blueprint.stereo

    def fault(self, positions: np.ndarray) -> str:
        """What is wrong, in words, or ""."""
        distances = cdist(positions, positions)
        if not (distances >= self._touching).all():
            return "two atoms clash"
        if (distances < self._least).any():
            return "a new bond forms"
        if (distances > self._most).any():
            return "a bond breaks"
        return "" if self._stereo.holds(positions) else "the stereochemistry changes"
