import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import rxncast
from rxncast import ReactionFeaturizer

CELLS = pd.DataFrame({"solvent": ["O", "CO", "CC#N"], "temperature": [20, 40, 60]})


def features(kind, cells=CELLS, new=None):
    featurizer = ReactionFeaturizer(kind).fit(cells)
    values = featurizer.transform(cells if new is None else new)
    return pd.DataFrame(values, columns=featurizer.get_feature_names_out())


def test_mld_is_what_describe_exports():
    names = ["volume", "energy", "homo", "lumo", "dipole"]
    described = rxncast.describe(list(CELLS["solvent"])).molecules.set_index("smiles")
    values = features("mld")
    assert list(values) == [*(f"solvent.{name}" for name in names), "temperature"]
    np.testing.assert_allclose(values.iloc[:, :5], described.loc[CELLS["solvent"], names], 1e-4)


def test_ald_is_padded_to_the_largest_molecule_and_mald_is_both():
    ald = features("ald")
    assert list(ald.filter(like="atomic_number").iloc[0]) == [8, 1, 1, 0, 0, 0]
    assert ald.filter(like="nmr").empty  # xTB has no shieldings
    assert set(features("mald")) == set(ald) | set(features("mld"))


def test_a_larger_new_molecule_keeps_the_layout():
    values = features("mald", new=pd.DataFrame({"solvent": ["CCCCO"], "temperature": [30]}))
    assert list(values.filter(like="atomic_number").iloc[0]) == [6, 6, 6, 6, 8, 1]


def test_sites_correspond_whatever_the_atom_order():
    aryls = ["Brc1ccc(N(C)C)cc1", "c1cc(Br)ccc1OC", "c1ccccc1Br", "O=[N+]([O-])c1ccc(Br)cc1"]
    values = features("site", pd.DataFrame({"aryl": aryls}))
    charge = values["aryl.NPA charge at carbon with a leaving group"]
    assert charge.is_monotonic_increasing  # the order of the Hammett constants


def test_buried_volume_follows_a_phosphines_bulk():
    ligands = ["CP(C)C", "c1ccc(P(c2ccccc2)c2ccccc2)cc1", "CC(C)(C)P(C(C)(C)C)C(C)(C)C"]
    values = features("site", pd.DataFrame({"ligand": ligands}))
    assert (values["ligand.buried volume at phosphorus"].diff()[1:] > 0.04).all()


def test_bonding_tells_the_classes_of_alcohol_apart():
    alcohols = ["CCO", "OCc1ccccc1", "OC1CCC1", "CC(C)(C)O"]
    values = features("site", pd.DataFrame({"alcohol": alcohols}))
    assert values.columns.is_unique
    for name, expected in {
        "heavy neighbours": [2, 2, 3, 4],
        "unsaturated neighbours": [0, 1, 0, 0],
        "inverse ring size": [0, 0, 1 / 4, 0],
    }.items():
        assert list(values[f"alcohol.{name}, 1 bond from alcohol oxygen"]) == expected


def test_feeds_a_pipeline():
    table = rxncast.example_table().dropna()
    X, y = table.drop(columns="simulated_yield"), table["simulated_yield"]
    pipeline = make_pipeline(ReactionFeaturizer("mald"), StandardScaler(), Ridge())
    assert pipeline.fit(X[:110], y[:110]).score(X[110:], y[110:]) > 0.7
