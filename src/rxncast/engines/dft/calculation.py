"""One Kohn-Sham single point, with NPA charges and shieldings."""

from typing import Any

import numpy as np
from pyscf import dft, gto, lib

from rxncast.engines.analysis import analyse
from rxncast.engines.atoms import Atoms
from rxncast.engines.dft.cost import IDLE_MEMORY, estimate_cost
from rxncast.engines.dft.giao import isotropic_shieldings
from rxncast.engines.dft.level import (
    COULOMB_FITTING_BASIS,
    HEAVY_ELEMENT_BASIS,
    KRYPTON,
    DftError,
    Level,
)
from rxncast.engines.memory import available_memory
from rxncast.engines.properties import Properties
from rxncast.engines.wavefunction import Orbitals, Wavefunction

NEON = 10
# PySCF's coarsest grid moves shieldings far less than a small basis does, but it is too
# sparse for the cores of atoms after neon.
HEAVY_ATOM_GRID = (60, 110)  # radial and angular points
FINE_GRID_LEVEL = 2


def dft_properties(atoms: Atoms, level: Level) -> Properties:
    """Raises DftError. Shieldings are NaN for an open shell, and where the level has none."""
    scf = _converge(_prepare(atoms, level))
    closed_shell = not atoms.unpaired_electrons
    shieldings = isotropic_shieldings(scf) if closed_shell and level.gives_shieldings else None
    return analyse(_wavefunction(atoms, scf), shieldings)


def _prepare(atoms: Atoms, level: Level) -> Any:
    elements = {gto.elements.ELEMENTS[number]: int(number) for number in set(atoms.numbers)}
    if atoms.numbers.sum() == atoms.charge:
        raise DftError("it has no electrons")
    mol = gto.M(
        atom=list(zip(atoms.numbers.tolist(), atoms.positions, strict=True)),
        basis={symbol: level.basis_for(number) for symbol, number in elements.items()},
        # All def2 bases share their ECPs.
        ecp={symbol: HEAVY_ELEMENT_BASIS for symbol, z in elements.items() if z > KRYPTON},
        charge=atoms.charge,
        spin=atoms.unpaired_electrons,
        verbose=0,
    )
    scf = dft.UKS(mol) if atoms.unpaired_electrons else dft.rks.RKS(mol)
    scf.xc, scf.conv_tol, scf.chkfile = level.functional, 1e-7, None
    if level.is_rough:
        scf.grids.level = 0
        scf.grids.atom_grid = {
            symbol: HEAVY_ATOM_GRID for symbol, z in elements.items() if z > NEON
        }
    else:
        scf.grids.level = FINE_GRID_LEVEL
    cost = estimate_cost(atoms.numbers, level, available_memory())
    # PySCF counts all that the process already holds against this limit, which is in MB.
    scf.max_memory = lib.current_memory()[0] + (cost.memory - IDLE_MEMORY) / 1e6
    if not level.has_exact_exchange:
        scf = scf.density_fit(COULOMB_FITTING_BASIS)
        if cost.stores_integrals:
            scf.with_df.max_memory = 1.2 * scf.max_memory
            scf.with_df.build()
    return scf


def _converge(scf: Any) -> Any:
    scf.kernel()
    if not scf.converged:
        # Where the gap is small the occupied orbitals flip from cycle to cycle; Newton's
        # method keeps them.
        newton = scf.newton()
        newton.kernel(dm0=scf.get_init_guess())
        if not newton.converged:
            raise DftError("the DFT calculation did not converge")
        for name in ("mo_coeff", "mo_energy", "mo_occ", "e_tot"):
            setattr(scf, name, getattr(newton, name))
    return scf


def _wavefunction(atoms: Atoms, scf: Any) -> Wavefunction:
    mol, widths = scf.mol, np.diff(scf.mol.ao_loc)
    density = np.reshape(scf.make_rdm1(), (-1, mol.nao, mol.nao)).sum(axis=0)
    return Wavefunction(
        atoms=atoms,
        energy=scf.e_tot,
        dipole=scf.dip_moment(unit="AU", verbose=0),
        core_electrons=atoms.numbers - mol.atom_charges(),
        function_atoms=np.repeat(mol._bas[:, gto.ATOM_OF], widths),
        function_momenta=np.repeat(mol._bas[:, gto.ANG_OF], widths),
        overlap=scf.get_ovlp(),
        density=density,
        orbitals=Orbitals(
            np.ravel(scf.mo_energy),
            np.hstack(scf.mo_coeff) if atoms.unpaired_electrons else scf.mo_coeff,
            np.ravel(scf.mo_occ) > 0,
        ),
    )
