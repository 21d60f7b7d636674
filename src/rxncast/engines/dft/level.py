"""A level of theory, and the basis that each element gets under it."""

import re
import warnings
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from rxncast.errors import InputError

DEFAULT_LEVEL = "PBE/6-31G"
HEAVY_ELEMENT_BASIS = "def2-SVP"
COULOMB_FITTING_BASIS = "def2-universal-jfit"
KRYPTON = 36  # after it, relativity calls for an effective core potential (ECP)
FIRST_TRANSITION_ROW = range(21, 31)
# These are all-electron up to krypton. A valence basis without its ECP converges, to nonsense.
POPLE = r"STO-[36]G|3-21\+?G|6-311?\+{0,2}G(\*{1,2}|\(\d?DF?(,\d?PD?)?\))?"
FAMILIES = rf"{POPLE}|def2-(SVPD?|[TQ]ZVPP?D?)|(AUG-)?(CC-PV[DTQ]Z|PCSEG-\d)"


class DftError(Exception):
    """The level cannot treat these atoms, or the calculation did not converge."""


def require_pyscf() -> None:
    if find_spec("pyscf") is None:
        raise InputError(
            'the dft engine needs PySCF: run `pip install "rxncast[dft]"`. PySCF does not run on '
            "Windows; there, use WSL, or Gaussian or ORCA with `--engine logs`"
        )


@dataclass(frozen=True)
class Level:
    functional: str
    basis: str

    def __str__(self) -> str:
        return f"{self.functional}/{self.basis}"

    @classmethod
    def parse(cls, text: str) -> Level:
        """Raises InputError. The usual spellings of a level give the same `Level`."""
        functional, _, basis = "".join(text.upper().split()).partition("/")
        basis = re.sub("^DEF2-?", "def2-", basis).replace("(D)", "*").replace("(D,P)", "**")
        if not re.fullmatch(r"[A-Z][\w-]*", functional) or not re.fullmatch(FAMILIES, basis):
            raise InputError(
                f"cannot use the level {text!r}. Write FUNCTIONAL/BASIS, such as PBE/def2-SVP or "
                "B3LYP/6-31G*, with a Pople, def2, cc-pVnZ or pcseg basis"
            )
        return cls(functional, basis)

    def check(self) -> None:
        """Raises InputError where PySCF does not know the functional or the basis."""
        from pyscf.dft import libxc
        from pyscf.scf.dispersion import parse_dft

        try:
            _, _, dispersion = parse_dft(self.functional)
            libxc.parse_xc(self.functional)
        except KeyError, ValueError, NotImplementedError:
            raise InputError(
                f"PySCF has no functional {self.functional!r}; try PBE, BLYP, PBE0 or B3LYP"
            ) from None
        if dispersion:
            raise InputError(
                f"leave the dispersion correction out of {self.functional!r}: on a fixed "
                "geometry it changes no charge, orbital or shielding"
            )
        if not _covers(self.basis, 6):
            raise InputError(f"PySCF has no basis {self.basis!r}; try def2-SVP or 6-31G*")

    @property
    def has_exact_exchange(self) -> bool:
        from pyscf.dft import libxc

        return bool(libxc.is_hybrid_xc(self.functional))

    @property
    def is_rough(self) -> bool:
        """A GGA in a basis so small that a fine grid would be wasted on it."""
        from pyscf.dft import libxc

        small = self.basis in ("STO-3G", "3-21G", "6-31G", "6-31G*", "6-31G**", "def2-SVP")
        return small and libxc.is_gga(self.functional) and not self.has_exact_exchange

    @property
    def gives_shieldings(self) -> bool:
        """True for Hartree-Fock, LDA, GGA and their global hybrids."""
        from pyscf.dft import libxc

        name = self.functional
        return not (libxc.is_meta_gga(name) or libxc.is_nlc(name) or libxc.rsh_coeff(name)[0])

    def basis_for(self, atomic_number: int) -> str:
        unfit = (
            (atomic_number > KRYPTON and not self.basis.startswith("def2"))
            or (atomic_number in FIRST_TRANSITION_ROW and re.fullmatch(POPLE, self.basis))
            or not _covers(self.basis, atomic_number)
        )
        name = HEAVY_ELEMENT_BASIS if unfit else self.basis
        if not _covers(name, atomic_number) or not _covers(COULOMB_FITTING_BASIS, atomic_number):
            raise DftError(f"PySCF has no basis for element {atomic_number}")
        return name


def _covers(basis: str, atomic_number: int) -> bool:
    return bool(load_basis(basis, atomic_number))


def load_basis(basis: str, atomic_number: int) -> list[Any]:
    """PySCF's shells, or none where the basis lacks the element."""
    from pyscf import gto
    from pyscf.data.elements import ELEMENTS

    with warnings.catch_warnings(action="ignore"):  # it advertises another package
        try:
            return gto.basis.load(basis, ELEMENTS[atomic_number])
        except RuntimeError, KeyError, OSError:
            return []
