"""A wavefunction's properties, found the same way for xTB and DFT."""

import numpy as np

from rxncast.engines.npa import natural_charges
from rxncast.engines.orbital_levels import orbital_levels
from rxncast.engines.properties import (
    ANGSTROM_PER_BOHR,
    DEBYE_PER_ATOMIC_UNIT,
    EV_PER_HARTREE,
    Properties,
)
from rxncast.engines.volume import van_der_waals_volume
from rxncast.engines.wavefunction import Wavefunction

# Orbitals this close to the frontier swap places when the geometry shifts, so they count too.
FRONTIER_WIDTH = 0.25  # eV


def analyse(wavefunction: Wavefunction, shieldings: np.ndarray | None = None) -> Properties:
    atoms, occupied = wavefunction.atoms, wavefunction.orbitals.occupied
    homo, homo_share = _frontier(wavefunction, occupied, highest=True)
    lumo, lumo_share = _frontier(wavefunction, ~occupied, highest=False)
    # An ion's dipole depends on the origin.
    centre = np.average(atoms.positions, axis=0, weights=atoms.numbers) / ANGSTROM_PER_BOHR
    dipole = wavefunction.dipole - atoms.charge * centre
    return Properties(
        volume=van_der_waals_volume(atoms),
        energy=float(wavefunction.energy),
        homo=homo,
        lumo=lumo,
        dipole=float(np.linalg.norm(dipole) * DEBYE_PER_ATOMIC_UNIT),
        mulliken=wavefunction.charges(np.sum(wavefunction.density * wavefunction.overlap, axis=1)),
        npa=natural_charges(wavefunction),
        nmr=np.full(len(atoms.numbers), np.nan) if shieldings is None else shieldings,
        homo_share=homo_share,
        lumo_share=lumo_share,
        **orbital_levels(wavefunction),
    )


def _frontier(
    wavefunction: Wavefunction, among: np.ndarray, highest: bool
) -> tuple[float, np.ndarray]:
    """The frontier's energy in eV, and each atom's Mulliken share of the orbitals near it."""
    if not among.any():
        return np.nan, np.full(len(wavefunction.atoms.numbers), np.nan)
    energies = wavefunction.orbitals.energies[among] * EV_PER_HARTREE
    frontier = energies.max() if highest else energies.min()
    weights = np.exp(-(((energies - frontier) / FRONTIER_WIDTH) ** 2))
    coefficients = wavefunction.orbitals.coefficients[:, among]
    populations = (coefficients * (wavefunction.overlap @ coefficients)) @ weights
    share = wavefunction.sum_by_atom(populations).clip(min=0)
    return float(frontier), share / share.sum()
