"""Experiments as tools for any LangChain agent."""

import inspect
from collections.abc import Callable
from typing import Any

from langchain_core.tools import StructuredTool, ToolException

from .errors import InputError
from .experiment import Tool
from .units import FULL_SCALE

Call = Callable[[str, dict[str, Any]], dict[str, Any]]
"""Runs a tool by name, with arguments in SI units. A lab supplies it, so that every call passes its guard."""


def as_tool(cls: type[Tool], call: Call) -> StructuredTool:
    """Bad arguments come back to the agent as the tool's error message, so that it can correct them."""

    def run(**arguments: Any) -> dict[str, Any]:
        try:
            return call(cls.name, cls.validate(arguments).model_dump(exclude_unset=True))
        except InputError as error:
            raise ToolException(str(error)) from error

    return StructuredTool(
        name=cls.name,
        description=inspect.getdoc(cls) or cls.name,
        args_schema=schema(cls),
        func=run,
        handle_tool_error=True,
    )


def schema(cls: type[Tool]) -> dict[str, Any]:
    """The JSON schema of a tool's arguments, with each unit in its field's description."""
    found = cls.Arguments.model_json_schema() | {"title": cls.name}
    for name, field in cls.inputs().items():
        if field.unit:
            unit = "as a fraction of full scale" if field.unit == FULL_SCALE else f"in {field.unit}"
            found["properties"][name]["description"] = f"{field.description or name}, {unit}"
    if cls.acts_on == "nothing":
        del found["properties"]["qubits"]
    return found
