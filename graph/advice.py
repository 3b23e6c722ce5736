"""The Adviser role: it proposes a search's next point. The search's safe region binds every adviser."""

from typing import Protocol

from ..tools.errors import InputError
from ..tools.search import Observation, Point, Search
from ..tools.units import show


class Adviser(Protocol):
    def advise(self, search: Search, history: list[Observation]) -> Point | None:
        """The next point to measure, or None to end the search."""
        ...


class EmbeddedAdviser:
    """Follows the rule that comes with the search."""

    def advise(self, search: Search, history: list[Observation]) -> Point | None:
        return search.propose(history)


def check_point(search: Search, point: Point, history: list[Observation]) -> None:
    """Refuse a point that must not be measured."""
    region = search.region()
    if set(point) != set(region):
        raise InputError(f"A point must give exactly {', '.join(region)}.")
    for name, (low, high) in region.items():
        if not low <= point[name] <= high:
            unit = search.outputs[name].unit
            span = f"{show(low, unit, 6)} to {show(high, unit, 6)}"
            raise InputError(f"{name} = {show(point[name], unit, 6)} is outside the safe region, {span}.")
    if objection := search.objection(point, history):
        raise InputError(objection)
