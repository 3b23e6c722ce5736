"""Gives a nested procedure a value for each variable of its title."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from ..plan import Reference
from ..translation import Call
from ..translation.titles import is_for_qubits
from .values import Given
from .variables import Groups, as_variable


@dataclass(frozen=True)
class Passed:
    variables: dict[str, Any]
    inherited: set[str]
    """Those that the words did not set, and that have the value of the caller's variable of that name."""
    roles: tuple[str, ...] = ()
    """The variables for a pair's two qubits, if there are several pairs. They hold the first, for all."""


def passed_to(
    procedure: Procedure, call: Call, qubits: Groups, own: Mapping[str, Any], given: list[Given]
) -> Passed:
    """`qubits` are those that the step acts on, and `own` the variables around it."""
    found = call.arguments | {name: _pinned(reference, given) for name, reference in call.references.items()}
    names = [name for name in procedure.variables if _holds_qubits(name, procedure, found, own)]
    pairs = qubits if all(len(group) == 2 for group in qubits) else [[q for group in qubits for q in group]]
    roles: tuple[str, ...] = ()
    if len(names) == 1 and qubits:
        found[names[0]] = as_variable(qubits)
    elif len(names) == 2 and qubits and len(pairs[0]) == 2 and (pairs[1:] or found.keys().isdisjoint(names)):
        names.sort(key=lambda name: name.lower().startswith("target"))
        found |= {name: [qubit] for name, qubit in zip(names, pairs[0], strict=True)}
        roles = tuple(names) if pairs[1:] else ()
    inherited = {name for name in procedure.variables if name not in found}
    if missing := sorted(inherited - own.keys()):
        raise InputError(f"'{procedure.title}' needs a value for `{missing[0]}`.")
    return Passed({name: found.get(name, own.get(name)) for name in procedure.variables}, inherited, roles)


def _holds_qubits(name: str, procedure: Procedure, found: Mapping[str, Any], own: Mapping[str, Any]) -> bool:
    if name in found or name in own:
        return isinstance(found.get(name, own.get(name)), list)
    return is_for_qubits(name) or bool(re.search(rf"\b(?:on|calibrate) `{name}`", procedure.title, re.I))


def _pinned(reference: Reference, given: list[Given]) -> Reference:
    """The value as it is now, whatever the nested procedure measures under the same name."""
    latest = next((value.path for value in reversed(given) if value.name == reference.name), None)
    return reference.model_copy(update={"stage": reference.stage or latest})
