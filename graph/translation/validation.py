"""The checks that every call passes, whichever translator made it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.experiment import Tool, describe
from ...tools.quantities import convert
from .calls import Call, Refusal
from .qubits import with_qubits
from .tokens import Token, at, tokenize

MAX_LENGTH = 4000
"""Characters in one instruction: room for a circuit of a few hundred gates."""


def check_length(text: str) -> None:
    if not text.strip():
        raise Refusal("The instruction is empty.")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"An instruction may have at most {MAX_LENGTH} characters. This has {len(text)}.")


def targets_for(acts_on: str, groups: Sequence[Sequence[str]], chip: Chip) -> list[list[str]] | None:
    """The qubits in the device's spelling, grouped as a tool acts on them. Pairs must be coupled."""
    named = [[chip.qubit(name) for name in group] for group in groups]
    qubits = [qubit for group in named for qubit in group]
    if not qubits:
        return None
    if acts_on == "nothing":
        raise InputError(f"It acts on no qubit, so {', '.join(qubits)} cannot be placed.")
    if acts_on == "qubit":
        return [[qubit] for qubit in dict.fromkeys(qubits)]
    if acts_on == "group":
        return named if all(len(group) > 1 for group in named) else [list(dict.fromkeys(qubits))]
    if len(qubits) % 2 or any(len(group) > 2 for group in named):
        raise InputError(f"It acts on pairs of qubits, and got {', '.join(qubits[:9])}.")
    pairs = (chip.pair(*pair) for pair in zip(qubits[::2], qubits[1::2], strict=True))
    return [list(pair) for pair in dict.fromkeys(pairs)]


def check_schema(tool: type[Tool], call: Call) -> None:
    """A required argument may be missing if an earlier step will supply it."""
    if unknown := call.references.keys() - tool.inputs().keys():
        raise InputError(f"{tool.name} has no argument {', '.join(sorted(unknown))}.")
    first = {"qubits": call.targets[0]} if call.targets else {}
    try:
        tool.Arguments(**call.arguments | first)
    except ValidationError as error:
        missing = {problem["loc"][0] for problem in error.errors() if problem["type"] == "missing"}
        if error.error_count() > len(missing & call.references.keys()):
            raise InputError(describe(error)) from None


def check_nothing_dropped(text: str, call: Call, units: Mapping[str, str], chip: Chip) -> None:
    """Each number and qubit of the text must be in the call. `units` are those of its arguments.

    This is for a translator that cannot say where it put each word, as a language model cannot.
    """
    tokens = with_qubits(tokenize(text), chip)
    held = [
        (value, units.get(name, "")) for name, given in call.arguments.items() for value in _leaves(given)
    ]
    for name, reference in call.references.items():
        held += [(reference.scale, ""), (1 / (reference.scale or 1), "")]
        held += [(sign * reference.shift, units.get(name, "")) for sign in (1, -1)]
    spelled = {str(value).casefold() for value, _ in held}
    dropped = []
    for index, token in enumerate(tokens):
        if token.kind == "qubits":
            kept = all(name.casefold() in spelled for group in token.groups for name in group)
        else:
            shared_unit = at(tokens, index + 2).unit or ""
            kept = token.kind != "number" or any(_is(token, shared_unit, *pair) for pair in held)
        if not kept:
            dropped.append(token.text)
    if dropped:
        raise InputError(f"The call leaves out {', '.join(dropped)}.")


def _leaves(value: Any) -> list[Any]:
    if isinstance(value, dict):
        value = list(value.values())
    return [leaf for item in value for leaf in _leaves(item)] if isinstance(value, list) else [value]


def _is(number: Token, shared_unit: str, value: Any, unit: str) -> bool:
    if isinstance(value, str):
        return any((part.value, part.unit) == (number.value, number.unit) for part in tokenize(value))
    for spelling in {number.unit or "", number.unit or shared_unit}:
        try:
            if not isinstance(value, bool) and math.isclose(
                convert(number.value, spelling, unit), value or 0
            ):
                return True
        except InputError:
            continue
    return False
