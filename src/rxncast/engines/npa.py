"""Natural population analysis (Reed, Weinstock and Weinhold, J. Chem. Phys. 1985, 83, 735)."""

from collections import Counter

import numpy as np
import scipy.linalg

from rxncast.engines.wavefunction import Wavefunction

# (n, l) in the order in which the periodic table fills them.
AUFBAU = sorted(
    ((n, momentum) for n in range(1, 8) for momentum in range(min(n, 4))),
    key=lambda subshell: (sum(subshell), subshell[0]),
)
LANTHANIDES = range(57, 72)
# A weight below this is rounding noise, which must not decide the orbitals.
LEAST_WEIGHT = 1e-4


def natural_charges(wavefunction: Wavefunction) -> np.ndarray:
    """Each atom's charge in e."""
    overlap = wavefunction.overlap
    population = overlap @ wavefunction.density @ overlap
    blocks, minimal = _blocks(wavefunction)
    rydberg = ~minimal

    orbitals, weights = _atomic_natural_orbitals(population, overlap, blocks)
    orbitals[:, minimal] = _orthogonalise(orbitals[:, minimal], overlap, weights[minimal])
    if rydberg.any():
        orbitals[:, rydberg] = _project_out(orbitals[:, rydberg], orbitals[:, minimal], overlap)
        # Projection has mixed up each atom's Rydberg orbitals: make them natural again.
        rotation, weights = _atomic_natural_orbitals(
            orbitals.T @ population @ orbitals,
            orbitals.T @ overlap @ orbitals,
            [_shells_among(block, rydberg) for block in blocks if rydberg[block].any()],
        )
        orbitals = orbitals @ rotation
        heavy = rydberg & (weights > LEAST_WEIGHT)
        light = rydberg & ~heavy
        orbitals[:, heavy] = _orthogonalise(orbitals[:, heavy], overlap, weights[heavy])
        rest = _project_out(orbitals[:, light], orbitals[:, heavy], overlap)
        orbitals[:, light] = _orthogonalise(rest, overlap, np.ones(light.sum()))
    return wavefunction.charges(np.sum(orbitals * (population @ orbitals), axis=0))


def minimal_shells(atomic_number: int, core_electrons: int) -> Counter[int]:
    """For each l, how many subshells outside the core the free atom's ground state uses."""
    electrons: dict[tuple[int, int], int] = {}
    for subshell in AUFBAU:
        if (left := atomic_number - sum(electrons.values())) > 0:
            electrons[subshell] = min(left, 4 * subshell[1] + 2)
    if atomic_number in LANTHANIDES:
        electrons.setdefault((5, 2), 0)
        if atomic_number == LANTHANIDES[0]:
            electrons[5, 2] = electrons.pop((4, 3))
    shells: Counter[int] = Counter()
    for subshell in sorted(electrons):
        if core_electrons <= 0:
            shells[subshell[1]] += 1
        core_electrons -= electrons[subshell]
    return shells


def _blocks(wavefunction: Wavefunction) -> tuple[list[np.ndarray], np.ndarray]:
    """The functions of each atom and l as (shells, 2l + 1), and a mask of the minimal basis."""
    blocks, minimal = [], np.zeros(len(wavefunction.overlap), dtype=bool)
    for atom, number in enumerate(wavefunction.atoms.numbers):
        functions = np.flatnonzero(wavefunction.function_atoms == atom)
        momenta = wavefunction.function_momenta[functions]
        shells = minimal_shells(number, wavefunction.core_electrons[atom])
        for momentum in np.unique(momenta):
            block = functions[momenta == momentum].reshape(-1, 2 * momentum + 1)
            blocks.append(block)
            minimal[block[: shells[momentum]]] = True
    return blocks, minimal


def _shells_among(block: np.ndarray, functions: np.ndarray) -> np.ndarray:
    """The block's shells that lie in a mask of functions."""
    first = block[:, 0]
    kept = functions[first]
    return block[kept]


def _atomic_natural_orbitals(
    population: np.ndarray, overlap: np.ndarray, blocks: list[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Orbitals and occupancies, the fullest first in each block; averaging over m keeps them
    the same when the molecule turns."""
    orbitals, weights = np.eye(len(overlap)), np.zeros(len(overlap))
    for block in blocks:
        pairs = block[:, None, :], block[None, :, :]
        values, vectors = scipy.linalg.eigh(population[pairs].mean(2), overlap[pairs].mean(2))
        orbitals[pairs] = vectors[:, ::-1, None]
        weights[block] = values[::-1, None]
    return orbitals, weights


def _orthogonalise(orbitals: np.ndarray, overlap: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The orthonormal set nearest to `orbitals`, where the heaviest change least."""
    if not len(weights):
        return orbitals
    # W(WSW)^-1/2 as a polar decomposition, which does not square the spread of the weights.
    root = scipy.linalg.cholesky(orbitals.T @ overlap @ orbitals)
    left, _, right = scipy.linalg.svd(root * np.maximum(weights, LEAST_WEIGHT))
    return orbitals @ scipy.linalg.solve_triangular(root, left @ right)


def _project_out(orbitals: np.ndarray, others: np.ndarray, overlap: np.ndarray) -> np.ndarray:
    """`orbitals` without their parts along the orthonormal `others`, normalised."""
    rest = orbitals - others @ (others.T @ overlap @ orbitals)
    return rest / np.sqrt(np.sum(rest * (overlap @ rest), axis=0))
