"""Arguments as a person types them after NAME=, turned into SI values."""

from collections.abc import Mapping
from typing import Any

from ..tools.errors import InputError
from ..tools.experiment import Tool
from ..tools.quantities import parse_quantity


def typed_arguments(tool: type[Tool], given: Mapping[str, Any]) -> dict[str, Any]:
    """Text gets its unit read. Anything else is taken to be in SI already."""
    inputs = {name: field for name, field in tool.inputs().items() if name != "qubits"}
    found = {}
    for name, value in given.items():
        if (field := inputs.get(name := name.lower())) is None:
            raise InputError(f"{tool.name} has no argument {name} to set. It has {', '.join(inputs)}.")
        try:
            found[name] = (
                parse_quantity(value, field.unit) if isinstance(value, str) and field.type is float else value
            )
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return found
