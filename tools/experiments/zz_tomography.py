import math
from dataclasses import replace
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from ..analysis import retries
from ..analysis.checks import is_precise
from ..backend import Job
from ..experiment import Aliases, Experiment, Output
from ..gates import fringes
from ..gates.counts import Array, Counts, counting_job, counting_needs, tally
from ..gates.cz import RAMP, CZGate, Tones, pair_of, tones_like
from ..gates.escape import INPUTS, MAX_ESCAPE, Escape, escaping
from ..gates.fields import ToneArguments
from ..gates.stark_map import StarkMap
from ..gates.stark_model import StarkModel, decay_rates
from ..plots import Axis, Chart, Plot, Series
from ..results import Analysis, Check, Trace, Value
from ..sweeps import Delay, Sweep
from ..targets import Target
from ..units import show

OFF_GRID = (0.29, 0.62)
"""Two more durations, at these shares of a step. An alias that fits the even ones misses these."""
UNFOLDED = 8  # times the fastest rate that the step resolves
WEAKEST_RATE = 100e3
"""A CZ would take over 5 us, and lose a twentieth to typical decoherence."""
MIN_CONTRAST = 0.75
"""Of what decoherence leaves. It shows what the populations hide, such as a neighbour that is excited."""
MAX_MISFIT = 0.2  # rad
ON_A_LINE = 2e6
MIN_DURATIONS = 5


class ZZTomography(Experiment):
    """Measure the ZZ interaction rate of a coupled pair under off-resonant Stark tones (siZZle).

    Both qubits are driven at one frequency for a swept duration, with an echo in the middle. Each qubit's
    phase, conditional on the state of the other, gives the rate.
    """

    aliases = (
        "ZZ tomography",
        "ZZ Hamiltonian tomography",
        "Hamiltonian tomography",
        "siZZle tomography",
        "conditional Stark tomography",
        "ZZ rate",
        "ZZ interaction",
    )
    phrasings = (
        "run ZZ tomography",
        "measure the ZZ rate",
        "measure the ZZ coupling strength of the pair",
        "how strong is the Stark-induced ZZ interaction",
        "measure the conditional Stark shift",
        "how fast does the conditional phase grow under the siZZle drive",
        "try a Stark drive point",
        "drive both qubits off resonance simultaneously and measure the entangling rate",
        "measure the effective ZZ Hamiltonian",
    )
    guidance = (
        "Good: smooth sinusoids of nearly full contrast that follow their fits, and a flat escape near zero. "
        "Bad: flat or jagged curves, contrast that collapses, or an escape of more than a few percent."
    )
    acts_on = "pair"
    outputs = {
        "zz_rate": Output("(E11 - E10 - E01 + E00) / h under the tones", "Hz", ("ZZ", "ZZ rate", "zeta")),
        "escape": Output(
            "chance that one Stark pulse takes the worst basis state elsewhere", "", ("leakage",)
        ),
    }

    class Arguments(ToneArguments, Sweep[Delay]):
        """The sweep is the flat-top time of both pulses together. The tones default to the stored gate's."""

        static: Annotated[bool, Aliases("undriven", "residual", "idle", "always-on", "static ZZ")] = Field(
            False, description="whether the tones stay off, which leaves the static ZZ"
        )

        @model_validator(mode="after")
        def _has_no_tones_if_static(self) -> Self:
            if self.static and (self.amplitude or self.target_amplitude):
                raise ValueError("the static ZZ is measured with no amplitude")
            return self

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return counting_needs(target)

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        gate = CZGate.stored(target)
        tones = tones_like(gate.tones if gate else _first_guess(given, target), given)
        tones = replace(tones, amplitudes=(0.0, 0.0)) if given.static else tones
        return tones.arguments | given.filled(
            0, 2e-6 if any(tones.amplitudes) else 20e-6, points=11, shots=1500
        )

    def _durations(self) -> Array:
        even = self.arguments.values()
        return np.sort([*even, *(even[0] + (even[1] - even[0]) * np.array(OFF_GRID))])

    def job(self) -> Job:
        target, pulses = self.target, (self._durations() / 2 + 2 * RAMP).tolist()
        tones = Tones.of(dict(self.arguments), pair_of(target))
        bodies = [*fringes.probing(target, map(tones.echoed, pulses)), *escaping(target, tones, pulses)]
        return counting_job(target, bodies, self.arguments.shots)

    def measure(self, result: Array | None) -> Trace:
        durations, model = self._durations(), StarkModel(self.target)
        rows = [(duration, "++", basis) for duration in durations for basis in fringes.PROBES]
        rows += [(duration, state, "ZZ") for duration in durations for state in INPUTS]
        columns: dict[str, Any] = dict(
            zip(("duration", "input", "basis"), zip(*rows, strict=True), strict=True)
        )
        notes = {
            "decay_rates": [decay_rates(qubit) for qubit in model.pair],
            "neighbours": model.neighbours(model.pair[0]) | model.neighbours(model.pair[1]),
        }
        return tally(result, self.target, columns, {"duration": "s"}, **notes)

    def analyse(self, trace: Trace) -> Analysis:
        counts, times = Counts.of(trace), np.unique(trace.columns["duration"])
        probed = slice(len(times) * len(fringes.PROBES))
        coherences = fringes.coherences(counts.probabilities[probed])
        noise, step = fringes.coherence_noise(counts, probed), times[1 + len(OFF_GRID)] - times[0]
        # With the other qubit in 0 a phase grows at half the rate, and with it in 1 it falls at that.
        curves = np.hstack([coherences[..., 0], coherences[..., 1].conj()])
        relaxation, dephasing = np.array(trace.notes["decay_rates"]).T
        line = fringes.follow(times, curves, _strongest_slope(times, curves, step), noise)
        line = fringes.follow(times, curves / _lag(times, line.slope, relaxation), line.slope, noise)
        rate, escape = (
            Value(line.slope / math.pi, line.stderr / math.pi),
            Escape(counts, slice(probed.stop, None)),
        )
        more = retries.more_shots(self.arguments)
        measured = [_has_enough(times), *counts.readout_checks(), escape.pulses_work()]
        fitted = [
            fringes.has_fringes(line.contrast, noise, curves.size, more),
            _is_clean(line, float(np.exp(-(times + 4 * RAMP) * np.mean(dephasing + relaxation / 2)).mean())),
            _is_resolved(rate, times, step),
        ]
        values = {"zz_rate": rate} if all(check.passed for check in measured + fitted) else {}
        values |= {"escape": escape.worst} if all(check.passed for check in measured) else {}
        # An escape spoils the fringes, so its diagnosis goes before theirs.
        checks = [
            *measured,
            escape.is_small(),
            *fitted,
            *self._hits(trace.notes["neighbours"]),
            is_precise("escape", escape.worst, "", MAX_ESCAPE, more),
            self._is_strong(rate, more),
        ]
        panels = [_fringe_chart(times, curves, line, self.arguments.qubits), escape.chart(times)]
        return Analysis(values, checks, Plot(panels=list(panels)))

    @property
    def _is_driven(self) -> bool:
        return bool(self.arguments.amplitude or self.arguments.target_amplitude)

    def _hits(self, neighbours: dict[str, float]) -> list[Check]:
        """The echo turns back a neighbour that is driven on its line, so the data do not show it."""
        return [
            Check("neighbours", False, f"The tones drive the neighbour {name}.", "spectator_collision")
            for name, line in neighbours.items()
            if self._is_driven and abs(self.arguments.frequency - line) < ON_A_LINE
        ]

    def _is_strong(self, rate: Value, more: dict[str, Any]) -> Check:
        """The static rate is meant to be small, and need only be resolved."""
        found = f"The ZZ rate is {show(rate.value, 'Hz')} ± {show(rate.stderr, 'Hz', 2)}"
        if self._is_driven and abs(rate.value) < WEAKEST_RATE:
            return Check("rate", False, f"{found}; a gate needs {show(WEAKEST_RATE, 'Hz')}.", "weak_rate")
        return Check(
            "rate",
            abs(rate.value) > 5 * rate.stderr,
            f"{found}; it must be five errors from 0.",
            "weak_rate",
            more,
        )


def _first_guess(given: Any, target: Target) -> Tones:
    """Tones as strong as a pi pulse's peak, at the frequency that the stored parameters favour."""
    pair = pair_of(target)
    amplitude, frequency = pair[0]["pi_amplitude"], given.frequency
    if frequency is None:
        points = StarkMap.of(StarkModel(target), np.array([given.amplitude or amplitude]))
        frequency = float(points.frequency[points.error.argmin()])
    return Tones.of({"frequency": frequency, "amplitude": amplitude}, pair)


def _strongest_slope(times: Array, curves: Array, step: float) -> float:
    """The slope at which the curves add up best. An alias must do clearly better than a slower one."""
    size = 8 * len(times)
    basic = math.tau / step * (np.arange(size) / size - 0.5)
    slowest = basic[(np.abs(np.exp(-1j * np.outer(basic, times)) @ curves) ** 2).sum(axis=1).argmax()]
    orders = np.arange(-UNFOLDED // 2, UNFOLDED // 2 + 1)
    rivals = slowest + math.tau / step * orders
    power = (np.abs(np.exp(-1j * np.outer(rivals, times)) @ curves) ** 2).sum(axis=1)
    return float(rivals[(power * (1 - 0.1 / len(times) * np.abs(orders))).argmax()])


def _lag(times: Array, slope: float, relaxation: Array) -> Array:
    """The turn of each curve by shots in which the other qubit decayed, and so is read in the wrong state.

    Those that read 0 have 0 to 1 times the phase. Those that read 1 have -1 to 0 times it.
    """
    phase, decayed = slope * times[:, None], -np.expm1(-np.outer(times / 2, np.tile(relaxation[::-1], 2)))
    strays = np.exp(-1j * phase * np.repeat([0.5, 1.5], 2)) * np.sinc(phase / math.tau)
    return np.exp(1j * np.angle(1 - decayed + decayed * strays))


def _has_enough(times: Array) -> Check:
    reason = f"There are {len(times)} durations; {MIN_DURATIONS} are needed."
    return Check(
        "enough_points", len(times) >= MIN_DURATIONS, reason, "too_few_points", retries.sweep(None, None)
    )


def _is_clean(line: fringes.Line, expected: float) -> Check:
    reason = (
        f"The fringes keep {line.contrast / expected:.0%} of the contrast that decoherence allows, and stray "
        f"{line.misfit:.2f} rad from one rate; the limits are {MIN_CONTRAST:.0%} and {MAX_MISFIT} rad."
    )
    passed = line.contrast >= MIN_CONTRAST * expected and line.misfit <= MAX_MISFIT
    return Check("fringes", passed, reason, "distorted")


def _is_resolved(rate: Value, times: Array, step: float) -> Check:
    reason = (
        f"Steps of {show(step, 's', 3)} resolve rates up to {show(1 / step, 'Hz', 3)}, "
        f"and the data suggest {show(rate.value, 'Hz', 3)}."
    )
    finer = retries.sweep(times[0], times[0] + 2.5 / max(abs(rate.value), 1 / step), 11)
    return Check("aliasing", abs(rate.value) * step < 1, reason, "aliased", finer)


def _fringe_chart(times: Array, curves: Array, line: fringes.Line, qubits: list[str]) -> Chart:
    smooth, series = np.linspace(times[0], times[-1], 200), []
    for colour, (curve, offset) in enumerate(zip(curves.T, line.offsets, strict=True)):
        state, probe = divmod(colour, 2)
        sign = 1 - 2 * state
        fit = (
            sign
            * np.interp(smooth, times, np.abs(curves).mean(axis=1))
            * np.sin(line.slope * smooth + offset)
        )
        label = f"{qubits[probe]}, with {qubits[1 - probe]} in {state}"
        series.append(Series(label=label, x=times.tolist(), y=(sign * curve.imag).tolist(), colour=colour))
        series.append(Series(style="line", x=smooth.tolist(), y=fit.round(4).tolist(), colour=colour))
    return Chart(
        title="ZZ tomography", x=Axis(label="duration", unit="s"), y=Axis(label="<Y>"), series=series
    )
