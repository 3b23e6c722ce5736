"""What goes into a translation and what comes out of it, whichever translator makes it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from ...tools.experiment import Output
from ..plan import Reference


@dataclass(frozen=True)
class Scope:
    """What an instruction may refer to."""

    variables: Mapping[str, Any] = field(default_factory=dict)
    """By name: a list of qubits, a list of such lists, a typed text such as "4.7 GHz", or a `Reference`."""
    values: Mapping[str, Output] = field(default_factory=dict)
    """The values that earlier steps give."""
    procedures: Sequence[Procedure] = ()
    """The file's own procedures, which go before those of the knowledge base."""
    excluded: Sequence[Procedure] = ()
    """The procedures that the instruction is inside of."""

    def with_qubits_spelled_out(self, text: str) -> str:
        """With "Q1 and Q2" in place of a variable that stands for them."""

        def spelled_out(found: re.Match[str]) -> str:
            value = self.variables.get(found[1])
            is_flat = isinstance(value, list) and all(isinstance(name, str) for name in value)
            return " and ".join(value or ()) if is_flat else found[0]

        return re.sub(r"`(\w+)`", spelled_out, text)


@dataclass(frozen=True)
class Call:
    """One experiment or one procedure, with what the words set."""

    experiment: str | None = None
    procedure: Procedure | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    """For an experiment, JSON in SI units, with `qubits` as a flat list. For a procedure, the variables of
    its title: a list of qubits, or a typed text such as "4.7 GHz"."""
    references: dict[str, Reference] = field(default_factory=dict)
    """Arguments or variables that earlier steps will supply."""
    targets: list[list[str]] | None = None
    """The qubits, grouped as the tool acts on them or as the words group them. None if none is named."""
    by_model: bool = False

    def to_json(self) -> dict[str, Any]:
        """What `tunegraph translate --json` prints."""
        called = {"procedure": self.procedure.title} if self.procedure else {"experiment": self.experiment}
        later = {name: value.model_dump(exclude_defaults=True) for name, value in self.references.items()}
        return {**called, "arguments": self.arguments | later}


class Refusal(InputError):
    """An instruction that cannot be carried out exactly as it is written."""

    def __init__(self, message: str, nearest: Sequence[str] = (), unbound: str = "") -> None:
        super().__init__(message)
        self.nearest = list(nearest)
        """Names of experiments and titles of procedures, best first."""
        self.unbound = unbound
        """The variable that has no value, if that is the cause."""

    def to_json(self) -> dict[str, Any]:
        return {"error": str(self), "nearest": self.nearest}


class Translator(Protocol):
    def translate(self, text: str, scope: Scope) -> Call:
        """Raises `Refusal` unless the call does all that the words ask for."""
        ...
