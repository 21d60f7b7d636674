"""New molecules in further tasks: `python benchmarks/confirmation.py [shaping|untouched|screens]`.

Five folds by molecule. The baselines are those of the scoreboard: 100 extra trees on one-hot
labels, and on chiral Morgan counts.
"""

import sys

import numpy as np
import pandas as pd
from further_tasks import COLUMNS, TABLES, held_out
from rdkit.Chem import rdFingerprintGenerator
from scipy.stats import gmean
from sklearn.ensemble import ExtraTreesRegressor

from rxncast.descriptors.settings import Method, Resources
from rxncast.features.library import Library
from rxncast.models.choice import ModelChoice
from rxncast.models.training import Training
from rxncast.molecules.substance import Substance
from rxncast.validation.scores import rmse
from rxncast.validation.trials import predict_held_out
from rxncast.workflows.recipe import Recipe

_MORGAN = rdFingerprintGenerator.GetMorganGenerator(2, fpSize=4096, includeChirality=True)


def plain_features(training: Training, morgan: bool) -> np.ndarray:
    blocks = []
    for column, role in training.roles.items():
        codes, levels = pd.factorize(training.inputs[column], use_na_sentinel=False)
        values = np.nan_to_num(np.c_[levels], nan=-1) if role == "number" else np.eye(len(levels))
        if role == "molecule" and morgan:
            values = np.zeros((len(levels), 4096))
            for counts, key in zip(values, levels, strict=True):
                for molecule in Substance.from_key(key).molecules:
                    counts += _MORGAN.GetCountFingerprintAsNumPy(molecule.mol)
        blocks.append(values[:, np.ptp(values, axis=0) > 0][codes])
    return np.hstack(blocks)


def errors(training: Training, column: str) -> np.ndarray:
    """The mean RMSE over folds of the default model, of labels and of Morgan counts."""
    outcomes = training.outcomes
    features, found = [plain_features(training, morgan) for morgan in (False, True)], []
    for test in held_out(training.inputs[column]):
        predictions = [predict_held_out(training, ModelChoice(), test)]
        for values in features:
            trees = ExtraTreesRegressor(100, max_features=0.3, random_state=0)
            predictions.append(trees.fit(values[~test], outcomes[~test]).predict(values[test]))
        found.append([rmse(outcomes[test], predicted) for predicted in predictions])
    return np.mean(found, axis=0)


def report(tasks: dict[str, list[str]]) -> None:
    print("| Table, new molecule | RMSE | Labels | Morgan | Ratio |\n" + "|---" * 5 + "|")
    ratios = []
    for name, columns in tasks.items():
        training = Recipe.of(TABLES[name](), Method(), ModelChoice(), 0).training(Library())
        training.library.describe(training.inputs, training.roles, Method(), Resources())
        for column in columns:
            ours, labels, morgan = errors(training, column)
            ratios.append(ours / min(labels, morgan))
            figures = f"{ours:.3g} | {labels:.3g} | {morgan:.3g} | {ratios[-1]:.2f}"
            print(f"| {name}, {column} | {figures} |", flush=True)
    print(f"\nGeometric mean: {gmean(ratios):.3f}\n")


if __name__ == "__main__":
    for kind in sys.argv[1:] or COLUMNS:
        report(COLUMNS[kind])
