"""Reads bindings, and finds the qubits that a procedure's variables hold."""

import math
import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.experiment import Tool
from ..translation import Scope

Groups = list[list[str]]

_QUBIT_VARIABLE = re.compile(r"duts?\d?|qubits?(?:_?\w)?|q\w?|pairs?|control|targets?|\w+_qubits?", re.I)


def scope_of(bindings: Mapping[str, Any], chip: Chip) -> Scope:
    """What an instruction outside any procedure may refer to."""
    return Scope(variables=for_translation(read_bindings(bindings, chip)))


def for_translation(variables: Mapping[str, Any]) -> dict[str, Any]:
    """A translator takes a sequence for qubits, so a list of numbers goes to it as text."""
    return {name: ", ".join(map(str, v)) if isinstance(v, tuple) else v for name, v in variables.items()}


def read_bindings(bindings: Mapping[str, Any], chip: Chip) -> dict[str, Any]:
    """Each value as a list of qubits or of groups, a typed text, an SI number or a tuple of numbers."""
    variables = {}
    for name, value in bindings.items():
        try:
            variables[name] = read_value(name, value, chip)
        except InputError as error:
            raise InputError(f"`{name}`: {error}") from None
    return variables


def read_value(name: str, value: Any, chip: Chip) -> Any:
    if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
        return value if isinstance(value, int) else float(value)
    if isinstance(value, list | tuple) and value:
        if all(isinstance(item, Real) for item in value) and not is_for_qubits(name):
            return tuple(read_value(name, item, chip) for item in value)
        if all(isinstance(item, list | tuple) and item for item in value):
            return as_variable([_group([str(qubit) for qubit in item], chip) for item in value])
        value = ", ".join(map(str, value))
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"Expected qubits, a text or a number, and got {value!r:.60}.")
    text = value.strip()
    first = re.match(r"[\[( '\"]*(\w*)", text)
    word = first[1] if first else ""
    if (
        is_for_qubits(name)
        and not name.lower().startswith("target")
        or chip.knows(word)
        or re.fullmatch(r"all|q\d+", word, re.I)
    ):
        return as_variable(_qubits(text, chip))
    return text


def is_for_qubits(name: str) -> bool:
    return bool(_QUBIT_VARIABLE.fullmatch(name))


def as_variable(groups: Groups) -> list[Any]:
    return [group[0] for group in groups] if all(len(group) == 1 for group in groups) else groups


def groups_of(value: list[Any]) -> Groups:
    return [[item] if isinstance(item, str) else list(item) for item in value]


def qubits_in(text: str, variables: Mapping[str, Any], chip: Chip) -> Groups:
    """The qubits that a heading speaks of."""
    if everything := re.search(r"\b(?:all|every|each)(?: the)? (?:qubit|pair)", text, re.I):
        return _qubits(f"all {everything[0].split()[-1]}s", chip)
    found: Groups = []
    for word in re.findall(r"`\w+`|\w+(?:-\w+| through \w+)*", text):
        first = re.split("[- ]", word)[0]
        if isinstance(value := variables.get(word.strip("`")), list) and "`" in word:
            found += groups_of(value)
        elif chip.knows(first) or re.fullmatch(r"q\d+", first, re.I):
            found += _qubits(word, chip)
    return found


def held_qubits(variables: Mapping[str, Any]) -> Groups:
    """What steps that name no qubit act on. A control and a target make a pair."""
    held = [groups_of(value) for value in variables.values() if isinstance(value, list)]
    if (
        len(held) == 2
        and all(len(groups) == 1 and len(groups[0]) == 1 for groups in held)
        and held[0] != held[1]
    ):
        first, second = reversed(held) if list(variables)[0].lower().startswith("target") else held
        return [first[0] + second[0]]
    return _distinct([group for groups in held for group in groups])


def targets_for(tool: type[Tool], groups: Groups, chip: Chip) -> Groups:
    """The qubits, grouped as the tool acts on them."""
    if not groups:
        raise InputError(
            f"{tool.name} needs a qubit. Name one, as in 'on {(*chip.qubits, 'Q1')[0]}', or bind one."
        )
    qubits = list(dict.fromkeys(qubit for group in groups for qubit in group))
    grouped = all(len(group) > 1 for group in groups)
    if tool.acts_on == "qubit":
        return [[qubit] for qubit in qubits]
    if tool.acts_on == "group":
        return groups if grouped else [qubits]
    if not grouped and len(qubits) == len(chip.qubits) > 2:
        return [list(pair) for pair in chip.couplings]
    pairs = groups if grouped else [qubits]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError(f"{tool.name} acts on pairs such as Q1-Q2, and got {', '.join(qubits[:9])}.")
    return [list(chip.pair(*pair)) for pair in pairs]


def _qubits(text: str, chip: Chip) -> Groups:
    if everything := re.fullmatch(r"all(?:(?:[ _]the)?[ _](?:qubits|(?:coupled )?(pairs)))?", text, re.I):
        groups = (
            [list(pair) for pair in chip.couplings] if everything[1] else [[qubit] for qubit in chip.qubits]
        )
        if not groups:
            raise InputError(f"This device has nothing that '{text}' could mean.")
        return groups
    text = re.sub(r" ?(?:\.\.+|\bthrough\b|\bto\b) ?", "..", re.sub(r" ?[-–] ?", "-", text), flags=re.I)
    groups = []
    for item in re.findall(r"[^\s,;\[\]()'\"]+", re.sub(r"\band\b", ",", text, flags=re.I)):
        if ".." in item:
            first, last = (chip.qubits.index(chip.qubit(name)) for name in item.split("..", 1))
            groups += [[qubit] for qubit in chip.qubits[min(first, last) : max(first, last) + 1]]
        else:
            groups.append(_group([item] if chip.knows(item) else item.split("-"), chip))
    if not groups:
        raise InputError(f"'{text}' names no qubit.")
    return _distinct(groups)


def _group(names: list[str], chip: Chip) -> list[str]:
    return list(chip.pair(*names)) if len(names) == 2 else [chip.qubit(name) for name in names]


def _distinct(groups: Groups) -> Groups:
    return [list(group) for group in dict.fromkeys(map(tuple, groups))]
