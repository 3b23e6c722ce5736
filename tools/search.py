"""A search proposes the next point to measure. The loop around it is written in a procedure."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from .chip import Parameters
from .experiment import Tool
from .plots import Plot
from .results import Value

Point = dict[str, float]


@dataclass(frozen=True)
class Observation:
    """An experiment that this run has already made on the search's target."""

    experiment: str
    arguments: dict[str, Any]
    success: bool
    diagnosis: str
    values: dict[str, Value]


class Search(Tool, ABC):
    """A stage that measures nothing. Its values are the next point, or the best one when it has ended.

    Beside the point it gives `searching`, which is 1 while there is a point to measure and 0 afterwards.
    The stage fails when the search ends with no usable point.
    """

    observes: ClassVar[tuple[str, ...]]
    """The experiments that make up its history."""
    guidance: ClassVar[str] = ""
    """What makes a point good, for an adviser with a model."""

    @abstractmethod
    def region(self) -> dict[str, tuple[float, float]]:
        """The lowest and highest value of each coordinate."""

    def objection(self, point: Point, history: list[Observation]) -> str | None:
        """Why a point inside the region must not be measured, whoever proposed it."""
        return None

    def exhausted(self, history: list[Observation]) -> bool:
        """Whether the search's own budget is spent, whoever advises it."""
        return False

    @abstractmethod
    def propose(self, history: list[Observation]) -> Point | None:
        """The embedded search rule: the next point, or None to end the search."""

    @abstractmethod
    def best(self, history: list[Observation]) -> Point | None:
        """The best point that a measurement has verified, if any is usable."""

    @abstractmethod
    def plot(self, history: list[Observation]) -> Plot:
        """A map of the points tried."""

    def update(self, history: list[Observation]) -> Parameters:
        """The parameters to store when the search has ended with a usable point."""
        return {}
