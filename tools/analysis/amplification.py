"""Error amplification: N repeats of a gate make cosines, N times as fast, that share one extreme."""

import numpy as np

from ..results import Check
from . import checks, retries
from .checks import Suggestion, is_unique
from .curves import Array, Curves
from .fitting import Fit, Unknown, fit
from .oscillation import likely_frequencies, resolves_period

MAX_CENTRES = 400


def fit_common_extreme(curves: Curves) -> Fit:
    """exp(-loss N) cos(2 pi N rate (x - centre)), where each curve's group is its N."""
    most = _most_repeats(curves)

    def terms(x: Array, group: Array, centre: Array, rate: Array, loss: Array) -> list[Array]:
        left = np.exp(-loss * np.abs(group) / most)
        return [left * np.cos(2 * np.pi * group * rate * (x - centre)), np.abs(group) / most]

    fastest = likely_frequencies(curves.where(curves.group == curves.groups[-1]), count=4)
    # The centre is sought beyond the sweep too, or a side extreme inside it would be taken instead.
    count = int(np.clip(16 * fastest[0] * curves.span, 41, MAX_CENTRES))
    centres = np.linspace(curves.start - curves.span / 2, curves.stop + curves.span / 2, count)
    starts = fastest if fastest[0] * curves.span < 2 else fastest[:3]
    return fit(
        curves,
        terms,
        centre=Unknown(centres, curves.span / count),
        rate=Unknown(starts / most, 0.1 / curves.span / most, low=0.01 / curves.span / most),
        loss=Unknown(0.1, 1, -0.5, 5),
    )


def extreme_checks(extreme: Fit, again: Suggestion, more: Suggestion) -> list[Check]:
    """Whether the curves share one extreme, inside the sweep. `again` is a sweep more likely to show it."""
    return [
        checks.has_enough_points(extreme, retries.sweep(None, None)),
        checks.stands_out_from_noise(extreme, again | more),
        resolves_period(extreme.curves, _fastest_frequency(extreme), again),
        checks.lies_within_sweep(extreme, "common extreme", extreme["centre"], again),
        checks.follows_model(extreme, again, "no_common_extreme"),
        _has_one_extreme(extreme, again),
    ]


def _fastest_frequency(extreme: Fit) -> float:
    return extreme.best["rate"] * _most_repeats(extreme.curves)


def _has_one_extreme(extreme: Fit, suggestion: Suggestion) -> Check:
    """Tries every other extreme of the fastest curve within the sweep as the common one."""
    curves, half = extreme.curves, 0.5 / _fastest_frequency(extreme)
    steps = np.arange(1, MAX_CENTRES // 2)
    rivals = extreme.best["centre"] + half * np.concatenate([steps, -steps])
    inside = rivals[(rivals >= curves.start) & (rivals <= curves.stop)]
    return is_unique(extreme, "centre", inside, "several_peaks", suggestion)


def _most_repeats(curves: Curves) -> float:
    return max(float(np.abs(curves.group).max()), 1)
