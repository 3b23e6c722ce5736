"""Parameters that no run measured: a device's initial ones, and those that a person sets."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..store import Change
from ..tools.backend import Backend
from ..tools.chip import key_of
from ..tools.errors import InputError
from ..tools.parameters import PARAMETERS
from ..tools.quantities import parse_quantity
from .grouping import qubits_of

if TYPE_CHECKING:
    from .lab import Lab

_QUBITS_OF_TOOL = {"nothing": 0, "qubit": 1, "pair": 2}


def initial_changes(backend: Backend) -> list[Change]:
    return [
        Change(target, name, None, float(value), PARAMETERS[name].unit if name in PARAMETERS else "")
        for target, values in backend.initial_parameters().items()
        for name, value in values.items()
    ]


def changes_by_hand(lab: "Lab", target: str, values: Mapping[str, float | str]) -> list[Change]:
    """A person may move a value by any amount, but not out of its range."""
    chip, names = lab.backend.chip, qubits_of(target)
    key = key_of(chip.pair(*names) if len(names) == 2 else [chip.qubit(target)] if names else [])
    known = set(lab.parameters.get(key, {})).union(
        *(tool.writes for tool in lab.tools.values() if _QUBITS_OF_TOOL.get(tool.acts_on) == len(names))
    )
    changes = []
    for name, typed in values.items():
        if name not in known:
            raise InputError(f"{key} has no parameter {name}. It has {', '.join(sorted(known))}.")
        unit = lab.units.get(name, "")
        value = parse_quantity(typed, unit) if isinstance(typed, str) else float(typed)
        lab.guard.check_value(key, name, value)
        changes.append(Change(key, name, None, value, unit))
    return changes
