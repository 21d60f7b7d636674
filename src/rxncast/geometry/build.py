"""A molecule's 3D structure, by the first route that passes the checks."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from rdkit import rdBase

from rxncast.engines.atoms import Atoms
from rxncast.engines.radii import COVALENT
from rxncast.engines.tblite_calculator import XtbError
from rxncast.geometry.blueprint import Blueprint
from rxncast.geometry.checks import Checks
from rxncast.geometry.docking import dock
from rxncast.geometry.embedding import embeddings
from rxncast.geometry.frame import in_principal_frame
from rxncast.geometry.optimiser import Minimum
from rxncast.geometry.search import Search
from rxncast.geometry.stereo import completed
from rxncast.geometry.structure import Structure, StructureError
from rxncast.geometry.xtb_relaxation import relax
from rxncast.molecules.metals import NON_METALS
from rxncast.molecules.molecule import Molecule

# Raise this whenever a molecule that had a structure would get another.
ALGORITHM_VERSION = 2
DEFAULT_SEED = 1
XTB_TOLERANCE = 0.1  # kcal/mol
TETHER = 1.15  # times the covalent radii; without a solvent, ion pairs would trade protons


@dataclass(frozen=True)
class Route:
    assemble: bool = True  # bind the ligands that are written after a dot
    choose_centres: bool = True  # make unstated centres R
    thorough: bool = False
    force_field: bool = True


ROUTES = (
    Route(),
    Route(choose_centres=False),
    Route(choose_centres=False, thorough=True),
    Route(assemble=False, choose_centres=False, thorough=True),
    Route(assemble=False, choose_centres=False, thorough=True, force_field=False),
)


def build_structure(molecule: Molecule, seed: int = DEFAULT_SEED) -> Structure:
    """Raises StructureError where no route gives a sound structure."""
    if any(not atom.GetAtomicNum() for atom in molecule.mol.GetAtoms()):
        raise StructureError("it has a wildcard atom")
    faults = []
    for number, route in enumerate(ROUTES):
        try:
            with rdBase.BlockLogs():
                return _build(molecule, route, np.random.default_rng([seed, number]))
        # RDKit raises the last two for atoms that it has no rule for.
        except (StructureError, XtbError, RuntimeError, ValueError) as error:
            faults.append(" ".join(str(error).split()[:12]))
    raise StructureError(f"no sound 3D structure: {'; '.join(dict.fromkeys(faults))}")


def _build(molecule: Molecule, route: Route, random: np.random.Generator) -> Structure:
    blueprint = Blueprint.of(completed(molecule.isomer, route.choose_centres), route.assemble)
    starts = embeddings(blueprint, random, route.thorough)
    if route.force_field:
        search = Search(blueprint, starts)
        minima, method = search.run(), search.force_field.name
    else:
        minima, method = [Minimum(0, start) for start in islice(starts, 1)], "distance geometry"
    found: list[Minimum] = []
    checks, fault = Checks(blueprint), "no geometry fits its rings and stereochemistry"
    for minimum in minima:
        positions = dock(blueprint.mol, blueprint.parts, minimum.positions, random)
        if not found and _needs_xtb(blueprint, method):
            relaxed = _relaxed(blueprint, positions)
            if not checks.fault(relaxed) or not route.force_field:
                positions, method = relaxed, f"{method}, then GFN2-xTB"
        if not (fault := checks.fault(positions)):
            found.append(Minimum(minimum.energy, positions))
    if not found:
        raise StructureError(fault)
    return Structure(
        blueprint.numbers,
        np.array([in_principal_frame(each.positions, blueprint.numbers) for each in found]),
        np.array([each.energy - found[0].energy for each in found]),
        blueprint.charge,
        blueprint.unpaired_electrons,
        method,
    )


def _needs_xtb(blueprint: Blueprint, method: str) -> bool:
    """MMFF does for closed-shell organics, and springs for a sandwich or an octahedron like SF5."""
    rigid = all(
        [len(site) for site in centre.sites] == [5, 5]
        or (len(centre.sites) == 6 and blueprint.numbers[centre.atom] in NON_METALS)
        for centre in blueprint.centres
    )
    radical = any(
        atom.GetNumRadicalElectrons() and atom.GetAtomicNum() in NON_METALS
        for atom in blueprint.mol.GetAtoms()
    )
    plain = method == "MMFF" and rigid and not radical and not blueprint.units.any()
    return len(blueprint.numbers) > 1 and not plain


def _relaxed(blueprint: Blueprint, positions: np.ndarray) -> np.ndarray:
    """The first steps gain most, so a large molecule, whose steps are dear, gets few."""
    steps = int(np.clip(30 * (45 / len(positions)) ** 2, 8, 80))
    radii = np.add.outer(*[COVALENT[blueprint.numbers]] * 2)
    atoms = Atoms(blueprint.numbers, positions, blueprint.charge, blueprint.unpaired_electrons)
    shortest = np.zeros_like(radii)
    for centre in blueprint.centres:  # GFN2-xTB pulls phosphines and rings 0.1 Å too close
        for site in centre.sites:
            if len(site) > 4 or blueprint.numbers[site[0]] == 15:
                shortest[centre.atom, site] = 0.98 if len(site) > 4 else 0.92
    limits = (shortest + shortest.T) * radii, np.where(blueprint.drawn, TETHER * radii, np.inf)
    return relax(atoms, steps, XTB_TOLERANCE, limits).positions
