"""The unit that a lab's code works in, and the way between it and SI."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..quantities import is_unit, unit_factor
from ..units import Unit

_SI = ("s", "Hz", "rad", "m", "V", "A", "W", "K", "T", "J", "ohm", "Pa", "")
_NOT_MULTIPLES = {"dbm": "dBm", "db": "dB", "degc": "degC", "°c": "degC", "celsius": "degC"}
_LETTERS = frozenset("s m V A W K T G J h ° % Ω".split())  # noqa: SIM905
"""Any other single letter, as in "(a)", is not a unit."""
_SUFFIX = re.compile(
    r"(.+)_([kmgt]?hz|[munp]?s|secs?|seconds|[cmun]m|[mu]?v|[mu]a|[mun]w|dbm?|deg|m?rad|mk|percent)", re.I
)
_SPELLING = r"(degrees? (?:C|Celsius)|[^\W\d_]+|°C?|%)"
_WORDING = re.compile(
    rf",?\s*\b(?:in(?: units of)?|units?:) {_SPELLING}(?![\w/^*²³]|-\w| per\b| ?/)"
    rf"|(?:^|\s)[(\[](?:in )?{_SPELLING}(?:[)\]]|(?=[,;]))|, {_SPELLING}(?=\.?$|\. )",
    re.I,
)


@dataclass(frozen=True)
class Scale:
    unit: str = ""
    """The unit that tunegraph holds the number in."""
    factor: float = 1.0
    """What one of the code's units is in that."""

    def to_si(self, value: Any) -> Any:
        return _times(value, self.factor)

    def from_si(self, value: Any) -> Any:
        return _times(value, 1 / self.factor)


@dataclass(frozen=True)
class Named:
    """An argument or a returned value, as tunegraph knows it."""

    name: str
    """Without a suffix such as `_mhz`, which would be untrue of a number in SI."""
    own_name: str
    description: str
    """Without the code's unit, for the same reason."""
    scale: Scale

    @property
    def aliases(self) -> tuple[str, ...]:
        bare = split_suffix(self.own_name)[0]
        return tuple({self.own_name, bare} - {self.name})


def read_unit(name: str, description: str, markers: Iterable[Any] = ()) -> Named:
    """The unit comes from the annotation, or else the description, or else the end of the name."""
    description, worded = _split_wording(" ".join(description.split()))
    bare, suffix = split_suffix(name)
    annotated = next((marker.symbol for marker in markers if isinstance(marker, Unit)), "")
    annotated = annotated or next((m for m in markers if isinstance(m, str) and is_unit(m)), "")
    scale = scale_of(annotated or worded or suffix)
    is_renamed = suffix and scale.factor != 1 and scale_of(suffix) == scale
    return Named(bare if is_renamed else name, name, description, scale)


def split_suffix(name: str) -> tuple[str, str]:
    found = _SUFFIX.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")


def scale_of(spelling: str) -> Scale:
    if spelling.casefold() in _NOT_MULTIPLES:
        return Scale(_NOT_MULTIPLES[spelling.casefold()])
    if spelling in _SI or not is_unit(spelling):
        return Scale(spelling)
    for unit in _SI:
        try:
            return Scale(unit, unit_factor(spelling, unit))
        except InputError:
            continue
    return Scale(spelling)


def _split_wording(description: str) -> tuple[str, str]:
    for found in _WORDING.finditer(description):
        spelling = re.sub(r"degrees? C\w*", "degC", found[found.lastindex or 0], flags=re.I)
        is_ordinal = spelling == "second"  # as in "in second pass"
        if is_unit(spelling) and not is_ordinal and (len(spelling) > 1 or spelling in _LETTERS):
            return (description[: found.start()] + description[found.end() :]).strip(" ,"), spelling
    return description, ""


def _times(value: Any, factor: float) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(_times(item, factor) for item in value)
    if factor == 1 or not isinstance(value, int | float):
        return value
    return float(f"{value * factor:.14g}")  # so that 3 µs comes back as 3, not 2.9999999999999996
