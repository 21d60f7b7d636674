"""Orbital energies as each atom feels them.

A molecule's HOMO often lies far from the atom that reacts, and then says little about it.
"""

import numpy as np

from rxncast.engines.properties import EV_PER_HARTREE
from rxncast.engines.wavefunction import Wavefunction

_DEEPEST_VALENCE = -40.0  # eV; fluorine's 2s lies above it, and bromine's 3d below
_DONOR_SOFTNESS, _ACCEPTOR_SOFTNESS = 0.7, 1.0  # eV


def orbital_levels(wavefunction: Wavefunction) -> dict[str, np.ndarray]:
    """For each atom, in eV, from its Löwdin share of each orbital. NaN without such orbitals.

    The donor level is a soft maximum over the filled orbitals: higher is more nucleophilic. The
    acceptor level is a soft minimum over the empty ones: lower is more electrophilic. The valence
    level is the mean energy of the atom's valence electrons.
    """
    orbitals = wavefunction.orbitals
    values, vectors = np.linalg.eigh(wavefunction.overlap)
    squares = ((vectors * np.sqrt(values.clip(min=0))) @ vectors.T @ orbitals.coefficients) ** 2
    energies = orbitals.energies * EV_PER_HARTREE

    def total(among: np.ndarray, weights: np.ndarray) -> np.ndarray:
        sums = wavefunction.sum_by_atom(squares[:, among] @ weights)
        return sums if among.any() else sums + np.nan

    def soft_extreme(among: np.ndarray, softness: float) -> np.ndarray:
        return softness * np.log(total(among, np.exp(energies[among] / softness)))

    filled = orbitals.occupied & (energies > _DEEPEST_VALENCE)
    return {
        "donor_level": soft_extreme(filled, _DONOR_SOFTNESS),
        "acceptor_level": soft_extreme(~orbitals.occupied, -_ACCEPTOR_SOFTNESS),
        "valence_level": total(filled, energies[filled]) / total(filled, np.ones(filled.sum())),
    }
