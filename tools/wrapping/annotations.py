"""Type annotations as a lab's code has them: present or not, and not always resolvable."""

import inspect
import types
import typing
from typing import Any


def hints_of(code: Any) -> dict[str, Any]:
    """Each annotation that can be resolved. One that names a type for checkers alone gives `object`."""
    code = inspect.unwrap(code)
    namespace = getattr(code, "__globals__", None) or vars(inspect.getmodule(code) or typing)
    owners = reversed(code.__mro__) if inspect.isclass(code) else [code]
    written = {name: hint for owner in owners for name, hint in getattr(owner, "__annotations__", {}).items()}
    hints = {}
    for name, hint in written.items():
        holder = types.SimpleNamespace(__annotations__={name: hint})
        try:
            hints |= typing.get_type_hints(holder, namespace, include_extras=True)
        except (NameError, AttributeError, SyntaxError, TypeError):
            hints[name] = object
    return hints


def unwrap(hint: Any) -> tuple[Any, list[Any]]:
    """The type without None, and its markers. `int | float` is a float."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        kind, markers = unwrap(parts[0])
        return kind, [*parts[1:], *markers]
    if origin in (typing.Required, typing.NotRequired):
        return unwrap(parts[0])
    if origin in (typing.Union, types.UnionType):
        kinds = [part for part in parts if part is not type(None)]
        return unwrap(float if float in kinds else kinds[0])
    return hint, []
