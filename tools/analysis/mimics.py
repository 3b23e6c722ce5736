"""Checks against what can look like a qubit's signal: a level that wanders, and a magnitude that folds."""

from dataclasses import replace

import numpy as np

from ..results import Check
from .checks import DECISIVE, Suggestion
from .curves import Array
from .fitting import NOISE_FLOOR, Fit

WALK_MARGIN = 32
"""In chi-squared. It is above `DECISIVE`, as a fit picks whichever of its many shapes a walk has."""
MARGIN_PER_POINT = 2 / 3
"""A short trace cannot reach that margin, and gives a walk little room to rise above the noise."""
PLAIN = 5
"""A signal's RMS over the scatter, which hardly any walk reaches."""


def surprise(y: Array) -> float:
    """-2 log likelihood of the best mix of white noise and a random walk. Both have independent cosines."""
    from scipy.fft import dct

    if len(y) < 2:
        return 0
    power = np.asarray(dct(y, norm="ortho"))[1:] ** 2 + NOISE_FLOOR**2
    walk = 0.25 / np.sin(np.pi / 2 * np.arange(1, len(y)) / len(y)) ** 2
    spectra = 1 + np.geomspace(0.1 / len(y) ** 2, 100, 24)[:, None] * walk
    return float(np.min(len(power) * np.log(np.mean(power / spectra, axis=1)) + np.log(spectra).sum(axis=1)))


def is_no_walk(model: Fit, suggestion: Suggestion) -> Check:
    """A level that wanders makes slopes and slow waves, which stand out well from white noise."""
    curves, count = model.curves, len(model.residuals)
    y, members = curves.y / (np.ptp(curves.y) or 1), [curves.group == group for group in curves.groups]
    passed = model.explained > PLAIN**2 * model.variance * count or (
        sum(surprise(y[rows]) - surprise(model.residuals[rows]) for rows in members)
        > min(WALK_MARGIN, MARGIN_PER_POINT * count)
    )
    reason = f"The signal {'can' if passed else 'cannot'} be told from a level that wanders at random."
    return Check("wandering", passed, reason, "no_signal", suggestion)


def is_not_folded(model: Fit, frequency: str) -> list[Check]:
    """The magnitude of IQ points that pass the origin swings twice a period. The check is listed if it fails.

    That magnitude's square is the model, plus the model with the unknown `frequency` halved.
    """
    curves = model.curves
    if curves.projected or curves.y.min() < 0:
        return []

    # Half a frequency looks much like a drift, so both models may have one.
    def sloped(x: Array, group: Array, **unknowns: Array) -> list[Array]:
        return [*model.terms(x, group, **unknowns), (x - curves.start) / curves.span]

    def with_half(x: Array, group: Array, **unknowns: Array) -> list[Array]:
        halved = unknowns | {frequency: unknowns[frequency] / 2}
        return [*sloped(x, group, **unknowns), *model.terms(x, group, **halved)]

    square = replace(model, curves=replace(curves, y=curves.y**2), terms=with_half)
    left = (np.sqrt(np.abs(square.predict(curves.x, curves.group))) - curves.y) / (np.ptp(curves.y) or 1)
    misfit, plain = left @ left + len(left) * NOISE_FLOOR**2, replace(model, terms=sloped).misfit
    # Any imperfect curve gains a little from more terms, so the misfit must also halve.
    if plain < 2 * misfit or (plain - misfit) * square.freedom < 2 * DECISIVE * misfit:
        return []
    reason = "This looks like a magnitude, which can swing twice as fast as the qubit. Add the phase."
    return [Check("linear", False, reason, "phase_missing", final=True)]
