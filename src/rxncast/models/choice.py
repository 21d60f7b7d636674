"""Which learner to use."""

from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from typing import cast

from rxncast.errors import InputError
from rxncast.models.ensemble import Ensemble
from rxncast.models.feed_forward import ON_MLD, FeedForward
from rxncast.models.published import names
from rxncast.models.published.predictor import TEACHERS, Published, Teacher
from rxncast.models.published.smote import Blend
from rxncast.models.published.space import Space
from rxncast.models.training import Training

# Frozen dataclasses of JSON types and `Array`s, with `predict(inputs, library) -> Estimate`.
Predictor = Ensemble | Published

_MOST_SMOTE = 10


@dataclass(frozen=True)
class ModelChoice:
    """The default model, or a cell of the published protocol's grid.

    `descriptors` is MALD unless given. `smote` is the number of synthetic rows for each training
    row; each lies between a row and one of its `smote_k` nearest neighbours in MALD space.
    """

    model: names.ModelName = "default"
    descriptors: names.DescriptorSet | None = None
    smote: float = 0.0
    smote_k: int = names.SMOTE_NEIGHBOURS

    def __post_init__(self) -> None:
        learners = ", ".join(names.LEARNERS)
        if self.model not in ("default", *names.LEARNERS):
            raise InputError(f"There is no model {self.model!r}. Choose default, {learners}.")
        if self.descriptors not in (None, *names.DESCRIPTOR_SETS):
            raise InputError(f"descriptors must be mld, ald or mald, not {self.descriptors!r}.")
        if not isinstance(self.smote, Real) or not 0 <= float(self.smote) <= _MOST_SMOTE:
            raise InputError(
                f"smote is the number of synthetic rows for each measured row, from 0 to "
                f"{_MOST_SMOTE}, not {self.smote!r}. The protocol's is {names.SMOTE_AMOUNT}."
            )
        if not isinstance(self.smote_k, Integral) or self.smote_k < 1:
            raise InputError(f"smote_k must be a whole number from 1, not {self.smote_k!r}.")
        if self.model == "default" and (self.descriptors or self.smote):
            raise InputError(
                "--descriptors and --smote belong to the published models; the default model has "
                f"descriptors of its own. Add --model with one of {learners}."
            )
        if self.model != "default" and self.descriptors is None:
            object.__setattr__(self, "descriptors", "mald")

    @property
    def teacher(self) -> Teacher:
        if (self.model, self.descriptors) == ("network", "mld"):
            return partial(FeedForward.fit, plan=ON_MLD)
        return TEACHERS[cast(names.LearnerName, self.model)]

    def fit(self, training: Training) -> Predictor:
        if self.model == "default" or self.descriptors is None:
            return Ensemble.fit(training)
        space = Space.fit(training, self.descriptors)
        inputs = space.features(self.model, training.inputs, training.library)
        outcomes = training.outcomes
        if self.smote:
            blend = Blend.in_mald_space(training, self.smote, self.smote_k)
            inputs, outcomes = blend.grow(inputs), blend.grow(outcomes)
        learner = self.teacher(inputs, outcomes, training.seed)
        return Published(space, learner)
