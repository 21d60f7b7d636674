"""GFN2-xTB through tblite, which is imported only when a calculation starts."""

import ctypes
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rxncast.engines.atoms import Atoms
from rxncast.engines.properties import ANGSTROM_PER_BOHR
from rxncast.errors import InputError

HEAVIEST_ELEMENT = 86  # GFN2-xTB has parameters up to radon
ROOM_TEMPERATURE = 9.5e-4  # hartree; tblite's own electronic temperature, 300 K
DAMPING = 0.4  # tblite's own


class XtbError(Exception):
    """GFN2-xTB cannot treat these atoms, or its charges did not converge."""


def require_tblite() -> None:
    """Raises InputError, with the remedy, where tblite is not installed."""
    if find_spec("tblite") is None:
        raise InputError(
            "the xtb engine needs tblite, which is not installed. Get it with `pip install tblite` "
            "or, where that has no wheel (Windows, Linux on Arm), with "
            "`conda install -c conda-forge tblite-python`; or go on with 2D features alone, "
            "by `--engine none`"
        )


def unpaired_in_valence(atoms: Atoms) -> int:
    """GFN2-xTB keeps a lanthanide's f electrons, and so their spin, in the core."""
    f_electrons = atoms.numbers[(atoms.numbers > 57) & (atoms.numbers < 72)] - 57
    if not len(f_electrons):
        return atoms.unpaired_electrons
    return int(atoms.unpaired_electrons - f_electrons.sum()) % 2


def make_calculator(atoms: Atoms) -> Any:
    """A silent GFN2-xTB `tblite.interface.Calculator`. It works in bohr and hartree."""
    if atoms.numbers.max() > HEAVIEST_ELEMENT:
        raise XtbError("GFN2-xTB has no parameters for elements after radon")
    calculator = _tblite().Calculator(
        "GFN2-xTB",
        atoms.numbers,
        atoms.positions / ANGSTROM_PER_BOHR,
        charge=atoms.charge,
        uhf=unpaired_in_valence(atoms),
        logger=lambda _: None,
    )
    calculator.set("verbosity", 0)
    return calculator


def run_scf(calculator: Any, restart: Any = None) -> Any:
    """A converged `tblite.interface.Result` at 300 K, or XtbError. `restart` is overwritten."""
    try:
        return calculator.singlepoint(restart)
    except RuntimeError:
        pass
    # Charge sloshes where the gap is small: smear the occupations, then cool step by step.
    calculator.set("mixer-damping", 0.1)
    try:
        result = None
        for multiple in (30, 10, 3, 1):
            calculator.set("temperature", multiple * ROOM_TEMPERATURE)
            result = calculator.singlepoint(result)
        return result
    except RuntimeError as error:
        raise XtbError(f"GFN2-xTB failed: {error}") from error
    finally:
        calculator.set("temperature", ROOM_TEMPERATURE)
        calculator.set("mixer-damping", DAMPING)


@cache
def _tblite() -> Any:
    require_tblite()
    # The Linux wheel bundles the slow reference BLAS, and takes any other that is loaded first.
    # Releases of scipy-openblas32 after 0.3.23 rename their symbols, and so have no effect.
    if openblas := find_spec("scipy_openblas32"):
        for library in Path(str(openblas.origin)).parent.glob("lib/libopenblas*.so"):
            ctypes.CDLL(str(library), ctypes.RTLD_GLOBAL)
    from tblite import interface

    return interface
