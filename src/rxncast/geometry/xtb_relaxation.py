"""Geometry optimisation with GFN2-xTB."""

import numpy as np
from scipy.spatial.distance import cdist

from rxncast.engines.atoms import Atoms
from rxncast.engines.properties import ANGSTROM_PER_BOHR, KCAL_PER_HARTREE
from rxncast.engines.radii import apparent_bonds
from rxncast.engines.tblite_calculator import make_calculator, run_scf
from rxncast.geometry.model_hessian import ModelHessian
from rxncast.geometry.optimiser import Minimum, minimise

SCF_ACCURACY = 30.0  # multiplies tblite's thresholds; forces stay good to 0.1 kcal/mol/Å
TETHER = 500.0  # kcal/mol/Å²


def relax(
    atoms: Atoms,
    max_steps: int = 200,
    tolerance: float = 0.03,
    limits: tuple[np.ndarray, np.ndarray] | None = None,
) -> Minimum:
    """The nearest gas-phase minimum. `limits` holds each pair's least and greatest distance, in Å.

    Raises XtbError.
    """
    calculator = make_calculator(atoms)
    calculator.set("accuracy", SCF_ACCURACY)
    result = None

    def potential(positions: np.ndarray) -> tuple[float, np.ndarray]:
        nonlocal result
        calculator.update(positions / ANGSTROM_PER_BOHR)
        result = run_scf(calculator, result)
        energy = float(result["energy"]) * KCAL_PER_HARTREE
        gradient = result["gradient"] * KCAL_PER_HARTREE / ANGSTROM_PER_BOHR
        if limits is not None:
            distances = cdist(positions, positions) + np.eye(len(positions))
            excess = distances - np.clip(distances, *limits)
            pull = 2 * TETHER * excess / distances
            energy += TETHER * (excess**2).sum() / 2
            gradient += pull.sum(axis=1)[:, None] * positions - pull @ positions
        return energy, gradient

    model = ModelHessian(apparent_bonds(atoms))
    return minimise(potential, atoms.positions, model, max_steps, tolerance)
