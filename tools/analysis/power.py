"""A resonance is a Lorentzian in power. One real column may be that power, a magnitude or decibels."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .curves import Array, Curves
from .lines import BACKGROUND_MARGIN, Line, fit_line

MAX_DECIBELS = 200
"""No instrument spans more."""


def readings(line: Line, curves: Curves, is_magnitude: bool) -> list[tuple[Curves, Line]]:
    """The curves as power, with the line in them, in each way that the data allow. The likeliest is first."""
    found, y, window = {"power": (curves, line)}, (curves.raw or curves).y, line.fit.curves
    if not (line.is_real and line.is_resolved):
        return [found["power"]]
    misfits = {"power": line.fit.misfit}

    def read(name: str, to_power: Callable[[Array], Array], back: Callable[[Array], Array]) -> None:
        raw = curves.raw and replace(curves.raw, y=to_power(curves.raw.y))
        power = replace(curves, y=to_power(curves.y), raw=raw)
        found[name] = power, (refitted := fit_line(power, line.shape, line.centre, line.width))
        fitted = back(np.abs(refitted.fit.predict(window.x, window.group)))
        misfits[name] = float(np.sum(((fitted - window.y) / np.ptp(window.y)) ** 2))

    if y.min() >= 0:
        read("magnitude", np.square, np.sqrt)
        if is_magnitude:
            return [found["magnitude"]]
    if np.abs(y).max() < MAX_DECIBELS:
        read("decibels", lambda level: 10 ** (level / 10), lambda power: 10 * np.log10(power))
    limit = min(misfits.values()) * (1 + BACKGROUND_MARGIN / max(line.fit.freedom, 1))
    # The shapes differ little. Of those that fit, a column below zero is most likely in decibels.
    ranked = sorted(misfits, key=lambda name: ((name == "decibels") != (y.max() < 0), misfits[name]))
    return [found[name] for name in ranked if misfits[name] <= limit]
