"""Numbers as people read them, in the report, the terminal and notebooks alike."""

import math
from collections.abc import Mapping
from typing import Any

FULL_SCALE = "full_scale"
_PREFIXES = {-4: "p", -3: "n", -2: "µ", -1: "m", 0: "", 1: "k", 2: "M", 3: "G"}
_PREFIXED_UNITS = ("s", "Hz", "V", "A", "W", "m")
_MOST_PLACES = 5
_MOST_DIGITS = 12  # beyond this a float's digits are rounding, however small its error is said to be


def scale_of(size: float, unit: str) -> tuple[float, str]:
    """What to divide numbers of this size by, and the unit that they then have."""
    if unit not in _PREFIXED_UNITS or not size or not math.isfinite(size):
        return 1.0, "" if unit == FULL_SCALE else unit
    power = min(max(math.floor(math.log10(abs(size)) / 3), min(_PREFIXES)), max(_PREFIXES))
    return 1000.0**power, _PREFIXES[power] + unit


def number(value: Any, unit: str = "", digits: int | None = None) -> str:
    """A stored value or an argument. Frequencies keep the digits that a calibration changes."""
    if isinstance(value, list):
        return f"[{', '.join(number(item, unit, digits) for item in value)}]"
    if isinstance(value, dict):
        return f"{{{arguments(value, {})}}}"
    if not isinstance(value, float):
        return "–" if value is None else f"{value} {scale_of(1, unit)[1]}".rstrip()
    digits = digits or _digits(value, unit)
    rounded = float(f"{value:.{digits}g}")  # first, so that 999.99 ns is 1 µs
    scale, shown = scale_of(rounded, unit)
    return f"{rounded / scale:.{digits}g} {shown}".rstrip()


def _digits(value: float, unit: str) -> int:
    if unit == "Hz":
        return 7 if abs(value) >= 1e9 else 4
    return 6 if not unit and 0.999 < value < 1 else 4  # a fidelity must not round to 1


def measured(value: float, stderr: float, unit: str = "") -> str:
    """A value and its error in one unit, both to the error's second digit: "-1.72923 ± 0.00024 MHz".

    An error behind more zeros than can be counted at a glance goes in brackets: "4.88801458(10) GHz".
    """
    if not (0 < stderr < math.inf and math.isfinite(value)):
        return number(value, unit)
    size = max(abs(value), stderr)
    scale, shown = scale_of(size, unit)
    exponent = math.floor(math.log10(size / scale))
    power = "" if -4 < exponent < 6 else f"e{exponent}"
    scale *= float(f"1{power}")
    error = float(f"{max(stderr, size * 10.0**-_MOST_DIGITS) / scale:.2g}")
    places = 1 - math.floor(math.log10(error))
    middle, spread = (f"{round(x, places):z.{max(places, 0)}f}" for x in (value / scale, error))
    if places > _MOST_PLACES:
        return f"{middle}({spread[-2:]}){power} {shown}".rstrip()
    return (f"({middle} ± {spread}){power} {shown}" if power else f"{middle} ± {spread} {shown}").rstrip()


def values(found: Mapping[str, Mapping[str, float]], units: Mapping[str, str]) -> str:
    return ", ".join(
        f"{name} = {measured(value['value'], value['stderr'], units.get(name, ''))}"
        for name, value in found.items()
    )


def arguments(given: Mapping[str, Any], units: Mapping[str, str]) -> str:
    """With all the digits that anybody would type, since these say what was asked for."""
    return ", ".join(
        f"{name} = {'default' if value is None else number(value, units.get(name, ''), 7)}"
        for name, value in given.items()
    )


def shift(old: float | None, new: float | None, unit: str) -> str:
    """How far a value has moved, with its sign."""
    if old is None or new is None:
        return "new" if old is None else "removed"
    return ("+" if new > old else "") + number(new - old, unit, 3)


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"
