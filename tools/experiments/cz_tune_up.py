import math
from typing import Any

import numpy as np
from pydantic import Field

from ..analysis import checks, retries
from ..backend import Job
from ..errors import InputError
from ..experiment import Experiment, Output
from ..gates import fringes
from ..gates.counts import Array, Counts, counting_job, counting_needs, tally
from ..gates.cz import RAMP, Tones, duration_for, gate_needs, pair_of, rate_for, require_gate, tones_like
from ..gates.fields import ToneArguments
from ..plots import Axis, Chart, Series
from ..results import Analysis, Check, Trace, Value
from ..sweeps import grid
from ..targets import Target
from ..units import Hertz, show

RATE_FACTORS = np.array([1.05, 1.0, 0.95])
"""The durations tried are those for these multiples of the rate."""
REPEATS = np.array([0, 1, 2, 4, 7])
"""Each train is short enough for the ones before it to tell how many turns its phase has made."""
MAX_MISFIT = 0.15  # rad
MAX_PHASE_ERROR = 0.03
"""In rad. It costs the gate less than 0.02%."""
WITHOUT_A_GATE = {"frequency", "amplitude", "zz_rate"}


class CZTuneUp(Experiment):
    """Find a CZ gate's pulse duration and its single-qubit phase corrections by repeating the gate.

    Trains of gates amplify the conditional phase and each qubit's own phase. It stores nothing: its
    values go to the benchmark, which stores the gate if it passes.
    """

    aliases = ("repeated-gate tomography", "CZ duration", "CZ phase corrections", "CZ error amplification")
    phrasings = (
        "find the CZ duration by repeated gates",
        "find the single-qubit phase corrections of the CZ",
        "measure the conditional phase of repeated CZ gates",
    )
    guidance = (
        "Good: the conditional phase error lies on a straight line that crosses zero among the durations. "
        "Bad: scattered points, a flat line, or a crossing far outside them."
    )
    acts_on = "pair"
    outputs = {
        "duration": Output("length of each of the gate's two Stark pulses", "s"),
        "control_correction": Output("virtual Z rotation of the first qubit after the gate", "rad"),
        "target_correction": Output("virtual Z rotation of the second qubit after the gate", "rad"),
    }

    class Arguments(ToneArguments):
        """What is not given is taken from the stored gate."""

        zz_rate: Hertz | None = Field(
            None, description="ZZ rate under the tones, which sets the durations tried"
        )

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return counting_needs(target) + gate_needs(arguments, target, WITHOUT_A_GATE)

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        if given.model_fields_set >= WITHOUT_A_GATE:
            tones, rate = Tones.of(dict(given), pair_of(target)), given.zz_rate or 0.0
        else:
            gate = require_gate(target)
            tones = tones_like(gate.tones, given)
            rate = rate_for(gate.duration) if given.zz_rate is None else given.zz_rate
        if not 0 < abs(rate) <= (fastest := rate_for(2 * RAMP) / RATE_FACTORS.max()):
            raise InputError(
                f"A CZ needs a ZZ rate above 0 and up to {show(fastest, 'Hz', 2)}, not {show(rate, 'Hz')}."
            )
        return tones.arguments | {"zz_rate": rate, "shots": given.shots or 1500}

    def _durations(self) -> Array:
        return duration_for(self.arguments.zz_rate * RATE_FACTORS)

    def job(self) -> Job:
        tones = Tones.of(dict(self.arguments), pair_of(self.target))
        gates = map(tones.echoed, self._durations().tolist())
        trains = [gate * count for gate in gates for count in REPEATS.tolist()]
        return counting_job(self.target, fringes.probing(self.target, trains), self.arguments.shots)

    def measure(self, result: Array | None) -> Trace:
        rows = grid(duration=self._durations(), gates=REPEATS, basis=fringes.PROBES)
        return tally(result, self.target, rows, {"duration": "s"})

    def analyse(self, trace: Trace) -> Analysis:
        counts, durations = Counts.of(trace), np.unique(trace.columns["duration"])
        noise = fringes.coherence_noise(counts, slice(None))
        trains = fringes.coherences(counts.probabilities).reshape(len(durations), len(REPEATS), 4)
        lines = [[_per_gate(curve, noise) for curve in train.T] for train in trains]
        # By duration: the first qubit with the second in 0 and in 1, then the second qubit likewise.
        phases = np.unwrap([[line.slope for line in row] for row in lines], axis=0)
        stderr = math.sqrt(np.mean([line.stderr**2 for row in lines for line in row]))
        excess = np.angle(-np.exp(1j * (phases[:, 1::2] - phases[:, ::2])).sum(axis=1))
        slope, level = np.polyfit(durations - durations[1], excess, 1)
        expected = 2 * math.tau * abs(self.arguments.zz_rate)
        shift = -level / slope if abs(slope) > expected / 10 else 0.0
        # The error of a straight line through three points, at the place where it is read.
        reach = stderr * math.sqrt(1 / len(durations) + shift**2 / (len(durations) * durations.var()))
        own = np.polyval(np.polyfit(durations - durations[1], phases[:, ::2], 1), shift)
        duration = Value(float(durations[1] + shift), reach / expected)
        values = {
            "duration": duration,
            "control_correction": Value(math.remainder(-own[0], math.tau), reach),
            "target_correction": Value(math.remainder(-own[1], math.tau), reach),
        }
        more, every = retries.more_shots(self.arguments), [line for row in lines for line in row]
        found = [
            *counts.readout_checks(),
            fringes.has_fringes(min(line.contrast for line in every), noise, len(REPEATS), more),
            _is_steady(every),
            _has_the_rate(slope, expected),
            _is_in_reach(duration, durations),
            checks.is_precise("conditional phase's error", Value(0.0, reach), "rad", MAX_PHASE_ERROR, more),
        ]
        return checks.conclude(
            values,
            found,
            _chart(durations, excess, duration.value),
            _trains(trains[1], lines[1], self.arguments.qubits),
        )


def _per_gate(curve: Array, noise: float) -> fringes.Line:
    """The phase that each gate adds, refined by each longer train in turn."""
    slope = 0.0
    for count, coherence in zip(REPEATS[1:], curve[1:], strict=True):
        slope += np.angle(coherence * curve[0].conjugate() * np.exp(-1j * slope * count)) / count
    return fringes.follow(REPEATS, curve[:, None], float(slope), noise)


def _is_steady(lines: list[fringes.Line]) -> Check:
    misfit = math.sqrt(np.mean([line.misfit**2 for line in lines]))
    reason = (
        f"The phases stray {misfit:.2f} rad from growing evenly with each gate; {MAX_MISFIT} rad is allowed."
    )
    return Check("steady", misfit <= MAX_MISFIT, reason, "distorted")


def _has_the_rate(slope: float, expected: float) -> Check:
    """A conditional phase of 3 pi would look the same but for this, and so would none at all."""
    reason = (
        f"The conditional phase grows with the duration at {abs(slope) / expected:.0%} of the given ZZ rate."
    )
    return Check("rate", 0.6 < abs(slope) / expected < 1.5, reason, "wrong_rate")


def _is_in_reach(duration: Value, durations: Array) -> Check:
    width = durations[-1] - durations[0]
    passed = durations[0] - width / 2 <= duration.value <= durations[-1] + width / 2
    reason = (
        f"The conditional phase is pi at {show(duration.value, 's')}, and the pulses tried last "
        f"{show(durations[0], 's')} to {show(durations[-1], 's')}."
    )
    centred = {"zz_rate": rate_for(max(duration.value, 2 * RAMP))}
    return Check("range", passed and duration.value >= 2 * RAMP, reason, "range_too_narrow", centred)


def _chart(durations: Array, excess: Array, best: float) -> Chart:
    x, fit = durations.tolist(), np.polyval(np.polyfit(durations, excess, 1), durations)
    return Chart(
        title="CZ duration",
        x=Axis(label="Stark pulse duration", unit="s"),
        y=Axis(label="conditional phase less pi", unit="rad"),
        series=[
            Series(label="data", x=x, y=excess.tolist()),
            Series(label="fit", style="line", x=x, y=fit.tolist()),
        ],
        marks=[best],
    )


def _trains(curves: Array, lines: list[fringes.Line], qubits: list[str]) -> Chart:
    x, series = REPEATS.tolist(), []
    for colour, (curve, line) in enumerate(zip(curves.T, lines, strict=True)):
        probe, state = divmod(colour, 2)
        fit = line.offsets[0] + line.slope * REPEATS
        phases = fit + np.angle(curve * np.exp(-1j * fit))
        label = f"{qubits[probe]}, with {qubits[1 - probe]} in {state}"
        series.append(Series(label=label, x=x, y=phases.tolist(), colour=colour))
        series.append(Series(style="line", x=x, y=fit.tolist(), colour=colour))
    return Chart(
        title="Repeated gates at the middle duration",
        x=Axis(label="gates"),
        y=Axis(label="phase", unit="rad"),
        series=series,
    )
