"""What experiments that sweep a frequency share: their arguments, retries, and the checks on a line."""

import math
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from .analysis import checks, retries
from .analysis.charts import chart, with_data
from .analysis.curves import Curves
from .analysis.lines import Line
from .experiment import Aliases
from .plots import Chart
from .results import Check
from .sweeps import Column, Sweep
from .units import Hertz, show

Frequency = Annotated[Hertz, Field(gt=0)]
FREQUENCY = Column(
    "frequency", "Hz", ("freq", "f", "drive frequency", "probe frequency", "readout frequency", "ro freq")
)
USEFUL_ERROR = 0.15
"""Of a linewidth."""
MIN_WIDTHS = 3
"""In a sweep of fewer linewidths, any hump of the background looks like a line."""
TOLERATED_STRUCTURE = 0.3
"""Pulses and cables make real lines far from Lorentzian, and that hardly moves their centres."""


class Spectrum(Sweep[Frequency]):
    """A sweep of frequencies, given by its ends or by its centre and span."""

    center: Annotated[Frequency | None, Aliases("centre", "around", "centered", "centred", "near")] = Field(
        None, description="the frequency in the middle of the sweep"
    )
    span: Annotated[Frequency | None, Aliases("width", "range", "window", "wide", "bandwidth")] = Field(
        None, description="the whole width of the sweep"
    )

    @model_validator(mode="after")
    def _has_one_window(self) -> Self:
        start, stop, _ = self._range()
        if start is None or stop is None:
            return self
        implied = ((self.center, (start + stop) / 2), (self.span, stop - start))
        if any(given is not None and not math.isclose(given, value, abs_tol=1) for given, value in implied):
            raise ValueError("start, stop, center and span disagree: give two of them")
        if start <= 0:
            raise ValueError(f"the sweep would start at {show(start, 'Hz')}")
        return self

    def _range(self) -> tuple[Any, Any, Any]:
        start, stop, center, span = self.start, self.stop, self.center, self.span
        if start is None and span and (center or stop):
            start = center - span / 2 if center else (stop or 0) - span
        elif start is None and center and stop:
            start = 2 * center - stop
        if stop is None and start is not None and (span or center):
            stop = start + span if span else 2 * (center or 0) - start
        return start, stop, self.step

    def around(self, center: float, span: float, points: int, shots: int = 1000) -> dict[str, Any]:
        """These defaults, for the arguments that were not given."""
        center, span = self.center or center, self.span or self.width or span
        found = self.filled(center - span / 2, center + span / 2, points, shots)
        return found | {
            "center": (found["start"] + found["stop"]) / 2,
            "span": found["stop"] - found["start"],
        }


def spacing(sweep: dict[str, Any], given: Spectrum) -> float:
    """The step of a sweep that `Spectrum.around` has filled in."""
    return given.step or sweep["span"] / (sweep["points"] - 1)


def window(center: float, span: float, points: float | None = None) -> dict[str, Any]:
    """A retry with a whole new sweep."""
    return retries.sweep(None, None, points) | {"center": round(center), "span": float(f"{span:.3g}")}


def widened(curves: Curves, widest: float) -> dict[str, Any]:
    """A retry that looks three times as far, at no coarser a step while the points last."""
    span = max(min(3 * curves.span, widest), curves.span)
    return window(curves.start + curves.span / 2, span, max(span / curves.step + 1, 101))


def line_checks(curves: Curves, line: Line, blind: dict[str, Any], clearer: dict[str, Any]) -> list[Check]:
    """Whether a line is there and can be measured. `blind` is the retry if there is none.

    `clearer` is added to the retries that close in on a line.
    """
    centred = window(line.centre, max(min(12 * line.width, 3 * curves.span), 4 * curves.step), 101) | clearer
    # Both half-height points must show, or the background could as well take the line's place.
    inside = curves.start <= line.centre - line.width / 2 and line.centre + line.width / 2 <= curves.stop
    inside &= curves.span >= MIN_WIDTHS * line.width
    where = f"The line at {show(line.centre, 'Hz', 7)}, {show(line.width, 'Hz', 2)} wide,"
    return [
        checks.has_enough_points(line.fit, window(curves.start + curves.span / 2, curves.span, 101)),
        line.stands_out(blind),
        Check(
            "sampling",
            line.is_resolved,
            f"{where} {'covers several points' if line.is_resolved else 'rests on one point: zoom in'}.",
            "sampling_too_coarse",
            window(line.centre, 10 * curves.step, 101) | clearer,
        ),
        Check(
            "range",
            inside,
            f"It {'lies inside the sweep' if inside else 'is cut by an end of the sweep: widen the range'}.",
            "range_too_narrow",
            centred,
        ),
        Check(
            "flanks",
            line.has_flanks,
            "It has flanks." if line.has_flanks else f"{where} may be a gain that jumped and returned.",
            "distorted",
            centred,
        ),
        checks.follows_model(line.fit, centred, tolerated=TOLERATED_STRUCTURE),
        checks.is_precise("frequency", line.frequency, "Hz", USEFUL_ERROR * line.width, centred),
    ]


def is_alone(line: Line, rivals: list[Line], suggestion: dict[str, Any]) -> Check:
    places = ", ".join(show(centre, "Hz", 6) for centre in sorted(each.centre for each in (line, *rivals)))
    reason = f"There are {1 + len(rivals)} candidates, at {places}: sweep around the right one."
    return Check("unique", not rivals, reason if rivals else "It has no rival.", "several_lines", suggestion)


def line_chart(curves: Curves, line: Line, title: str, signal: str = "") -> Chart:
    """The whole sweep, with the fit over the line's own window."""
    return with_data(chart(line.fit, title, [line.centre]), curves, signal)
