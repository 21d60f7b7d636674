"""Ions, waters and other separate parts of one compound, placed in contact."""

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdPartialCharges
from scipy.spatial.transform import Rotation

from rxncast.engines.radii import COVALENT, VAN_DER_WAALS

POSES = 120
COULOMB = 332.06  # kcal/mol Å/e²
STICKINESS = 0.1  # kcal/mol for two atoms that touch; keeps neutral parts face to face


def dock(
    mol: Chem.Mol, parts: list[list[int]], positions: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Slides each part in from many sides until it touches, and keeps the best-bound pose."""
    placed, *waiting = map(list, sorted(parts, key=len, reverse=True))
    if not waiting:
        return positions
    positions = positions.copy()
    charges, touching = _charges(mol), _contact_distances(mol)
    while waiting:
        # Opposite charges alternate, so that no two like ions are left facing each other.
        part = min(waiting, key=lambda atoms: round(charges[atoms].sum() * charges[placed].sum()))
        waiting.remove(part)
        pairs = np.ix_(part, placed)
        poses = _poses(
            positions[part] - positions[part][_anchors(charges[part], random)][:, None],
            positions[placed][_anchors(charges[placed], random)],
            positions[placed],
            touching[pairs],
            random,
        )
        offsets = poses[:, :, None] - positions[placed]
        distances = np.linalg.norm(offsets, axis=-1)
        energies = COULOMB * np.outer(charges, charges)[pairs] / distances
        energies -= STICKINESS * (touching[pairs] / distances) ** 6
        positions[part] = poses[energies.sum(axis=(1, 2)).argmin()]
        placed += part
    return positions


def _anchors(charges: np.ndarray, random: np.random.Generator) -> np.ndarray:
    weights = charges**2 + 0.01
    return random.choice(len(charges), POSES, p=weights / weights.sum())


def _poses(
    guests: np.ndarray,
    targets: np.ndarray,
    host: np.ndarray,
    touching: np.ndarray,
    random: np.random.Generator,
) -> np.ndarray:
    turned = guests @ Rotation.random(POSES, random).as_matrix() + targets[:, None]
    outward = Rotation.random(POSES, random).as_matrix()[:, 0]
    offsets = turned[:, :, None] - host
    ahead = np.einsum("pghx,px->pgh", offsets, outward)
    room = ahead**2 - (offsets**2).sum(axis=-1) + touching**2
    last_touch = np.where(room > 0, np.sqrt(np.abs(room)) - ahead, 0).max(axis=(1, 2))
    return turned + (last_touch[:, None] * outward)[:, None]


def _charges(mol: Chem.Mol) -> np.ndarray:
    charged = Chem.Mol(mol)
    rdPartialCharges.ComputeGasteigerCharges(charged)
    partial = np.array([atom.GetDoubleProp("_GasteigerCharge") for atom in charged.GetAtoms()])
    formal = np.array([atom.GetFormalCharge() for atom in mol.GetAtoms()], dtype=float)
    for part in map(list, Chem.GetMolFrags(mol)):
        if not abs(partial[part].sum() - formal[part].sum()) < 0.1:  # no parameters
            partial[part] = formal[part]
    return partial


def _contact_distances(mol: Chem.Mol) -> np.ndarray:
    numbers = np.array([atom.GetAtomicNum() for atom in mol.GetAtoms()])
    bare = np.array([not a.GetDegree() and a.GetFormalCharge() >= 0 for a in mol.GetAtoms()])
    donor = np.isin(numbers, (6, 7, 8, 9, 15, 16, 17, 35, 53))
    coordinate = np.outer(bare, donor) | np.outer(donor, bare)
    return np.where(
        coordinate,
        1.05 * np.add.outer(COVALENT[numbers], COVALENT[numbers]),
        0.85 * np.add.outer(VAN_DER_WAALS[numbers], VAN_DER_WAALS[numbers]),
    )
