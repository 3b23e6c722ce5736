"""Stored plots laid out in pixels, for the templates to draw as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .colours import SIGNED, colour
from .numbers import FULL_SCALE, number, scale_of

WIDTH, HEIGHT = 460, 270
COLOURS = 8  # as many as the style sheet has
GRAIN = 2  # paths are written in whole half-pixels, which keeps them short
_LINE_TOLERANCE = 0.25  # pixels by which a thinned line may leave the true one
_CHARACTER = 6.4  # pixels

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Ruler:
    """An axis that runs from the pixel `start` to the pixel `end`."""

    label: str
    log: bool
    low: float
    high: float
    marks: list[tuple[float, str]]
    start: float
    end: float

    def place(self, values: Sequence[float] | Array) -> Array:
        share = (_along(values, self.log) - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)

    @property
    def ticks(self) -> list[tuple[int, str]]:
        places = self.place([value for value, _ in self.marks])
        return [(round(place), text) for place, (_, text) in zip(places, self.marks, strict=True)]


def panels_of(plot: Mapping[str, Any] | None, most_points: int = 1000) -> list[dict[str, Any]]:
    """`plot` is a `tools.plots.Plot` as JSON. A series shows at most `most_points` of its points."""
    panels = (plot or {}).get("panels", [])
    # One scale for all of a plot's matrices, or the noise in an imaginary part would look like signal.
    reach = max((abs(value) for panel in panels for _, _, value in _entries(panel)), default=0) or 1.0
    lay_out = {"chart": partial(_chart, most_points=most_points), "matrix": partial(_matrix, reach=reach)}
    return [panel | lay_out.get(panel["kind"], dict)(panel) for panel in panels]


def _chart(chart: Mapping[str, Any], most_points: int) -> dict[str, Any]:
    data = [_finite(series, chart) for series in chart["series"]]
    xs, ys = (np.concatenate([[], *(pair[n] for pair in data)]) for n in (0, 1))
    y = _ruler(chart["y"], ys, HEIGHT - 40, 8, 5)
    left = round(28 + _CHARACTER * max((len(text) for _, text in y.marks), default=1))
    x = _ruler(chart["x"], xs, left, WIDTH - 14, 5)
    drawn, omitted = [], 0
    for series, (along, up) in zip(chart["series"], data, strict=True):
        points = np.column_stack([x.place(along), y.place(up)])
        if series["style"] == "line":
            path = _path(_bends(points), "l{} {}")
        else:
            kept = points[:: 1 + max(len(points) - 1, 0) // most_points]
            omitted += len(points) - len(kept)
            path = "" if len(kept) == 0 else _path(kept, "h0m{} {}") + "h0"
        drawn.append({**series, "colour": series["colour"] % COLOURS, "path": path})
    dots = sum(len(series["x"]) for series in chart["series"] if series["style"] != "line")
    marks = [round(place) for place in x.place(chart["marks"]) if x.start <= place <= x.end]
    size = "few" if dots <= 60 else "some" if dots <= 500 else "many"
    return {"x": x, "y": y, "series": drawn, "marks": marks, "dots": size, "omitted": omitted}


def _along(values: Sequence[float] | Array, log: bool) -> Array:
    found = np.asarray(values, dtype=float)  # JSON's null, which stands for NaN, becomes NaN again
    return np.log10(np.where(found > 0, found, np.nan)) if log else found


def _finite(series: Mapping[str, Any], chart: Mapping[str, Any]) -> tuple[Array, Array]:
    size = min(len(series["x"]), len(series["y"]))
    x, y = (np.asarray(series[name][:size], dtype=float) for name in "xy")
    usable = np.isfinite(_along(x, chart["x"]["log"])) & np.isfinite(_along(y, chart["y"]["log"]))
    return x[usable], y[usable]


def _ruler(axis: Mapping[str, Any], values: Array, start: float, end: float, wanted: int) -> Ruler:
    log = axis["log"]
    along = _along(values if len(values) else [1.0], log)
    low, high = float(along.min()), float(along.max())
    size = max(abs(low), abs(high))
    margin = 0.04 * (high - low) if high - low > 1e-12 * size + 1e-200 else 0.05 * size or 1.0
    low, high = low - margin, high + margin
    scale, unit = scale_of(10**high if log else size, axis["unit"])
    unit = "full scale" if axis["unit"] == FULL_SCALE else unit
    ticks = _decades(low, high) if log else _round_numbers(low, high, wanted)
    marks = [(tick, f"{tick / scale:z.12g}") for tick in ticks]
    return Ruler(f"{axis['label']} ({unit})" if unit else axis["label"], log, low, high, marks, start, end)


def _round_numbers(low: float, high: float, wanted: int) -> list[float]:
    rough = (high - low) / (wanted + 1)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(n * power for n in (1, 2, 5, 10) if n * power >= rough * 0.99)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _decades(low: float, high: float) -> list[float]:
    if high - low < 0.7:
        return _round_numbers(10**low, 10**high, 4)
    powers = range(math.floor(low), math.ceil(high) + 1, 1 + int(high - low) // 6)
    factors = (1, 2, 5) if high - low < 2.2 else (1,)
    return [n * 10.0**power for power in powers for n in factors if low <= power + math.log10(n) <= high]


def _bends(points: Array) -> Array:
    """Just the points that a line needs. A chord strays by an eighth of (sum of sqrt |curvature|) squared."""
    if len(points) < 3:
        return points
    bending = np.sqrt(np.hypot(*np.diff(points, 2, axis=0).T) / (8 * _LINE_TOLERANCE))
    return points[np.concatenate([[True], np.diff(np.cumsum(bending) // 1, prepend=0) > 0, [True]])]


def _path(points: Array, move: str) -> str:
    grains = np.rint(points * GRAIN).astype(int)
    if len(grains) == 0:
        return ""
    steps = np.diff(grains, axis=0).ravel().tolist()
    return ("M{} {}" + move * (len(grains) - 1)).format(*grains[0], *steps)


def _entries(panel: Mapping[str, Any]) -> list[tuple[int, int, float]]:
    """The row, column and value of each of a matrix's cells. Other panels have none."""
    return [
        (row, column, value)
        for row, line in zip(range(len(panel.get("rows", []))), panel.get("cells", []), strict=False)
        for column, value in enumerate(line[: len(panel["columns"])])
        if value is not None and math.isfinite(value)
    ]


def _matrix(matrix: Mapping[str, Any], reach: float) -> dict[str, Any]:
    side = 300 / max(len(matrix["rows"]), len(matrix["columns"]), 1)
    labelled = side >= 30
    cells = [
        {
            "x": round(column * side, 1),
            "y": round(row * side, 1),
            "fill": colour(SIGNED, 0.5 + value / reach / 2),
            "dark": abs(value) > 0.65 * reach,
            "text": f"{value:z.2f}" if labelled and reach < 100 else "",
            "title": f"{matrix['rows'][row]}, {matrix['columns'][column]}: {value:.4g}",
        }
        for row, column, value in _entries(matrix)
        if labelled or abs(value) > 0.01 * reach  # the rest are as white as the ground
    ]
    margin = 10 + _CHARACTER * max(map(len, [*matrix["rows"], *matrix["columns"]]), default=1)
    return {"cells": cells, "side": round(side, 2), "margin": round(margin), "reach": number(reach, "", 2)}
