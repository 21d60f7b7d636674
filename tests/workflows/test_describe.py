import numpy as np
import pandas as pd
import pytest
from rdkit import Chem

from rxncast.errors import InputError
from rxncast.workflows import describe as module
from rxncast.workflows.describe import describe

SMILES = ["OCC", "CCO", "[F-]", "C[C@H](N)C(=O)O", "[U]"]


@pytest.fixture(scope="module")
def description():
    return describe(SMILES)


def test_each_distinct_molecule_has_a_row_with_its_values_or_its_problem(description):
    molecules = description.molecules.set_index("name")
    assert list(molecules.index) == ["OCC", *SMILES[2:]]
    assert (
        " ".join(description.molecules.columns[:7])
        == "smiles volume energy homo lumo dipole engine"
    )
    assert molecules.volume["OCC"] == pytest.approx(53, abs=3)
    assert np.isnan(molecules.lumo["[F-]"]) and molecules.note["[F-]"] == "no LUMO"
    assert molecules.loc["[U]", "volume":"dipole"].isna().all()
    assert (molecules.problem != "").tolist() == [False, False, False, True]


def test_atoms_add_up_to_their_molecules(description):
    atoms = description.atoms
    assert " ".join(atoms.columns[:9]) == "smiles atom atomic_number x y z mulliken npa nmr"
    totals = atoms.groupby("smiles", sort=False)
    assert totals.atom.max().tolist() == totals.size().tolist() == [9, 1, 13]
    assert totals.npa.sum().tolist() == pytest.approx([0, -1, 0], abs=1e-6)
    assert atoms.nmr.isna().all()


def test_the_files_read_back_with_the_same_atoms_and_hand(description, tmp_path):
    description.write(tmp_path / "new")
    atoms = pd.read_csv(tmp_path / "new" / "atoms.csv")
    pd.testing.assert_frame_equal(atoms, description.atoms, check_dtype=False)
    assert len(pd.read_csv(tmp_path / "new" / "molecules.csv")) == 4
    mols = list(Chem.SDMolSupplier(tmp_path / "new" / "structures.sdf", removeHs=False))
    positions = np.vstack([mol.GetConformer().GetPositions() for mol in mols])
    assert positions == pytest.approx(atoms[["x", "y", "z"]].to_numpy(), abs=1e-4)
    assert Chem.MolToSmiles(Chem.RemoveHs(mols[2])) == Chem.CanonSmiles(SMILES[3])


def test_a_failed_write_leaves_the_earlier_files(description, tmp_path, monkeypatch):
    def full_disk(frame, path):
        if "atoms" in path.name:
            raise OSError(28, "No space left on device")
        path.write_text("new")

    (tmp_path / "molecules.csv").write_text("old")
    monkeypatch.setattr(module, "write_cells", full_disk)
    with pytest.raises(OSError, match="No space"):
        description.write(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_table_a_file_and_one_smiles_give_the_lists_values(description, tmp_path):
    table = pd.DataFrame({"solvent": ["CCO", "", "OCC"], "base": ["[F-]"] * 3, "yield": [1, 50, 9]})
    table.to_csv(tmp_path / "table.csv", index=False)
    for source, count in ((table, 2), (tmp_path / "table.csv", 2), ("OCC", 1)):
        found = describe(source).molecules
        assert found.energy.tolist() == description.molecules.energy[:count].tolist()


def test_the_input_is_never_overwritten(tmp_path):
    (tmp_path / "molecules.csv").write_text("smiles\nCCO\n")
    with pytest.raises(InputError, match="overwrite"):
        describe(tmp_path / "molecules.csv").write(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["smiles\nCCO\n"]


def test_every_unreadable_molecule_is_listed():
    with pytest.raises(InputError) as caught:
        describe(["C1CC", "CCO", "C(C"])
    assert [problem.value for problem in caught.value.problems] == ["C1CC", "C(C"]


@pytest.mark.parametrize(("source", "engine"), [([], "xtb"), (["CCO"], "none")])
def test_nothing_to_describe_is_an_input_error(source, engine):
    with pytest.raises(InputError):
        describe(source, engine=engine)
