import math
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ..analysis import checks, retries
from ..analysis.curves import Curves, project
from ..analysis.lines import Line, Shape, find_lines
from ..experiment import Aliases, Output
from ..pulses import Pulse, Sequence
from ..results import Analysis, Check, Trace, Value
from ..spectra import FREQUENCY, Spectrum, is_alone, line_chart, line_checks, spacing, widened, window
from ..sweeps import TYPICAL_COHERENCE, SweepExperiment
from ..targets import Qubit, Target
from ..units import Amplitude, Seconds, show

TRANSITION = Shape(degree=1, asymmetric=False)
WIDEST = 580e6
POINTS_PER_LINE = 4
LOWER_LINES = (40e6, 450e6)
"""How far below a transmon's 0-1 line its two-photon 0-2 line and its 1-2 line can lie."""
MINOR = 0.2
"""A line with under this share of another's area is a neighbour's or a defect's."""
TWO_PHOTON_WIDTH = 1 / 3
"""A two-photon line has under this share of the width that its drive gives the 0-1 line."""
MAX_STARK_SHIFT = 1e6


class QubitSpectroscopy(SweepExperiment):
    """Find a qubit's 0-1 transition frequency roughly, by two-tone spectroscopy.

    A long, weak tone of swept frequency saturates the qubit, which is then read. It finds a qubit that is too
    far from its stored frequency to show Ramsey fringes.

    The second tone leaves the qubit partly excited where it matches the energy splitting of the ground and
    first excited levels, which gives a Lorentzian absorption peak or dip, a change in the readout signal.
    """

    aliases = ("qubit spectroscopy", "qubit spec", "two-tone spectroscopy", "two tone", "2-tone",
               "saturation spectroscopy", "pulsed spectroscopy", "0-1 spectroscopy")  # fmt: skip
    phrasings = (
        "run qubit spectroscopy",
        "do a two-tone scan",
        "find the qubit",
        "search for the qubit transition over a wide range",
        "sweep the drive frequency and look for the peak",
        "locate the 0-1 line",
        "get a rough qubit frequency",
        "we have lost the qubit, look for its line",
        "take a spectrum of the qubit",
        "find the qubit resonance",
        "find the frequency at which the qubit absorbs",
        "search for the qubit",
        "look for the qubit",
        "do a spectroscopy of the qubit",
        "look for the qubit's transition",
        "saturate the qubit with a long weak tone at different frequencies and read it out",
        "scan a drive over a broad range and watch the response of the resonator",
    )
    guidance = (
        "Good: one peak or dip, several points wide, on a flat background; a narrower two-photon line may "
        "lie below it. Bad: noise, a single stray point, a line cut by an edge, or a mark on the lower line."
    )
    columns = {"frequency": FREQUENCY}
    noted = ("anharmonicity", "pi_amplitude", "pulse_duration", "pulse_area")
    outputs = {"frequency": Output("frequency of the 0-1 transition", "Hz", ("qubit frequency", "f01"))}
    writes = ("frequency",)

    class Arguments(Spectrum):
        """Frequencies default to the stored one, plus and minus 130 MHz, and the line to four steps wide."""

        amplitude: Annotated[Amplitude | None, Aliases("amp", "drive amplitude", "drive", "gain")] = Field(
            None, gt=0, description="amplitude of the drive tone"
        )
        duration: Annotated[Seconds | None, Aliases("length", "pulse length", "saturation pulse")] = Field(
            None, gt=0, description="how long the drive tone lasts"
        )

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        qubit = target.qubit
        sweep = given.around(qubit["frequency"], 260e6, points=131, shots=500)
        # A saturated line is twice the Rabi frequency wide.
        matched = POINTS_PER_LINE * spacing(sweep, given) / (2 * qubit.rabi_frequency(1))
        return sweep | {
            "amplitude": given.amplitude or min(float(f"{matched:.2g}"), qubit["pi_amplitude"] / 2),
            # Until Rabi oscillations have died down, they put fringes on the line.
            "duration": given.duration or 4 * qubit.parameters.get("t1", TYPICAL_COHERENCE),
        }

    def sequence(self, qubit: Qubit, frequency: float) -> Sequence:
        amplitude, duration = self.arguments.amplitude, self.arguments.duration
        return Pulse(qubit.name, frequency, amplitude, duration, shape="flat_top") + qubit.measure()

    def analyse(self, trace: Trace) -> Analysis:
        curves, lines = _in_either_quadrature(trace)
        line, *others = sorted(lines, key=lambda line: -_area(line))
        rivals = [other for other in others if _is_rival(other, line)]
        more, matched = retries.more_shots(self.arguments), {"amplitude": None, "duration": None}
        stronger = {"amplitude": min(2 * amplitude, 1)} if (amplitude := self.arguments.amplitude) else {}
        found = line_checks(curves, line, widened(curves, WIDEST) | stronger | more, matched | more)
        weaker = {"amplitude": amplitude / 3} if amplitude else {}
        found.insert(2, is_alone(line, rivals, weaker | more))
        frequency = line.frequency
        found.insert(5, _has_nothing_above(curves, line))
        if amplitude and {"anharmonicity", "pi_amplitude", "pulse_duration"} <= trace.notes.keys():
            anharmonicity = abs(trace.notes["anharmonicity"])
            expected = 2 * Qubit("", trace.notes).rabi_frequency(amplitude)
            found.insert(5, _is_one_photon(curves, line, expected, anharmonicity))
            # Level 2 pushes a line that is driven at a Rabi frequency of width / 2.
            shift = line.width**2 / (8 * anharmonicity)
            frequency = Value(line.centre, math.hypot(frequency.stderr, shift))
            reason = f"The drive shifts the line by about {show(shift, 'Hz', 2)}."
            gentler = window(line.centre, 2 * line.width) | matched
            found.append(Check("power", shift <= MAX_STARK_SHIFT, reason, "drive_too_strong", gentler))
        elif not others:
            reason = "The drive's strength is unknown, so this lone line could also be the two-photon line."
            found.append(Check("one_photon", True, reason, "two_photon_line"))
        return checks.conclude(
            {"frequency": frequency}, found, line_chart(curves, line, "Qubit spectroscopy")
        )


def _in_either_quadrature(trace: Trace) -> tuple[Curves, list[Line]]:
    """Drift or phase noise can vary more than a narrow line does, and so turn the projection away from it."""
    curves = Curves.of(trace, QubitSpectroscopy.columns)
    lines = find_lines(curves, TRANSITION)
    if curves.projected and not lines[0].is_real:
        across = replace(trace, signal=project(1j * trace.signal, trace.signal))
        other = replace(Curves.of(across, QubitSpectroscopy.columns), projected=True)
        if (found := find_lines(other, TRANSITION))[0].is_plain:
            return other, found
    return curves, lines


def _area(line: Line) -> float:
    return line.height * line.width


def _is_rival(other: Line, line: Line) -> bool:
    """A smaller line is expected below the 0-1 line. Above it, it may be the 0-1 line itself."""
    below = line.centre - other.centre
    if LOWER_LINES[0] < abs(below) < LOWER_LINES[1]:
        return below < 0 or other.width > line.width
    return _area(other) > MINOR * _area(line)


def _has_nothing_above(curves: Curves, line: Line) -> Check:
    """The 0-1 line may be too cut or too broad to be fitted, and would leave its two-photon line alone."""
    profile = line.profile(np.array([line.centre]))[0] or 1
    rest = (curves.y - line.profile(curves.x)) / profile
    rise = np.convolve(rest - np.median(rest), np.ones(5) / 5)[2:-2]
    distance = curves.x - line.centre
    suspects = curves.x[(rise > 0.5) & (distance > LOWER_LINES[0]) & (distance < LOWER_LINES[1] / 2)]
    if not len(suspects):
        return Check("upper_line", True, "Nothing like it lies above it.", "two_photon_line")
    reason = (
        f"The signal rises again near {show(suspects.mean(), 'Hz')}, so the line at "
        f"{show(line.centre, 'Hz', 6)} may be the two-photon line."
    )
    there = window(suspects.mean(), suspects.mean() - line.centre, 101) | {"amplitude": None}
    return Check("upper_line", False, reason, "two_photon_line", there)


def _is_one_photon(curves: Curves, line: Line, expected: float, anharmonicity: float) -> Check:
    """A line is the qubit's if it is as wide as its drive makes that, or if none lies where it then would."""
    above = line.centre + anharmonicity / 2
    passed = line.width > TWO_PHOTON_WIDTH * expected or curves.stop > above + 0.1 * anharmonicity
    reason = (
        "It is not the two-photon line."
        if passed
        else f"The line at {show(line.centre, 'Hz', 6)} is too narrow for its drive. It may be the "
        f"two-photon line of a qubit near {show(above, 'Hz')}."
    )
    both = window(line.centre + anharmonicity / 4, anharmonicity, 201) | {"amplitude": None}
    return Check("one_photon", passed, reason, "two_photon_line", both)
