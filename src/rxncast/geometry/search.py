"""The conformer search: a few fresh starts, then one turn at a time from the lowest."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np
from rdkit import Chem
from scipy.spatial.distance import cdist, pdist

from rxncast.engines.radii import VAN_DER_WAALS
from rxncast.geometry.blueprint import Blueprint
from rxncast.geometry.checks import Checks
from rxncast.geometry.force_field import ForceField
from rxncast.geometry.model_hessian import ModelHessian
from rxncast.geometry.moves import Move, Pucker, find_moves
from rxncast.geometry.optimiser import Minimum, minimise
from rxncast.geometry.stereo import around
from rxncast.geometry.structure import StructureError
from rxncast.molecules.centres import open_centres
from rxncast.molecules.drawn_stereo import signed_volumes

WINDOW = 6.0  # kcal/mol above the lowest
MOST_KEPT = 12
MOST_STARTS = 12
MOST_TURNS = 42
TURNS_PER_MOVE = 2
# A first few steps show whether a trial can come within the window.
GLANCE, HOPELESS = 12, 12.0  # steps; kcal/mol above the lowest
STEPS, TOLERANCE = 150, 0.03  # kcal/mol
SAME_ENERGY, SAME_SHAPE = 0.15, 0.04  # kcal/mol; Å
WORST_OVERLAP = 12.0  # Å², summed over pairs of atoms
_PUCKERING = Chem.MolFromSmarts("[!a;x2;!r3;X4,X3&!#6,X2&!#7]@[!a;X4]")


@dataclass
class _Conformer:
    minimum: Minimum
    shape: np.ndarray  # sorted distances, which symmetry and reflection leave alone
    tried: set[int] = field(default_factory=set)


class Search:
    def __init__(self, blueprint: Blueprint, starts: Iterator[np.ndarray]) -> None:
        """Raises StructureError."""
        if (first := next(starts, None)) is None:
            raise StructureError("no geometry fits its rings and stereochemistry")
        self.force_field = ForceField(blueprint, first)
        self._blueprint = blueprint
        self._starts = chain([first], starts)
        self._model = ModelHessian(blueprint.bonded)
        self._checks = Checks(blueprint)
        self._found: list[_Conformer] = []
        self._fault = ""
        self._heavy = np.flatnonzero(blueprint.numbers > 1)
        self._together = pdist(blueprint.units[self._heavy, None]) == 0
        radii = VAN_DER_WAALS[blueprint.numbers]
        self._touching = np.where(blueprint.steps > 3, 0.85 * np.add.outer(radii, radii), 0)

    def run(self) -> list[Minimum]:
        """Distinct conformers that pass the checks, lowest first. Raises StructureError."""
        moves = find_moves(self._blueprint)
        puckering = len(self._blueprint.mol.GetSubstructMatches(_PUCKERING))
        rigid = not (moves or puckering or self._blueprint.centres)
        wanted = 1 if rigid else min(MOST_STARTS, 2 + len(moves) // 6 + puckering // 2)
        wanted += 2 * bool(self._blueprint.centres)
        for count, start in enumerate(islice(self._starts, 2 * MOST_STARTS), 1):
            self._try(start, patience=3)
            if count >= wanted and self._found:
                break
        if not self._found:
            raise StructureError(self._fault)
        self._turn(moves)
        return self._ensemble()

    def _turn(self, moves: list[Move | Pucker]) -> None:
        """Goes round the moves, each on the lowest conformer that has not had it yet."""
        turns, place = min(MOST_TURNS, TURNS_PER_MOVE * len(moves)), 0
        while turns:
            parent = next((each for each in self._low() if len(each.tried) < len(moves)), None)
            if parent is None:
                return
            while place in parent.tried:
                place = (place + 1) % len(moves)
            parent.tried.add(place)
            if (start := self._turned(parent.minimum.positions, moves[place])) is not None:
                self._try(start)
                turns -= 1
            place = (place + 1) % len(moves)

    def _turned(self, positions: np.ndarray, move: Move | Pucker) -> np.ndarray | None:
        if isinstance(move, Pucker):
            return move.apply(positions)
        touching = self._touching[np.ix_(move.moving, ~move.moving)]
        best, least = None, WORST_OVERLAP
        for extra in (0, -25, 25):
            moved = move.apply(positions, extra)
            overlaps = np.maximum(touching - cdist(moved[move.moving], moved[~move.moving]), 0)
            if (overlap := (overlaps**2).sum()) < least:
                best, least = moved, overlap - 0.5
            if least < 0.5:
                break
        return best

    def _try(self, start: np.ndarray, patience: int = 1) -> None:
        lowest = self._found[0].minimum.energy if self._found else np.inf
        deadline = patience * GLANCE, lowest + HOPELESS
        minimum = minimise(self.force_field, start, self._model, STEPS, TOLERANCE, deadline)
        if not minimum.energy < lowest + HOPELESS:
            self._fault = self._fault or "its force field gives no energy"
            return
        if fault := self._checks.fault(minimum.positions):
            self._fault = fault
            return
        shape = np.sort(pdist(minimum.positions[self._heavy])[self._together])
        if not any(
            abs(each.minimum.energy - minimum.energy) < SAME_ENERGY
            and ((each.shape - shape) ** 2).sum() <= SAME_SHAPE**2 * len(shape)
            for each in self._found
        ):
            self._found.append(_Conformer(minimum, shape))
            self._found.sort(key=lambda each: each.minimum.energy)

    def _low(self) -> list[_Conformer]:
        ceiling = self._found[0].minimum.energy + WINDOW
        return [each for each in self._found if each.minimum.energy <= ceiling]

    def _ensemble(self) -> list[Minimum]:
        """Of one stereoisomer, where the blueprint leaves centres open."""
        blueprint, low = self._blueprint, [each.minimum for each in self._low()]
        quartets = [around(blueprint.mol, atom) for atom in open_centres(blueprint.isomer.mol)]
        if quartets:
            hands = [signed_volumes(each.positions, np.array(quartets)) > 0 for each in low]
            low = [each for each, hand in zip(low, hands, strict=True) if (hand == hands[0]).all()]
        return low[:MOST_KEPT]
