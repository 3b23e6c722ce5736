"""The base of experiments that play one sequence on one qubit for each row of a table."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from .backend import Job
from .errors import InputError
from .experiment import Aliases, Arguments, Experiment
from .pulses import Sequence
from .results import Trace
from .targets import Target
from .units import Seconds

MIN_POINTS = 2
MAX_POINTS = 10_000
TYPICAL_COHERENCE = 100e-6
"""Where a sweep starts looking for a T1 or T2 that has never been measured."""
PULSE_PARAMETERS = ("frequency", "pi_amplitude", "beta", "anharmonicity", "pulse_duration")
READOUT_PARAMETERS = ("readout_frequency", "readout_amplitude", "readout_duration")
SHOT_WORDS = ("averages", "repetitions", "reps", "nshots", "avg", "navg", "counts")

Delay = Annotated[Seconds, Field(ge=0)]
Swept = TypeVar("Swept")


@dataclass(frozen=True)
class Column:
    """Describes a column of a trace, so that it can be plotted and found in a lab's file."""

    label: str
    unit: str = ""
    aliases: tuple[str, ...] = ()
    optional: bool = False
    text: bool = False


DELAY = Column("delay", "s", ("time", "t", "tau", "wait", "wait time", "delay time", "idle time"))


class Shots(Arguments):
    shots: Annotated[int | None, Aliases(*SHOT_WORDS)] = Field(
        None, ge=1, description="how many times each sequence is played and averaged"
    )


class Sweep(Shots, Generic[Swept]):
    """Evenly spaced values. Write `Sweep[Delay]` or `Sweep[Amplitude]` to give them a unit."""

    start: Annotated[Swept | None, Aliases("from", "begin", "first", "minimum", "min", "initial")] = Field(
        None, description="where the sweep starts"
    )
    stop: Annotated[
        Swept | None, Aliases("to", "up to", "out to", "until", "end", "last", "maximum", "max", "final")
    ] = Field(None, description="where the sweep stops")
    step: Annotated[
        Swept | None,
        Aliases("step size", "steps of", "spacing", "increment", "resolution", "interval", "every"),
    ] = Field(None, description="the distance between points of the sweep")
    points: Annotated[int | None, Aliases("number of points", "pts", "npoints", "steps", "data points")] = (
        Field(None, ge=MIN_POINTS, le=MAX_POINTS, description="how many points the sweep has")
    )

    @model_validator(mode="after")
    def _is_a_sweep(self) -> Self:
        start, stop, step = self._range()
        if self.width and (stop is not None or getattr(self, "span", None)):
            raise ValueError("with an end or a span, give step or points, not both")
        if step is not None and step <= 0:
            raise ValueError(f"step must be above 0 (got {step:g})")
        if start is None or stop is None:
            return self
        if stop <= start:
            raise ValueError(f"stop ({stop:g}) must be above start ({start:g})")
        if step is not None and not MIN_POINTS <= (count := _steps(start, stop, step) + 1) < MAX_POINTS + 1:
            raise ValueError(
                f"a step of {step:g} from {start:g} to {stop:g} makes {np.floor(count):.6g} points; "
                f"a sweep has {MIN_POINTS} to {MAX_POINTS:,}"
            )
        return self

    @property
    def width(self) -> float | None:
        """How far it reaches, if `step` and `points` say so."""
        step = self._range()[2]
        return step * (self.points - 1) if step and self.points else None

    def _range(self) -> tuple[Any, Any, Any]:
        return self.start, self.stop, self.step

    def values(self) -> NDArray[np.float64]:
        start, stop, step = self._range()
        if step is None:
            return np.linspace(start, stop, self.points or MIN_POINTS)
        return np.minimum(start + step * np.arange(math.floor(_steps(start, stop, step)) + 1), stop)

    def filled(self, start: float, stop: float, points: int, shots: int = 1000) -> dict[str, Any]:
        """These defaults, for the arguments that were not given.

        An end that was given beyond the other's default moves that default along, so the span is kept.
        """
        first, last, _ = self._range()
        if first is None:
            first = start if last is None or last > start or start == 0 else last - (stop - start)
        if last is None:
            last = stop if stop > first and not self.width else first + (self.width or stop - start)
        count = None if self.step is not None else self.points or points
        return {"start": first, "stop": last, "points": count, "shots": self.shots or shots}


def _steps(start: float, stop: float, step: float) -> float:
    """How many steps fit, with `stop` counted although rounding may leave it a hair short."""
    return (stop - start) / step + 1e-9


def grid(**axes: Any) -> dict[str, NDArray[Any]]:
    """A table with a row for each combination of values. The last axis changes fastest."""
    meshes = np.meshgrid(*axes.values(), indexing="ij")
    return {name: mesh.ravel() for name, mesh in zip(axes, meshes, strict=True)}


class SweepExperiment(Experiment):
    """A subclass declares its `columns`, and writes `sequence` and `analyse`."""

    columns: ClassVar[Mapping[str, Column]]
    """What is swept. The first column is the one that `start` and `stop` describe."""
    noted: ClassVar[tuple[str, ...]] = ()
    """Stored parameters that the analysis uses if they exist. They are kept in `Trace.notes`."""
    single_shots: ClassVar[bool] = False
    shuffled: ClassVar[bool] = False
    """Play the rows in a mixed order, so that a level that drifts in time adds scatter and bends no curve."""

    @abstractmethod
    def sequence(self, *qubit: Any, **row: Any) -> Sequence:
        """The pulses and readout of one row. It is given the qubit, and then each column by name."""

    @classmethod
    def prepare(cls, arguments: Mapping[str, Any], target: Target) -> Self:
        if len(target.names) != 1:
            raise InputError(f"{cls.name} measures one qubit at a time, and was given {len(target.names)}.")
        return super().prepare(arguments, target)

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return [(target.key, name) for name in (*PULSE_PARAMETERS, *READOUT_PARAMETERS)]

    def rows(self) -> dict[str, NDArray[Any]]:
        """The table to measure, by column. Override it, with `grid`, to sweep more than one thing."""
        return {next(iter(self.columns)): self.arguments.values()}

    @cached_property
    def _rows(self) -> dict[str, NDArray[Any]]:
        return self.rows()

    @cached_property
    def _order(self) -> NDArray[np.int64]:
        """In which the rows are played. A trace has them in the table's order."""
        count = len(next(iter(self._rows.values())))
        return np.random.default_rng(0).permutation(count) if self.shuffled else np.arange(count)

    def job(self) -> Job:
        qubit, names = self.target.qubit, list(self._rows)
        rows = zip(*(column[self._order].tolist() for column in self._rows.values()), strict=True)
        sequences = tuple(self.sequence(qubit, **dict(zip(names, row, strict=True))) for row in rows)
        return Job(self.target.names, sequences, self.arguments.shots, self.single_shots)

    def measure(self, result: NDArray[np.complex128] | None) -> Trace:
        assert result is not None
        repeats = self.arguments.shots if self.single_shots else 1
        stored = self.target.qubit.parameters
        return Trace(
            {name: np.repeat(column, repeats) for name, column in self._rows.items()},
            result[np.argsort(self._order)].ravel(),
            {name: self.columns[name].unit for name in self._rows},
            {name: stored[name] for name in self.noted if name in stored},
        )
