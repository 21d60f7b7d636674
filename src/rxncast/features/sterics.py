"""How crowded an atom is, over a molecule's conformers."""

import numpy as np
from scipy.spatial.distance import cdist

CROWDING_RADII = (3.0, 4.5, 6.5)  # Å
POCKET_NAMES = (
    "least buried volume",
    "buried volume",
    "most buried volume",
    "far-side buried volume",
    "least wide buried volume",
    "wide buried volume",
    "far-side wide buried volume",
    "least cone angle",
    "cone angle",
)
_BOND_TO_METAL = 2.28  # Å, the usual convention for buried volume
_SPHERE, _WIDE_SPHERE = 3.5, 5.5  # Å
# Force-field energies are rough, so the average is far softer than room temperature's 0.6.
_SOFTNESS = 3.0  # kcal/mol

# Halton points. Importing SciPy's would cost every prediction half a second.
_bases, _places = np.array([2, 3, 5]), np.arange(11)[:, None, None]
_digits = np.arange(1500)[:, None] // _bases**_places % _bases
_cube = 2 * (_digits / _bases ** (_places + 1)).sum(axis=0) - 1
_BALL = _cube[np.linalg.norm(_cube, axis=1) <= 1]
_BALL = np.vstack([_BALL, _BALL * [1, 1, -1]])  # symmetric, so that reflection changes nothing


def conformer_weights(energies: np.ndarray) -> np.ndarray:
    weights = np.exp(-(energies - energies.min()) / _SOFTNESS)
    return weights / weights.sum()


def crowding(conformers: np.ndarray, weights: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """For each atom and each of CROWDING_RADII, the summed r³ of nearby atoms over the radius³."""
    reach = np.array(CROWDING_RADII)
    total = np.zeros((len(radii), len(reach)))
    for positions, weight in zip(conformers, weights, strict=True):
        inside = 1 - np.tanh(cdist(positions, positions)[:, None, :] - reach[:, None])
        total += weight * (inside @ radii**3) / 2
    return total / reach**3


def _probe(positions: np.ndarray, atom: int, bonded: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Where a metal would bind along the atom's lone pair, and the unit vector towards there."""
    bonds = positions[bonded] - positions[atom]
    outward = -(bonds / np.linalg.norm(bonds, axis=1, keepdims=True)).sum(axis=0)
    if len(bonded) <= 3 and (length := np.linalg.norm(outward)) > 0.4:
        return positions[atom] + _BOND_TO_METAL * outward / length, outward / length
    # A flat or saturated atom has no such side: look from the atom, away from the bulk.
    outward = positions[atom] - positions.mean(axis=0)
    return positions[atom], outward / max(float(np.linalg.norm(outward)), 1e-6)


def pocket(
    conformers: np.ndarray, weights: np.ndarray, radii: np.ndarray, atom: int, bonded: list[int]
) -> np.ndarray:
    """POCKET_NAMES at one atom: volumes as fractions of the sphere, angles in radians."""
    rows = []
    for positions in conformers:
        centre, outward = _probe(positions, atom, bonded)
        offsets = positions - centre
        row = []
        for sphere in (_SPHERE, _WIDE_SPHERE):
            near = np.linalg.norm(offsets, axis=1) < sphere + 1.17 * radii
            buried = (cdist(sphere * _BALL, offsets[near]) < 1.17 * radii[near]).any(axis=1)
            row += [buried.mean(), (buried & (_BALL @ outward > 0)).mean()]
        distance = np.maximum(np.linalg.norm(offsets, axis=1), radii)
        edges = np.arccos(np.clip(-offsets @ outward / distance, -1, 1))
        edges += np.arcsin(radii / distance)
        rows.append([*row, 2 * np.delete(edges, atom).max(initial=0)])
    values = np.array(rows)
    least, mean, most = values.min(axis=0), weights @ values, values.max(axis=0)
    return np.array([least[0], mean[0], most[0], mean[1], least[2], *mean[2:4], least[4], mean[4]])
