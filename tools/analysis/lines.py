"""Spectral lines on an unknown, smooth background.

A resonance is one pole, so its power is a Lorentzian plus that Lorentzian's dispersive twin, whatever
its sign or asymmetry. Each line is fitted in a window of its own, where a polynomial can be the background.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..results import Check, Value
from .checks import DECISIVE, FALSE_ALARM, Suggestion, is_no_chance
from .curves import Array, Curves
from .fitting import Fit, Unknown, fit, scan
from .mimics import surprise

REACH = 5
"""Linewidths to either side that a line's window holds."""
MIN_WINDOW = 31
"""Points, so that even a line of one point has a background and a noise level."""
MAX_LINES = 12
BACKGROUND_MARGIN = 12
"""In chi-squared: three and a half standard deviations."""
MIN_CONTRAST = 3
"""Enough points make any bump of a background significant, so a line must also be this many scatters high."""
WANDERING = 3
"""The highest bump of a wandering background is up to this times `MIN_CONTRAST` typical ones."""
SHOULDER = 3
"""Within this many widths of a higher line, a feature is part of that line's imperfect shape."""
FAINT = 0.2
"""Beside a line, a feature of under this share of its height is the background's."""


@dataclass(frozen=True)
class Shape:
    """What a line and its background may look like."""

    degree: int
    """Of the background."""
    asymmetric: bool


@dataclass(frozen=True, eq=False)
class Line:
    fit: Fit
    origin: float
    """Its fit counts from here, as gigahertz would swamp the digits of a narrow line."""
    shape: Shape
    sweep: Curves
    """All of the data, of which the fit holds a window."""

    @property
    def centre(self) -> float:
        return self.origin + self.fit.best["shift"]

    @property
    def width(self) -> float:
        """The full width at half maximum."""
        return float(np.exp(self.fit.best["log_width"]))

    @property
    def frequency(self) -> Value:
        return Value(self.centre, self.fit["shift"].stderr)

    @property
    def linewidth(self) -> Value:
        return self.fit.derive(lambda log_width, **_: np.exp(log_width))

    def profile(self, x: Array) -> Array:
        """The line without its background."""
        count = 1 + self.shape.asymmetric
        terms = self.fit.terms(x, np.zeros(len(x)), **self.fit.best)
        return self.fit.weights[1 : 1 + count] @ np.array(terms[:count])

    @cached_property
    def height(self) -> float:
        return float(np.ptp(self.profile(self.fit.curves.x)))

    @cached_property
    def chance(self) -> float:
        """That noise on the background fits as well."""
        from scipy.special import fdtrc

        curves, extra = self.fit.curves, self.fit.size - 1 - self.shape.degree
        plain = scan(curves, lambda x, _, one: [one * term for term in self._background(x)], {"one": 1})
        return min(
            1.0,
            len(self.sweep.places) * float(fdtrc(extra, max(self.fit.freedom, 1), self._gain(plain) / extra)),
        )

    @cached_property
    def beats_background(self) -> bool:
        """Whether it fits clearly better than the cables' standing waves do, or a jump in the gain."""
        curves = self.fit.curves

        def ripple(x: Array, _: Array, periods: Array) -> list[Array]:
            phase = 2 * np.pi * periods * (x - curves.start) / curves.span
            return [np.cos(phase), np.sin(phase), *self._background(x)]

        def jump(x: Array, _: Array, at: Array) -> list[Array]:
            return [1.0 * (x > at), *self._background(x)]

        # One period of a ripple is about two linewidths, and a window holds ten of those.
        ripples = scan(curves, ripple, {"periods": np.arange(0.25, 2 * REACH, 0.125)})
        jumps = scan(curves, jump, {"at": self._edges})
        return self._gain(np.concatenate([ripples, jumps])) > BACKGROUND_MARGIN

    @cached_property
    def has_flanks(self) -> bool:
        """Whether it fits better than a gain that jumps and then returns."""

        def plateau(x: Array, _: Array, up: Array, down: Array) -> list[Array]:
            return [1.0 * ((x > up) & (x <= down)), *self._background(x)]

        up, down = self._edges[np.array(np.triu_indices(len(self._edges), 1))]
        return self._gain(scan(self.fit.curves, plateau, {"up": up, "down": down})) > 0

    @cached_property
    def _edges(self) -> Array:
        """Where a jump would be, if the line were made of jumps."""
        curves = self.fit.curves
        steepest = curves.x[np.argsort(-np.abs(np.diff(curves.y)))[:5]]
        return np.sort(np.r_[steepest, self.centre + self.width * np.linspace(-1, 1, 21)])

    @cached_property
    def beats_wandering(self) -> bool:
        """Whether the sweep is clearly likelier with this line than as a random walk with noise alone."""
        y, profile = self.sweep.y, self.profile(self.sweep.x)
        scale = np.ptp(y) or 1
        return surprise(y / scale) - surprise((y - profile) / scale) > DECISIVE

    def _background(self, x: Array) -> list[Array]:
        return _background(self.fit.curves, x, self.shape.degree)

    def _gain(self, misfits: Array) -> float:
        """The fall in chi-squared from the best of these other models. Wandering noise counts for less."""
        return max(misfits.min() - self.fit.misfit, 0) / self.fit.variance / self.fit.crowding

    @property
    def is_real(self) -> bool:
        return self.chance < FALSE_ALARM and self.beats_background and self._contrast > MIN_CONTRAST

    @property
    def is_plain(self) -> bool:
        return self.is_real and self._contrast > 2 * MIN_CONTRAST

    @cached_property
    def _roughness(self) -> float:
        """The typical height of the other bumps of this width, all over the sweep."""
        from scipy.ndimage import uniform_filter1d

        x, reach = self.sweep.x, min(self.width, self.sweep.span / 6)
        rest, middle = self.sweep.y - self.profile(x), x[(x >= x[0] + reach) & (x <= x[-1] - reach)]
        blurred = uniform_filter1d(rest, max(round(reach / self.sweep.step), 3))
        left, centre, right = (np.interp(middle + side * reach, x, blurred) for side in (-1, 0, 1))
        return 1.48 * float(np.median(np.abs(centre - (left + right) / 2))) if len(middle) else np.inf

    @property
    def _contrast(self) -> float:
        """The height, over the scatter of one point or of the background's bumps."""
        scatter = np.sqrt(self.fit.variance * self.fit.crowding) * (np.ptp(self.fit.curves.y) or 1)
        return float(self.height / max(scatter, WANDERING * self._roughness))

    @cached_property
    def is_resolved(self) -> bool:
        """Whether it shows without its strongest point, which could be a glitch."""
        curves = self.fit.curves
        squares = np.sort((self.profile(curves.x) / (np.ptp(curves.y) or 1)) ** 2)
        gap = np.sort(np.abs(curves.places - self.centre))[:2].sum()
        return bool(squares[:-1].sum() > 2 * DECISIVE * self.fit.variance and self.width > 0.6 * gap)

    def stands_out(self, suggestion: Suggestion) -> Check:
        # Beside other strong lines the sweep is much like a walk, so a plain line is spared that test.
        if self.chance < FALSE_ALARM and not (self.is_plain or (self.is_real and self.beats_wandering)):
            reason = "The best line is too faint or too broad to be told from a wandering background."
            return Check("signal", False, reason, "no_signal", suggestion)
        return is_no_chance(self.chance, suggestion)


def find_lines(curves: Curves, shape: Shape) -> list[Line]:
    """The lines that stand out, highest first. If none does, the best attempt at one."""
    lines = _lines(curves, shape)
    # With nothing plain to show, what was left out as a glitch may be a line between two steps.
    return _lines(curves.raw, shape) if curves.raw and not lines[0].is_plain else lines


def _lines(curves: Curves, shape: Shape) -> list[Line]:
    tried: list[Line] = []
    found: list[Line] = []
    rest = curves
    for centre, width in _candidates(curves):
        known = [line for line in tried if line in found or width < line.width]
        if len(found) == MAX_LINES or any(abs(centre - line.centre) < line.width / 2 for line in known):
            continue
        tried.append(line := fit_line(rest, shape, centre, width))
        if line.is_real:
            found.append(line)
            if line.has_flanks:  # taken from a plateau, it would leave two sharp lines at the edges
                rest = replace(rest, y=rest.y - line.profile(rest.x))
    # A glitch may be higher than any line, so it counts only when no line is plain to see.
    found = sorted(
        [line for line in found if line.is_resolved and line.is_plain] or found, key=lambda line: -line.height
    )
    distinct = [
        line
        for index, line in enumerate(found)
        if line.height > FAINT * found[0].height
        and all(abs(line.centre - other.centre) > SHOULDER * other.width for other in found[:index])
    ]
    return distinct or [min(tried, key=lambda line: line.chance)]


def fit_line(curves: Curves, shape: Shape, centre: float, width: float) -> Line:
    """The line near a guess. Its window follows the fitted width until the two agree."""
    line = _fit_in_window(curves, shape, centre, width)
    for _ in range(3):
        if 0.7 < line.width / width < 1.4 and abs(line.centre - centre) < width:
            break
        centre, width = line.centre, line.width
        line = _fit_in_window(curves, shape, centre, width)
    return line


def _fit_in_window(curves: Curves, shape: Shape, centre: float, width: float) -> Line:
    distance = np.abs(curves.x - centre)
    near = curves.where(distance <= max(REACH * width, np.sort(distance)[:MIN_WINDOW][-1]))

    def terms(x: Array, _: Array, shift: Array, log_width: Array) -> list[Array]:
        detuning = 2 * (x - centre - shift) / np.exp(log_width)
        lorentzian = 1 / (1 + detuning**2)
        twin = [detuning * lorentzian] if shape.asymmetric else []
        return [lorentzian, *twin, *_background(near, x, shape.degree)]

    narrowest = np.diff(near.places).min(initial=near.span) / 4
    first, last = near.start - near.span / 4 - centre, near.start + 1.25 * near.span - centre
    found = fit(
        near,
        terms,
        shift=Unknown(width * np.array([-0.5, 0, 0.5]), width, first, last),
        log_width=Unknown(np.log(width) + np.array([-1, 0, 1]), 1, np.log(narrowest), np.log(near.span)),
    )
    return Line(found, centre, shape, curves)


def _background(curves: Curves, x: Array, degree: int) -> list[Array]:
    across = 2 * (x - curves.start) / curves.span - 1
    return [across**power for power in range(1, degree + 1)]


def _candidates(curves: Curves) -> Iterator[tuple[float, float]]:
    """(centre, width) of bumps of every size, narrowest first: the peaks of a difference of two blurs."""
    from scipy.ndimage import maximum_filter1d, uniform_filter1d

    x, place = np.unique(curves.x, return_inverse=True)
    y = np.bincount(place, curves.y) / np.bincount(place)
    noise = 1.05 * np.median(np.abs(np.diff(y))) if len(y) > 1 else 0
    strongest = (-1.0, curves.start, curves.span)
    for size in 2 ** np.arange(max(int(np.log2(len(x))) - 1, 1)) | 1:
        bumps = np.abs(uniform_filter1d(y, size) - uniform_filter1d(y, 3 * size + 2)) * np.sqrt(size)
        peaks = np.flatnonzero(bumps == maximum_filter1d(bumps, 4 * size + 1))
        for rank, peak in enumerate(peaks[np.argsort(-bumps[peaks])][:MAX_LINES]):
            low, high = max(peak - size, 0), min(peak + size, len(x) - 1)
            guess = float(x[peak]), float(x[high] - x[low]) * size / max(high - low, 1) or curves.span
            strongest = max(strongest, (bumps[peak], *guess))
            # Below the first, a bump must also stand out from the others of its size.
            if bumps[peak] > 4 * max(noise, 1.5 * np.median(bumps) if rank else 0):
                yield guess
    yield strongest[1:]
