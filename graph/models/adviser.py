"""The adviser with a model: it gets the safe region and a table of what has been measured."""

import inspect
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...tools.errors import InputError
from ...tools.quantities import parse_quantity
from ...tools.search import Observation, Point, Search
from ...tools.units import show
from ..advice import check_point
from .forms import Asker, form

MAX_ROWS = 20
"""Of the history. With the latest successes and the latest of all, a call's size does not grow with the search."""
_DIGITS = 6
"""Enough to repeat a frequency of a few GHz to 10 kHz."""


@dataclass(frozen=True)
class ModelAdviser:
    asker: Asker
    units: dict[str, str]
    """Of the values that experiments give."""

    def advise(self, search: Search, history: list[Observation]) -> Point | None:
        point = form("Point", **dict.fromkeys(search.region(), str))
        shape = form("Advice", reason=str, next_point=point | None)
        best = search.best(history)
        lines = [
            " ".join((inspect.getdoc(type(search)) or search.name).split()),
            "Safe region:",
            *(
                f"{name} {_show(search, name, low)} to {_show(search, name, high)}"
                for name, (low, high) in search.region().items()
            ),
            *self._table(search, history),
            f"Best verified point: {', '.join(f'{n} {_show(search, n, x)}' for n, x in best.items()) if best else 'none'}",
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
        values = list(dict.fromkeys(name for number in shown for name in history[number].values))
        rows = [["#", *coordinates, *values, "verdict"]]
        for number in shown:
            seen = history[number]
            at = [
                _show(search, name, seen.arguments[name]) if name in seen.arguments else ""
                for name in coordinates
            ]
            found = [
                show(seen.values[name].value, self.units.get(name, ""), 3) if name in seen.values else ""
                for name in values
            ]
            rows.append([str(number + 1), *at, *found, seen.diagnosis])
        return [",".join(row) for row in rows]


def _show(search: Search, name: str, value: float) -> str:
    return show(value, search.outputs[name].unit, _DIGITS)


def _point(search: Search, history: list[Observation], answer: Any) -> Point | None:
    if answer.next_point is None:
        if not history:
            raise InputError("Nothing has been measured yet, so the search cannot stop.")
        return None
    point = {}
    for name, text in answer.next_point:
        point[name] = parse_quantity(text, search.outputs[name].unit)
        for bound in search.region()[name]:  # the model was shown the bounds rounded
            if _show(search, name, bound) == _show(search, name, point[name]):
                point[name] = bound
    check_point(search, point, history)
    return point
