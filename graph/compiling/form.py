"""A graph's input: a few typed fields with defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pydantic

from ...tools.errors import InputError


@dataclass(frozen=True)
class Field:
    kind: Any
    description: str
    default: Any = None
    """None if the input has to give it."""


def form_of(fields: Mapping[str, Field]) -> type[pydantic.BaseModel]:
    """The schema from which Studio draws its form."""
    definitions: dict[str, Any] = {
        name: (f.kind, pydantic.Field(... if f.default is None else f.default, description=f.description))
        for name, f in fields.items()
    }
    return pydantic.create_model("Input", **definitions)


def filled_in(fields: Mapping[str, Field], given: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every field. One that a form has left blank takes its default."""
    values = {}
    for name, field in fields.items():
        value = field.default if given.get(name) in (None, "") else given[name]
        if value is None:
            raise InputError(f"The input needs `{name}`. {field.description}")
        try:
            values[name] = pydantic.TypeAdapter(field.kind).validate_python(value)
        except pydantic.ValidationError as error:
            raise InputError(f"`{name}` cannot be {value!r:.60}. {field.description}") from error
    return values
