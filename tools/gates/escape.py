"""How much population one Stark pulse takes out of each basis state of a pair.

Both qubits are flipped after the pulse. That does not bring level 2 back, so a leak reads wrongly although
2 reads as 1. The same without the tones measures what relaxation and imperfect pulses lose anyway.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..plots import Axis, Chart, Series
from ..pulses import Sequence
from ..results import Check, Value
from ..targets import Target
from .counts import Array, Counts, labels, prepare
from .cz import Tones

STATES = labels("01", 2)
INPUTS = (*STATES, "11 undriven")
MAX_ESCAPE = 0.02
MAX_PULSE_ERROR = 0.04
"""Of two pi pulses on each qubit, as when both amplitudes are 4.5% off. It also allows for a short T1."""


def escaping(target: Target, tones: Tones, durations: list[float]) -> list[Sequence]:
    """A row for each duration and each of `INPUTS`."""
    cases = [*((state, tones) for state in STATES), ("11", replace(tones, amplitudes=(0.0, 0.0)))]
    return [prepare(target, state) + own.half(duration) for duration in durations for state, own in cases]


@dataclass(frozen=True, eq=False)
class Escape:
    counts: Counts
    rows: slice
    """Those that `escaping` made."""

    def _ends(self, probabilities: Array) -> Array:
        """By duration, input and the state before the flip."""
        chosen = probabilities[..., self.rows, ::-1]
        return chosen.reshape(*chosen.shape[:-2], -1, len(INPUTS), len(STATES))

    def _lost(self, probabilities: Array) -> Array:
        """By duration and state."""
        ends = self._ends(probabilities)
        _, second, first, both = np.moveaxis(ends[..., -1, :], -1, 0)
        undriven = np.stack([np.ones_like(both), second + both, first + both, both], axis=-1)
        return undriven - np.diagonal(ends, axis1=-2, axis2=-1)

    @cached_property
    def worst(self) -> Value:
        state = self._lost(self.counts.probabilities).mean(axis=0).argmax()
        mean = self.counts.estimate(lambda probabilities: self._lost(probabilities)[..., state].mean(axis=-1))
        return Value(min(max(mean.value, 0.0), 1.0), mean.stderr)

    def pulses_work(self) -> Check:
        error = self.counts.estimate(lambda probabilities: 1 - self._ends(probabilities)[..., 0, -1, -1])
        reason = (
            f"Without tones, two pi pulses on each qubit fail to bring back {max(error.value, 0):.1%}; "
            f"beyond {MAX_PULSE_ERROR:.0%} the qubits need calibrating."
        )
        return Check("pulses", error.value - 2 * error.stderr <= MAX_PULSE_ERROR, reason, "poor_pulses")

    def is_small(self) -> Check:
        value, stderr = self.worst.value, self.worst.stderr
        reason = (
            f"One pulse loses {value:.1%} ± {stderr:.1%} of the worst state; {MAX_ESCAPE:.0%} is allowed."
        )
        return Check("escape", value - stderr <= MAX_ESCAPE, reason, "escape")

    def chart(self, times: Array) -> Chart:
        lost = self._lost(self.counts.probabilities)
        series = [
            Series(label=f"from {state}", x=times.tolist(), y=lost[:, colour].tolist(), colour=colour)
            for colour, state in enumerate(STATES)
        ]
        limit = Series(
            label="limit", style="line", x=[times[0], times[-1]], y=[MAX_ESCAPE] * 2, colour=len(STATES)
        )
        x, y = Axis(label="duration", unit="s"), Axis(label="probability")
        return Chart(title="Escape in one pulse", x=x, y=y, series=[*series, limit])
