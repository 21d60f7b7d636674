"""The prediction columns."""

import numpy as np
import pandas as pd

from rxncast import selectivity
from rxncast.features.library import Library
from rxncast.features.mirror import molecule_columns, per_cell
from rxncast.table.conditions import kelvin
from rxncast.table.reactions import Schema

_STRANGE = 0.5  # in novelty


def listed(flags: pd.DataFrame) -> np.ndarray:
    """For each row, the names of its flagged columns, comma-separated."""
    names = np.full(len(flags), "", dtype=object)
    for column in flags:
        rows = flags[column].to_numpy()
        names[rows] += np.where(names[rows] == "", column, f",{column}")
    return names


def without_descriptors(inputs: pd.DataFrame, schema: Schema, library: Library) -> np.ndarray:
    """A caution that names the columns whose molecule has no 3D descriptors."""
    failed = {
        column: per_cell(lambda key: bool(library.failure(key)), inputs[column])
        for column in molecule_columns(schema.inputs)
    }
    title = "2D structure only, no quantum descriptors"
    return _titled(title, pd.DataFrame(failed, index=inputs.index))


def untested(outside: pd.DataFrame, novelty: np.ndarray) -> np.ndarray:
    """A caution for rows that validation cannot vouch for. `outside` flags their numbers."""
    strange = np.where(novelty > _STRANGE, "a molecule unlike any in training", "").astype(object)
    return joined(strange, _titled("blank or outside the measured range", outside))


def joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first + np.where((first != "") & (second != ""), "; ", "") + second


def _titled(title: str, flags: pd.DataFrame) -> np.ndarray:
    names = listed(flags)
    return np.where(names == "", names, f"{title}: " + names)


def conversions(predicted: np.ndarray, inputs: pd.DataFrame, schema: Schema) -> dict[str, object]:
    """An ee as er and ΔΔG‡ (kcal/mol), or a ΔΔG‡ as ee (%) and er, at the row's temperature."""
    outcome = schema.outcome
    if outcome is None or outcome.kind not in ("ee", "ddg"):
        return {}
    stated = kelvin(schema, inputs)
    room = selectivity.ROOM_KELVIN
    temperature = room if stated is None else np.where(np.isnan(stated), room, stated)
    if outcome.kind == "ee":
        ee = predicted * 100 / outcome.full_scale
        other = {"predicted_ddg": selectivity.ee_to_ddg(ee, temperature)}
    else:
        unit = selectivity.KJ_PER_KCAL if "kj" in outcome.name.lower() else 1
        ee = selectivity.ddg_to_ee(predicted / unit, temperature)
        other = {"predicted_ee": ee}
    return other | {"predicted_er": selectivity.ee_to_er(ee)}
