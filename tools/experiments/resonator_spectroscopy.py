import math
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ..analysis import checks, retries
from ..analysis.curves import Curves
from ..analysis.lines import Shape, find_lines
from ..analysis.power import readings
from ..chip import Parameters
from ..experiment import Aliases, Output
from ..pulses import Sequence
from ..results import Analysis, Trace, Value
from ..spectra import FREQUENCY, Spectrum, is_alone, line_chart, line_checks, widened
from ..sweeps import READOUT_PARAMETERS, SweepExperiment
from ..targets import Qubit, Target
from ..units import Amplitude

RESONANCE = Shape(degree=2, asymmetric=True)
WIDEST = 500e6
USEFUL_WIDTH_ERROR = 0.15


class ResonatorSpectroscopy(SweepExperiment):
    """Find the readout resonator's frequency and linewidth, by sweeping the frequency of the readout tone.

    The qubit is not driven. The resonance may be a dip, a peak or an asymmetric (Fano) line.

    In transmission mode, the complex spectrum of the cavity has an amplitude and phase response that shows
    where to put the readout tone.
    """

    aliases = ("resonator spectroscopy", "resonator spec", "cavity spectroscopy",
               "resonator sweep", "resonator scan", "one-tone spectroscopy",
               "single-tone spectroscopy", "S21", "readout resonator", "readout cavity")  # fmt: skip
    phrasings = (
        "run resonator spectroscopy",
        "find the readout resonator",
        "find the resonator frequency",
        "measure the cavity resonance",
        "sweep the probe tone and look for the dip in transmission",
        "where is the resonator",
        "sweep the readout frequency and look for the dip in the signal",
        "measure the transmission spectrum of the resonator",
        "map the frequency response of the resonator",
        "measure the resonator linewidth kappa",
        "scan the transmission of the feedline",
        "locate the readout cavity",
        "scan the probe frequency across the resonator and fit the Lorentzian",
        "measure the readout resonator frequency",
        "how wide is the resonator",
        "record the magnitude and phase of the signal transmitted or reflected by the resonator",
        "get the centre frequency, bandwidth and quality factor of the resonator coupled to the qubit",
    )
    guidance = (
        "Good: one narrow dip, peak or dip-and-peak, several points wide and well inside the sweep, on a "
        "smooth background. Bad: noise, only a slope or broad ripple, several lines, or one cut by an edge."
    )
    columns = {"frequency": FREQUENCY}
    outputs = {
        "frequency": Output("frequency of the resonator", "Hz", ("resonator frequency", "resonance")),
        "linewidth": Output("full width of the resonance", "Hz", ("kappa", "resonator linewidth")),
    }
    writes = ("readout_frequency",)

    class Arguments(Spectrum):
        """Frequencies default to the stored readout frequency, plus and minus 30 MHz."""

        amplitude: Annotated[Amplitude | None, Aliases("amp", "readout amplitude", "gain")] = Field(
            None, gt=0, description="amplitude of the readout tone"
        )

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        sweep = given.around(target.qubit["readout_frequency"], 60e6, points=301, shots=200)
        return sweep | {"amplitude": given.amplitude or target.qubit["readout_amplitude"]}

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return [(target.key, name) for name in READOUT_PARAMETERS]

    def sequence(self, qubit: Qubit, frequency: float) -> Sequence:
        return Sequence((qubit.measure(frequency, self.arguments.amplitude),))

    def analyse(self, trace: Trace) -> Analysis:
        # The phase winds with the cables' delay, and some instruments scramble it, so only the size is used.
        size = np.abs(trace.signal) if np.iscomplexobj(trace.signal) else trace.signal
        curves = Curves.of(replace(trace, signal=size), self.columns)
        line, *rivals = find_lines(curves, RESONANCE)
        is_magnitude = np.iscomplexobj(trace.signal) or curves.magnitude_only
        (power, line), *others = readings(line, curves, is_magnitude)
        label = "signal" if power is curves else "power"
        more = retries.more_shots(self.arguments)
        found = line_checks(curves, line, widened(curves, WIDEST) | more, more)
        found.insert(2, replace(is_alone(line, rivals, {}), final=True))
        values = {"frequency": line.frequency}
        if line.linewidth.stderr <= USEFUL_WIDTH_ERROR * line.width:
            doubt = max((abs(other.width - line.width) for _, other in others), default=0)
            values["linewidth"] = Value(line.width, math.hypot(line.linewidth.stderr, doubt))
        return checks.conclude(values, found, line_chart(power, line, "Resonator spectroscopy", label))

    def update(self, analysis: Analysis) -> Parameters:
        """A tone that has a discriminator and is on the resonance stays: moving it would spoil both."""
        stored, found = self.target.qubit.parameters, analysis.values["frequency"].value
        reach = analysis.values["linewidth"].value / 2 if "linewidth" in analysis.values else 0
        works = "readout_threshold" in stored and abs(stored["readout_frequency"] - found) < reach
        return {self.target.key: {"readout_frequency": stored["readout_frequency"] if works else found}}
