import math
from functools import cached_property
from typing import Any

from ..analysis import checks, retries
from ..analysis.curves import Curves
from ..analysis.lines import Shape, find_lines
from ..experiment import Output
from ..pulses import Pulse, Sequence
from ..results import Analysis, Check, Trace, Value
from ..spectra import FREQUENCY, Spectrum, is_alone, line_chart, line_checks, widened
from ..sweeps import SweepExperiment
from ..targets import Qubit, Target
from ..units import show

WIDEST = 180e6
"""Any further, and the sweep would reach the two-photon line."""
LONGEST_PROBE = 2e-6
PLAUSIBLE = (-600e6, -50e6)
"""A transmon's anharmonicity. A line outside it is another transition, such as 0-1 itself."""


class Anharmonicity(SweepExperiment):
    """Measure the anharmonicity, by spectroscopy of the 1-2 (e-f) transition to the second excited state.

    A pi pulse excites the qubit, a pulse of swept frequency probes 1-2, and another pi pulse takes
    what is left in 1 back to 0.
    """

    aliases = ("ef spectroscopy", "e-f spectroscopy", "1-2 spectroscopy", "f12", "anharmonicity measurement")
    phrasings = (
        "measure the anharmonicity",
        "find the 1-2 transition",
        "run e-f spectroscopy",
        "find the frequency of the transition to the second excited state",
        "how anharmonic is the transmon",
        "excite the qubit and look for the next transition",
        "measure the nonlinearity of the transmon",
        "locate the f level",
        "measure the anharmonicity alpha",
    )
    guidance = (
        "Good: one peak or dip, several points wide, on a flat background. Bad: noise, a single stray "
        "point, several lines, or a line cut by an edge."
    )
    columns = {"frequency": FREQUENCY}
    noted = ("frequency",)
    outputs = {
        "anharmonicity": Output("1-2 frequency less 0-1 frequency", "Hz"),
        "frequency_12": Output("frequency of the 1-2 transition", "Hz", ("f12", "ef frequency")),
    }
    writes = ("anharmonicity",)

    class Arguments(Spectrum):
        """Frequencies default to the stored 1-2 line, plus and minus 25 MHz."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        return given.around(target.qubit["frequency"] + target.qubit["anharmonicity"], 50e6, 51, shots=500)

    @cached_property
    def _probe_duration(self) -> float:
        """Makes the line about four steps wide."""
        first, second = self.arguments.values()[:2]
        duration = round(0.35 / float(second - first), 9)
        return min(max(duration, 4 * self.target.qubit["pulse_duration"]), LONGEST_PROBE)

    def sequence(self, qubit: Qubit, frequency: float) -> Sequence:
        # The 1-2 transition is sqrt(2) times as strong, so this is its pi pulse.
        amplitude = qubit["pi_amplitude"] * qubit["pulse_duration"] / self._probe_duration / math.sqrt(2)
        probe = Pulse(qubit.name, frequency, amplitude, self._probe_duration)
        return Sequence((qubit.x180(), probe, qubit.x180(), qubit.measure()))

    def analyse(self, trace: Trace) -> Analysis:
        curves = Curves.of(trace, self.columns)
        line, *rivals = find_lines(curves, Shape(degree=1, asymmetric=False))
        more, usual = (
            retries.more_shots(self.arguments),
            retries.sweep(None, None) | {"center": None, "span": None},
        )
        found = line_checks(curves, line, widened(curves, WIDEST) | more, more)
        found.insert(2, is_alone(line, rivals, usual))
        values = {"frequency_12": line.frequency}
        if "frequency" in trace.notes:
            gap = line.centre - trace.notes["frequency"]
            values["anharmonicity"] = Value(gap, line.frequency.stderr)
            reason = f"The line lies {show(gap, 'Hz')} from the qubit."
            found.append(Check("transition", PLAUSIBLE[0] < gap < PLAUSIBLE[1], reason, "wrong_line", usual))
        return checks.conclude(values, found, line_chart(curves, line, "1-2 spectroscopy"))
