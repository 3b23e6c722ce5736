"""Where two gently curved lines cross."""

import numpy as np
from numpy.polynomial import Polynomial

from .curves import Array, Curves
from .fitting import Fit, Unknown, fit

MAX_DEGREE = 4


def fit_crossing(curves: Curves) -> tuple[Fit, list[float]]:
    """Polynomials that share one point, `crossing`, and every place in the sweep where they meet.

    Of more than two curves, the two whose slopes differ most are used.
    """
    if len(curves.groups) > 2:
        by_slope = sorted(curves.groups, key=lambda group: _polynomial(curves, group, 1)[0].coef[1])
        curves = curves.where(np.isin(curves.group, [by_slope[0], by_slope[-1]]))
    degrees = range(1, min(max(len(curves.places) // 5, 1), MAX_DEGREE) + 1)
    degree = min(degrees, key=lambda degree: _information(curves, degree))
    inside = [root for root in _roots(curves, degree) if curves.start <= root <= curves.stop]
    # A curved fit says nothing outside its data, so straight lines point to a crossing out there.
    degree = degree if inside else 1

    def terms(x: Array, group: Array, crossing: Array) -> list[Array]:
        distance = (x - crossing) / curves.span
        return [(group == name) * distance**power for name in curves.groups for power in range(1, degree + 1)]

    starts = inside[:1] or _roots(curves, 1) or [curves.start]
    reach = 10 * curves.span
    return fit(
        curves, terms, crossing=Unknown(starts, curves.span, curves.start - reach, curves.stop + reach)
    ), inside


def _polynomial(curves: Curves, group: object, degree: int) -> tuple[Polynomial, float]:
    """One curve against the share of the sweep covered, and its squared residuals."""
    curve = curves.where(curves.group == group)
    powers = np.vander((curve.x - curves.start) / curves.span, degree + 1, increasing=True)
    y = (curve.y - curves.y.mean()) / (np.ptp(curves.y) or 1)
    weights = np.linalg.lstsq(powers, y)[0]
    return Polynomial(weights), float(np.sum((y - powers @ weights) ** 2))


def _information(curves: Curves, degree: int) -> float:
    """The Bayesian information criterion: lower is better."""
    misfit, count = sum(_polynomial(curves, group, degree)[1] for group in curves.groups), len(curves.x)
    return count * np.log(misfit + 1e-12) + len(curves.groups) * degree * np.log(count)


def _roots(curves: Curves, degree: int) -> list[float]:
    first, last = (_polynomial(curves, curves.groups[end], degree)[0] for end in (0, -1))
    roots = (first - last).trim(1e-9).roots()
    return [curves.start + curves.span * float(root.real) for root in roots if root.imag == 0]
