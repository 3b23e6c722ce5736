"""The two experiments that look for the best readout tone. Each stores a discriminator that suits it."""

import math
from typing import Any

import numpy as np

from ..analysis import checks, retries
from ..analysis.charts import chart, with_data
from ..analysis.curves import Array, Curves
from ..analysis.fitting import Fit
from ..analysis.summit import fit_summit, is_a_top, summit_of
from ..errors import InputError
from ..experiment import Output
from ..pulses import Sequence
from ..results import Analysis, Check, Trace, Value
from ..spectra import FREQUENCY, Spectrum, window
from ..sweeps import Column, Sweep, SweepExperiment, grid
from ..targets import Qubit, Target
from ..units import FULL_SCALE, Amplitude
from .readout import DISCRIMINATOR, MIN_FIDELITY, PREPARED_STATE

MAX_SINGLE_SHOTS = 5_000_000
MIN_CONTRAST = 8
"""The best separation of the states, in units of its scatter. Noise alone reaches about 4."""
USEFUL_ERROR = 0.1
"""Of the sweep."""


class ReadoutToneSweep(SweepExperiment):
    """Reads both states at each setting of the tone."""

    def rows(self) -> dict[str, Array]:
        return grid(prepared_state=[0, 1], **{next(iter(self.columns)): self.arguments.values()})

    def sequence(self, qubit: Qubit, prepared_state: int, **tone: float) -> Sequence:
        readout = qubit.measure(**tone)
        return qubit.x180() + readout if prepared_state else Sequence((readout,))

    def _shots(self, trace: Trace) -> dict[float, tuple[Array, Array]]:
        """The IQ points of states 0 and 1, at each setting that has both."""
        x, state = trace.columns[next(iter(self.columns))], trace.columns["prepared_state"]
        order = np.argsort(x, kind="stable")
        places, firsts = np.unique(x[order], return_index=True)
        found = {
            float(place): (trace.signal[rows[state[rows] == 0]], trace.signal[rows[state[rows] == 1]])
            for place, rows in zip(places, np.split(order, firsts[1:]), strict=True)
        }
        return {place: pair for place, pair in found.items() if all(map(len, pair))}

    def _hill(self, merits: dict[float, float]) -> tuple[Curves, Fit]:
        x, y = np.array(list(merits.items()) or [(0, 0)], float).T
        curves = Curves(x, y, np.zeros(len(x)), next(iter(self.columns.values())))
        return curves, fit_summit(curves)


class OptimalReadoutFrequency(ReadoutToneSweep):
    """Optimise the readout frequency: find the tone at which states 0 and 1 lie furthest apart.

    The resonator is swept with the qubit in each state. It needs a working pi pulse.
    """

    aliases = ("readout frequency optimization", "readout frequency optimisation", "best readout frequency")
    phrasings = (
        "optimize the readout frequency",
        "find the best readout frequency",
        "tune the frequency of the measurement tone",
        "which readout frequency separates the states best",
        "sweep the readout frequency with the qubit in 0 and in 1",
        "calibrate the readout frequency for the largest contrast",
    )
    guidance = (
        "Good: the distance between the states rises to one smooth top, at the mark, inside the sweep. "
        "Bad: noise, or a curve that still rises at an edge."
    )
    columns = {"frequency": FREQUENCY, "prepared_state": PREPARED_STATE}
    outputs = {"readout_frequency": Output("the best frequency of the readout tone", "Hz"), **DISCRIMINATOR}
    writes = tuple(outputs)

    class Arguments(Spectrum):
        """Frequencies default to the stored one, plus and minus 1.5 MHz."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        return given.around(target.qubit["readout_frequency"], 3e6, points=31, shots=1000)

    def analyse(self, trace: Trace) -> Analysis:
        shots = self._shots(trace)
        curves, hill = self._hill({x: abs(one.mean() - zero.mean()) for x, (zero, one) in shots.items()})
        best, more = summit_of(hill), retries.more_shots(self.arguments)
        wider = window(float(curves.x[curves.y.argmax()]), 2 * curves.span)
        # Differences between neighbours show the noise, whether or not the cubic fits.
        scatter = np.median(np.abs(np.diff(curves.y, 2))) / 1.65 if len(curves.y) > 2 else math.inf
        contrast = float(np.median(hill.curves.y) / (scatter or math.inf))
        reason = f"The states lie {contrast:.3g} times the noise apart; {MIN_CONTRAST} times is needed."
        found = [
            checks.has_enough_points(hill, retries.sweep(None, None) | {"center": None, "span": None}),
            Check("signal", contrast > MIN_CONTRAST, reason, "no_signal", wider | more),
            *_top_checks(curves, hill, wider, more),
        ]
        values = {"readout_frequency": best, **_discriminator(shots, best.value)}
        plot = with_data(chart(hill, "Readout frequency", [best.value]), curves, "distance between states")
        return checks.conclude(values, found, plot)


class OptimalReadoutAmplitude(ReadoutToneSweep):
    """Optimise the readout amplitude (power): find the tone that misreads the fewest single shots.

    A weak tone leaves the states' blobs overlapping, and a strong one disturbs the qubit.
    """

    aliases = ("readout amplitude optimization", "readout amplitude optimisation", "best readout amplitude",
               "readout power optimization")  # fmt: skip
    phrasings = (
        "optimize the readout amplitude",
        "find the best readout power",
        "tune the amplitude of the measurement tone",
        "how strong should the readout pulse be",
        "sweep the readout amplitude for the highest assignment fidelity",
        "calibrate the readout power",
    )
    guidance = (
        "Good: the curve rises with amplitude to a top, at the mark, and then falls. Bad: noise near the "
        "level of chance, or a curve that still rises at an edge."
    )
    columns = {
        "amplitude": Column("readout amplitude", FULL_SCALE, ("amp", "gain")),
        "prepared_state": PREPARED_STATE,
    }
    single_shots = True
    outputs = {
        "readout_amplitude": Output("the best amplitude of the readout tone", FULL_SCALE),
        **DISCRIMINATOR,
    }
    writes = tuple(outputs)

    class Arguments(Sweep[Amplitude]):
        """Amplitudes default to 0.3 to 2.2 times the stored one."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        stored = target.qubit["readout_amplitude"]
        found = given.filled(0.3 * stored, min(2.2 * stored, 1), points=20, shots=1500)
        if (
            total := 2 * found["shots"] * len(cls.validate(given.model_dump() | found).values())
        ) > MAX_SINGLE_SHOTS:
            raise InputError(
                f"{cls.name}: {total:,} single shots are over the limit of {MAX_SINGLE_SHOTS:,}."
            )
        return found

    def analyse(self, trace: Trace) -> Analysis:
        shots = self._shots(trace)
        errors = {x: _misread(*pair) for x, pair in shots.items()}
        # Errors fall and rise by orders of magnitude, and their logarithm is the smoother hill.
        curves, hill = self._hill({x: -math.log10(error) for x, error in errors.items()})
        best, more = summit_of(hill), retries.more_shots(self.arguments)
        highest = float(curves.x[curves.y.argmax()])
        wider = retries.sweep(0.3 * highest, min(2.2 * highest, 1)) if highest > 0 else {}
        fidelity = 1 - min(errors.values(), default=0.5)
        fewest = min((len(state) for pair in shots.values() for state in pair), default=1)
        reason = f"At best {fidelity:.1%} of shots are read as prepared"
        signal = fidelity - 0.5 > 3 / math.sqrt(fewest)  # eight standard errors
        within, precise = _top_checks(curves, hill, wider, more)
        found = [
            checks.has_enough_points(hill, retries.sweep(None, None)),
            Check("signal", signal, f"{reason}; chance gives 50%.", "no_signal", wider | more),
            within,
            Check(
                "fidelity",
                fidelity >= MIN_FIDELITY,
                f"{reason}; {MIN_FIDELITY:.0%} is needed.",
                "blobs_overlap",
            ),
            precise,
        ]
        values = {"readout_amplitude": best, **_discriminator(shots, best.value)}
        plot = with_data(chart(hill, "Readout amplitude", [best.value]), curves, "-log10(share misread)")
        return checks.conclude(values, found, plot)


def _top_checks(curves: Curves, hill: Fit, wider: dict[str, Any], more: dict[str, Any]) -> list[Check]:
    inside = is_a_top(hill)
    reason = f"The curve {'has its top inside the sweep' if inside else 'has no top here: widen the range'}."
    return [
        Check("range", inside, reason, "range_too_narrow", wider),
        checks.is_precise(
            "best setting", summit_of(hill), curves.x_column.unit, USEFUL_ERROR * curves.span, wider | more
        ),
    ]


def _misread(zeros: Array, ones: Array) -> float:
    """The share of shots on the wrong side of the midpoint. Half a shot more keeps it above 0."""
    middle, shift = (zeros.mean() + ones.mean()) / 2, np.conj(ones.mean() - zeros.mean())
    wrong = np.mean(((zeros - middle) * shift).real > 0) + np.mean(((ones - middle) * shift).real <= 0)
    return float(wrong / 2 + 0.5 / (len(zeros) + len(ones)))


def _discriminator(shots: dict[float, tuple[Array, Array]], setting: float) -> dict[str, Value]:
    """The line halfway between the states' means, which are interpolated to this setting."""
    if len(shots) < 3:
        return {}
    means = np.array([[state.mean() for state in pair] for pair in shots.values()], complex).T
    zero, one = (complex(np.interp(setting, list(shots), state)) for state in means)
    blur = float(np.median(np.abs(np.diff(means[1] - means[0], 2)))) / 2
    angle = float(np.angle(one - zero))
    return {
        "readout_angle": Value(angle, blur / (abs(one - zero) or 1)),
        "readout_threshold": Value(float(((zero + one) / 2 * np.exp(-1j * angle)).real), blur),
    }
