"""How uncertain one prediction is compared with another. Validation sets the scale."""

import numpy as np

_LEAST_DISAGREEMENT = 0.1
_ROOM_AT_A_BOUND = 0.08  # of that halfway between the bounds


def spread(
    mean: np.ndarray,
    doubt: np.ndarray,
    disagreement: np.ndarray,
    bounds: tuple[float, float] | None,
) -> np.ndarray:
    """`doubt` is the process's, and `disagreement` is among the learners. All are in standard
    deviations of the training outcomes, and `mean` and `bounds` are counted from their mean."""
    variance = doubt * (disagreement + _LEAST_DISAGREEMENT)
    # Few training rows back a prediction far from the usual, and it is the one that gets tried.
    variance *= np.hypot(1, mean)
    if bounds is not None:
        # A reaction that is expected to fail, or to go to completion, has less room to vary.
        place = np.interp(mean, bounds, (0, 1))
        variance *= 4 * place * (1 - place) + _ROOM_AT_A_BOUND
    return np.sqrt(variance)
