"""Damped oscillations, alone or as several curves whose frequencies differ by known offsets."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..results import Check
from .checks import DECISIVE, Suggestion
from .curves import Array, Curves
from .fitting import Fit, Unknown, fit

OVERSAMPLING = 8  # frequencies tried within the width of one spectral peak
MAX_SAMPLES = 1 << 16
MIN_POINTS_PER_PERIOD = 2.5
"""Nearer to the Nyquist limit of 2, a frequency cannot be told from its alias."""
ALIAS_MARGIN = 0.5
"""Steps must resolve this share of an expected frequency as well: an alias only looks like a slower one."""


def likely_frequencies(curves: Curves, count: int = 16, signed: bool = False) -> Array:
    """The frequencies f at which the curves have most power.

    If `signed`, each curve's group is an offset and it oscillates at |offset - f|.
    """
    samples = min(round(curves.span / curves.step) + 1, MAX_SAMPLES)
    even, spacing = np.linspace(curves.start, curves.start + curves.span, samples, retstep=True)
    frequencies = np.fft.fftfreq(OVERSAMPLING * samples, spacing)
    power = np.zeros(len(frequencies))
    for group in curves.groups:
        curve = curves.where(curves.group == group)
        y = np.interp(even, curve.x, curve.y - curve.y.mean()) / (np.ptp(curves.y) or 1)
        shift = np.exp(2j * np.pi * group * even) if signed else 1
        power += np.abs(np.fft.fft(y * shift, len(frequencies))) ** 2
    if not signed:
        power[frequencies <= 0] = -1
    # A spectrum misplaces a peak of under two periods, so those are always tried.
    slow = np.arange(1, 9) / (4 * curves.span)
    return np.concatenate([frequencies[np.argsort(-power)[:count]], slow, -slow if signed else []])


def _terms(
    curves: Curves,
    degree: int | None,
    x: Array,
    group: Array,
    frequency: Array,
    rate: Array,
    stretch: float = 1,
) -> list[Array]:
    """Each curve has its own amplitude and phase and, unless `degree` is None, its own mean.

    The means drift together by a polynomial of that degree: after imperfect pulses, relaxation moves them.
    """
    envelope = np.exp((np.abs(rate * curves.start)) ** stretch - np.abs(rate * x) ** stretch)
    phase = 2 * np.pi * (group - frequency) * x
    waves = (envelope * np.cos(phase), envelope * np.sin(phase))
    masks = [group == offset for offset in curves.groups]
    drift = [((x - curves.start) / curves.span) ** (power + 1) for power in range(degree or 0)]
    return [wave * mask for mask in masks for wave in waves] + ([] if degree is None else masks[1:] + drift)


def fit_oscillation(curves: Curves, starts: Array | None = None) -> Fit:
    """exp(-rate x) cos(2 pi (group - frequency) x + phase), about a level that all curves share."""
    if starts is None:
        starts = likely_frequencies(curves, signed=len(curves.groups) > 1)
    return fit(
        curves,
        partial(_terms, curves, None),
        frequency=Unknown(starts, 0.1 / curves.span),
        rate=_rate(curves, np.array([0.3, 2, 10]) / curves.span),
    )


def refine_oscillation(rough: Fit) -> Fit:
    """Give each curve its own level and, where the decay shows, an envelope exp(-(rate x)^stretch).

    Slow noise makes an envelope Gaussian, and an exponential would then misplace its 1/e time.
    """
    curves, best = rough.curves, rough.best
    unknowns = {
        "frequency": Unknown(best["frequency"], 0.1 / curves.span),
        "rate": _rate(curves, best["rate"]),
    }
    if best["rate"] * curves.span > 0.5:
        unknowns["stretch"] = Unknown(1.2, 1, 0.7, 2.5)
    return fit(
        curves, partial(_terms, curves, 2 if len(curves.groups) > 1 or _drifts(rough) else 0), **unknowns
    )


def _drifts(rough: Fit) -> bool:
    """Whether the mean of a lone curve clearly moves. Under two periods, that could be its oscillation."""
    curves, best = rough.curves, rough.best
    if abs(best["frequency"]) * min(curves.span, 1 / best["rate"]) < 2:
        return False
    drifting = replace(rough, terms=partial(_terms, curves, 2))
    return rough.misfit - drifting.misfit > DECISIVE * drifting.variance


def _rate(curves: Curves, starts: Array | float) -> Unknown:
    return Unknown(starts, 1 / curves.span, 1e-6 / curves.span, 2 / max(curves.step, abs(curves.start) / 5))


def alone(curves: Curves) -> Curves:
    """One curve, with no offset, so that the fitted frequency is that of its oscillation."""
    raw = curves.raw and alone(curves.raw)
    return replace(curves, group=np.zeros(len(curves.x)), group_column=None, raw=raw)


def shows_a_period(oscillation: Fit, frequency: float, suggestion: Suggestion) -> Check:
    """Under a period, before the window ends or the signal fades, can be mimicked by a decay."""
    span, alive = oscillation.curves.span, 1 / oscillation.best["rate"]
    periods = frequency * min(span, alive)
    end = "the window ends" if span <= alive else "the oscillation falls to 1/e"
    reason = f"{periods:.1f} periods pass before {end}; at least 1 is needed."
    return Check("periods", periods >= 1, reason, "too_few_oscillations", suggestion)


def resolves_period(
    curves: Curves, frequency: float, suggestion: Suggestion, least: float = MIN_POINTS_PER_PERIOD
) -> Check:
    points = 1 / max(frequency * curves.step, 1e-6)
    reason = f"A period has {points:.3g} points; at least {least:g} are needed."
    return Check("sampling", points >= least, reason, "sampling_too_coarse", suggestion)
