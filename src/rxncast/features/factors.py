"""A table as factors. A table has thousands of rows but tens of distinct values in a column,
so every number is computed once for each value, a level, and rows only index the levels."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from rxncast.arrays import Array
from rxncast.features.environments import Fingerprint, blended, hand_fingerprint
from rxncast.features.library import Library
from rxncast.features.profile import WHOLE_NAMES
from rxncast.features.scaling import Scaling
from rxncast.features.sites import Sites
from rxncast.molecules.molecule import Molecule
from rxncast.molecules.substance import Substance

Kind = Literal["molecule", "hand", "number", "label"]
_VOCABULARY_LIMIT = 2048
_MOST_NUMBERS = 256  # a finer column is rounded to this many of its own values


@dataclass(frozen=True)
class Factor:
    """One column of some rows. `codes` gives each row's level; the rest is for each level."""

    codes: np.ndarray
    identity: np.ndarray  # its place among the training levels, or -1 if it is new
    blocks: tuple[np.ndarray, ...]  # standard scores, (levels, features) each
    # Counts over the training vocabulary; a last column sums all that is outside it.
    fingerprints: tuple[np.ndarray, ...]

    def rows(self, rows: np.ndarray | slice) -> Factor:
        return replace(self, codes=self.codes[rows])

    def levels(self, levels: np.ndarray | list[int]) -> Factor:
        """Some of the levels, with one row each."""
        return Factor(
            np.arange(len(levels)),
            self.identity[levels],
            tuple(block[levels] for block in self.blocks),
            tuple(counts[levels] for counts in self.fingerprints),
        )


@dataclass(frozen=True)
class Encoder:
    """What training taught about one column. Levels are cells' canonical values, as text."""

    column: str
    kind: Kind
    levels: tuple[str, ...]
    sites: Sites
    vocabularies: tuple[tuple[int, ...], ...] = ()
    scalings: tuple[Scaling, ...] = ()
    # The training levels' own, kept so that a prediction describes only what is new.
    blocks: tuple[Array, ...] = ()
    fingerprints: tuple[Array, ...] = ()

    @classmethod
    def fit(cls, column: str, kind: Kind, cells: pd.Series, library: Library) -> Encoder:
        _, levels = _levels(cells)
        if kind == "number" and len(levels) > _MOST_NUMBERS:
            levels = [levels[i] for i in np.linspace(0, len(levels) - 1, _MOST_NUMBERS, dtype=int)]
        sites = Sites((), ())
        if kind == "molecule":
            keys = {m.key for level in levels for m in Substance.from_key(level).molecules}
            sites = Sites.find([library[key] for key in sorted(keys)])
        encoder = cls(column, kind, tuple(levels), sites)
        raw, found = encoder._raw_blocks(levels, library), encoder._fingerprints(levels, library)
        scalings, vocabularies = tuple(map(Scaling.fit, raw)), tuple(map(_vocabulary, found))
        return replace(
            encoder,
            vocabularies=vocabularies,
            scalings=scalings,
            blocks=tuple(map(Scaling.apply, scalings, raw, strict=True)),
            fingerprints=tuple(map(_counts, found, vocabularies, strict=True)),
        )

    @property
    def _block_names(self) -> list[list[str]]:
        """What each column of `_raw_blocks` measures."""
        if self.kind == "number":
            return [["value", "logarithm", "missing"]]
        if self.kind != "molecule":
            return []
        return [*self.sites.names, ["none added", *WHOLE_NAMES]]

    def values(self, levels: Sequence[str], library: Library) -> pd.DataFrame:
        """Each descriptor of each level, once, though it may belong to two blocks."""
        names = pd.Index([name for block in self._block_names for name in block])
        values = pd.DataFrame(np.hstack(self._raw_blocks(levels, library)), columns=names)
        return values.loc[:, ~names.duplicated()]

    def _raw_blocks(self, levels: Sequence[str], library: Library) -> list[np.ndarray]:
        if self.kind == "number":
            values = np.array(levels, dtype=float)
            trained = np.array(self.levels, dtype=float)
            # Loadings, times and pressures act by ratio; this is their logarithm, safe at zero.
            unit = np.abs(trained[np.abs(trained) > 0]).min(initial=np.inf)
            return [np.column_stack([values, np.arcsinh(2 * values / unit), np.isnan(values)])]
        if self.kind != "molecule":
            return []
        blocks = [np.full((len(levels), len(names)), np.nan) for names in self._block_names]
        for index, level in enumerate(levels):
            parts = Substance.from_key(level).parts
            shares, profiles = [share for _, share in parts], [library[m.key] for m, _ in parts]
            described = [[*self.sites.describe(p), np.append(0, p.whole)] for p in profiles]
            for block, values in zip(blocks, zip(*described, strict=True), strict=False):
                block[index] = np.dot(shares, values)
            blocks[-1][index, 0] = not parts
        return blocks

    def encode(self, cells: pd.Series, library: Library) -> Factor:
        if self.kind == "number" and len(self.levels) == _MOST_NUMBERS:
            grid = pd.Index(self.levels).astype(float).dropna()
            rounded = grid[grid.get_indexer(cells.fillna(0).astype(float), method="nearest")]
            cells = cells.where(cells.isna(), rounded)
        codes, levels = _levels(cells)
        identity = pd.Index(self.levels).get_indexer(pd.Index(levels))
        new = [level for level, place in zip(levels, identity, strict=True) if place < 0]

        def joined(known: np.ndarray, fresh: np.ndarray) -> np.ndarray:
            values = known[identity]
            values[identity < 0] = fresh
            return values

        blocks = map(Scaling.apply, self.scalings, self._raw_blocks(new, library), strict=True)
        counts = map(_counts, self._fingerprints(new, library), self.vocabularies, strict=True)
        return Factor(
            codes,
            identity,
            tuple(map(joined, self.blocks, blocks, strict=True)),
            tuple(map(joined, self.fingerprints, counts, strict=True)),
        )

    def trained(self, codes: np.ndarray) -> Factor:
        """Rows of training levels, from their `codes`."""
        return Factor(codes, np.arange(len(self.levels)), self.blocks, self.fingerprints)

    def _fingerprints(self, levels: Sequence[str], library: Library) -> list[list[Fingerprint]]:
        """Each kind of fingerprint, for each level."""
        kinds: list[Callable[[Molecule], Fingerprint]] = []
        if self.kind == "hand":
            kinds = [hand_fingerprint]
        elif self.kind == "molecule":
            kinds = [lambda molecule: library[molecule.key].fingerprint]
            if self.sites.anchors:
                kinds.append(lambda molecule: self.sites.fingerprint(library[molecule.key]))
        return [
            [
                blended((kind(m), share) for m, share in Substance.from_key(level).parts)
                for level in levels
            ]
            for kind in kinds
        ]


def _levels(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    codes, values = pd.factorize(cells, sort=True, use_na_sentinel=False)
    return codes, [str(value) for value in values]


def _vocabulary(fingerprints: list[Fingerprint]) -> tuple[int, ...]:
    seen = Counter(code for fingerprint in fingerprints for code in fingerprint)
    return tuple(sorted(seen, key=lambda code: (-seen[code], code))[:_VOCABULARY_LIMIT])


def _counts(fingerprints: list[Fingerprint], vocabulary: tuple[int, ...]) -> np.ndarray:
    place = {code: index for index, code in enumerate(vocabulary)}
    counts = np.zeros((len(fingerprints), len(place) + 1), np.float32)
    for row, fingerprint in zip(counts, fingerprints, strict=True):
        for code, count in fingerprint.items():
            row[place.get(code, -1)] += count
    return counts


def by_row(tables: list[np.ndarray], factors: list[Factor], rows: np.ndarray | slice) -> np.ndarray:
    """Each factor's table of values for its levels, side by side for those rows."""
    codes = [factor.codes[rows] for factor in factors]
    parts = [table[levels] for table, levels in zip(tables, codes, strict=True)]
    return np.hstack(parts)


def covering_sample(trained: list[Factor], most: int, seed: int) -> np.ndarray:
    """Every row, or `most` of them drawn so that rare levels are kept."""
    rarity = np.max([1 / np.bincount(factor.codes)[factor.codes] for factor in trained], axis=0)
    race = np.random.default_rng(seed).exponential(size=len(rarity)) / rarity
    return np.sort(np.argsort(race)[:most])
