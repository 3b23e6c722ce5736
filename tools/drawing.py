"""Plots as PNG images. The same plot always gives the same bytes."""

import base64
import io

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imread

from .plots import Axis, Chart, Matrix, Picture, Plot
from .units import FULL_SCALE

PANEL_PIXELS = (512, 384)
DPI = 100
PANELS_ACROSS = 2
_PREFIXES = {-4: "p", -3: "n", -2: "µ", -1: "m", 0: "", 1: "k", 2: "M", 3: "G"}
_PREFIXED_UNITS = ("s", "Hz", "V", "A", "W", "m")
_TEXT = {"parse_math": False, "fontsize": 9}
"""Labels may be a user's words, in which a dollar sign is only a dollar sign."""


def png(plot: Plot) -> bytes:
    count = max(len(plot.panels), 1)
    across, down = min(count, PANELS_ACROSS), -(-count // PANELS_ACROSS)
    size = (across * PANEL_PIXELS[0] / DPI, down * PANEL_PIXELS[1] / DPI)
    figure = Figure(figsize=size, dpi=DPI, layout="constrained")
    # One colour range for all matrices, so that a small imaginary part looks small beside the real one.
    reach = max((np.abs(panel.cells).max() for panel in plot.panels if isinstance(panel, Matrix)), default=0)
    for number, panel in enumerate(plot.panels, 1):
        axes = figure.add_subplot(down, across, number)
        axes.set_title(panel.title, parse_math=False, fontsize=10)
        axes.tick_params(labelsize=8)
        if isinstance(panel, Chart):
            _chart(axes, panel)
        elif isinstance(panel, Matrix):
            _matrix(axes, panel, reach or 1)
        else:
            _picture(axes, panel)
    buffer = io.BytesIO()
    FigureCanvasAgg(figure).print_png(buffer, metadata={"Software": None})
    return buffer.getvalue()


def _scaled(axis: Axis, values: list[float]) -> tuple[str, float]:
    """The axis's label with a prefixed unit, and what to divide its numbers by."""
    unit, power = axis.unit.replace(FULL_SCALE, "full scale"), 0
    largest = max((abs(value) for value in values if np.isfinite(value)), default=0)
    if unit in _PREFIXED_UNITS and largest:
        power = int(np.clip(np.log10(largest) // 3, min(_PREFIXES), max(_PREFIXES)))
    return f"{axis.label} ({_PREFIXES[power]}{unit})" if unit else axis.label, 1000.0**power


def _chart(axes: Axes, chart: Chart) -> None:
    x_label, x_scale = _scaled(chart.x, [x for series in chart.series for x in series.x])
    y_label, y_scale = _scaled(chart.y, [y for series in chart.series for y in series.y])
    for series in chart.series:
        x, y = np.divide(series.x, x_scale), np.divide(series.y, y_scale)
        style = "-" if series.style == "line" else "o"
        colour = f"C{series.colour % 10}"
        axes.plot(x, y, style, color=colour, label=series.label, markersize=2.5, linewidth=1, alpha=0.8)
    for mark in chart.marks:
        axes.axvline(mark / x_scale, color="0.3", linestyle="--", linewidth=1)
    axes.set(xscale="log" if chart.x.log else "linear", yscale="log" if chart.y.log else "linear")
    if not chart.x.log:
        axes.ticklabel_format(axis="x", useOffset=False)
    axes.set_xlabel(x_label, **_TEXT)
    axes.set_ylabel(y_label, **_TEXT)
    if axes.get_legend_handles_labels()[1]:
        legend = axes.legend(
            fontsize=8, frameon=False, ncols=3, loc="upper center", bbox_to_anchor=(0.5, -0.14)
        )
        for text in legend.get_texts():
            text.set_parse_math(False)


def _matrix(axes: Axes, matrix: Matrix, reach: float) -> None:
    cells = np.array(matrix.cells)
    axes.figure.colorbar(axes.imshow(cells, cmap="RdBu_r", vmin=-reach, vmax=reach), ax=axes)
    axes.set_xticks(range(len(matrix.columns)), matrix.columns, rotation=90, parse_math=False)
    axes.set_yticks(range(len(matrix.rows)), matrix.rows, parse_math=False)


def _picture(axes: Axes, picture: Picture) -> None:
    axes.imshow(imread(io.BytesIO(base64.b64decode(picture.png_base64))))
    axes.set_axis_off()
