"""A trace as real curves, ready to fit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..results import Trace
from ..sweeps import Column
from ..units import show

Array = NDArray[Any]

GLITCH = 6
"""A glitch jumps this many typical steps away from both of its neighbours."""
MAX_GLITCHES = 0.07
"""A share of the points. More than that are the signal."""
CALIBRATION_POINTS = 4
"""Labs often append two measurements of each of the states 0 and 1 to a sweep."""


def project(signal: Array, sound: Array | None = None) -> Array:
    """IQ points along the line on which they, or the `sound` ones, vary most. The first is above the mean."""
    if not np.iscomplexobj(signal):
        return signal.astype(float)
    sound = signal if sound is None else sound
    centred = signal - sound.mean()
    unit = (sound - sound.mean()) / (np.abs(centred).max() or 1)
    along = (centred * np.exp(-0.5j * np.angle(np.sum(unit**2)))).real
    return along if along[0] >= 0 else -along


def _glitches(x: Array, signal: Array) -> Array:
    """Lone points far off a curve that runs on smoothly to either side, as when an instrument hiccups."""
    found = np.zeros(len(x), bool)
    if len(x) < 1 / MAX_GLITCHES:
        return found
    steps = np.abs(np.diff(signal))
    beside = np.pad(steps, 1)
    jump = np.minimum(steps[:-1], steps[1:])
    around = np.max([beside[:-3], beside[3:], np.abs(signal[2:] - signal[:-2])], axis=0)
    in_a_row = (x[:-2] < x[1:-1]) & (x[1:-1] < x[2:])
    found[1:-1] = in_a_row & (jump > GLITCH * np.median(steps)) & (jump > 3 * around)
    return found if found.mean() <= MAX_GLITCHES else np.zeros(len(x), bool)


@dataclass(frozen=True, eq=False)
class Curves:
    """One curve y(x) for each value of `group`, in order of group and then of x."""

    x: Array
    y: Array
    group: Array
    x_column: Column
    group_column: Column | None = None
    projected: bool = False
    raw: "Curves | None" = None
    """With the glitches, if any were left out."""
    magnitude_only: bool = False

    @classmethod
    def of(cls, trace: Trace, columns: Mapping[str, Column], by: str = "") -> Self:
        """The signal against the first of `columns`, split by the column `by` if the trace has it."""
        name = next(iter(columns))
        x = trace.columns[name].astype(float)
        group = trace.columns.get(by, np.zeros(len(x)))
        order = np.lexsort((x, group))
        split = columns[by] if by in trace.columns else None
        x, signal = x[order], trace.signal[order]
        sound = ~_glitches(x, signal)
        raw = cls(
            x, project(signal, signal[sound]), group[order], columns[name], split, np.iscomplexobj(signal)
        )
        raw = replace(raw, magnitude_only=trace.notes.get("magnitude_only", False))
        return raw if sound.all() else replace(raw.where(sound), raw=raw)

    def where(self, keep: Array | slice) -> Self:
        return replace(self, x=self.x[keep], y=self.y[keep], group=self.group[keep])

    def without_stray_ends(self) -> Self:
        """One decay, without a first point that jumps against it or last few that leave its end level."""
        steps = np.diff(self.y)
        if len(steps) < 4 * CALIBRATION_POINTS:
            return self
        jumps = np.abs(steps) > GLITCH * np.median(np.abs(steps))
        first = int(jumps[0] and steps[0] * (np.median(self.y) - self.y[1]) < 0)
        late = np.flatnonzero(jumps[-CALIBRATION_POINTS:])
        end = late[0] - CALIBRATION_POINTS if len(late) else None
        return replace(self.where(slice(first, end)), raw=self.raw or self) if first or end else self

    @cached_property
    def groups(self) -> list[Any]:
        return np.unique(self.group).tolist()

    @cached_property
    def places(self) -> Array:
        """The distinct values of x."""
        return np.unique(self.x)

    @property
    def start(self) -> float:
        return float(self.places[0])

    @property
    def stop(self) -> float:
        return float(self.places[-1])

    @property
    def span(self) -> float:
        return self.stop - self.start or 1.0

    @cached_property
    def step(self) -> float:
        """The spacing over most of the window. A few points between the others do not change it."""
        gaps = np.sort(np.diff(self.places))
        return float(gaps[np.searchsorted(np.cumsum(gaps), self.span / 2)]) if len(gaps) else self.span

    def show(self, x: float) -> str:
        return show(x, self.x_column.unit, 3)
