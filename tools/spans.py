"""Lets a field read its own stretch of an instruction, such as a circuit that is described in words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from .experiment import Tool, unwrap


@dataclass(frozen=True)
class Span:
    """`text[start:end]` means `value`."""

    start: int
    end: int
    value: Any
    """JSON that the field accepts."""
    qubits: tuple[str, ...] = ()
    """The qubits that it names. The call acts on these unless the other words name them and more."""


@dataclass(frozen=True)
class Reader:
    """Marks a field, as in `Annotated[Circuit, Reader(read_circuit)]`.

    The function gets the whole instruction, with variables that stand for qubits already replaced. It
    returns None if the field's value is not in there, and raises `InputError` if it is there but wrong.
    """

    read: Callable[[str], Span | None]


@cache
def readers_of(tool: type[Tool]) -> dict[str, Reader]:
    return {
        name: marker
        for name, field in tool.Arguments.model_fields.items()
        for marker in (*unwrap(field.annotation)[1], *field.metadata)
        if isinstance(marker, Reader)
    }
