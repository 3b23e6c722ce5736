"""Named statistical checks on a fit. Each takes the arguments to suggest if it fails."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..plots import Chart, Plot
from ..results import Analysis, Check, Value
from ..units import show
from .curves import Array
from .fitting import Fit, scan

Suggestion = dict[str, Any]

FALSE_ALARM = 1e-4
"""How often chance may pass for a signal, or for structure in the residuals."""
MIN_FREEDOM = 3
"""Points beyond the number of unknowns, without which the noise cannot be estimated."""
MIN_PLACES = 5
"""Distinct swept values. With fewer, no shape can be told from another."""
TOLERATED_STRUCTURE = 0.15
"""No model is exact, and enough shots show it. A misfit counts from this share of the signal's RMS."""
DECISIVE = 25
"""The rise in chi-squared that rules out another solution: five standard deviations."""


def has_enough_points(fit: Fit, suggestion: Suggestion) -> Check:
    places = len(fit.curves.places)
    passed = fit.freedom >= MIN_FREEDOM and places >= MIN_PLACES
    reason = f"There are {len(fit.residuals)} points at {places} settings, for {fit.size} unknowns."
    if fit.curves.raw:
        reason += " Lone points far off the curve were left out."
    return Check("enough_points", passed, reason, "too_few_points", suggestion)


def chance_of_noise(fit: Fit) -> float:
    """An F test against a constant, allowing for as many independent tries as there are points."""
    from scipy.special import fdtrc

    ratio = fit.explained / (fit.size - 1) / fit.variance
    return min(1.0, len(fit.residuals) * float(fdtrc(fit.size - 1, max(fit.freedom, 1), ratio)))


def stands_out_from_noise(fit: Fit, suggestion: Suggestion) -> Check:
    return is_no_chance(chance_of_noise(fit), suggestion)


def is_no_chance(chance: float, suggestion: Suggestion) -> Check:
    odds = f"{chance:.2g}" if chance > 1e-12 else "below 1e-12"
    reason = f"The chance that noise alone fits this well is {odds}; a signal needs under {FALSE_ALARM:g}."
    if chance > 0.05:
        reason = "The data show nothing that noise alone would not."
    return Check("signal", chance < FALSE_ALARM, reason, "no_signal", suggestion)


def follows_model(
    fit: Fit, suggestion: Suggestion, diagnosis: str = "distorted", tolerated: float = TOLERATED_STRUCTURE
) -> Check:
    """Fails when the residuals have structure that is both significant (Ljung-Box test) and large."""
    from scipy.special import chdtrc

    count = len(fit.residuals)
    power = np.abs(np.fft.rfft(fit.residuals, 2 * count)) ** 2
    lags = np.arange(1, min(count // 5, 10) + 1)
    correlation = np.fft.irfft(power)[lags] / (fit.misfit or 1)
    chance = chdtrc(max(len(lags), 1), count * (count + 2) * np.sum(correlation**2 / (count - lags)))
    white = np.median(power) / np.log(2)  # structure fills few frequencies, so the median is the noise
    share = float(np.sqrt(max(fit.misfit - white, 0) / (fit.explained or 1)))
    if chance >= FALSE_ALARM:
        return Check("residuals", True, "The residuals look like noise.", diagnosis, suggestion)
    reason = f"The data depart from the model by {share:.0%} of the signal; {tolerated:.0%} is allowed."
    return Check("residuals", share <= tolerated, reason, diagnosis, suggestion)


def fitting_as_well(fit: Fit, name: str, rivals: ArrayLike) -> Array:
    """Those of these other values of an unknown that the data do not rule out."""
    rivals = np.atleast_1d(rivals)
    if not len(rivals):
        return rivals
    misfits = scan(fit.curves, fit.terms, {**fit.best, name: rivals})
    return rivals[misfits - fit.misfit < DECISIVE * fit.variance]


def is_unique(
    fit: Fit, name: str, rivals: ArrayLike, diagnosis: str, suggestion: Suggestion, unit: str = ""
) -> Check:
    """Fails when one of these other values of an unknown fits about as well."""
    close = fitting_as_well(fit, name, rivals)
    reason = f"No other {name} fits the data."
    if len(close):
        others = ", ".join(show(value, unit) for value in close[:4])
        reason = f"The data cannot tell a {name} of {show(fit.best[name], unit)} from {others}."
    return Check("unique", not len(close), reason, diagnosis, suggestion)


def lies_within_sweep(fit: Fit, label: str, value: Value, suggestion: Suggestion) -> Check:
    curves = fit.curves
    passed = curves.start <= value.value <= curves.stop
    reason = (
        f"The {label} lies {'inside' if passed else 'outside'} the sweep from {curves.show(curves.start)} "
        f"to {curves.show(curves.stop)}{'' if passed else ': widen the range'}."
    )
    return Check("range", passed, reason, "range_too_narrow", suggestion)


def is_precise(label: str, value: Value, unit: str, limit: float, suggestion: Suggestion) -> Check:
    reason = (
        f"The {label} is {show(value.value, unit)} ± {show(value.stderr, unit, 2)}; "
        f"a useful one is within ± {show(limit, unit, 2)}."
    )
    return Check("precision", value.stderr <= limit, reason, "imprecise", suggestion)


def conclude(values: Mapping[str, Value], checks: list[Check], *charts: Chart) -> Analysis:
    """The analysis. If a check failed the data do not determine the values, and no optimum is marked."""
    if all(check.passed for check in checks):
        return Analysis(dict(values), checks, Plot(panels=list(charts)))
    return Analysis({}, checks, Plot(panels=[chart.model_copy(update={"marks": []}) for chart in charts]))
