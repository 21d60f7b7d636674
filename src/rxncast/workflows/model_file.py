"""model.rxncast: a zip archive of JSON, with no pickle.

`manifest.json`, `recipe.json` and `provenance.json` are the lasting format. `fitted.json` belongs
to one pipeline; a release with another pipeline ignores it and refits from the recipe.
"""

import json
import os
import zipfile
import zlib
from dataclasses import dataclass

from pydantic import TypeAdapter

from rxncast.arrays import Array
from rxncast.atomic import replacing
from rxncast.descriptors.record import Descriptors, Failure, from_arrays, to_arrays
from rxncast.descriptors.tasks import PROPERTIES_VERSION
from rxncast.errors import InputError
from rxncast.explanation.explain import Explanation
from rxncast.features.library import Library
from rxncast.geometry.build import ALGORITHM_VERSION
from rxncast.models.regression import Regression
from rxncast.validation.validate import Validation
from rxncast.workflows.recipe import Provenance, Recipe

FORMAT_VERSION = 1
# Raise this with any change to the features, the learners or the layout of `Fitted`.
MODEL_VERSION = 6
PIPELINE = f"structures {ALGORITHM_VERSION}, properties {PROPERTIES_VERSION}, model {MODEL_VERSION}"
_LARGEST_UNPACKED = 4 << 30  # bytes


@dataclass(frozen=True)
class Fitted:
    regression: Regression
    validation: Validation
    explanation: Explanation
    descriptors: dict[str, dict[str, Array]]
    failures: dict[str, str]

    @classmethod
    def of(
        cls,
        regression: Regression,
        validation: Validation,
        explanation: Explanation,
        library: Library,
    ) -> "Fitted":
        described = library.described.items()
        return cls(
            regression,
            validation,
            explanation,
            {key: to_arrays(each) for key, each in described if isinstance(each, Descriptors)},
            {key: each.reason for key, each in described if isinstance(each, Failure)},
        )

    def library(self) -> Library:
        library = Library({key: Failure(reason) for key, reason in self.failures.items()})
        library.described |= {k: from_arrays(Descriptors, v) for k, v in self.descriptors.items()}
        return library


def write(
    path: str | os.PathLike[str], recipe: Recipe, provenance: Provenance, fitted: Fitted
) -> None:
    manifest = {"format": FORMAT_VERSION, "pipeline": PIPELINE}
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("recipe.json", TypeAdapter(Recipe).dump_json(recipe))
        archive.writestr("provenance.json", TypeAdapter(Provenance).dump_json(provenance))
        archive.writestr("fitted.json", TypeAdapter(Fitted).dump_json(fitted))


def read(path: str | os.PathLike[str]) -> tuple[Recipe, Provenance, Fitted | None]:
    """`Fitted` is None if another pipeline made the file."""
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


def _read(archive: zipfile.ZipFile) -> tuple[Recipe, Provenance, Fitted | None]:
    if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
        raise InputError(f"{archive.filename} unpacks to over 4 GB, which no rxncast model does.")
    manifest = json.loads(archive.read("manifest.json"))
    if manifest["format"] > FORMAT_VERSION:
        raise InputError(
            f"{archive.filename} was saved by a newer rxncast (format {manifest['format']}; this "
            f"release reads up to {FORMAT_VERSION}). Upgrade rxncast to open it."
        )
    current = manifest["pipeline"] == PIPELINE
    return (
        TypeAdapter(Recipe).validate_json(archive.read("recipe.json")),
        TypeAdapter(Provenance).validate_json(archive.read("provenance.json")),
        TypeAdapter(Fitted).validate_json(archive.read("fitted.json")) if current else None,
    )
