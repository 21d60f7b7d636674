"""What every engine gives back."""

from dataclasses import dataclass

import numpy as np
from scipy import constants

ANGSTROM_PER_BOHR = constants.value("Bohr radius") / constants.angstrom
EV_PER_HARTREE = constants.value("Hartree energy in eV")
KCAL_PER_HARTREE = constants.value("Hartree energy") * constants.N_A / (1000 * constants.calorie)
DEBYE_PER_ATOMIC_UNIT = constants.value("atomic unit of electric dipole mom.") * constants.c / 1e-21

# Found from the orbitals' coefficients, which a log does not print.
FROM_ORBITALS = ("homo_share", "lumo_share", "donor_level", "acceptor_level", "valence_level")


@dataclass(frozen=True)
class Properties:
    """Of one arrangement of atoms, in their order. NaN: not computed, or does not exist."""

    volume: float  # Å³
    energy: float  # hartree
    homo: float  # eV
    lumo: float  # eV
    dipole: float  # debye, about the centre of nuclear charge
    mulliken: np.ndarray  # e
    npa: np.ndarray  # e
    nmr: np.ndarray  # isotropic shielding, ppm
    homo_share: np.ndarray
    lumo_share: np.ndarray
    donor_level: np.ndarray  # eV, as are the next two
    acceptor_level: np.ndarray
    valence_level: np.ndarray
