"""What a worker does for one molecule. Nothing here touches the cache: a worker may be remote."""

from rxncast.descriptors.record import Descriptors, Failure
from rxncast.descriptors.settings import Method
from rxncast.engines.atoms import Atoms
from rxncast.engines.dft.level import DftError, Level, require_pyscf
from rxncast.engines.properties import Properties
from rxncast.engines.tblite_calculator import XtbError, require_tblite
from rxncast.engines.xtb import xtb_properties
from rxncast.geometry.build import build_structure
from rxncast.geometry.structure import Structure, StructureError
from rxncast.molecules.molecule import Molecule

# Raise this whenever the properties of a given structure change.
PROPERTIES_VERSION = 2


def find_structure(key: str) -> Structure | Failure:
    require_tblite()
    try:
        return build_structure(Molecule(key))
    except (StructureError, XtbError) as error:
        return Failure(str(error))


def find_descriptors(structure: Structure, method: Method) -> Descriptors | Failure:
    try:
        properties = _properties(best_conformer(structure), method)
    except (XtbError, DftError) as error:
        return Failure(str(error))
    return Descriptors(
        engine=str(method.level),
        atomic_numbers=structure.atomic_numbers,
        conformers=structure.conformers,
        conformer_energies=structure.conformer_energies,
        **vars(properties),
    )


def best_conformer(structure: Structure) -> Atoms:
    return Atoms(
        structure.atomic_numbers,
        structure.conformers[0],
        structure.charge,
        structure.unpaired_electrons,
    )


def _properties(atoms: Atoms, method: Method) -> Properties:
    if method.engine == "xtb":
        return xtb_properties(atoms)
    require_pyscf()
    from rxncast.engines.dft.calculation import dft_properties

    return dft_properties(atoms, Level.parse(str(method.level)))
