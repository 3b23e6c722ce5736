"""Error amplification: N repeats of a gate make cosines, N times as fast, that share one extreme."""

from dataclasses import replace

import numpy as np

from ..results import Check
from . import checks, retries
from .checks import Suggestion, is_unique
from .curves import Array, Curves
from .fitting import Fit, Unknown, fit
from .oscillation import likely_frequencies, resolves_period

MAX_CENTRES = 400
MIN_PERIODS = 0.1
"""Of the fastest curve. Less is the same parabola, and would only loosen the limits set by a period."""
TOLERATED_STRUCTURE = 0.3
"""Long trains lose contrast unevenly across a sweep, which does not move their common extreme."""


def fit_common_extreme(curves: Curves) -> Fit:
    """exp(-loss N) cos(2 pi N rate (x - centre)), where each curve's group is its N."""
    most, several = _most_repeats(curves), len(curves.groups) > 1

    def terms(x: Array, group: Array, centre: Array, rate: Array, loss: float = 0) -> list[Array]:
        left = np.exp(-loss * np.abs(group) / most)
        level = [np.abs(group) / most] if several else []
        return [left * np.cos(2 * np.pi * group * rate * (x - centre)), *level]

    fastest = likely_frequencies(curves.where(curves.group == curves.groups[-1]), count=4)
    # The centre is sought beyond the sweep too, or a side extreme inside it would be taken instead.
    count = int(np.clip(16 * fastest[0] * curves.span, 41, MAX_CENTRES))
    centres = np.linspace(curves.start - curves.span / 2, curves.stop + curves.span / 2, count)
    starts = fastest if fastest[0] * curves.span < 2 else fastest[:3]
    extreme = fit(
        curves,
        terms,
        centre=Unknown(centres, curves.span / count),
        rate=Unknown(starts / most, 0.1 / curves.span / most, low=MIN_PERIODS / curves.span / most),
        **({"loss": Unknown(0.1, 1, -0.5, 5)} if several else {}),
    )
    # Periodic curves repeat their common extreme, and rounding alone would choose among the repeats.
    equals = [extreme.best["centre"], *checks.fitting_as_well(extreme, "centre", _other_extremes(extreme))]
    middle = min(equals, key=lambda centre: abs(centre - curves.start - curves.span / 2))
    return replace(extreme, best=extreme.best | {"centre": float(middle)})


def extreme_checks(extreme: Fit, again: Suggestion, more: Suggestion) -> list[Check]:
    """Whether the curves share one extreme, inside the sweep. `again` is a sweep more likely to show it."""
    swings = _without_levels(extreme)
    return [
        checks.has_enough_points(extreme, retries.sweep(None, None)),
        checks.stands_out_from_noise(swings, again | more),
        resolves_period(extreme.curves, _fastest_frequency(extreme), again),
        checks.lies_within_sweep(extreme, "common extreme", extreme["centre"], again),
        checks.follows_model(swings, again, "no_common_extreme", TOLERATED_STRUCTURE),
        is_unique(extreme, "centre", _other_extremes(extreme), "several_peaks", again),
    ]


def _without_levels(extreme: Fit) -> Fit:
    """The fit to each curve's swing about its own mean. Flat curves at different levels are no signal."""
    curves = extreme.curves
    member = np.unique(curves.group, return_inverse=True)[1]

    def swing(y: Array) -> Array:
        return y - (np.bincount(member, y) / np.bincount(member))[member]

    def terms(x: Array, group: Array, **unknowns: Array) -> list[Array]:
        return [swing(extreme.terms(x, group, **unknowns)[0])]

    return replace(extreme, curves=replace(curves, y=swing(curves.y)), terms=terms)


def _fastest_frequency(extreme: Fit) -> float:
    return extreme.best["rate"] * _most_repeats(extreme.curves)


def _other_extremes(extreme: Fit) -> Array:
    """Of the fastest curve, within the sweep. Any of them might be the common one."""
    curves, half = extreme.curves, 0.5 / _fastest_frequency(extreme)
    steps = np.arange(1, MAX_CENTRES // 2)
    rivals = extreme.best["centre"] + half * np.concatenate([steps, -steps])
    return rivals[(rivals >= curves.start) & (rivals <= curves.stop)]


def _most_repeats(curves: Curves) -> float:
    return max(float(np.abs(curves.group).max()), 1)
