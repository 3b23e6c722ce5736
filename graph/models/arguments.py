"""Reads the values that a model has typed, such as "4.7 GHz" or "2 * `t1`", into a tool's arguments."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from ...tools.errors import InputError
from ...tools.experiment import Input
from ...tools.quantities import convert
from ..translation.tokens import Token, tokenize
from .grounding import Amount

_NOTHING = ("", "null", "none", "default")


def by_name(assignments: Iterable[Any], names: Iterable[str], owner: str) -> dict[str, str | None]:
    """A form's list of names and values as a dictionary. None stands for a value that is not set."""
    found: dict[str, str | None] = {}
    names = list(names)
    for assignment in assignments:
        text = (assignment.value or "").strip()
        value = None if text.lower() in _NOTHING else text
        if assignment.name not in names:
            if value is not None:
                raise InputError(
                    f"{owner} has no argument {assignment.name}. It has {', '.join(names) or 'none'}."
                )
        elif found.setdefault(assignment.name, value) != value:
            raise InputError(f"{assignment.name} is set twice.")
    return found


def read_value(name: str, field: Input, text: str, tokens: list[Token] | None = None) -> Any:
    """The value as JSON in SI units. `tokens` are those of the text, if it may hold variables."""
    tokens = tokenize(text) if tokens is None else tokens
    if field.type in (float, int):
        if len(tokens) != 1 and text.endswith(f" {field.unit}"):  # a lab's own unit
            tokens = tokenize(text.removesuffix(field.unit))
        if [token.kind for token in tokens] != ["number"]:
            raise InputError(f"{name} takes one number, with its unit, and got {text!r:.60}.")
        return _number(name, field, tokens[0])
    if field.type is bool:
        with suppress(ValidationError):
            return TypeAdapter(bool).validate_python(text)
    if field.type is not str:
        with suppress(ValueError):
            return _with_units_read(name, field, from_json(text, allow_inf_nan=False))
        if get_origin(field.type) in (list, tuple):
            return [_number(name, field, token) for token in tokens if token.kind == "number"] or [text]
    return text


def amounts_in(name: str, field: Input, value: Any) -> list[Amount]:
    """Every number in an argument's value."""
    if isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
        return [amount for part in parts for amount in amounts_in(name, field, part)]
    if isinstance(value, str):
        return [Amount(token.value, token.unit or "") for token in tokenize(value) if token.kind == "number"]
    return [] if value is None or isinstance(value, bool) else [Amount(value, field.unit, name)]


def _number(name: str, field: Input, token: Token) -> float | int:
    try:
        value = convert(token.value, token.unit, field.unit) if token.unit else token.value
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return int(value) if field.type is int and value.is_integer() else value


def _with_units_read(name: str, field: Input, value: Any) -> Any:
    if isinstance(value, list):
        return [_with_units_read(name, field, item) for item in value]
    tokens = tokenize(value) if isinstance(value, str) and field.unit else []
    return _number(name, field, tokens[0]) if [token.kind for token in tokens] == ["number"] else value
