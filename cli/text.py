"""Numbers, tables and other people's words, as they are shown in a terminal."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..store import Change
from ..tools.units import show

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Text from a user or a model, with nothing left in it that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(plain(text), flush=True)


def number(value: Any, unit: str = "") -> str:
    """A stored value or an argument. Frequencies keep the digits that a calibration changes."""
    if isinstance(value, float):
        return show(value, unit, 7 if unit == "Hz" else 4)
    return "-" if value is None else ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def measured(value: Mapping[str, float], unit: str = "") -> str:
    """A value with its error, to the digits that the error leaves meaningful."""
    if not value["stderr"] > 0:
        return number(value["value"], unit)
    digits = 2 + math.floor(math.log10(max(abs(value["value"]) / value["stderr"], 1)))
    return f"{show(value['value'], unit, min(digits + 1, 10))} ± {show(value['stderr'], unit, 2)}"


def values(found: Mapping[str, Mapping[str, float]], units: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {measured(value, units.get(name, ''))}" for name, value in found.items())


def arguments(given: Mapping[str, Any], units: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {number(value, units.get(name, ''))}" for name, value in given.items())


def change(moved: Change) -> str:
    return f"{moved.name}: {number(moved.old, moved.unit)} → {number(moved.new, moved.unit)}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from tabulate import tabulate

    say(tabulate([[plain(cell) for cell in row] for row in rows], header, disable_numparse=True))
