"""The base classes of everything that a stage can call. A class alone teaches tunegraph to use it."""

import re
import types
import typing
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .backend import Job
from .chip import Chip, Parameters
from .errors import InputError
from .results import Analysis, Trace
from .targets import Target
from .units import Unit


class Aliases:
    """Marks a field with the other words that people use for it."""

    def __init__(self, *words: str) -> None:
        self.words = words


@dataclass(frozen=True)
class Output:
    """Describes a value that a tool gives, so that a procedure can branch on it or pass it on."""

    description: str
    unit: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Input:
    """Describes one field of a tool's arguments."""

    description: str
    unit: str
    aliases: tuple[str, ...]
    type: Any
    """The field's type, without None and without markers."""
    required: bool


class Arguments(BaseModel):
    """The typed form of a call. A field left at None takes its default from the stored parameters."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    qubits: list[str] = Field(default=[], description="the qubits to act on, in order")


class Tool:
    """An experiment or a search. An instance is one call, on one target, with every default filled in."""

    name: ClassVar[str]
    """The class's name in snake case, unless the class sets it."""
    aliases: ClassVar[tuple[str, ...]] = ()
    """Other names and abbreviations for this very tool."""
    phrasings: ClassVar[tuple[str, ...]] = ()
    """Example instructions, goals among them, without qubits or numbers."""
    acts_on: ClassVar[Literal["qubit", "pair", "group", "nothing"]] = "qubit"
    outputs: ClassVar[Mapping[str, Output]] = {}
    writes: ClassVar[tuple[str, ...]] = ()
    """The parameters of its target that a success may store."""
    Arguments: ClassVar[type[Any]] = Arguments

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__).lower()

    def __init__(self, arguments: Any, target: Target | None = None) -> None:
        self.arguments = arguments
        self.target = target or Target((), Chip(), {})

    @classmethod
    def inputs(cls) -> dict[str, Input]:
        found = {}
        for name, field in cls.Arguments.model_fields.items():
            kind, markers = unwrap(field.annotation)
            markers += field.metadata
            unit = next((marker.symbol for marker in markers if isinstance(marker, Unit)), "")
            aliases = tuple(
                word for marker in markers if isinstance(marker, Aliases) for word in marker.words
            )
            found[name] = Input(field.description or "", unit, aliases, kind, field.is_required())
        return found

    @classmethod
    def input_units(cls) -> dict[str, str]:
        return {name: field.unit for name, field in cls.inputs().items()}

    @classmethod
    def validate(cls, arguments: Mapping[str, Any]) -> Any:
        """Check arguments against the schema. None stands for an argument that was not given."""
        try:
            return cls.Arguments(**{name: value for name, value in arguments.items() if value is not None})
        except ValidationError as error:
            raise InputError(f"{cls.name}: {describe(error)}") from None

    @classmethod
    def prepare(cls, arguments: Mapping[str, Any], target: Target) -> Self:
        """The call on one target. Raises `InputError` if it cannot be made."""
        given = cls.validate({**arguments, "qubits": list(target.names)})
        return cls(cls.validate({**given.model_dump(), **cls.defaults(given, target)}), target)

    @classmethod
    def defaults(cls, given: Any, target: Target) -> dict[str, Any]:
        """Values for the arguments that were left at None."""
        return {}

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        """(qubit or pair, parameter) that must be stored already, or be written by an earlier stage."""
        return []


class Experiment(Tool, ABC):
    """A measurement: it is acquired, then analysed from its data alone, and may then update parameters."""

    benchmark: ClassVar[bool] = False
    """Whether it grades the calibration. If a run ends on its failure, the earlier values come back."""
    guidance: ClassVar[str] = ""
    """What a good plot looks like and what a bad one does, for an inspector that looks at it."""

    @abstractmethod
    def job(self) -> Job | None:
        """What the backend is to play, or None if `measure` drives the lab's own instruments."""

    @abstractmethod
    def measure(self, result: NDArray[np.complex128] | None) -> Trace:
        """The raw data to store, given the backend's result for `job`."""

    @abstractmethod
    def analyse(self, trace: Trace) -> Analysis:
        """A pure function of the arguments and the data. There is no target when a file is analysed."""

    def update(self, analysis: Analysis) -> Parameters:
        """The parameters to store once the result has passed inspection."""
        found = {name: analysis.values[name].value for name in self.writes if name in analysis.values}
        return {self.target.key: found} if found else {}


def describe(error: ValidationError) -> str:
    """A validation error in one line: each field, what was expected and what came."""
    problems = []
    for problem in error.errors():
        text = problem["msg"].removeprefix("Value error, ")
        place = ".".join(str(part) for part in problem["loc"])
        # What a mistyped key or a whole table holds may be a password, so it is not repeated.
        if problem["type"] == "extra_forbidden":
            text = f"{place} is not a known key"
        elif place:
            silent = problem["type"] == "missing" or isinstance(problem["input"], dict | list)
            came = "" if silent else f" (got {problem['input']!r:.60})"
            text = f"{place}: {text[0].lower()}{text[1:]}{came}"
        problems.append(text)
    return "; ".join(problems)


def unwrap(annotation: Any) -> tuple[Any, list[Any]]:
    """A field's type without None, and the markers that it is annotated with."""
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        kind, markers = unwrap(parts[0])
        return kind, [*parts[1:], *markers]
    if origin in (typing.Union, types.UnionType) and len(parts) == 2 and type(None) in parts:
        return unwrap(next(part for part in parts if part is not type(None)))
    return annotation, []
