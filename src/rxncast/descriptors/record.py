"""One molecule's descriptors."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Descriptors:
    """Atoms follow `Molecule.mol_with_hydrogens`. NaN: not computed, or does not exist."""

    engine: str  # method and level, such as "GFN2-xTB"
    volume: float  # Å³
    energy: float  # hartree
    homo: float  # eV
    lumo: float  # eV
    dipole: float  # debye
    atomic_numbers: np.ndarray
    conformers: np.ndarray  # (conformers, atoms, 3) in Å; the properties belong to the first
    conformer_energies: np.ndarray  # kcal/mol above the first
    mulliken: np.ndarray  # e
    npa: np.ndarray  # e
    nmr: np.ndarray  # isotropic shielding, ppm
    homo_share: np.ndarray  # each atom's part of the highest occupied orbitals; sums to 1
    lumo_share: np.ndarray  # the same for the lowest empty ones
    donor_level: np.ndarray  # eV; the energy of each atom's highest filled orbitals
    acceptor_level: np.ndarray  # of its lowest empty ones
    valence_level: np.ndarray  # and of its valence electrons on average


@dataclass(frozen=True)
class Failure:
    """Stands for a molecule that has no descriptors."""

    reason: str


@dataclass(frozen=True)
class Mishap(Failure):
    """A failure that may not recur: a time-out, a crash, a lost worker."""


def to_arrays(record: Any) -> dict[str, np.ndarray]:
    """The fields of Descriptors, a Failure or a Structure, as `numpy.savez` takes them."""
    return {field.name: np.asarray(getattr(record, field.name)) for field in fields(record)}


def from_arrays[Record](kind: type[Record], arrays: Mapping[str, np.ndarray]) -> Record:
    """The inverse of `to_arrays`, such as `from_arrays(Descriptors, arrays)`."""
    values = {name: arrays[name] for name in kind.__dataclass_fields__}  # type: ignore[attr-defined]
    return kind(**{name: each if each.ndim else each.item() for name, each in values.items()})
