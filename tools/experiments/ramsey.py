from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ..analysis import checks, mimics, retries
from ..analysis.charts import chart
from ..analysis.curves import Array, Curves
from ..analysis.fringes import Fringes
from ..analysis.oscillation import MIN_POINTS_PER_PERIOD, shows_a_period
from ..chip import Parameters
from ..errors import InputError
from ..experiment import Aliases, Output
from ..pulses import Sequence
from ..results import Analysis, Trace, Value
from ..sweeps import DELAY, TYPICAL_COHERENCE, Column, Delay, Sweep, SweepExperiment, grid
from ..targets import Qubit, Target
from ..units import Hertz, show

PERIODS = 6
"""How many periods of the offset a default window holds."""
PROBES = np.geomspace(0.012, 0.83, 12)
"""Extra delays within the first step, as shares of it. They tell a fringe from its aliases."""
USEFUL_ERROR = 0.05
MAX_DETUNING_ERROR = 60e3
"""An error of this size in the stored frequency adds about 4e-5 to a Clifford's error."""
USEFUL_T2_ERROR = 0.15


class Ramsey(SweepExperiment):
    """Calibrate the qubit frequency from Ramsey fringes, and measure the dephasing time T2* (T2 star).

    Two pi/2 pulses are a swept delay apart. The drive is moved up and then down by an offset, which gives the
    detuning with its sign.

    The first pulse makes a superposition on the equator of the Bloch sphere, and the second pulse turns the
    accumulated phase into population. The fringe period is the inverse of the beat frequency. Low-frequency
    noise gives the fringes an exponential or Gaussian envelope.
    """

    aliases = ("Ramsey fringes", "Ramsey interferometry", "T2*", "T2 star", "T2 Ramsey", "T2R",
               "free induction decay", "simple Ramsey", "Ramsey spectroscopy")  # fmt: skip
    phrasings = (
        "run a Ramsey experiment",
        "measure T2 star",
        "find the detuning between the qubit and its drive",
        "fine tune the qubit frequency",
        "how far is the drive off resonance",
        "has the qubit frequency drifted",
        "measure the dephasing time without an echo",
        "correct the drive frequency from the fringes",
        "two pi/2 pulses with a varying delay between them",
        "measure the free induction decay",
        "get the inhomogeneous dephasing time",
        "is the qubit on resonance",
        "let a superposition precess freely and fit the beat frequency",
        "calibrate the transition frequency",
        "calibrate the qubit frequency",
    )
    guidance = (
        "Good: for each offset, a cosine of one frequency with several points a period, under a smoothly "
        "falling envelope. Bad: noise, less than a period, an envelope that shrinks and grows again "
        "(beating), or fringes that die before one period is complete."
    )
    columns = {
        "delay": DELAY,
        "offset": Column(
            "offset", "Hz", ("artificial detuning", "detuning", "frequency offset"), optional=True
        ),
    }
    outputs = {
        "fringe_frequency": Output("frequency of the fringes, |offset - detuning|", "Hz", ("fringe",)),
        "detuning": Output(
            "qubit frequency less drive frequency", "Hz", ("frequency error", "frequency shift")
        ),
        "t2_star": Output("Ramsey dephasing time", "s", ("T2*", "T2 star", "T2R", "dephasing time")),
    }
    writes = ("frequency", "t2_star")

    class Arguments(Sweep[Delay]):
        """Delays default to twice the stored T2*, or to a few periods of a given offset."""

        offset: Annotated[
            Hertz | None,
            Aliases("frequency offset", "artificial detuning", "detuning", "detuned", "virtual detuning"),
        ] = Field(None, description="how far the drive is moved from the stored frequency, on purpose")

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        span = 2 * target.qubit.parameters.get("t2_star", TYPICAL_COHERENCE / 2)
        if given.step:
            span = 80 * given.step
        elif given.offset:
            span = min(span, PERIODS / abs(given.offset))
        start = given.start or 0
        span = given.stop - start if given.stop else span
        points = min(max(81, round(8 * abs(given.offset or 0) * span)), 2001)
        step = given.step or span / ((given.points or points) - 1)
        offset = given.offset
        if offset is None:
            offset = float(f"{min(PERIODS / span, 0.2 / step):.2g}")
        if abs(offset) * step * MIN_POINTS_PER_PERIOD > 1 + 1e-9:
            raise InputError(
                f"ramsey: an offset of {show(offset, 'Hz')} sampled every {show(step, 's')} would alias. "
                f"Use a step of at most {show(1 / (MIN_POINTS_PER_PERIOD * abs(offset)), 's')}."
            )
        return {**given.filled(0, start + span, points, shots=400), "offset": offset}

    def rows(self) -> dict[str, Array]:
        delays, offset = self.arguments.values(), self.arguments.offset
        probes = delays[0] + np.round(PROBES * (delays[1] - delays[0]), 9)
        delays = np.union1d(delays, probes[probes < delays[1]])
        return grid(offset=[offset, -offset] if offset else [0.0], delay=delays)

    def sequence(self, qubit: Qubit, offset: float, delay: float) -> Sequence:
        pulse = qubit.x90(frequency=qubit["frequency"] + offset)
        return Sequence((pulse, qubit.wait(delay), pulse, qubit.measure()))

    def analyse(self, trace: Trace) -> Analysis:
        curves = Curves.of(trace, self.columns, by="offset")
        fringes = Fringes.of(curves, self.arguments.offset)
        fit, found = fringes.fit, fringes.fit["frequency"]
        if fringes.signed:
            values, limit = {"detuning": found}, min(USEFUL_ERROR * fringes.typical, MAX_DETUNING_ERROR)
            if self.arguments.offset is not None or len(curves.groups) == 2:
                offset = self.arguments.offset or curves.groups[-1]
                values["fringe_frequency"] = Value(abs(offset - found.value), found.stderr)
        else:
            values = {"fringe_frequency": Value(abs(found.value), found.stderr)}
            limit = USEFUL_ERROR * fringes.typical
        t2_star = fit.derive(lambda rate, **_: 1 / rate)
        if t2_star.value <= curves.stop and t2_star.stderr <= USEFUL_T2_ERROR * t2_star.value:
            values["t2_star"] = t2_star

        more = retries.more_shots(self.arguments)
        alive = min(curves.span, 2 * t2_star.value)
        shorter = _window(min(curves.span / 4, 10 * curves.step))
        name, value = next(iter(values.items()))
        results = [
            checks.has_enough_points(fit, _window(max(alive, 1e-6))),
            checks.stands_out_from_noise(fit, _window(min(curves.span, 1e-6)) | more),
            fringes.is_resolved(shorter),
            shows_a_period(fit, fringes.typical, _window(max(alive, 3e-7))),
            checks.follows_model(fit, _window(min(alive / 4, fringes.first_node)), "beating"),
            fringes.is_unique(_window(0.7 * alive)),
            checks.is_precise(name.replace("_", " "), value, "Hz", limit, _window(max(alive, 1e-6)) | more),
            mimics.is_no_walk(fit, _window(max(alive, 1e-6)) | more),
        ]
        title = "Ramsey, unfolded from an alias" if fringes.folded else "Ramsey"
        return checks.conclude(values, results, chart(fit, title, smooth=not fringes.folded))

    def update(self, analysis: Analysis) -> Parameters:
        found = super().update(analysis).get(self.target.key, {})
        if "detuning" in analysis.values:
            found["frequency"] = self.target.qubit["frequency"] + analysis.values["detuning"].value
        return {self.target.key: found} if found else {}


def _window(stop: float) -> dict[str, Any]:
    """A retry to this delay, with an offset that suits it and that a gate's pulse still drives."""
    stop = min(max(stop, 2e-7), retries.MAX_DELAY)
    return retries.delays(stop) | {"offset": float(f"{min(PERIODS / stop, 1e7):.2g}")}
