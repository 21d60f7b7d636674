import numpy as np
import pandas as pd

import rxncast


def test_no_point_is_tested_on_a_reaction_that_it_was_trained_on():
    """Each reaction is in the table three times, so any leak would show as skill."""
    random = np.random.default_rng(0)
    noise = pd.DataFrame({"temperature": np.arange(40.0), "yield": random.uniform(0, 100, 40)})
    model = rxncast.fit(pd.concat([noise] * 3, ignore_index=True), engine="none", jobs=1)
    curve = model.explanation.learning_curve
    assert [point.rows for point in curve] == [24, 48, 96]
    assert min(point.rmse for point in curve) > 0.92 * noise["yield"].std()
    assert "look like copies" in model.summary["noise"]
