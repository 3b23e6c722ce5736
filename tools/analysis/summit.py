"""The top of a broad hill whose shape has no model."""

import numpy as np

from ..results import Value
from .curves import Array, Curves
from .fitting import Fit, Unknown, fit

MIN_WINDOW = 9


def fit_summit(curves: Curves) -> Fit:
    """A cubic that is level at `summit`, over the three fifths of the sweep nearest to the highest points."""
    top = curves.x[np.argmax(np.convolve(curves.y - curves.y.min(), [1, 2, 1])[1:-1])]
    distance = np.abs(curves.x - top)
    near = curves.where(
        distance <= np.sort(distance)[: max(MIN_WINDOW, len(distance) * 3 // 5 + 1)][-1] * 1.001
    )

    def terms(x: Array, _: Array, summit: Array) -> list[Array]:
        return [((x - summit) / near.span) ** power for power in (2, 3)]

    return fit(near, terms, summit=Unknown(top, near.span / 4, top - near.span, top + near.span))


def summit_of(hill: Fit) -> Value:
    """The cubic is only a guess at the shape between points, so half a step is added to the error."""
    found = hill["summit"]
    return Value(found.value, float(np.hypot(found.stderr, hill.curves.step / 2)))


def is_a_top(hill: Fit) -> bool:
    """Whether the curve falls by more than its scatter to both sides of the level point, within the data."""
    curves, summit = hill.curves, hill.best["summit"]
    left, top, right = hill.predict(np.array([curves.start, summit, curves.stop]), np.zeros(3))
    scatter = np.sqrt(hill.variance) * np.ptp(curves.y)
    return bool(curves.start < summit < curves.stop and top - max(left, right) > scatter)
