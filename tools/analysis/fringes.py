"""Ramsey fringes: the detuning with its sign, and which alias the samples show."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..results import Check
from ..units import show
from .checks import Suggestion, is_unique
from .curves import Array, Curves
from .fitting import Fit, scan
from .oscillation import alone, fit_oscillation, likely_frequencies, refine_oscillation, resolves_period

MAX_DETUNING = 30e6
"""Further off, a gate's pulse no longer makes fringes."""
MAX_FOLDS = 40
MIN_PROBES = 4
"""Delays between the even steps that it takes to tell aliases apart."""


@dataclass(frozen=True)
class Fringes:
    fit: Fit
    """Its `frequency` is the detuning if `signed`, and otherwise plus or minus the fringe frequency."""
    rough: Fit
    """With one level for all curves, so that a fringe that stands still is not taken for no fringe."""
    offset: float
    """The largest offset of the drive, where it is known."""

    @classmethod
    def of(cls, curves: Curves, offset: float | None) -> Self:
        largest = max(abs(offset or 0), *np.abs(curves.groups))
        curves = curves if len(curves.groups) > 1 else alone(curves)
        probes = _probes(curves)
        even = fit_oscillation(curves.where(~probes))
        rivals = _lookalikes(curves, even.best["frequency"])
        misfits = scan(curves, even.terms, {**even.best, "frequency": rivals})
        rough = fit_oscillation(curves, rivals[np.argsort(misfits)[:3]])
        return cls(refine_oscillation(rough), rough, largest)

    @property
    def signed(self) -> bool:
        return len(self.fit.curves.groups) > 1

    @property
    def frequencies(self) -> Array:
        """Of each curve's fringes, slowest first."""
        return np.sort(np.abs(np.array(self.fit.curves.groups) - self.fit.best["frequency"]))

    @property
    def typical(self) -> float:
        """At least half of the curves oscillate this fast."""
        return float(self.frequencies[len(self.frequencies) // 2])

    @property
    def folded(self) -> bool:
        return bool(self.frequencies[-1] * self.fit.curves.step > 0.5)

    @property
    def first_node(self) -> float:
        """When the fringes would cancel against the strongest tone that the fit leaves over.

        Until then, two frequencies act as their mean, which is where a drive belongs.
        """
        curves = self.fit.curves
        left = replace(curves, y=self.fit.residuals).where(~_probes(curves))
        other = likely_frequencies(left, 1, self.signed)[0]
        fitted = self.fit.best["frequency"] if self.signed else abs(self.fit.best["frequency"])
        apart = abs((other - fitted + 0.5 / curves.step) % (1 / curves.step) - 0.5 / curves.step)
        return 0.5 / max(apart, 1 / curves.span)

    def is_resolved(self, suggestion: Suggestion) -> Check:
        """Even steps must resolve the fringes, unless delays between them confirm which alias it is."""
        curves, probes = self.fit.curves, _probes(self.fit.curves)
        if not probes.any():
            return resolves_period(curves, max(self.offset, self.frequencies[-1]), suggestion)
        squares = self.fit.residuals**2
        # Four times the noise, or a tenth of the range, is beyond both chance and an imperfect model.
        passed = squares[probes].mean() <= max(16 * np.median(squares[~probes]), 0.1**2)
        passed &= self.fit.best["rate"] * curves.step < 0.5
        reason = (
            f"The delays between the steps of {show(curves.step, 's', 3)} "
            f"{'confirm the fringes' if passed else 'show a faster signal than the steps can follow'}."
        )
        return Check("sampling", bool(passed), reason, "sampling_too_coarse", suggestion)

    def is_unique(self, suggestion: Suggestion) -> Check:
        curves, best = self.rough.curves, self.rough.best["frequency"]
        rivals = _lookalikes(curves, best)
        distance = np.abs(rivals - best) if self.signed else np.abs(np.abs(rivals) - abs(best))
        distinct = rivals[distance > max(0.25 / curves.span, 3 * self.rough["frequency"].stderr)]
        return is_unique(self.rough, "frequency", distinct, "ambiguous_detuning", suggestion, "Hz")


def _probes(curves: Curves) -> Array:
    """The rows that lie between the even steps, if there are enough of them to matter and most do not."""
    steps = (curves.x - curves.start) / curves.step
    between = np.abs(steps - steps.round()) > 1e-3
    crowded = np.sum(np.diff(curves.places) < curves.step / 2) >= MIN_PROBES
    return between & crowded & (np.sum(~between) > 2 * len(curves.groups))


def _lookalikes(curves: Curves, frequency: float) -> Array:
    """The frequencies that give some curve the same fringes on the even steps."""
    mirrored = np.array([frequency, -frequency, *(2 * offset - frequency for offset in curves.groups)])
    folds = min(int(MAX_DETUNING * curves.step + 0.5), MAX_FOLDS) if _probes(curves).any() else 0
    return np.unique(mirrored[:, None] + np.arange(-folds, folds + 1) / curves.step)
