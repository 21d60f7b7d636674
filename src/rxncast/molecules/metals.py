"""One way to draw the bonds to a metal: salts as ions, neutral donors by dative bonds."""

from rdkit import Chem

from rxncast.molecules.graph import matching, neighbours

NON_METALS = frozenset([0, 1, 2, *range(5, 11), *range(14, 19), *range(32, 37), 52, 53, 54, 85, 86])
S_BLOCK = frozenset([3, 4, 11, 12, 19, 20, 37, 38, 55, 56, 87, 88])
P_BLOCK = frozenset([13, 31, 49, 50, 51, 81, 82, 83, 84])
TRANSITION = frozenset(range(1, 119)) - NON_METALS - S_BLOCK - P_BLOCK  # with the f block
METAL = Chem.MolFromSmarts(f"[{';'.join(f'!#{number}' for number in sorted(NON_METALS))}]")

SINGLE, DATIVE = Chem.BondType.SINGLE, Chem.BondType.DATIVE
_FULL_VALENCE = {7: 3, 8: 2, 15: 3, 16: 2, 33: 3, 34: 2}
_ANION_FORMERS = (7, 8, 9, 16, 17, 35, 53)
_CARBANION = Chem.MolFromSmarts("[#6-;!$(*~[+]);!$(*#N);!$(c1cccc1);!$(*C=O)]")
_PYRIDINE = Chem.MolFromSmarts("n1[a;!$(*=O)]aaa[a;!$(*=O)]1")
_HALIDE = Chem.MolFromSmarts("[Cl-,Br-,I-;D0]")


def rebond(mol: Chem.RWMol, metal: int, changes: dict[int, Chem.BondType | None]) -> None:
    """Gives some of the metal's bonds a new type, or none, and keeps all stereochemistry."""
    # All are laid anew, in their old order, to which a geometry mark on the metal refers.
    for other in neighbours(mol, metal):
        bond, atom = mol.GetBondBetweenAtoms(other, metal), mol.GetAtomWithIdx(other)
        kind = changes.get(other, bond.GetBondType())
        direction = bond.GetBondDir()
        ends = (
            (other, metal) if other in changes else (bond.GetBeginAtomIdx(), bond.GetEndAtomIdx())
        )
        if (atom.GetDegree() - 1 - neighbours(mol, other).index(metal)) % 2:
            atom.InvertChirality()
        mol.RemoveBond(other, metal)
        if kind is not None:
            mol.AddBond(*ends, kind)
            if other not in changes:
                mol.GetBondBetweenAtoms(other, metal).SetBondDir(direction)
    mol.UpdatePropertyCache(strict=False)


def add_charge(atom: Chem.Atom, charge: int) -> None:
    """Its hydrogens stay as they are."""
    atom.SetNumExplicitHs(atom.GetTotalNumHs())
    atom.SetNoImplicit(True)
    atom.SetNumRadicalElectrons(0)
    atom.SetFormalCharge(atom.GetFormalCharge() + charge)
    atom.UpdatePropertyCache(strict=False)


def make_donors_dative(mol: Chem.RWMol) -> None:
    """For a graph that is not yet sanitised, since R3P-Pd would get a hydrogen."""
    for index in matching(mol, METAL):
        metal = mol.GetAtomWithIdx(index)
        released = 0
        while donor := next((a for a in metal.GetNeighbors() if _is_full_donor(a, index)), None):
            released += donor.GetFormalCharge()
            donor.SetFormalCharge(0)
            donor.SetNoImplicit(True)
            rebond(mol, index, {donor.GetIdx(): DATIVE})
        if metal.GetFormalCharge() >= 0:
            # Drawing programs put a plus on N-Cu that the neutral complex does not have.
            released = min(released, max(0, -Chem.GetFormalCharge(mol)))
        metal.SetFormalCharge(metal.GetFormalCharge() + released)


def _is_full_donor(atom: Chem.Atom, metal: int) -> bool:
    link = atom.GetOwningMol().GetBondBetweenAtoms(atom.GetIdx(), metal)
    if link.GetBondType() != SINGLE or atom.GetFormalCharge() not in (0, 1):
        return False
    valence = atom.GetNumExplicitHs() + sum(
        bond.GetBondTypeAsDouble()
        for bond in atom.GetBonds()
        if bond.GetOtherAtom(atom).GetAtomicNum() in NON_METALS
    )
    if atom.GetSymbol() == "N" and atom.GetIsAromatic() and not atom.GetFormalCharge():
        # As a pyrrolide it leaves its ring sound; as a pyridine it does not.
        ring = {other.GetIdx() for other in atom.GetNeighbors()}
        return atom.GetIdx() in matching(atom.GetOwningMol(), _PYRIDINE) or any(
            problem.GetType() == "KekulizeException" and ring & set(problem.GetAtomIndices())
            for problem in Chem.DetectChemistryProblems(atom.GetOwningMol())
        )
    return valence == _FULL_VALENCE.get(atom.GetAtomicNum())


def make_carbon_donors_dative(mol: Chem.RWMol) -> None:
    """Carbon monoxide and aminocarbenes, in a Kekulé graph."""
    for index in matching(mol, METAL):
        metal, donors = mol.GetAtomWithIdx(index), []
        for atom in metal.GetNeighbors():
            link = mol.GetBondBetweenAtoms(atom.GetIdx(), index).GetBondType()
            rest = [other for other in atom.GetNeighbors() if other.GetIdx() != index]
            if atom.GetAtomicNum() != 6 or atom.GetTotalNumHs() or link == DATIVE:
                continue
            carbonyl = [other.GetAtomicNum() for other in rest] == [8]
            amines = [
                other
                for other in rest
                if other.GetAtomicNum() == 7
                and (other.GetFormalCharge() == 1 or link == Chem.BondType.DOUBLE)
            ]
            if not carbonyl and not (amines and len(rest) == 2):
                continue
            partner = rest[0] if carbonyl else amines[0]
            bond = mol.GetBondBetweenAtoms(atom.GetIdx(), partner.GetIdx())
            if link == bond.GetBondType() == SINGLE:
                continue
            add_charge(metal, atom.GetFormalCharge() + partner.GetFormalCharge())
            add_charge(atom, -carbonyl - atom.GetFormalCharge())
            add_charge(partner, carbonyl - partner.GetFormalCharge())
            bond.SetBondType(Chem.BondType.TRIPLE if carbonyl else SINGLE)
            donors.append(atom.GetIdx())
        if donors:
            rebond(mol, index, dict.fromkeys(donors, DATIVE))


def ionise_salts(mol: Chem.RWMol) -> None:
    """NaOAc and PdCl2 become ions. A complex or an organometallic stays whole."""
    for index in matching(mol, METAL):
        metal = mol.GetAtomWithIdx(index)
        anions = [
            atom
            for atom in metal.GetNeighbors()
            if atom.GetAtomicNum() in _ANION_FORMERS
            and mol.GetBondBetweenAtoms(atom.GetIdx(), index).GetBondType() == SINGLE
        ]
        simple = 0 < len(anions) == metal.GetTotalDegree() and metal.GetFormalCharge() >= 0
        if simple and (len(anions) <= 3 or metal.GetAtomicNum() in (22, 40, 72)):
            add_charge(metal, len(anions))
            for atom in anions:
                add_charge(atom, -1)
            rebond(mol, index, dict.fromkeys(atom.GetIdx() for atom in anions))


def join_organometallics(mol: Chem.RWMol) -> None:
    """BuLi and PhMgBr are molecules, even where they are written as ions."""
    metals = matching(mol, METAL)
    if len(metals) != 1:
        return
    if (metal := mol.GetAtomWithIdx(metals[0])).GetSymbol() not in ("Li", "Mg", "Zn"):
        return
    carbanions = matching(mol, _CARBANION)
    if carbanions or any(atom.GetAtomicNum() == 6 for atom in metal.GetNeighbors()):
        anions = carbanions + matching(mol, _HALIDE)
        if len(anions) <= metal.GetFormalCharge():
            for index in anions:
                add_charge(mol.GetAtomWithIdx(index), 1)
                add_charge(metal, -1)
                mol.AddBond(index, metals[0], SINGLE)
