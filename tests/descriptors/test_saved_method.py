"""A saved model describes new molecules as it did its own, or refuses."""

import json
import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest

import rxncast
from rxncast.errors import InputError

BOC_GLYCINE, ANISIC_ACID = "CC(C)(C)OC(=O)NCC(=O)O", "COc1ccccc1C(=O)O"


def rows(*reagents):
    return pd.DataFrame([(r, t) for r in reagents for t in range(20, 32)], columns=["acid", "T"])


def saved(path, reagents, **options):
    table = rows(*reagents).assign(**{"yield": lambda table: 2 * table["T"] + table.index % 5})
    rxncast.fit(table, model="linear", jobs=1, **options).save(path / "model.rxncast")
    return rxncast.load(path / "model.rxncast")


def test_a_dft_model_keeps_its_level_and_needs_pyscf_only_for_new_molecules(
    tmp_path, tasks_run, monkeypatch
):
    model = saved(tmp_path, ["CO", "water"], engine="dft", level="hf/sto-3g")
    with monkeypatch.context() as patch:
        patch.setattr("rxncast.engines.dft.level.find_spec", lambda _: None)
        assert model.predict(rows("water")).predicted.notna().all()
        with pytest.raises(InputError, match=r"rxncast\[dft\]"):
            model.predict(rows("ammonia"))
    assert model.predict(rows("ammonia")).predicted.notna().all()
    assert [each.engine for each in model.library.described.values()] == ["HF/STO-3G"] * 3


def test_a_model_from_logs_takes_only_logs_of_its_level(shared, tmp_path):
    logs = {"first": "Ac2_conf-6.log", "same": "Ac4_conf-2.log", "other": "dvb_nmr_g09.log"}
    for folder, name in logs.items():
        (tmp_path / folder).mkdir()
        shutil.copy(shared / "qm" / name, tmp_path / folder)
    model = saved(tmp_path, [BOC_GLYCINE], engine="logs", logs=tmp_path / "first")
    assert model.predict(rows(BOC_GLYCINE)).predicted.notna().all()
    with pytest.raises(InputError, match="--logs DIR"):
        model.predict(rows(ANISIC_ACID))
    with pytest.raises(InputError, match='no log is at the level "M062X/def2TZVP"'):
        model.predict(rows("C=Cc1ccc(C=C)cc1"), logs=tmp_path / "other")
    assert set(model.predict(rows(ANISIC_ACID), logs=tmp_path / "same").caution) == {""}
    assert [each.engine for each in model.library.described.values()] == ["M062X/def2TZVP"] * 2


def test_an_older_model_from_logs_opens_without_them(shared, tmp_path):
    (tmp_path / "logs").mkdir()
    shutil.copy(shared / "qm" / "Ac2_conf-6.log", tmp_path / "logs")
    model = saved(tmp_path, [BOC_GLYCINE, ANISIC_ACID], engine="logs", logs=tmp_path / "logs")
    with zipfile.ZipFile(tmp_path / "model.rxncast") as archive:
        members = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    members["manifest.json"]["pipeline"] = "structures 2, properties 1, model 5"
    members["fitted.json"]["regression"] = "of another layout"
    [(key, arrays)] = members["fitted.json"]["descriptors"].items()
    for name in ("donor_level", "acceptor_level", "valence_level"):
        del arrays[name]
    with zipfile.ZipFile(tmp_path / "older.rxncast", "w") as archive:
        for name, content in members.items():
            archive.writestr(name, json.dumps(content))

    older, asked = rxncast.load(tmp_path / "older.rxncast", jobs=1), rows(BOC_GLYCINE, ANISIC_ACID)
    pd.testing.assert_frame_equal(older.predict(asked), model.predict(asked))
    np.testing.assert_array_equal(
        older.library.described[key].nmr, model.library.described[key].nmr
    )
