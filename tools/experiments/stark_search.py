import math
from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ..errors import InputError
from ..experiment import Aliases, Arguments, Output
from ..gates import stark_map
from ..gates.counts import counting_needs
from ..gates.cz import Tones, pair_of
from ..gates.stark_map import StarkMap
from ..gates.stark_model import StarkModel
from ..plots import Axis, Chart, Plot, Series
from ..results import Value
from ..search import Observation, Point, Search
from ..targets import Target
from ..units import FULL_SCALE, Amplitude, Hertz

USABLE_ERROR = 0.04
"""The largest predicted error of a gate that is worth tuning up."""
GOOD_ENOUGH = 1.1
"""The search ends with a verified point whose error is within this factor of the best prediction."""
SHUNNED = (3e6, 0.75)
"""Where a point went wrong, so would those within this many Hz that have this share of its amplitude."""
SAME_PHASE = 0.2  # rad, which changes a rate by 2% at its peak
BLIND_STEPS = 3
"""After this many points that failed for the qubits' own readout or pulses, no other will do better."""
_NOT_THE_POINT = ("poor_readout", "poor_pulses")
_HARMLESS = ("ok", "weak_rate", "aliased")


@dataclass(frozen=True)
class _Trial:
    tones: Tones
    seen: Observation

    @property
    def went_wrong(self) -> bool:
        return not self.seen.success and self.seen.diagnosis not in _HARMLESS

    def covers(self, frequency: Any, amplitude: Any, phase: Any) -> Any:
        """Whether measuring there would repeat this trial."""
        tones = self.tones
        in_phase = np.cos(phase - tones.phase) > math.cos(SAME_PHASE)
        return (
            (np.abs(frequency - tones.frequency) < 1e5)
            & (np.abs(amplitude - tones.amplitudes[0]) < 1e-4)
            & in_phase
        )


class StarkSearch(Search):
    """Propose the next Stark drive point in the search for a pair's siZZle gate.

    It fits a model of two driven transmons to the ZZ rates measured so far, keeps away from the lines of
    the pair and its neighbours, and ends when a measured point is about as good as any that it predicts.
    """

    aliases = ("Stark search", "siZZle search", "Stark point search", "Stark advice")
    phrasings = (
        "propose the next Stark point",
        "advise the next siZZle frequency and amplitude",
        "suggest the next Stark drive to try",
    )
    guidance = (
        "Seek the largest |zz_rate|, 500 kHz or more, with an escape below 0.01. The rate grows as "
        "amplitude^2 * cos(phase - an unknown line phase), so two phases a quarter turn apart give the best "
        "one. Rate and escape both grow near the barred bands; 35 to 70 MHz below the lower qubit is best."
    )
    acts_on = "pair"
    observes = ("zz_tomography", "cz_tune_up", "cz_benchmark")
    outputs = {
        "frequency": Output("frequency of both Stark tones", "Hz", ("Stark frequency",)),
        "amplitude": Output("Stark amplitude on the first qubit", FULL_SCALE, ("Stark amplitude",)),
        "phase": Output("phase of the second qubit's tone, less that of the first", "rad", ("Stark phase",)),
        "zz_rate": Output("ZZ rate that was measured at the best point", "Hz"),
    }

    class Arguments(Arguments):
        frequency: Hertz | None = Field(None, description="the one frequency to search at; by default, any")
        max_points: Annotated[int, Aliases("budget", "points", "experiments", "trials")] = Field(
            20, ge=1, le=200, description="how many points may be measured"
        )
        max_amplitude: Annotated[Amplitude, Aliases("maximum amplitude", "amplitude limit")] = Field(
            1.0, gt=0, description="the largest Stark amplitude on either qubit"
        )

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return counting_needs(target)

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        if given.frequency is not None and (collision := stark_map.collision(target, given.frequency)):
            raise InputError(collision)
        return {}

    def region(self) -> dict[str, tuple[float, float]]:
        only = self.arguments.frequency
        return {
            "frequency": stark_map.frequency_range(self.target) if only is None else (only, only),
            "amplitude": (0.0, stark_map.strongest_amplitude(self.target, self.arguments.max_amplitude)),
            "phase": (-math.tau, math.tau),
        }

    def objection(self, point: Point, history: list[Observation]) -> str | None:
        return stark_map.collision(self.target, point["frequency"])

    def exhausted(self, history: list[Observation]) -> bool:
        diagnoses = [trial.seen.diagnosis for trial in self._trials(history, "zz_tomography")]
        is_blind = sum(diagnosis in _NOT_THE_POINT for diagnosis in diagnoses) >= BLIND_STEPS
        return is_blind or len(diagnoses) >= self.arguments.max_points

    def propose(self, history: list[Observation]) -> Point | None:
        trials, model = self._trials(history), self._model(history)
        strongest = self.region()["amplitude"][1]
        steps = np.linspace(1 / 4, 1, stark_map.AMPLITUDE_STEPS)
        points = StarkMap.of(model, np.floor(strongest * steps * 1e4) / 1e4, self.arguments.frequency)
        # One phase cannot tell the coupling from the lines' phase. A second, a quarter turn on, can.
        phases = [tones.phase for tones, _ in self._rates(history)]
        is_fitted = any(abs(math.sin(phase - phases[0])) > 0.5 for phase in phases)
        if not is_fitted:
            probe = math.remainder(phases[0] + math.pi / 2, math.tau) if phases else 0.0
            points = replace(points, phase=np.full(len(points.phase), probe))
        error = np.where(_is_ruled_out(points, trials), np.inf, points.error)
        to_beat = [USABLE_ERROR, *(found / GOOD_ENOUGH for found, _ in self._verified(history, model))]
        if error.min(initial=np.inf) >= (min(to_beat) if is_fitted else np.inf):
            return None
        return {
            name: float(getattr(points, name)[error.argmin()]) for name in ("frequency", "amplitude", "phase")
        }

    def best(self, history: list[Observation]) -> Point | None:
        verified = self._verified(history, self._model(history))
        return min(verified, key=lambda pair: pair[0])[1] if verified else None

    def plot(self, history: list[Observation]) -> Plot:
        by_result: dict[str, list[Tones]] = {}
        for trial in self._trials(history, "zz_tomography"):
            by_result.setdefault(trial.seen.diagnosis.replace("_", " "), []).append(trial.tones)
        series = [
            Series(
                label=label, x=[t.frequency for t in tried], y=[t.amplitudes[0] for t in tried], colour=colour
            )
            for colour, (label, tried) in enumerate(by_result.items())
        ]
        (low, high), (_, strongest), _ = self.region().values()
        if best := self.best(history):  # cross-hairs, as a point would hide the results that were found there
            x, y = [low, best["frequency"], best["frequency"]], [best["amplitude"], best["amplitude"], 0]
            series.append(Series(label="best point", style="line", x=x, y=y, colour=len(series)))
        x, y = [low, low, high, high, low], [0, strongest, strongest, 0, 0]
        chart = Chart(
            title="Stark points tried, and the lines to keep away from",
            x=Axis(label="Stark frequency", unit="Hz"),
            y=Axis(label=f"amplitude on {self.target.names[0]}"),
            series=[*series, Series(label="region", style="line", x=x, y=y, colour=len(series))],
            marks=[line for _, line, _ in stark_map.lines(self.target) if low <= line <= high],
        )
        return Plot(panels=[chart])

    def _trials(self, history: list[Observation], experiment: str = "") -> list[_Trial]:
        return [
            _Trial(Tones.of(seen.arguments, pair_of(self.target)), seen)
            for seen in history
            if experiment in ("", seen.experiment) and seen.arguments.keys() >= {"frequency", "amplitude"}
        ]

    def _rates(self, history: list[Observation]) -> list[tuple[Tones, Value]]:
        """The driven rates that the model should explain."""
        return [
            (trial.tones, trial.seen.values["zz_rate"])
            for trial in self._trials(history)
            if "zz_rate" in trial.seen.values and not trial.went_wrong and all(trial.tones.amplitudes)
        ]

    def _model(self, history: list[Observation]) -> StarkModel:
        rates = self._rates(history)
        return StarkModel(self.target).fitted(rates) if rates else StarkModel(self.target)

    def _verified(self, history: list[Observation], model: StarkModel) -> list[tuple[float, Point]]:
        """The usable points that have been measured, each with the error that its gate should have."""
        failed = [trial for trial in self._trials(history) if trial.went_wrong]
        found = []
        for trial in self._trials(history, "zz_tomography"):
            tones, values = trial.tones, trial.seen.values
            point = {"frequency": tones.frequency, "amplitude": tones.amplitudes[0], "phase": tones.phase}
            is_a_point = np.allclose(Tones.of(point, tones.pair).amplitudes, tones.amplitudes)
            is_barred = self.objection(point, history) or any(other.covers(**point) for other in failed)
            is_a_point &= all(low <= point[name] <= high for name, (low, high) in self.region().items())
            if not trial.seen.success or not is_a_point or is_barred:
                continue
            predicted = model.predict(tones.frequency, tones.amplitudes, tones.phase)
            # The worst state escapes about twice as much as the mean of the four.
            escape = np.maximum(predicted.escape, (values["escape"].value - 2 * values["escape"].stderr) / 2)
            rate = values["zz_rate"].value
            error = float(model.gate_error(replace(predicted, zz_rate=np.array(rate), escape=escape)))
            if error <= USABLE_ERROR:
                found.append((error, point | {"zz_rate": rate}))
        return found


def _is_ruled_out(points: StarkMap, trials: list[_Trial]) -> Any:
    out = np.zeros(len(points.error), bool)
    for trial in trials:
        out |= trial.covers(points.frequency, points.amplitude, points.phase)
        as_strong = points.amplitude >= SHUNNED[1] * trial.tones.amplitudes[0]
        if trial.seen.diagnosis == "refused":  # by the lab's limits, which the search is not told
            out |= as_strong
        elif trial.went_wrong:
            out |= as_strong & (np.abs(points.frequency - trial.tones.frequency) <= SHUNNED[0])
    return out
