import numpy as np
import pytest

import rxncast
from rxncast.engines.atoms import Atoms
from rxncast.engines.xtb import xtb_properties


def levels(name, molecules, element, engine):
    atoms = rxncast.describe(molecules, engine=engine).atoms
    return atoms.loc[atoms["atomic_number"] == element, name]


def test_each_atom_of_hydrogen_has_half_of_each_orbital():
    hydrogen = xtb_properties(Atoms(np.array([1, 1]), np.array([[0, 0, 0], [0, 0, 0.74]])))
    assert hydrogen.valence_level == pytest.approx([hydrogen.homo] * 2)
    assert hydrogen.donor_level == pytest.approx([hydrogen.homo - 0.7 * np.log(2)] * 2)
    assert hydrogen.acceptor_level == pytest.approx([hydrogen.lumo + np.log(2)] * 2)


@pytest.mark.parametrize("engine", ["xtb", "dft"])
def test_a_nitrogens_valence_level_follows_its_basicity(engine):
    found = levels("valence_level", ["CN", "NCC(F)F", "NC=O"], 7, engine)
    assert (found.diff()[1:] < -0.2).all()
    assert found.between(-17, -9).all()  # no core electrons


@pytest.mark.parametrize("engine", ["xtb", "dft"])
def test_a_carbons_acceptor_level_follows_its_leaving_group(engine):
    assert (levels("acceptor_level", ["CF", "CCl", "CBr", "CI"], 6, engine).diff()[1:] < -0.2).all()


def test_an_enol_ether_is_nucleophilic_at_its_far_carbon():
    far, near, _ = levels("donor_level", ["C=COC"], 6, "xtb")
    assert far > near + 0.3
