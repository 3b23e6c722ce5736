"""The top of a broad hill whose shape has no model."""

import numpy as np

from .curves import Array, Curves
from .fitting import Fit, Unknown, fit

MIN_WINDOW = 9


def fit_summit(curves: Curves) -> Fit:
    """A cubic that is level at `summit`, over the half of the sweep that is nearest to the highest points."""
    top = curves.x[np.argmax(np.convolve(curves.y - curves.y.min(), [1, 2, 1])[1:-1])]
    distance = np.abs(curves.x - top)
    near = curves.where(distance <= np.sort(distance)[: max(MIN_WINDOW, len(distance) // 2 + 1)][-1] * 1.001)

    def terms(x: Array, _: Array, summit: Array) -> list[Array]:
        return [((x - summit) / near.span) ** power for power in (2, 3)]

    return fit(near, terms, summit=Unknown(top, near.span / 4, top - near.span, top + near.span))


def is_a_top(hill: Fit) -> bool:
    """Whether the level point is a maximum among the data, not a minimum or a guess beyond them."""
    return bool(hill.weights[1] < 0 and hill.curves.start < hill.best["summit"] < hill.curves.stop)
