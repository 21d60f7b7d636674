"""ORCA 5 and 6 outputs. cclib 1.8 raises on those of ORCA 6, so it has no part here."""

import re

import numpy as np
from rdkit import Chem

from rxncast.engines.atoms import Atoms
from rxncast.engines.logs.result import LogError, LogResult, last_number, printed_natural_charges
from rxncast.engines.properties import EV_PER_HARTREE, FROM_ORBITALS, Properties

GEOMETRY = "CARTESIAN COORDINATES (ANGSTROEM)"
NUMBER = r"(-?\d+\.\d+)"


def read_orca(text: str) -> LogResult:
    if "ORCA TERMINATED NORMALLY" not in text:
        raise LogError("it is unfinished")
    if "The optimization did not converge" in text:
        raise LogError("its optimisation did not converge")
    final = text[text.rindex(GEOMETRY) :]
    if "SCF NOT CONVERGED" in final or "not fully converged" in final:
        raise LogError("its SCF did not converge")
    rows = _rows(final, GEOMETRY, rf"([A-Z][a-z]?) +{NUMBER} +{NUMBER} +{NUMBER}")
    atoms = Atoms(
        np.array([Chem.GetPeriodicTable().GetAtomicNumber(row[0]) for row in rows]),
        np.array([row[1:] for row in rows], dtype=float),
        int(last_number(r"Total Charge +Charge +\.+ +(-?\d+)", text)),
        int(last_number(r"Multiplicity +Mult +\.+ +(\d+)", text)) - 1,
    )
    homo, lumo = _frontier(final)
    blank = np.full(len(rows), np.nan)
    properties = Properties(
        volume=np.nan,
        energy=last_number(rf"FINAL SINGLE POINT ENERGY +{NUMBER}", final),
        homo=homo,
        lumo=lumo,
        dipole=last_number(rf"Magnitude \(Debye\) +: +{NUMBER}", final),
        mulliken=_by_atom(final, "MULLIKEN ATOMIC CHARGES", rf"(\d+) +\w+ *: +{NUMBER}", len(rows)),
        npa=printed_natural_charges(final, len(rows)),
        nmr=_by_atom(final, "CHEMICAL SHIELDING SUMMARY", rf"(\d+) +\w+ +{NUMBER}", len(rows)),
        **dict.fromkeys(FROM_ORBITALS, blank),
    )
    if np.isnan(properties.energy):
        raise LogError("it holds no energy for its final geometry")
    return LogResult(_level(text), atoms, properties)


def _rows(text: str, heading: str, row: str) -> list[tuple[str, ...]]:
    """The first unbroken run of lines that match `row`, after the last `heading`."""
    _, found, after = text.rpartition(heading)
    table = re.search(rf"(?:^ *{row}.*\n)+", after, re.MULTILINE) if found else None
    return re.findall(rf"^ *{row}", table[0], re.MULTILINE) if table else []


def _by_atom(text: str, heading: str, row: str, atom_count: int) -> np.ndarray:
    """A table may cover only some atoms, in any order."""
    values = np.full(atom_count, np.nan)
    for atom, value in _rows(text, heading, row):
        values[int(atom)] = float(value)
    return values


def _frontier(text: str) -> tuple[float, float]:
    """In eV, over both spins."""
    row = rf"\d+ +([012]\.\d+) +{NUMBER} +-?\d+\.\d+"
    rows = _rows(text, "\nORBITAL ENERGIES", row) + _rows(text, "SPIN DOWN ORBITALS", row)
    occupations, energies = np.array(rows, dtype=float).reshape(-1, 2).T
    homo = max(energies[occupations >= 0.5], default=np.nan)
    lumo = min(energies[occupations < 0.5], default=np.nan)
    return float(homo * EV_PER_HARTREE), float(lumo * EV_PER_HARTREE)


def _level(text: str) -> str:
    """ORCA prints the parts of a functional, and not its name."""

    def setting(pattern: str) -> str:
        return next(reversed(re.findall(pattern, text)), "")

    parts = [
        setting(rf"{part} Functional +{part} +\.+ +(\S+)") for part in ("Exchange", "Correlation")
    ]
    method = "-".join(dict.fromkeys(filter(None, parts))) or "HF"
    if exact := setting(r"Fraction HF Exchange +ScalHFX +\.+ +(\S+)"):
        method += f"({100 * float(exact):g}% HF)"
    basis = setting(r"utilizes the basis: +(\S+)") or "custom"
    level = f"ORCA {method}/{basis}"
    if re.search(r"^Dispersion correction +-?\d", text, re.MULTILINE):
        level += " with dispersion"
    if permittivity := setting(r"\n *Epsilon +\.+ +(\d\S*)"):
        level += f" in ε = {float(permittivity):g} ({'SMD' if 'SMD CDS' in text else 'CPCM'})"
    return level
