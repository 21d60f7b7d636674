"""The protocol's six learners, as classifiers of an outcome's sign."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from rxncast.models.feed_forward import CLASSIFYING, FeedForward
from rxncast.models.published import learners
from rxncast.models.published.names import LearnerName

_BOOSTED_DEPTH = 3  # deeper trees make no mistake in training, which ends the boosting

Chance = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Classifier:
    kind: LearnerName
    chance: Chance  # that the sign is +

    @classmethod
    def fit(
        cls, kind: LearnerName, inputs: np.ndarray, outcomes: np.ndarray, seed: int
    ) -> Classifier:
        """An outcome of 0 has no sign, and is not learned from."""
        signed = outcomes != 0
        positive = outcomes[signed] > 0
        if len(set(positive)) < 2:
            only = (1 + np.sign(outcomes.sum())) / 2
            return cls(kind, lambda rows: np.full(len(rows), only))
        return cls(kind, _chance(kind, inputs[signed], positive, seed))

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        """From −1 to 1, so that mirror symmetry applies to it as to an ee."""
        return 2 * self.chance(inputs).astype(float) - 1


def _chance(kind: LearnerName, inputs: np.ndarray, positive: np.ndarray, seed: int) -> Chance:
    if kind == "knn":
        return learners.Neighbours.fit(inputs, positive.astype(float), seed).predict
    if kind == "network":
        return FeedForward.fit(inputs, positive.astype(float), seed, CLASSIFYING).predict
    if kind == "svm":
        rows = learners.some_rows(len(inputs), seed)
        machine = SVC(C=learners.SVM_PENALTY, gamma=learners.svm_gamma(inputs))
        machine.fit(inputs[rows], positive[rows])
        # The margin maps to 12% and 88%: a ranking, not a calibrated probability.
        return lambda query: expit(2 * machine.decision_function(query))
    settings = learners.tree_settings(inputs)
    tree = DecisionTreeClassifier(max_depth=_BOOSTED_DEPTH, **settings)
    model = {
        "linear": LogisticRegression(alpha=1 / 3, max_iter=2000),
        "adaboost": AdaBoostClassifier(tree, n_estimators=learners.BOOSTED_TREES),
        "forest": RandomForestClassifier(learners.TREES, **settings),
    }[kind]
    # AdaBoost raises on a dead heat, which mirror images on a map without their hand produce.
    model.set_params(random_state=seed).fit(inputs, positive, sample_weight=1 + 1e-6 * positive)
    return lambda query: model.predict_proba(query)[:, 1]
