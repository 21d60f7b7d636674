import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem
from scipy.spatial.distance import pdist

from rxncast.descriptors import from_logs
from rxncast.descriptors.compute import build_structures, describe_molecules, resolve_method
from rxncast.descriptors.record import Failure
from rxncast.descriptors.settings import Method, Resources
from rxncast.descriptors.tasks import best_conformer
from rxncast.engines.logs.read import read_log
from rxncast.engines.logs.result import LogResult
from rxncast.engines.properties import Properties
from rxncast.errors import InputError
from rxncast.molecules.cells import parse_cell

BOC_GLYCINE = "CC(C)(C)OC(=O)NCC(=O)O"
ANISIC_ACID = "COc1ccccc1C(=O)O"
DIVINYLBENZENE = "C=Cc1ccc(C=C)cc1"
DUPHOS = "CC[C@H]1CC[C@H](CC)P1c1ccccc1P1[C@@H](CC)CC[C@@H]1CC"


def molecule(text):
    return parse_cell(text).molecules[0]


@pytest.fixture
def describe(shared, tmp_path):
    """Describe molecules from copies of the named logs, under names that say nothing."""

    def run(texts, *names, level=None):
        for number, name in enumerate(names):
            shutil.copyfile(shared / "qm" / name, tmp_path / f"job {number}.txt")
        method, resources = Method("logs", level), Resources(logs=str(tmp_path))
        return list(describe_molecules(map(molecule, texts), method, resources).values())

    return run


def test_logs_find_their_molecules_and_atoms(describe, caplog):
    texts = [ANISIC_ACID, BOC_GLYCINE, "COc1ccc(cc1)C(=O)O", "COc1ccccc1C(=O)[O-]"]
    *found, isomer, anion = describe(texts, "Ac2_conf-6.log", "Ac4_conf-2.log")
    assert isinstance(isomer, Failure) and isinstance(anion, Failure)
    assert molecule(texts[2]).key in caplog.text
    for text, each in zip(texts, found, strict=False):
        mol = molecule(text).mol_with_hydrogens
        ((acid, proton),) = [m[::2] for m in mol.GetSubstructMatches(Chem.MolFromSmarts("CO[#1]"))]
        assert each.engine == "M062X/def2TZVP"
        assert each.nmr[acid] < 10 and each.npa[acid] > 0.7 and each.npa[proton] > 0.45


def test_a_log_serves_its_enantiomer_and_no_diastereomer(describe):
    hand = molecule(DUPHOS)
    texts = [hand.key, hand.mirror().key, DUPHOS.replace("[C@H]", "[C@@H]", 1)]
    one, other, diastereomer = describe(texts, "SS_Et_DuPhos_1_SPE_NoPd.log")
    np.testing.assert_equal(one.nmr, other.nmr)
    np.testing.assert_equal(one.conformers * [-1, 1, 1], other.conformers)
    assert "stereoisomer" in diastereomer.reason


def test_levels_mix_only_when_asked(describe):
    texts, names = [BOC_GLYCINE, DIVINYLBENZENE], ["Ac2_conf-6.log", "dvb_nmr_g09.log"]
    with pytest.raises(InputError, match=r"(?s)several levels.*B3LYP/STO-3G.*job 1.*M062X"):
        describe(texts, *names)
    chosen, other = describe(texts, level="m06-2x/def2-tzvp")
    assert chosen.engine == "M062X/def2TZVP" and "B3LYP/STO-3G" in other.reason
    both = describe(texts, level="B3LYP/STO-3G & M062X/def2TZVP")
    assert [each.engine for each in both] == ["M062X/def2TZVP", "B3LYP/STO-3G"]
    with pytest.raises(InputError, match="no log is at"):
        describe(texts, level="PBE1PBE/def2SVP")


def test_the_level_is_found_for_a_saved_model(shared, tmp_path):
    shutil.copy(shared / "qm" / "dvb_nmr_orca6.out", tmp_path)
    resources = Resources(logs=str(tmp_path))
    method = resolve_method(Method("logs"), resources)
    assert method.level.endswith("STO-3G") and resolve_method(method, resources) == method


def test_an_unfinished_log_is_named(describe, shared, tmp_path, caplog):
    (tmp_path / "cut.log").write_text((shared / "qm" / "Ac4_conf-2.log").read_text()[:90000])
    with pytest.raises(InputError, match="no finished"):
        describe([ANISIC_ACID])
    assert "cut.log: it is unfinished" in caplog.text


def test_the_lowest_conformer_gives_the_values(describe, shared, tmp_path):
    path = shared / "qm" / "NMe3H_plus_nbo.log"
    original = read_log(path)
    for name, energy, x in (("a", "-170.0", "0.05"), ("z", "-180.0", "0.09")):
        text = re.sub(r"(E\(RB3LYP\) = +)\S+", rf"\g<1>{energy}", path.read_text())
        (tmp_path / name).write_text(re.sub(r"(\n +14 +1 +0 +)0\.0\S+", rf"\g<1>{x}", text))
    (found,) = describe(["C[NH+](C)C"], path.name, path.name)
    assert found.energy == -180
    gap = original.properties.energy + 180
    assert found.conformer_energies == pytest.approx(627.5095 * np.array([0, gap, 10]))


AWKWARD = [
    "C/C=C/C",
    "C/C=C\\C",
    "C[C@H](O)[C@H](C)O",
    "C[C@H](O)[C@@H](C)O",
    "CC(C)(C)O[Na]",
    "CO.CO",
    "ClCl",
    "[K+]",
    "[H][H]",
    "FC(F)(F)S(=O)(=O)[O-]",
    "[cH-]1cccc1.[cH-]1cccc1.[Fe+2]",
    "(R)-Oc1ccc2ccccc2c1-c1c(O)ccc2ccccc12",
    "C[C@H](N)O",
]


@pytest.fixture(scope="module")
def structures():
    return build_structures(map(molecule, AWKWARD), Resources(jobs=1))


@given(seed=st.integers(0, 10**6))
def test_any_atom_order_and_either_hand_match(structures, seed):
    """Stand-in logs of our own structures, whose 'charges' are the atoms' numbers."""
    random, logs = np.random.default_rng(seed), {}
    for place, (key, structure) in enumerate(structures.items()):
        atoms = best_conformer(structure)
        order = random.permutation(len(atoms.numbers))
        positions = random.choice([-1, 1]) * atoms.positions[order]
        shuffled = replace(atoms, numbers=atoms.numbers[order], positions=positions)
        logs[key] = LogResult("X/Y", shuffled, Properties(*[float(place)] * 5, *[order * 1.0] * 8))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(from_logs, "read_folder", lambda _: logs)
        found = from_logs.describe_from_logs([molecule(each) for each in AWKWARD], "", "X/Y")
    for place, text in enumerate(AWKWARD):
        each, structure = found[molecule(text).key], structures[molecule(text).key]
        assert each.energy == place, text
        np.testing.assert_equal(each.atomic_numbers, structure.atomic_numbers)
        source = structure.conformers[0][each.npa.astype(int)]
        assert pdist(each.conformers[0]) == pytest.approx(pdist(source))
        for bond in molecule(text).mol_with_hydrogens.GetBonds():
            ends = each.conformers[0][[bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()]]
            assert pdist(ends) < 2.6
