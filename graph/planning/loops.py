"""Reads the head of a "for each": its variable, and the values or qubits that it takes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...tools.errors import InputError
from ...tools.quantities import NUMBER, parse_number, unit_factor
from .drafts import MAX_STAGES

_HEAD = re.compile(
    r"(?:the |these )?(?P<name>`\w+`|[a-z_][\w*]*(?: [a-z_]+){0,2}?)(?: (?P<symbol>`\w+`|[a-z]))?"
    r"(?:(?: in| of| from| among| ?=)(?: the list)? | (?=[-+.\d\[(`]))(?P<items>.+)",
    re.I,
)
_QUANTITY = rf"({NUMBER}) ?([^\s\d,]*)"
_SWEEP = re.compile(
    rf"{_QUANTITY} to {_QUANTITY},? (?:in (?:steps|increments) of|with step|step|by) {_QUANTITY}", re.I
)


@dataclass(frozen=True)
class Head:
    name: str
    """The words for the variable, such as "drive amplitude"."""
    variable: str
    values: Sequence[str | float]
    """As typed or as bound. Empty if the loop is over qubits."""
    qubits: str = ""

    def used_in(self, instruction: str) -> str:
        """The instruction with "that amplitude" written as the variable."""
        name, variable = re.escape(self.name), f"`{self.variable}`"
        if self.qubits:
            words = rf"\b(?:(?:that|this|the|each) (?:{name}|qubit)|(?<=on )it)\b(?! \w)"
            symbol = (
                rf"|(?<![\w`-]){self.variable}(?![\w`])" if self.variable not in ("qubit", "pair") else ""
            )
            return re.sub(words + symbol, variable, instruction, flags=re.I)
        if variable in instruction:
            return instruction
        instruction = re.sub(r"\b(?:that|this) (?:number of|many)\b", variable, instruction)
        instruction = re.sub(rf"(?<== ){name}\b|(?<==){name}\b", variable, instruction)
        if self.variable != self.name.replace(" ", "_") or len(self.name) <= 1:
            return re.sub(rf"(?<![\w`])(?!a \w){re.escape(self.variable)}(?![\w`])", variable, instruction)
        return re.sub(
            rf"\b(?:that|this|the|each) (?:{name}|value)\b",
            f"{self.name} {variable}",
            instruction,
            flags=re.I,
        )


def read_head(words: str, variables: Mapping[str, Any]) -> Head:
    found = _HEAD.fullmatch(re.sub(r"^(?:the )?(?:number|value) of (?=[a-z`])", "", words, flags=re.I))
    if found and re.fullmatch("(?:on|of) the (?:chip|device)|the (?:chip|device)", found["items"], re.I):
        found = None
    if not found:  # "each qubit", or "each of Q1 and Q2"
        kind = re.fullmatch(
            r"(?:the )?(?:coupled )?`?(qubit|pair)s?`?(?: (?:on|of) the (?:chip|device))?", words, re.I
        )
        if not kind:
            return Head("qubit", "qubit", [], re.sub(r"^(?:the )?(?:qubit|pair)s? ", "", words, flags=re.I))
        own = next((name for name, value in variables.items() if isinstance(value, list)), None)
        if (
            own
            and kind[1].lower() == "pair"
            and isinstance(variables[own][0], str)
            and len(variables[own]) != 2
        ):
            own = None
        whole = own is None or re.search("chip|device", words, re.I)
        return Head(kind[1].lower(), kind[1].lower(), [], f"all {kind[1]}s" if whole else f"`{own}`")
    name = found["name"].strip("`")
    name = (
        name
        if "`" in found["name"]
        else re.sub(r"(?<=[a-z]{2})ies$|(?<=[a-z]{2})s$", lambda s: "y" * (len(s[0]) > 1), name)
    )
    variable = (found["symbol"] or name).strip("`").replace(" ", "_")
    items = found["items"].strip("[]{}() ")
    bound = variables.get(items.strip("`"), items)
    if isinstance(bound, tuple | float | int):
        return Head(name, variable, bound if isinstance(bound, tuple) else [bound])
    if not isinstance(bound, str) or not re.match(NUMBER, bound, re.I) or name.lower() in ("qubit", "pair"):
        return Head(name, variable, [], items)
    return Head(name, variable, values_of(bound))


def values_of(items: str) -> list[str]:
    if sweep := _SWEEP.fullmatch(items):
        return _sweep(sweep)
    parts = [part.strip() for part in re.split(r",? (?:and then|and|then) |,", items)]
    quantities = [re.fullmatch(_QUANTITY, part, re.I) for part in parts]
    if not all(quantities):
        raise InputError(f"Cannot read '{items}' as a list of values.")
    unit = quantities[-1][2] if quantities[-1] else ""  # "1, 2 and 5 MHz"
    return [f"{found[1]} {found[2] or unit}".strip() for found in quantities if found]


def _sweep(found: re.Match[str]) -> list[str]:
    unit = found[4] or found[6]
    start, stop, step = (
        parse_number(found[group]) * (_factor(found[group + 1], unit)) for group in (1, 3, 5)
    )
    steps = abs((stop - start) / step) if step else MAX_STAGES
    if steps >= MAX_STAGES:
        raise InputError(f"'{found[0]}' has more than {MAX_STAGES} values.")
    step = abs(step) if stop >= start else -abs(step)
    return [f"{start + index * step:.12g} {unit}".strip() for index in range(int(steps + 1e-9) + 1)]


def _factor(spelling: str, unit: str) -> float:
    return 1.0 if spelling in ("", unit) else unit_factor(spelling, unit)
