"""The adviser with a model: it gets the safe region and a table of what has been measured."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from ...tools.errors import InputError
from ...tools.experiment import Input
from ...tools.search import Observation, Point, Search
from ...tools.units import show
from ..advice import check_point
from .arguments import read_value
from .forms import Asker, form
from .shortlist import summary_of

MAX_ROWS = 16
"""Of the history: the latest successes, then the latest others. So a call does not grow with the search."""
_DIGITS = 6
"""Enough to repeat a frequency of a few GHz to 10 kHz."""
_SAMPLES = 501
"""Along each coordinate, to find the stretches that the search objects to."""


@dataclass(frozen=True)
class ModelAdviser:
    asker: Asker
    units: Mapping[str, str]
    """Of the values that experiments give."""

    def advise(self, search: Search, history: list[Observation]) -> Point | None:
        point = form("Point", **dict.fromkeys(search.region(), str))
        shape = form("Advice", reason=str, next_point=point | None)
        best = ", ".join(
            f"{name} {_show(search, name, x)}" for name, x in (search.best(history) or {}).items()
        )
        lines = [
            f"{summary_of(type(search))} {search.guidance}".strip(),
            "Safe region:",
            *(f"{name}: {_stretches(search, name, history)}" for name in search.region()),
            *self._table(search, history),
            f"Best verified point: {best or 'none'}",
            "",
            f"Choose measurement {len(history) + 1} on {search.target.key or 'the device'}.",
        ]
        return self.asker.ask("advice", "\n".join(lines), shape, partial(_point, search, history))

    def _table(self, search: Search, history: list[Observation]) -> list[str]:
        if not history:
            return ["Nothing has been measured."]
        numbers = range(len(history))
        successes = [number for number in numbers if history[number].success][-MAX_ROWS // 2 :]
        shown = sorted(list(dict.fromkeys([*successes, *reversed(numbers)]))[:MAX_ROWS])
        coordinates = list(search.region())
        outputs = list(dict.fromkeys(name for number in shown for name in history[number].values))
        rows = [["#", *coordinates, *outputs, "verdict"]]
        for number in shown:
            seen = history[number]
            at = {
                n: _show(search, n, seen.arguments[n])
                for n in coordinates
                if seen.arguments.get(n) is not None
            }
            found = {n: show(value.value, self.units.get(n, ""), 3) for n, value in seen.values.items()}
            cells = [at.get(name, "") for name in coordinates] + [found.get(name, "") for name in outputs]
            rows.append([str(number + 1), *cells, seen.diagnosis])
        return [",".join(row) for row in rows]


def _show(search: Search, name: str, value: float) -> str:
    return show(value, search.outputs[name].unit, _DIGITS)


def _stretches(search: Search, name: str, history: list[Observation]) -> str:
    """Where one coordinate may lie, with the others at values that the search does not object to."""
    region = search.region()
    axes = {other: np.linspace(*bounds, _SAMPLES).tolist() for other, bounds in region.items()}
    diagonal = (dict(zip(axes, values, strict=True)) for values in zip(*axes.values(), strict=True))
    allowed = [point for point in diagonal if not search.objection(point, history)]
    if not allowed:
        runs = [axes[name]]
    else:
        base = allowed[len(allowed) // 2]
        along = groupby(axes[name], lambda value: not search.objection(base | {name: value}, history))
        runs = [list(values) for is_allowed, values in along if is_allowed]
    return ", ".join(f"{_show(search, name, run[0])} to {_show(search, name, run[-1])}" for run in runs)


def _point(search: Search, history: list[Observation], answer: Any) -> Point | None:
    if answer.next_point is None:
        if not history:
            raise InputError("Nothing has been measured yet, so the search cannot stop.")
        return None
    point = {}
    for name, text in answer.next_point:
        point[name] = read_value(name, Input("", search.outputs[name].unit, (), float, True), text)
        for bound in search.region()[name]:  # the model was shown the bounds rounded
            if _show(search, name, bound) == _show(search, name, point[name]):
                point[name] = bound
    check_point(search, point, history)
    return point
