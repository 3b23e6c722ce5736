from typing import Annotated, Any

from pydantic import Field

from ..errors import InputError
from ..experiment import Aliases, Output
from ..pulses import Pulse, Sequence
from ..sweeps import Column, Delay, Sweep, SweepExperiment
from ..targets import Qubit, Target
from ..units import FULL_SCALE, Amplitude

GAUSSIAN_AREA = 0.5352
"""The area of a gate's Gaussian envelope, as a share of a square pulse of the same peak and length."""


class TimeRabi(SweepExperiment):
    """Measure the Rabi rate at one fixed drive amplitude, by sweeping the pulse duration (length Rabi).

    The Rabi frequency of a square pulse also gives a rough pi amplitude for the gates.
    """

    aliases = ("time Rabi", "length Rabi", "duration Rabi", "Rabi length", "Rabi rate", "width Rabi")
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
    )
    guidance = (
        "Good: several even periods of one cosine, with many points in each. Bad: noise, less than a "
        "period, a jagged curve with too few points, or beating from a drive strong enough to leak."
    )
    columns = {"duration": Column("pulse duration", "s", ("time", "t", "length", "width", "pulse length"))}
    noted = ("pulse_duration", "anharmonicity")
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
        period = 2 * GAUSSIAN_AREA * qubit["pulse_duration"] * qubit["pi_amplitude"] / abs(amplitude)
        points = min(max(81, round(8 * (given.stop or 0) / period)), 1001)
        return {**given.filled(0, 5 * period, points), "amplitude": amplitude}

    def sequence(self, qubit: Qubit, duration: float) -> Sequence:
        drive = Pulse(qubit.name, qubit["frequency"], self.arguments.amplitude, duration, shape="flat_top")
        return drive + qubit.measure() if duration else Sequence((qubit.measure(),))
