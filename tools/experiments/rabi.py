from typing import Any

from ..experiment import Output
from ..pulses import Sequence
from ..sweeps import Column, Sweep, SweepExperiment
from ..targets import Qubit, Target
from ..units import FULL_SCALE, Amplitude


class Rabi(SweepExperiment):
    """Find the pi pulse amplitude from Rabi oscillations, by sweeping the drive amplitude (power Rabi).

    The pulse keeps its length. This is the rough amplitude calibration of single-qubit gates.
    """

    aliases = ("power Rabi", "amplitude Rabi", "Rabi amplitude", "Rabi oscillation", "Rabi flopping")
    phrasings = (
        "run a Rabi experiment",
        "do a power Rabi",
        "find the pi pulse amplitude",
        "calibrate the pi pulse",
        "sweep the drive amplitude and watch the qubit oscillate",
        "how hard must we drive to flip the qubit",
        "rough calibration of the X gate amplitude",
        "what amplitude inverts the population",
        "measure Rabi oscillations against drive strength",
        "coarse tune the drive power",
    )
    guidance = (
        "Good: a cosine that starts at one extreme at zero amplitude and clearly turns round at the marked "
        "pi amplitude. Bad: noise, a curve that has not turned round yet, or too few points in a period."
    )
    columns = {"amplitude": Column("drive amplitude", FULL_SCALE, ("amp", "gain", "pulse amplitude"))}
    outputs = {
        "pi_amplitude": Output("amplitude of a pi pulse", FULL_SCALE, ("pi amp", "pi pulse amplitude"))
    }
    writes = ("pi_amplitude",)

    class Arguments(Sweep[Amplitude]):
        """Amplitudes default to 2.5 times the stored pi amplitude, or full scale."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        stop = 2.5 * target.qubit.parameters.get("pi_amplitude", 1)
        return given.filled(0, stop if (given.start or 0) < stop < 1 else 1, points=51)

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return [need for need in super().needs(arguments, target) if need[1] != "pi_amplitude"]

    def sequence(self, qubit: Qubit, amplitude: float) -> Sequence:
        return qubit.x180(amplitude=amplitude) + qubit.measure()
