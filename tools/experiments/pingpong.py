import math
from typing import Any

from ..analysis import checks, retries
from ..analysis.amplification import extreme_checks, fit_common_extreme
from ..analysis.charts import chart
from ..analysis.curves import Array, Curves
from ..chip import Parameters
from ..experiment import Output
from ..pulses import Sequence
from ..results import Analysis, Check, Trace, Value
from ..sweeps import Column, SweepExperiment, grid
from ..targets import Qubit, Target
from ..trains import PAIRS, Train
from ..units import FULL_SCALE, Amplitude

CAPTURE = 0.2
"""The default sweep to either side, as a share of the pi amplitude."""
MAX_PAIRS = 13
USEFUL_ERROR = 0.003
"""Of the pi amplitude. Twice this error adds about 4e-5 to a Clifford's error."""
SYSTEMATIC_ERROR = 3e-4
"""Of the pi amplitude: how far a wrong beta moves it."""
PERIOD_TOLERANCE = 0.3
"""Room for compression, yet far from the factor of 2 or 3 of a pulse that turns too often."""


class Pingpong(SweepExperiment):
    """Fine-tune the pi pulse amplitude by error amplification, with repeated pairs of pi pulses.

    An offset to the stored amplitude is swept. Only at the right one does every number of pairs bring the
    qubit back to its ground state.

    Each repetition of the gate adds the same over-rotation or under-rotation, so the angle error grows
    linearly and the estimate converges beyond a rough calibration's.
    """

    aliases = (
        "ping-pong",
        "ping pong",
        "fine amplitude",
        "error amplification",
        "flipping",
        "pulse train",
        "fine Rabi",
    )
    phrasings = (
        "run a pingpong experiment",
        "fine tune the pi pulse amplitude",
        "fine amplitude calibration",
        "amplify the rotation error with repeated pi pulses",
        "refine the gate amplitude",
        "is the pi pulse over- or under-rotating",
        "remove the small over-rotation of the X gate",
        "play a train of pi pulses to get the amplitude precisely",
        "run the flipping sequence",
        "correct the residual rotation angle error",
        "apply more and more pi pulses, so that a small amplitude error accumulates",
    )
    guidance = (
        "Good: one cosine for each number of pairs, faster for more pairs, and all reach the same extreme "
        "at the marked offset. Bad: noise, no extreme that all curves share, or one at the sweep's edge."
    )
    columns = {
        "amplitude_offset": Column(
            "amplitude offset", FULL_SCALE, ("offset", "amp offset", "delta amplitude")
        ),
        "n_pairs": PAIRS,
    }
    noted = ("pi_amplitude",)
    outputs = {
        "amplitude_offset": Output(
            "what must be added to the pi amplitude", FULL_SCALE, ("amplitude correction", "amplitude error")
        )
    }
    writes = ("pi_amplitude",)

    class Arguments(Train[Amplitude]):
        """Offsets default to 20% of the stored pi amplitude, to either side."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        pi, pairs = target.qubit["pi_amplitude"], given.max_pairs or MAX_PAIRS
        reach = pi * CAPTURE * min(1, MAX_PAIRS / pairs)
        return {**given.filled(-reach, min(reach, 1 - pi), points=41, shots=500), "max_pairs": pairs}

    def rows(self) -> dict[str, Array]:
        return grid(n_pairs=self.arguments.pairs(), amplitude_offset=self.arguments.values())

    def sequence(self, qubit: Qubit, n_pairs: int, amplitude_offset: float) -> Sequence:
        amplitude = qubit["pi_amplitude"] + amplitude_offset
        # Pi/2 pulses share the amplitude, and in a Clifford their errors weigh as much as the pi pulses'.
        # So one pi of each pair is played in halves, which finds the best amplitude for both on a line that
        # compresses.
        half = qubit.x90(amplitude=amplitude)
        pair = Sequence((qubit.x180(amplitude=amplitude), half, half))
        return Sequence((*[pair] * n_pairs, qubit.measure()))

    def analyse(self, trace: Trace) -> Analysis:
        curves = Curves.of(trace, self.columns, by="n_pairs")
        extreme = fit_common_extreme(curves)
        # One pair turns by a further 2 pi when the offset grows by one pi amplitude.
        period, centre = 1 / extreme.best["rate"], extreme["centre"]
        offset = Value(centre.value, math.hypot(centre.stderr, SYSTEMATIC_ERROR * period))
        stored = trace.notes.get("pi_amplitude", min(period, 0.5))
        wider = retries.sweep(-0.45 * stored, min(0.45 * stored, (1 - stored) * 0.999), 81) | {"max_pairs": 7}
        more = retries.more_shots(self.arguments)
        found = [
            *extreme_checks(extreme, wider, more),
            checks.is_precise("offset", offset, FULL_SCALE, USEFUL_ERROR * period, wider | more),
        ]
        if "pi_amplitude" in trace.notes:
            turns = (stored + offset.value) / period
            reason = f"By the period of the curves, each pulse turns the qubit by {turns:.2f} pi."
            found.append(
                Check("rotation", abs(turns - 1) < PERIOD_TOLERANCE, reason, "not_a_pi_pulse", wider)
            )
        return checks.conclude(
            {"amplitude_offset": offset}, found, chart(extreme, "Pingpong", [offset.value])
        )

    def update(self, analysis: Analysis) -> Parameters:
        offset = analysis.values["amplitude_offset"].value
        return {self.target.key: {"pi_amplitude": self.target.qubit["pi_amplitude"] + offset}}
