import numpy as np
import pytest

from rxncast.features.factors import Factor
from rxncast.models.reliance import reliances


@pytest.mark.parametrize("seed", [0, 1, 2**32 - 1])
@pytest.mark.parametrize("cause", ["descriptor", "substructure"])
def test_the_view_that_holds_the_cause_is_relied_on(cause, seed):
    random = np.random.default_rng(seed)
    descriptors, bits = random.normal(size=(60, 3)), random.integers(2, size=(60, 4)).astype(float)
    molecules = Factor(np.arange(120) % 60, np.arange(60), (descriptors,), (bits,))
    effects = descriptors[:, 0] if cause == "descriptor" else 2 * bits[:, 0]
    outcomes = effects[molecules.codes] + random.normal(0, 0.2, 120)
    [shares] = reliances([molecules], outcomes, [0], seed)
    analogy, by_descriptors, by_substructures, by_labels = shares
    assert analogy + by_descriptors + by_substructures + by_labels == pytest.approx(1)
    assert (analogy + by_descriptors if cause == "descriptor" else by_substructures) > 0.85
