"""A fit and its data as a chart."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..plots import Axis, Chart, Series
from ..units import show
from .curves import Curves
from .fitting import Fit

MAX_POINTS = 2000  # of one curve: more cannot be told apart, and every plot is stored
LINE_POINTS = 240


def chart(fit: Fit, title: str, marks: Iterable[float] = (), smooth: bool = True) -> Chart:
    """Each curve's points and its fit. Unless `smooth`, the fit is drawn at the measured places alone."""
    curves, series = fit.curves, []
    shown = curves.raw or curves
    line = np.linspace(curves.start, curves.stop, LINE_POINTS) if smooth else curves.places[:MAX_POINTS]
    for colour, group in enumerate(curves.groups):
        rows = np.flatnonzero(shown.group == group)
        rows = rows[:: 1 + len(rows) // MAX_POINTS]
        x, y = shown.x[rows].tolist(), shown.y[rows].tolist()
        series.append(Series(label=_label(curves, group), x=x, y=y, colour=colour))
        fitted = fit.predict(line, np.full(len(line), group)).tolist()
        label = "fit" if curves.group_column is None else ""
        series.append(Series(label=label, style="line", x=line.tolist(), y=fitted, colour=colour))
    return Chart(
        title=title,
        x=Axis(label=curves.x_column.label, unit=curves.x_column.unit),
        y=Axis(label="projected IQ signal" if curves.projected else "signal", unit="a.u."),
        series=series,
        marks=list(marks),
    )


def with_data(part: Chart, curves: Curves, signal: str = "") -> Chart:
    """The chart of a fit to part of one curve, with all of that curve's points."""
    curves = curves.raw or curves
    every = 1 + len(curves.x) // (2 * MAX_POINTS)
    data = Series(label="data", x=curves.x[::every].tolist(), y=curves.y[::every].tolist())
    y = part.y.model_copy(update={"label": signal or part.y.label})
    return part.model_copy(update={"series": [data, part.series[1].model_copy(update={"colour": 1})], "y": y})


def _label(curves: Curves, group: Any) -> str:
    column = curves.group_column
    if column is None:
        return "data"
    return str(group) if column.text else f"{column.label} {show(group, column.unit, 3)}"
