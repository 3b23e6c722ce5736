"""The checks that every call passes, whichever translator made it."""

from collections.abc import Sequence
from itertools import combinations

from pydantic import ValidationError

from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.experiment import Tool, describe
from ...tools.targets import Target
from .calls import Call, Refusal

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


def check_coupling(tool: type[Tool], call: Call, chip: Chip) -> None:
    """Only the tool knows which of a group it entangles. Its other objections are left to the plan."""
    if tool.acts_on != "group" or call.references:
        return
    for names in map(tuple, call.targets or ()):
        arguments = tool.Arguments(**call.arguments | {"qubits": list(names)})
        all_coupled = Chip(names, tuple(combinations(names, 2)))
        try:
            tool.needs(arguments, Target(names, all_coupled, {}))
        except InputError:
            continue
        tool.needs(arguments, Target(names, chip, {}))
