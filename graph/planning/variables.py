"""Reads bindings, and finds the qubits that a procedure's variables hold."""

import math
import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

from ...knowledge_base.procedures import Procedure, Step
from ...tools.chip import Chip
from ...tools.errors import InputError
from ..translation import Refusal, Scope
from ..translation.qubits import select, with_qubits
from ..translation.titles import is_for_qubits
from ..translation.tokens import tokenize

Groups = list[list[str]]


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


def in_loops(variables: Mapping[str, Any], loops: Mapping[str, str | float], chip: Chip) -> dict[str, Any]:
    """The variables, with those of the loops around a step."""
    found = dict(variables)
    for name, text in loops.items():
        if (other := str(text).strip("`")) not in found and str(text) != other:
            raise Refusal(f"{text} has no value. Give one with --bind {other}=...", unbound=other)
        found[name] = found[other] if other in found else read_value(name, text, chip)
    return found


def check_all_used(procedure: Procedure, variables: Mapping[str, Any]) -> None:
    """A binding that the words never mention is probably misspelt."""
    words = " ".join([procedure.title, procedure.results, *map(_all_words, procedure.steps)])
    for name, value in variables.items():
        mark = r"\b" if isinstance(value, list) or "_" in name else "(?:`|= ?)"
        if not re.search(rf"{mark}{re.escape(name)}\b", words, re.I):
            raise InputError(
                f"Nothing uses `{name}`. Write it in backticks where it belongs, or leave it out."
            )


def _all_words(step: Step) -> str:
    return " ".join([step.text, *map(_all_words, step.children)])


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
    return distinct([group for groups in held for group in groups])


def _qubits(text: str, chip: Chip) -> Groups:
    """A hyphen makes a pair, and ".." a range."""
    if chip.knows(text):
        return [[chip.qubit(text)]]
    text = re.sub(r"^all$", "all qubits", re.sub(r"^all_", "all ", text, flags=re.I), flags=re.I)
    tokens = with_qubits(tokenize(re.sub(r"[\[\]()'\"]", " ", text).replace("–", "-")), chip)
    found = select(tokens, chip, "pair" if any(token.text == "-" for token in tokens) else "qubit")
    if rest := [token.text for index, token in enumerate(tokens) if index not in found.used]:
        raise InputError(f"The device has no qubit {rest[0]}.")
    if not found.groups:
        raise InputError(f"'{text}' names no qubit.")
    return distinct([_group(list(group), chip) for group in found.groups])


def _group(names: list[str], chip: Chip) -> list[str]:
    return list(chip.pair(*names)) if len(names) == 2 else [chip.qubit(name) for name in names]


def distinct(groups: Groups) -> Groups:
    return [list(group) for group in dict.fromkeys(map(tuple, groups))]
