import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from rxncast.engines.atoms import Atoms
from rxncast.engines.properties import FROM_ORBITALS
from rxncast.engines.xtb import xtb_properties

WATER = Atoms(
    np.array([8, 1, 1]), np.array([[0, 0, -0.38936], [0.76298, 0, 0.19468], [-0.76298, 0, 0.19468]])
)
HYDROXIDE = Atoms(np.array([8, 1]), np.array([[0, 0, 0], [0, 0, 0.97]]), charge=-1)


def test_silane_has_the_energy_in_tblites_documentation():
    corners = np.array([[0, 0, 0], [1, 1, -1], [-1, -1, -1], [1, -1, 1], [-1, 1, 1]])
    silane = Atoms(np.array([14, 1, 1, 1, 1]), 1.617683897558 * 0.529177211 * corners)
    assert xtb_properties(silane).energy == pytest.approx(-3.76323375, abs=1e-7)


def test_water_is_described_in_electronvolts_and_debye():
    water = xtb_properties(WATER)
    assert water.homo == pytest.approx(-12.6, abs=0.6)  # the measured ionisation energy
    assert water.dipole == pytest.approx(1.85, abs=0.5)  # measured
    assert water.homo_share == pytest.approx([1, 0, 0], abs=1e-6)  # the lone pair
    assert np.isnan(water.nmr).all()


@given(st.integers(0, 1000), st.sampled_from([WATER, HYDROXIDE]), st.sampled_from([1, -1]))
def test_values_stay_when_the_molecule_is_moved_turned_or_mirrored(seed, atoms, hand):
    random = np.random.default_rng(seed)
    positions = hand * Rotation.random(rng=random).apply(atoms.positions) + random.normal(0, 9, 3)
    before = xtb_properties(atoms)
    after = xtb_properties(Atoms(atoms.numbers, positions, atoms.charge))
    assert after.volume == pytest.approx(before.volume, rel=0.01)
    for name in ("energy", "homo", "lumo", "dipole", "mulliken", "npa", *FROM_ORBITALS):
        assert getattr(after, name) == pytest.approx(getattr(before, name), abs=1e-5), name
    assert after.npa.sum() == pytest.approx(atoms.charge, abs=1e-6)


@pytest.mark.parametrize(("number", "charge", "absent"), [(9, -1, "lumo"), (19, 1, "homo")])
def test_an_orbital_that_does_not_exist_is_empty(number, charge, absent):
    ion = xtb_properties(Atoms(np.array([number]), np.zeros((1, 3)), charge))
    assert [name for name in ("homo", "lumo") if np.isnan(getattr(ion, name))] == [absent]
    assert np.isnan(getattr(ion, f"{absent}_share")).all()
    assert np.isnan(ion.donor_level if absent == "homo" else ion.acceptor_level).all()
    assert ion.npa == pytest.approx([charge])


def test_f_electrons_in_the_core_do_not_shift_the_frontier():
    angles = np.arange(3) * 2 * np.pi / 3
    positions = np.vstack([[0, 0, 0], 2.4 * np.c_[np.cos(angles), np.sin(angles), np.zeros(3)]])
    chloride = xtb_properties(Atoms(np.array([70, 17, 17, 17]), positions, unpaired_electrons=1))
    assert chloride.homo_share[0] < 0.1 < 0.7 < chloride.lumo_share[0]


def test_degenerate_orbitals_are_shared_evenly_even_when_slightly_split():
    angles = np.arange(6) * np.pi / 3
    ring = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(6)])
    positions = np.vstack([1.39 * ring, 2.47 * ring]) * [1.001, 1, 1]
    benzene = xtb_properties(Atoms(np.repeat([6, 1], 6), positions))
    assert benzene.homo_share[:6] == pytest.approx(np.full(6, 1 / 6), abs=0.01)
    assert benzene.lumo_share[:6] == pytest.approx(np.full(6, 1 / 6), abs=0.01)
