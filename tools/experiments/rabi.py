from typing import Any

import numpy as np

from ..analysis import checks, mimics, retries
from ..analysis.charts import chart
from ..analysis.curves import Array, Curves
from ..analysis.fitting import Unknown, fit
from ..analysis.oscillation import ALIAS_MARGIN, likely_frequencies, resolves_period
from ..experiment import Output
from ..pulses import Sequence
from ..results import Analysis, Check, Trace
from ..sweeps import Column, Sweep, SweepExperiment
from ..targets import Qubit, Target
from ..units import FULL_SCALE, Amplitude

USEFUL_ERROR = 0.03
"""Well inside what pingpong can capture."""
MAX_BEND = 0.3
"""How far compression may bend the rotation angle. Much more would make it fall with amplitude."""


class Rabi(SweepExperiment):
    """Find the pi pulse amplitude from Rabi oscillations, by sweeping the drive amplitude (power Rabi).

    The pulse keeps its length. This is the rough amplitude calibration of single-qubit gates.

    In a driven two-level system the rotation angle on the Bloch sphere is proportional to the amplitude, so
    the population of the driven qubit follows a sinusoid, whose half period is the pi pulse, a full
    population inversion.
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
        "which amplitude takes the qubit from the ground to the excited state",
        "coarse tune the drive power",
        "calibrate the X gate",
        "calibrate the amplitude",
        "what drive strength flips the qubit",
    )
    guidance = (
        "Good: a cosine that starts at one extreme at zero amplitude and clearly turns round at the marked "
        "pi amplitude. Bad: noise, a curve that has not turned round yet, or too few points in a period."
    )
    columns = {"amplitude": Column("drive amplitude", FULL_SCALE, ("amp", "gain", "pulse amplitude"))}
    noted = ("pi_amplitude",)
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

    def analyse(self, trace: Trace) -> Analysis:
        curves = Curves.of(trace, self.columns)
        lowest, reach = np.abs(curves.x).min(), np.abs(curves.x).max() or 1

        def turns(amplitude: Array, rate: Array, bend: Array) -> Array:
            """Compression bends the angle. Centring the bend keeps `rate` near the spectrum's peak."""
            return rate * amplitude * (1 + bend * ((amplitude / reach) ** 2 - 0.75))

        def first_peak(rate: Array, bend: Array) -> float:
            amplitudes = np.linspace(0, min(reach, 1 / rate), 500)
            reached = turns(amplitudes, rate, bend)
            return float(np.interp(0.5, reached, amplitudes, right=0.5 * reach / reached[-1]))

        cosine = fit(
            curves,
            lambda x, _, rate, bend: [np.cos(2 * np.pi * turns(x, rate, bend))],
            rate=Unknown(likely_frequencies(curves), 0.1 / reach, low=0.02 / reach),
            bend=Unknown([-0.2, -0.1, 0, 0.1], 0.1, -MAX_BEND, MAX_BEND),
        )
        pi = cosine.derive(first_peak)
        more = retries.more_shots(self.arguments)
        matched = retries.sweep(0, min(2.5 * pi.value, 1))
        # Without the rise towards it or a further period, an extreme could be that of a 2 pi pulse.
        covered = bool(
            lowest <= (1 if reach > 3 * pi.value else 0.6) * pi.value and pi.value + pi.stderr <= reach
        )
        advice = (
            "covers the rise and the first peak"
            if covered
            else "misses the first peak or its rise: widen the range"
        )
        expected = ALIAS_MARGIN * 0.5 / trace.notes.get("pi_amplitude", np.inf)
        finer = retries.sweep(0, min(2.5 * pi.value, 8 * curves.step, 1))
        found = [
            checks.has_enough_points(cosine, retries.sweep(None, None)),
            checks.stands_out_from_noise(cosine, retries.sweep(0, min(4 * reach, 1), 101) | more),
            resolves_period(curves, max(0.5 / pi.value, expected), finer, least=4),
            Check("range", covered, f"The sweep to {reach:.3g} {advice}.", "range_too_narrow", matched),
            checks.follows_model(cosine, matched),
            *mimics.is_not_folded(cosine, "rate"),
            checks.is_precise("pi amplitude", pi, FULL_SCALE, USEFUL_ERROR * pi.value, matched | more),
            mimics.is_no_walk(cosine, more),
        ]
        return checks.conclude({"pi_amplitude": pi}, found, chart(cosine, "Rabi", [pi.value]))
