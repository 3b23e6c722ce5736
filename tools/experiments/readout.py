import math
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ..analysis import checks, retries
from ..analysis.curves import Array
from ..analysis.mixture import Mixture, fit_mixture, histograms
from ..chip import Parameters
from ..experiment import Aliases, Output
from ..plots import Axis, Chart, Series
from ..pulses import Sequence
from ..results import Analysis, Check, Trace, Value
from ..sweeps import Column, Shots, SweepExperiment
from ..targets import Qubit, Target
from ..units import Amplitude, Hertz

MIN_SHOTS = 20
MIN_FIDELITY = 0.8
"""Below this, one shot in five is misread."""
DISTINCT = 3
"""Blobs this many widths apart allow a fidelity of 93%, so a much lower one is the preparation's fault."""
MAX_STRAYS = 0.05
"""The share of shots that may lie over four widths off the line through both blobs."""
USEFUL_ERROR = 0.02
PLOTTED_SHOTS = 500
PREPARED_STATE = Column("prepared state", aliases=("state", "prepared", "prep", "label"))
DISCRIMINATOR = {
    "readout_angle": Output("direction from state 0 to state 1 in the IQ plane", "rad"),
    "readout_threshold": Output("where the states part along that direction"),
}


class Readout(SweepExperiment):
    """Calibrate single-shot readout: tell state 0 from state 1, and measure the assignment fidelity.

    Shots of both states form two blobs in the IQ plane. A Gaussian mixture gives the discriminator.

    The discriminator is a linear decision boundary between the two clusters, which labels each raw signal.
    Counting the shots that are misidentified or misclassified gives the confusion between the states, and
    their separation the signal-to-noise ratio (SNR).
    """

    aliases = ("single-shot readout", "single shot", "IQ blobs", "state discrimination", "GMM", "SSRO",
               "Gaussian mixture", "measurement calibration", "readout fidelity")  # fmt: skip
    phrasings = (
        "calibrate the readout",
        "optimize the readout",
        "measure the assignment fidelity",
        "take single shots of the ground and excited states",
        "train the state discriminator",
        "how well can we tell 0 from 1",
        "look at the IQ blobs",
        "fit a Gaussian mixture model to the measurement",
        "set the threshold that classifies shots",
        "how often is the qubit misread",
        "check the readout error",
        "take readout histograms",
        "fit a two-component mixture to the IQ clouds of both basis states",
        "get the measurement fidelity",
        "what is the probability of assigning the wrong state",
    )
    guidance = (
        "Good: two round, separate blobs, one for each prepared state, with the threshold in the valley "
        "between their histograms. Bad: blobs that overlap heavily, a smear, or a third cloud."
    )
    columns = {"prepared_state": PREPARED_STATE}
    single_shots = True
    outputs = {
        "assignment_fidelity": Output("1 - (P(1|0) + P(0|1)) / 2", "", ("readout fidelity", "fidelity")),
        **DISCRIMINATOR,
    }
    writes = (*outputs, "readout_frequency", "readout_amplitude")

    class Arguments(Shots):
        """The tone defaults to the stored one. Another is stored with the discriminator that fits it."""

        frequency: Annotated[Hertz | None, Aliases("freq", "readout frequency", "tone")] = Field(
            None, gt=0, description="frequency of the readout tone"
        )
        amplitude: Annotated[Amplitude | None, Aliases("amp", "readout amplitude", "gain")] = Field(
            None, gt=0, description="amplitude of the readout tone"
        )

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        return {
            "shots": given.shots or 4000,
            "frequency": given.frequency or target.qubit["readout_frequency"],
            "amplitude": given.amplitude or target.qubit["readout_amplitude"],
        }

    def rows(self) -> dict[str, Array]:
        return {"prepared_state": np.array([0, 1])}

    def sequence(self, qubit: Qubit, prepared_state: int) -> Sequence:
        tone = qubit.measure(self.arguments.frequency, self.arguments.amplitude)
        return qubit.x180() + tone if prepared_state else Sequence((tone,))

    def analyse(self, trace: Trace) -> Analysis:
        shots = [trace.signal[trace.columns["prepared_state"] == state] + 0j for state in (0, 1)]
        more, fewest = retries.more_shots(self.arguments), min(map(len, shots))
        reason = f"States 0 and 1 have {len(shots[0])} and {len(shots[1])} shots; each needs {MIN_SHOTS}."
        enough = Check("enough_points", fewest >= MIN_SHOTS, reason, "too_few_points", {"shots": None})
        if not enough.passed:
            return checks.conclude({}, [enough], _blobs(shots))

        shift = shots[1].mean() - shots[0].mean()
        turned = [state * np.exp(-1j * np.angle(shift)) for state in shots]
        x, density = histograms(turned[0].real, turned[1].real)
        mixture = fit_mixture(x, density)
        wrong = np.array(
            [np.mean(turned[0].real > mixture.threshold), np.mean(turned[1].real <= mixture.threshold)]
        )
        spread = sum((p * (1 - p) + 1 / len(s)) / len(s) for p, s in zip(wrong, shots, strict=True))
        fidelity = Value(float(1 - wrong.mean()), math.sqrt(spread) / 2)
        across = np.imag(np.concatenate(turned))
        # Phase noise or a squeezing amplifier stretches the blobs sideways, which state 0 shows on its own.
        sideways = 1.48 * np.median(np.abs(turned[0].imag - np.median(turned[0].imag)))
        strays = float(np.mean(np.abs(across - np.median(across)) > 4 * max(sideways, *mixture.widths)))
        blur = float(mixture.widths.mean()) * math.sqrt(2 / fewest)

        signal = fidelity.value - 0.5 > 5 * fidelity.stderr
        found = [
            enough,
            Check(
                "signal",
                signal,
                f"{fidelity.value:.1%} of shots are read as prepared; chance gives 50%.",
                "no_signal",
                self._tone(2) | more,
            ),
            Check(
                "two_clouds",
                strays <= MAX_STRAYS,
                f"{strays:.1%} of shots belong to neither blob.",
                "third_cloud",
                self._tone(0.7),
            ),
            self._separates(fidelity, mixture),
            checks.is_precise("assignment fidelity", fidelity, "", USEFUL_ERROR, more),
        ]
        values = {
            "assignment_fidelity": fidelity,
            "readout_angle": Value(float(np.angle(shift)), blur / (float(abs(shift)) or 1)),
            "readout_threshold": Value(mixture.threshold, blur),
        }
        return checks.conclude(values, found, _blobs(shots), _histograms(x, density, mixture))

    def _separates(self, fidelity: Value, mixture: Mixture) -> Check:
        reason = (
            f"The fidelity is {fidelity.value:.1%}, with blobs {mixture.separation:.1f} widths apart; "
            f"at least {MIN_FIDELITY:.0%} is needed."
        )
        passed = fidelity.value >= MIN_FIDELITY
        if mixture.separation >= DISTINCT:
            return Check("fidelity", passed, reason, "poor_preparation")
        return Check("fidelity", passed, reason, "blobs_overlap", self._tone(1.5))

    def _tone(self, factor: float) -> dict[str, Any]:
        amplitude = self.arguments.amplitude
        return {"amplitude": min(factor * amplitude, 1)} if amplitude else {}

    def update(self, analysis: Analysis) -> Parameters:
        tone = {"readout_frequency": self.arguments.frequency, "readout_amplitude": self.arguments.amplitude}
        changed = {
            name: value for name, value in tone.items() if value != self.target.qubit.parameters.get(name)
        }
        return {self.target.key: super().update(analysis)[self.target.key] | changed}


def _blobs(shots: list[Array]) -> Chart:
    shown = [state[:: 1 + len(state) // PLOTTED_SHOTS] for state in shots]
    series = [
        Series(
            label=f"prepared {state}", x=np.real(points).tolist(), y=np.imag(points).tolist(), colour=state
        )
        for state, points in enumerate(shown)
    ]
    return Chart(
        title="Single shots", x=Axis(label="I", unit="a.u."), y=Axis(label="Q", unit="a.u."), series=series
    )


def _histograms(x: Array, density: Array, mixture: Mixture) -> Chart:
    series, width = [], x[1] - x[0]
    for state, fitted in enumerate(mixture.shares @ mixture.blobs(x)):
        series.append(
            Series(label=f"prepared {state}", x=x.tolist(), y=(density[state] * width).tolist(), colour=state)
        )
        series.append(Series(style="line", x=x.tolist(), y=(fitted * width).tolist(), colour=state))
    along, share = Axis(label="projected IQ signal", unit="a.u."), Axis(label="share of shots")
    return Chart(title="Gaussian mixture", x=along, y=share, series=series, marks=[mixture.threshold])
