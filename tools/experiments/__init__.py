"""The built-in experiments. A class in a new file of this package is found without being listed."""

import importlib
import inspect
import pkgutil

from ..experiment import Tool


def _find() -> dict[str, type[Tool]]:
    found = {}
    for entry in pkgutil.iter_modules(__path__, f"{__name__}."):
        module = importlib.import_module(entry.name)
        for _, member in inspect.getmembers(module, inspect.isclass):
            if issubclass(member, Tool) and member.__module__ == entry.name and member.outputs:
                found[member.name] = member
    return found


BUILT_IN: dict[str, type[Tool]] = _find()
