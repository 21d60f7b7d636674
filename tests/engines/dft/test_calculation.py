import numpy as np
import pytest
from pyscf import gto
from scipy.spatial.transform import Rotation

from rxncast.engines.atoms import Atoms
from rxncast.engines.dft import calculation, cost, giao_fock
from rxncast.engines.dft.calculation import dft_properties
from rxncast.engines.dft.level import DEFAULT_LEVEL, Level
from rxncast.engines.logs.read import read_log
from rxncast.errors import InputError

DEFAULT = Level.parse(DEFAULT_LEVEL)
METHYL = np.array([[0, 0, 0], [1.03, 0, -0.33], [-0.515, 0.892, -0.33], [-0.515, -0.892, -0.33]])
FLUOROMETHANE = Atoms(np.array([6, 1, 1, 1, 9]), np.vstack([METHYL, [0, 0, 1.38]]))
IODOMETHANE = Atoms(np.array([6, 1, 1, 1, 53]), np.vstack([METHYL, [0, 0, 2.14]]))


def test_hybrid_shieldings_agree_with_gaussian(shared):
    reference = read_log(shared / "qm" / "dvb_nmr_g09.log")
    ours = dft_properties(reference.atoms, Level.parse(reference.level))
    assert ours.nmr == pytest.approx(reference.properties.nmr, abs=0.02)


@pytest.mark.parametrize(
    ("atoms", "level", "tolerance"),
    [
        (FLUOROMETHANE, DEFAULT_LEVEL, 0.5),
        (IODOMETHANE, DEFAULT_LEVEL, 0.3),
        (FLUOROMETHANE, "HF/6-31G", 0.05),
        (FLUOROMETHANE, "SVWN/3-21G", 0.05),
    ],
)
def test_values_stay_when_the_molecule_is_moved_and_turned(atoms, level, tolerance):
    """The tolerance, in ppm, is for convergence and for the grid, which does not turn."""
    positions = Rotation.from_rotvec([0.3, 1.1, -0.7]).apply(atoms.positions) + np.array(
        [9, -14, 6]
    )
    before = dft_properties(atoms, Level.parse(level))
    after = dft_properties(Atoms(atoms.numbers, positions), Level.parse(level))
    assert np.isfinite(before.nmr[:4]).all()
    assert after.nmr == pytest.approx(before.nmr, abs=tolerance, nan_ok=True)
    assert after.npa == pytest.approx(before.npa, abs=0.003)


def test_fitted_integrals_give_the_shieldings_of_exact_ones(monkeypatch):
    fitted = dft_properties(FLUOROMETHANE, DEFAULT)
    monkeypatch.setattr(calculation.dft.rks.RKS, "density_fit", lambda scf, _: scf)
    monkeypatch.setattr(cost, "MOST_STORED", 0)
    exact = dft_properties(FLUOROMETHANE, DEFAULT)
    assert fitted.energy != exact.energy
    assert fitted.nmr == pytest.approx(exact.nmr, abs=0.3)


def test_too_little_memory_changes_no_value(monkeypatch):
    stored = dft_properties(FLUOROMETHANE, DEFAULT)
    monkeypatch.setattr(calculation, "available_memory", lambda: 0)
    assert dft_properties(FLUOROMETHANE, DEFAULT).nmr == pytest.approx(stored.nmr, abs=1e-5)


def test_a_local_core_potential_acts_like_any_local_potential():
    mol = gto.M(
        atom=list(zip(IODOMETHANE.numbers.tolist(), IODOMETHANE.positions + 1, strict=True)),
        basis="def2-SVP",
        ecp={"I": gto.basis.parse_ecp("I nelec 28\nI ul\n2 0.5 3.0\n")},
    )
    assert giao_fock._core_potentials(mol) == pytest.approx(
        -mol.intor("ECPscalar_ignuc"), abs=1e-10
    )


def test_iodine_gets_a_core_potential_and_no_shielding_of_its_own():
    iodomethane = dft_properties(IODOMETHANE, DEFAULT)
    assert np.isnan(iodomethane.nmr).tolist() == [False] * 4 + [True]
    assert iodomethane.dipole == pytest.approx(1.64, abs=0.35)  # measured
    assert abs(iodomethane.npa[4]) < 0.15
    assert iodomethane.npa.sum() == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(("number", "charge"), [(55, 1), (46, 0), (30, 2), (9, -1)])
def test_a_bare_atom_keeps_its_charge(number, charge):
    atom = dft_properties(Atoms(np.array([number]), np.zeros((1, 3)), charge), DEFAULT)
    assert atom.npa == pytest.approx([charge], abs=1e-6)
    assert atom.homo < atom.lumo


@pytest.mark.parametrize("count", [1, 4])
def test_a_radical_has_all_but_shieldings(count):
    atoms = Atoms(FLUOROMETHANE.numbers[4 - count : 4], METHYL[4 - count :], unpaired_electrons=1)
    radical = dft_properties(atoms, DEFAULT)
    assert np.isnan(radical.nmr).all()
    assert radical.npa.sum() == pytest.approx(0, abs=1e-6)
    assert radical.homo < radical.lumo


@pytest.mark.parametrize("functional", ["TPSS", "CAM-B3LYP"])
def test_a_functional_without_shieldings_leaves_them_empty(functional):
    hydrogen = Atoms(np.array([1, 1]), np.array([[0, 0, 0], [0, 0, 0.74]]))
    properties = dft_properties(hydrogen, Level.parse(f"{functional}/6-31G"))
    assert np.isnan(properties.nmr).all()
    assert properties.energy == pytest.approx(-1.17, abs=0.01)


def test_spellings_of_a_level_are_one_level():
    assert Level.parse(" b3lyp / 6-31g(d) ") == Level.parse("B3LYP/6-31G*")
    assert str(Level.parse("pbe/Def2SVP")) == "PBE/def2-SVP"


@pytest.mark.parametrize(
    "text",
    [
        "PBE",
        "PBE/",
        "PBX/6-31G",
        "PBE/gth-dzvp",
        "PBE/../basis.dat",
        "B3LYP-D3BJ/6-31G",
        "PBE/pcseg-9",
    ],
)
def test_an_unusable_level_is_refused(text):
    with pytest.raises(InputError):
        Level.parse(text).check()


def test_heavy_elements_get_a_basis_that_suits_them():
    assert [DEFAULT.basis_for(z) for z in (6, 26, 46, 53, 55)] == ["6-31G"] + ["def2-SVP"] * 4
    assert Level.parse("PBE/def2-TZVP").basis_for(53) == "def2-TZVP"


def test_integrals_are_stored_though_the_process_is_already_large():
    ballast = np.ones(int(cost.BASE_MEMORY), np.int8)
    scf = calculation._converge(calculation._prepare(FLUOROMETHANE, Level.parse("HF/6-31G")))
    del ballast
    assert scf._eri is not None
