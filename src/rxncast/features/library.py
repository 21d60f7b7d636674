"""Descriptors for every molecule that some rows need."""

import pandas as pd

from rxncast.descriptors.compute import describe_molecules
from rxncast.descriptors.record import Descriptors, Failure
from rxncast.descriptors.settings import Method, Resources
from rxncast.features.mirror import either_hand, molecule_columns
from rxncast.features.profile import Profile
from rxncast.molecules.molecule import Molecule
from rxncast.molecules.substance import Substance
from rxncast.table.reactions import InputRole


class Library(dict[str, Profile]):
    """Profiles by molecule key, each made once and shared by every fold.

    Mirror images share their descriptors, which `described` holds under `either_hand`.
    """

    def __init__(self, described: dict[str, Descriptors | Failure] | None = None) -> None:
        super().__init__()
        self.described = dict(described or {})

    def __missing__(self, key: str) -> Profile:
        if (shared := either_hand(key)) != key:
            return self[shared]
        found = self.described.get(key)
        profile = Profile(Molecule(key), found if isinstance(found, Descriptors) else None)
        return self.setdefault(key, profile)

    def describe(
        self,
        inputs: pd.DataFrame,
        roles: dict[str, InputRole],
        method: Method,
        resources: Resources,
    ) -> Library:
        """Add the molecules of `inputs` that are not here yet."""
        cells = {key for column in molecule_columns(roles) for key in inputs[column].unique()}
        missing = {key for cell in cells for key in molecule_keys(cell)} - self.described.keys()
        if missing:
            molecules = [Molecule(key) for key in sorted(missing)]
            self.described |= describe_molecules(molecules, method, resources)
        return self

    def failure(self, cell: str) -> str:
        """Why a cell's molecule has 2D information only, or "" if it has descriptors."""
        found = (self.described.get(key) for key in molecule_keys(cell))
        return "; ".join(each.reason for each in found if isinstance(each, Failure))


def molecule_keys(cell: str) -> list[str]:
    return [either_hand(molecule.key) for molecule in Substance.from_key(cell).molecules]
