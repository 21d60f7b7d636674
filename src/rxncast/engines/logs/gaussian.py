"""Gaussian 09 and 16 logs. cclib reads the geometry, orbitals, dipole and Mulliken charges."""

import io
import logging
import re
from typing import Any

import numpy as np

from rxncast.engines.atoms import Atoms
from rxncast.engines.logs.result import (
    LogError,
    LogResult,
    filled_in,
    last_number,
    printed_natural_charges,
)
from rxncast.engines.properties import ANGSTROM_PER_BOHR, FROM_ORBITALS, Properties


def read_gaussian(text: str) -> LogResult:
    """Each value comes from the last job that prints it for the final geometry."""
    *texts, rest = re.split(r"Normal termination of Gaussian.*\n?", text)
    if "Error termination" in text:
        raise LogError("Gaussian stopped with an error")
    if not texts or re.search(r"Entering Gaussian|Entering Link|Link1:|Initial command", rest):
        raise LogError("it is unfinished")
    jobs = [_read_job(each) for each in texts if "SCF Done" in each]
    if not jobs:
        raise LogError("it holds no SCF result")
    final = jobs[-1]
    if any(not np.array_equal(job.atoms.numbers, final.atoms.numbers) for job in jobs):
        raise LogError("its jobs are of different molecules; give each molecule a log of its own")
    return filled_in(final, reversed(jobs))


def _read_job(text: str) -> LogResult:
    from cclib.parser import Gaussian

    data = Gaussian(io.StringIO(text), loglevel=logging.CRITICAL).parse()
    atoms = Atoms(data.atomnos.astype(int), data.atomcoords[-1], data.charge, data.mult - 1)
    # An optimisation prints its analyses for the starting geometry too.
    final = text[text.rindex("SCF Done") :]
    blank = np.full(len(atoms.numbers), np.nan)
    homo, lumo = _frontier(data) if "occ. eigenvalues" in final else (np.nan, np.nan)
    properties = Properties(
        volume=last_number(r"Molar volume = *(\S+) bohr", final) * ANGSTROM_PER_BOHR**3,
        energy=last_number(r"SCF Done: +E\(\S+\) = +(\S+)", final),
        homo=homo,
        lumo=lumo,
        dipole=float(np.linalg.norm(data.moments[1])) if "Dipole moment (" in final else np.nan,
        mulliken=np.array(data.atomcharges["mulliken"]) if "Mulliken charges" in final else blank,
        npa=printed_natural_charges(final, len(blank)),
        nmr=_shieldings(final, len(blank)),
        **dict.fromkeys(FROM_ORBITALS, blank),
    )
    return LogResult(_level(text, atoms), atoms, properties)


def _frontier(data: Any) -> tuple[float, float]:
    """In eV, over both spins."""
    spins = list(zip(data.moenergies, data.homos, strict=False))
    occupied = np.concatenate([energies[: last + 1] for energies, last in spins])
    empty = np.concatenate([energies[last + 1 :] for energies, last in spins])
    return float(max(occupied, default=np.nan)), float(min(empty, default=np.nan))


def _shieldings(text: str, atom_count: int) -> np.ndarray:
    shieldings = np.full(atom_count, np.nan)
    table = text.partition("SCF GIAO Magnetic shielding")[2].partition("Magnetic shielding")[0]
    for number, value in re.findall(r"(\d+) +[A-Za-z]+ +Isotropic = *(-?\d+\.\d+)", table):
        shieldings[int(number) - 1] = float(value)
    return shieldings


def _level(text: str, atoms: Atoms) -> str:
    """From what Gaussian says it ran, since a route can be spelled in many ways."""
    method = re.findall(r"SCF Done: +E\((\S+)\)", text)[-1]
    method = re.sub("^(RO|R|U)" if atoms.unpaired_electrons else "^[RU]", "", method)
    bases = re.findall(r"Standard basis: +(\S+)", text)
    level = f"{method}/{bases[-1] if bases else 'Gen'}"
    if "Nuclear repulsion after empirical dispersion" in text:
        level += " with dispersion"
    if solvents := re.findall(r"Solvent +: +(.+?), +Eps", text):
        level += f" in {solvents[-1].lower()} ({'SMD' if 'SMD-CDS' in text else 'PCM'})"
    return level
