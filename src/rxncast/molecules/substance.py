"""What one molecule cell holds."""

from dataclasses import dataclass

from rxncast.molecules.molecule import Molecule


@dataclass(frozen=True)
class Substance:
    """Molecules with their fractions, which sum to 1, sorted by key. No parts: none added."""

    parts: tuple[tuple[Molecule, float], ...] = ()

    @property
    def molecules(self) -> tuple[Molecule, ...]:
        return tuple(molecule for molecule, _ in self.parts)

    @property
    def key(self) -> str:
        """Canonical text, the same for any spelling. `from_key` reads it back."""
        if len(self.parts) == 1:
            return self.parts[0][0].key
        return " + ".join(f"{share:.6g} {molecule.key}" for molecule, share in self.parts)

    @classmethod
    def of(cls, amounts: dict[Molecule, float]) -> Substance:
        total = sum(amounts.values())
        ordered = sorted(amounts, key=lambda molecule: molecule.key)
        return cls(tuple((molecule, round(amounts[molecule] / total, 6)) for molecule in ordered))

    @classmethod
    def from_key(cls, key: str) -> Substance:
        if " + " not in key:
            return cls(((Molecule(key), 1.0),) if key else ())
        pairs = (part.split(" ", 1) for part in key.split(" + "))
        return cls(tuple((Molecule(name), float(share)) for share, name in pairs))

    def mirror(self) -> Substance:
        mirrored = ((molecule.mirror(), share) for molecule, share in self.parts)
        return Substance(tuple(sorted(mirrored, key=lambda part: part[0].key)))
