"""A device's parameters over time, as a plot in the form in which steps store theirs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from ..store import Change
from .summary import FEW_TARGETS

_SPANS = (("days", 86400), ("hours", 3600), ("minutes", 60), ("seconds", 1))


def plot_of(changes: Sequence[Change]) -> dict[str, Any]:
    """A chart for each parameter, with a staircase for each target: a value holds until it is replaced."""
    start, end = changes[0].time, changes[-1].time
    unit, size = next((span for span in _SPANS if end - start >= 2 * span[1]), _SPANS[-1])
    x = {"label": f"time since {datetime.fromtimestamp(start):%Y-%m-%d %H:%M}", "unit": unit, "log": False}
    groups: dict[tuple[str, str], dict[str, list[tuple[float, float | None]]]] = {}
    for change in changes:
        points = groups.setdefault((change.name, change.unit), {}).setdefault(change.target, [])
        points.append(((change.time - start) / size, change.new))
    panels = []
    for (name, unit), targets in groups.items():
        series = []
        for colour, (target, points) in enumerate(targets.items()):
            label = target if len(targets) <= FEW_TARGETS else ""
            series += [part | {"colour": colour} for part in _staircase(label, points, (end - start) / size)]
        y = {"label": name, "unit": unit, "log": False}
        panels.append({"kind": "chart", "title": name, "x": x, "y": y, "series": series, "marks": []})
    return {"panels": panels}


def _staircase(label: str, points: list[tuple[float, float | None]], end: float) -> list[dict[str, Any]]:
    """The values as points, and a line for each stretch of time in which there was a value."""
    lines: list[list[tuple[float, float]]] = [[]]
    for (time, value), until in zip(points, [*(time for time, _ in points[1:]), end], strict=True):
        if value is None:
            lines.append([])
        else:
            lines[-1] += [(time, value), (until, value)]
    stored = [(time, value) for time, value in points if value is not None]
    return [
        {"label": name, "style": style, "x": [x for x, _ in part], "y": [y for _, y in part]}
        for name, style, part in [(label, "points", stored), *(("", "line", line) for line in lines if line)]
    ]
