"""One cell of the protocol's grid: a learner on a set of descriptors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Discriminator

from rxncast.features.library import Library
from rxncast.models.feed_forward import FeedForward
from rxncast.models.published.learners import Bagged, Boosted, Linear, Neighbours, SupportVectors
from rxncast.models.published.names import LearnerName
from rxncast.models.published.space import Space
from rxncast.models.training import Estimate

Learner = Linear | Neighbours | SupportVectors | Boosted | Bagged | FeedForward
# Takes features, outcomes and a seed.
Teacher = Callable[[np.ndarray, np.ndarray, int], Learner]

TEACHERS: dict[LearnerName, Teacher] = {
    "linear": Linear.fit,
    "knn": Neighbours.fit,
    "svm": SupportVectors.fit,
    "adaboost": Boosted.fit,
    "forest": Bagged.fit,
    "network": FeedForward.fit,
}


@dataclass(frozen=True)
class Published:
    space: Space
    learner: Annotated[Learner, Discriminator("kind")]

    def predict(self, inputs: pd.DataFrame, library: Library) -> Estimate:
        """The spread is the same for all rows: these learners do not know their own doubt."""
        mean = self.learner.predict(self.space.features(self.learner.kind, inputs, library))
        return Estimate(mean, np.ones(len(mean)), np.zeros(len(mean)))
