"""model.rxncast: a zip archive of JSON, with no pickle.

`manifest.json`, `recipe.json` and `provenance.json` are the lasting format. `fitted.json` belongs
to one pipeline; a release with another pipeline refits from the recipe. It reads only `descriptors`
and `failures` there, and only if they came from the user's logs, so those two must last as well.
"""

import json
import os
import zipfile
import zlib
from dataclasses import dataclass

import numpy as np
from pydantic import TypeAdapter

from rxncast.arrays import Array
from rxncast.atomic import replacing
from rxncast.descriptors.record import Descriptors, Failure, from_arrays, to_arrays
from rxncast.descriptors.tasks import PROPERTIES_VERSION
from rxncast.engines.properties import FROM_ORBITALS
from rxncast.errors import InputError
from rxncast.explanation.explain import Explanation
from rxncast.features.library import Library
from rxncast.geometry.build import ALGORITHM_VERSION
from rxncast.models.regression import Regression
from rxncast.validation.validate import Validation
from rxncast.workflows.recipe import Provenance, Recipe

FORMAT_VERSION = 1
# Raise this with any change to the features, the learners or the layout of `Fitted`.
MODEL_VERSION = 11
PIPELINE = f"structures {ALGORITHM_VERSION}, properties {PROPERTIES_VERSION}, model {MODEL_VERSION}"
_LARGEST_UNPACKED = 4 << 30  # bytes


@dataclass(frozen=True)
class Described:
    descriptors: dict[str, dict[str, Array]]
    failures: dict[str, str]

    def library(self) -> Library:
        library = Library({key: Failure(reason) for key, reason in self.failures.items()})
        for key, arrays in self.descriptors.items():
            # An older file lacks some of the values that no log prints.
            blanks = dict.fromkeys(FROM_ORBITALS, np.full(len(arrays["atomic_numbers"]), np.nan))
            library.described[key] = from_arrays(Descriptors, blanks | arrays)
        return library


@dataclass(frozen=True)
class Fitted(Described):
    regression: Regression
    validation: Validation
    explanation: Explanation

    @classmethod
    def of(
        cls,
        regression: Regression,
        validation: Validation,
        explanation: Explanation,
        library: Library,
    ) -> Fitted:
        described = library.described.items()
        return cls(
            {key: to_arrays(each) for key, each in described if isinstance(each, Descriptors)},
            {key: each.reason for key, each in described if isinstance(each, Failure)},
            regression,
            validation,
            explanation,
        )


def write(
    path: str | os.PathLike[str], recipe: Recipe, provenance: Provenance, fitted: Fitted
) -> None:
    manifest = {"format": FORMAT_VERSION, "pipeline": PIPELINE}
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("recipe.json", TypeAdapter(Recipe).dump_json(recipe))
        archive.writestr("provenance.json", TypeAdapter(Provenance).dump_json(provenance))
        archive.writestr("fitted.json", TypeAdapter(Fitted).dump_json(fitted))


def read(path: str | os.PathLike[str]) -> tuple[Recipe, Provenance, Described]:
    """The last is `Fitted` if this pipeline made the file; else only what cannot be recomputed."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive)
    except InputError:
        raise
    except (FileNotFoundError, IsADirectoryError) as error:
        raise InputError(f"There is no model file {path}. `rxncast fit` writes one.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} is not a whole rxncast model: it is truncated, damaged or another kind of "
            "file. Copy it again, or make it anew with `rxncast fit`."
        ) from error


def _read(archive: zipfile.ZipFile) -> tuple[Recipe, Provenance, Described]:
    if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
        raise InputError(f"{archive.filename} unpacks to over 4 GB, which no rxncast model does.")
    manifest = json.loads(archive.read("manifest.json"))
    if manifest["format"] > FORMAT_VERSION:
        raise InputError(
            f"{archive.filename} was saved by a newer rxncast (format {manifest['format']}; this "
            f"release reads up to {FORMAT_VERSION}). Upgrade rxncast to open it."
        )
    recipe = TypeAdapter(Recipe).validate_json(archive.read("recipe.json"))
    provenance = TypeAdapter(Provenance).validate_json(archive.read("provenance.json"))
    if manifest["pipeline"] == PIPELINE:
        return recipe, provenance, TypeAdapter(Fitted).validate_json(archive.read("fitted.json"))
    if recipe.method.engine == "logs":
        return recipe, provenance, TypeAdapter(Described).validate_json(archive.read("fitted.json"))
    return recipe, provenance, Described({}, {})
