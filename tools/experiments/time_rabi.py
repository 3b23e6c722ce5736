import math
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ..analysis import checks, mimics, retries
from ..analysis.charts import chart
from ..analysis.curves import Curves
from ..analysis.oscillation import ALIAS_MARGIN, fit_oscillation, resolves_period, shows_a_period
from ..errors import InputError
from ..experiment import Aliases, Output
from ..pulses import Pulse, Sequence
from ..results import Analysis, Check, Trace, Value
from ..sweeps import Column, Delay, Sweep, SweepExperiment
from ..targets import Qubit, Target
from ..units import FULL_SCALE, Amplitude

STRONG_DRIVE_BIAS = 0.125
"""The second excited level slows a Rabi oscillation f by up to this share of (f / anharmonicity)^2."""
GENTLE_DRIVE = 0.2
"""A Rabi frequency, as a share of the anharmonicity, at which that bias is 0.5%."""
USEFUL_ERROR = 0.04
"""Well inside what pingpong can capture."""
MIN_SWING = 0.8
"""A detuned drive oscillates faster and less far. At this share of the full swing it is 12% too fast."""
WORST_CONTRAST = 0.7
"""A short T1 or a warm qubit shortens the swing too, down to this."""
MAX_DRIFT = 10e6
"""The detuning of a qubit that still has a discriminator. What more is lost is the readout's doing."""


class TimeRabi(SweepExperiment):
    """Measure the Rabi rate at one fixed drive amplitude, by sweeping the pulse duration (length Rabi).

    The Rabi frequency of a square pulse also gives a rough pi amplitude for the gates.
    """

    aliases = (
        "time Rabi",
        "length Rabi",
        "duration Rabi",
        "Rabi length",
        "Rabi rate",
        "width Rabi",
        "Rabi period",
        "pi time",
    )
    phrasings = (
        "run a time Rabi experiment",
        "determine the Rabi rate",
        "measure the Rabi frequency at a fixed amplitude",
        "sweep the pulse length and watch the qubit oscillate",
        "Rabi oscillations against pulse duration",
        "how fast does the qubit flop under this drive",
        "Rabi experiment with a given amplitude for rough amplitude calibration",
        "vary the pulse width at constant drive strength",
        "how long must the drive be on to flip the qubit",
        "drive the qubit for a varying time",
        "watch the population oscillate as the duration of the drive increases",
    )
    guidance = (
        "Good: several even periods of one cosine, with many points in each. Bad: noise, less than a "
        "period, a jagged curve with too few points, or beating from a drive strong enough to leak."
    )
    columns = {"duration": Column("pulse duration", "s", ("time", "t", "length", "width", "pulse length"))}
    noted = (
        "pi_amplitude",
        "pulse_duration",
        "pulse_area",
        "anharmonicity",
        "readout_angle",
        "readout_threshold",
    )
    outputs = {
        "rabi_frequency": Output("frequency of the Rabi oscillation", "Hz", ("Rabi rate",)),
        "pi_amplitude": Output("amplitude of a pi pulse", FULL_SCALE, ("pi amp", "pi pulse amplitude")),
    }
    writes = ("pi_amplitude",)

    class Arguments(Sweep[Delay]):
        """The amplitude defaults to the stored pi amplitude, and durations to five expected periods."""

        amplitude: Annotated[
            Amplitude | None, Aliases("amp", "drive amplitude", "drive strength", "drive", "gain")
        ] = Field(None, description="the fixed amplitude of the drive pulse")

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        if given.amplitude == 0:
            raise InputError("time_rabi: an amplitude of 0 drives nothing.")
        qubit = target.qubit
        amplitude = given.amplitude or qubit["pi_amplitude"]
        period = 1 / qubit.rabi_frequency(amplitude)
        points = min(max(81, round(8 * (given.stop or 0) / period)), 1001)
        return {**given.filled(0, 5 * period, points), "amplitude": amplitude}

    def sequence(self, qubit: Qubit, duration: float) -> Sequence:
        drive = Pulse(qubit.name, qubit["frequency"], self.arguments.amplitude, duration, shape="flat_top")
        return drive + qubit.measure() if duration else Sequence((qubit.measure(),))

    def analyse(self, trace: Trace) -> Analysis:
        curves = Curves.of(trace, self.columns)
        cosine = fit_oscillation(curves)
        rate = cosine.derive(lambda frequency, **_: abs(frequency))
        strength = abs(rate.value / trace.notes.get("anharmonicity", math.inf))
        swing = _swing(trace)
        lost = max(1 - swing, 0)
        if swing > WORST_CONTRAST and rate.value:
            lost = min(lost, (MAX_DRIFT / rate.value) ** 2)
        bias = math.hypot(STRONG_DRIVE_BIAS * strength**2, 1 - math.sqrt(1 - lost))
        rough = Value(rate.value, math.hypot(rate.stderr, bias * rate.value))

        matched = retries.delays(5 / max(rate.value, 0.2 / curves.span), 81)
        more = retries.more_shots(self.arguments)
        clearer, resonant = matched | more, {}
        if (amplitude := self.arguments.amplitude) and strength:
            gentle = float(f"{np.clip(amplitude * GENTLE_DRIVE / strength, -1, 1):.3g}")
            resonant = retries.sweep(None, None) | {"amplitude": gentle}
            clearer = resonant if strength > 1.5 * GENTLE_DRIVE else clearer
        reason = f"The qubit swings {swing:.0%} of the way to state 1; a resonant drive takes it all the way."
        known = amplitude and {"pi_amplitude", "pulse_duration"} <= trace.notes.keys()
        expected = Qubit("", trace.notes).rabi_frequency(amplitude) if known else 0
        found = [
            checks.has_enough_points(cosine, retries.sweep(None, None)),
            checks.stands_out_from_noise(cosine, retries.sweep(None, None, 201) | more),
            resolves_period(
                curves, max(rate.value, ALIAS_MARGIN * expected), retries.delays(5 * curves.step, 81), least=4
            ),
            shows_a_period(cosine, rate.value, matched),
            checks.follows_model(cosine, clearer, "beating"),
            *mimics.is_not_folded(cosine, "frequency"),
            Check("resonance", 1 - lost >= MIN_SWING, reason, "off_resonance", resonant),
            checks.is_precise("Rabi frequency", rough, "Hz", USEFUL_ERROR * rate.value, clearer),
            mimics.is_no_walk(cosine, more),
        ]
        values = {"rabi_frequency": rough}
        if expected and rate.value:
            pi = trace.notes["pi_amplitude"] * expected / rate.value
            values["pi_amplitude"] = Value(pi, pi * rough.stderr / rate.value)
            reason = f"A pi pulse of the gates' length needs an amplitude of {pi:.3g}."
            found.append(Check("full_scale", pi <= 1, reason, "drive_too_weak", final=True))
        return checks.conclude(values, found, chart(cosine, "Time Rabi"))


def _swing(trace: Trace) -> float:
    """How far the oscillation goes towards state 1, judged by the discriminator. 1 if none is stored."""
    if "readout_threshold" not in trace.notes or trace.columns["duration"].min() > 0:
        return 1
    along = (trace.signal * np.exp(-1j * trace.notes["readout_angle"])).real
    ground = along[trace.columns["duration"].argmin()]
    full = 2 * (trace.notes["readout_threshold"] - ground)
    return float(np.ptp(along) / full) if full > 0 else 1
