"""Reads quantities as people type them. Pint converts them, and is loaded only when it has to."""

import math
import re
from functools import cache
from typing import Any

from .errors import InputError
from .units import FULL_SCALE

# Pint's own definitions take 0.2 s to load, and would read "at" as a pressure and "in" as a length.
# Each line is: name = definition = other spellings.
_PREFIXES = """
femto- = 1e-15 = f-
pico- = 1e-12 = p-
nano- = 1e-9 = n-
micro- = 1e-6 = u-
milli- = 1e-3 = m-
centi- = 1e-2 = c-
kilo- = 1e3 = k-
mega- = 1e6 = M-
giga- = 1e9 = G-
tera- = 1e12 = T-
"""
_PREFIXED_UNITS = """
second = [time] = s = sec
meter = [length] = m = metre
gram = [mass] = g
ampere = [current] = A
kelvin = [temperature] = K
radian = [angle] = rad
hertz = 1 / second = Hz
watt = kilogram * meter ** 2 / second ** 3 = W
joule = watt * second = J
volt = watt / ampere = V
ohm = volt / ampere = Ω
tesla = volt * second / meter ** 2 = T
gauss = 1e-4 * tesla = G
pascal = joule / meter ** 3 = Pa
bar = 1e5 * pascal
torr = 101325 / 760 * pascal = Torr
liter = 1e-3 * meter ** 3 = L = litre
"""
_PLAIN_UNITS = f"""
minute = 60 * second = min = mins
hour = 60 * minute = h = hr = hrs
micron = micrometer
degree = {math.pi / 180} * radian = deg = ° = degs
degree_Celsius = kelvin; offset: 273.15 = degC = °C = celsius
decibelmilliwatt = 1e-3 watt; logbase: 10; logfactor: 10 = dBm
decibel = [gain] = dB
percent = [share] = %
"""

_DECIMAL = r"(?:\d{1,3}(?:,\d{3})+(?![\d,]*\d)(?<!\b0,\d{3})|\d+(?:_\d{3})*)(?:\.\d+)?|\.\d+"
_SCALED = rf"(?:{_DECIMAL})(?:e[-+]?\d+|\s?[x×*]\s?10(?:\^|\*\*)[-+]?\d+)?"
_PI = r"(?:pi(?![a-z])|π)"
NUMBER = rf"[-+]?(?:(?:(?:{_SCALED})\s?\*?\s?)?{_PI}(?:\s?/\s?\d+)?|\d+(?:\^|\*\*)[-+]?\d+|{_SCALED})"
"""A pattern for a number without its unit, to be matched in any letter case."""


def parse_quantity(text: str, unit: str) -> float:
    """The value of a text such as "0.3 µs", "pi/2" or "5%" in `unit`."""
    found = re.fullmatch(rf"({NUMBER})\s*(\S*)", text.replace("−", "-").strip(), re.IGNORECASE)
    if not found:
        raise InputError(f"Cannot read {text!r} as a number{f' in {unit}' if has_dimension(unit) else ''}.")
    return convert(parse_number(found[1]), found[2] or implied_unit(found[1]), unit)


def parse_number(text: str) -> float:
    """The value of a text that matches `NUMBER`."""
    text = re.sub(r"[\s,_]", "", text.lower()).replace("π", "pi").replace("**", "^")
    sign, text = (-1 if text.startswith("-") else 1), text.lstrip("+-")
    try:
        if "pi" in text:
            factor, _, divisor = text.partition("pi")
            value = parse_number(factor.rstrip("*") or "1") * math.pi / float(divisor.lstrip("/") or 1)
        else:
            base, _, power = re.sub(r"[x×*]10\^", "e", text).partition("^")
            value = float(base) ** int(power or 1)
    except (OverflowError, ZeroDivisionError):
        value = math.inf
    if not math.isfinite(value):
        raise InputError(f"{text[:40]} is not a finite number.")
    return sign * value


def implied_unit(number: str) -> str:
    """A multiple of pi is an angle, with or without "rad"."""
    return "rad" if re.search(_PI, number, re.IGNORECASE) else ""


def convert(value: float, spelling: str, unit: str) -> float:
    """`value`, which was typed with the unit `spelling` (empty if with none), in `unit`."""
    if not spelling:
        if value and has_dimension(unit):
            raise InputError(f"{value:g} needs a unit, such as {unit}.")
        return value
    if spelling.casefold() == unit.casefold() and not is_unit(spelling):
        return value
    if not has_dimension(unit):
        if "percent" not in _readings(spelling):
            raise InputError(f"Expected a plain number or a percentage, not a value in {spelling}.")
        return _tidy(value / 100)
    for reading in _readings(spelling):
        if _converts(reading, unit):
            if value <= 0 and unit == "dBm" and reading != "decibelmilliwatt":
                raise InputError(f"{value:g} {spelling} has no value in dBm.")
            return _tidy(_registry().Quantity(value, reading).m_as(unit))
    raise InputError(f"{spelling} cannot be converted to {unit}.")


def unit_factor(spelling: str, unit: str) -> float:
    """What to multiply values in `spelling` by, to have them in `unit`."""
    factor = convert(1.0, spelling, unit)
    if not math.isclose(convert(2.0, spelling, unit), 2 * factor):
        raise InputError(f"{spelling} is not a multiple of {unit}.")
    return factor


def has_dimension(unit: str) -> bool:
    return unit not in ("", FULL_SCALE)


def is_unit(spelling: str) -> bool:
    return bool(_readings(spelling))


def _readings(spelling: str) -> list[str]:
    """The units that a spelling may stand for, the likeliest in a lab first."""
    spelling = spelling.replace("µ", "u").replace("μ", "u").replace("Μ", "u")
    found = _spellings().get(spelling.casefold(), {})
    return list(dict.fromkeys(found[exact] for exact in sorted(found, key=lambda exact: exact != spelling)))


@cache
def _spellings() -> dict[str, dict[str, str]]:
    """Pint's name for each exact spelling, by the spelling in lower case."""

    def names(table: str) -> list[list[str]]:
        rows = [line.split(" = ") for line in table.strip().splitlines()]
        return [[name.rstrip("-") for name in (row[0], *row[2:])] for row in rows]

    exact = {spelling: unit[0] for unit in names(_PLAIN_UNITS) for spelling in (*unit, unit[0] + "s")}
    for unit in names(_PREFIXED_UNITS):
        spellings = [*unit, *(name + "s" for name in unit if len(name) > 2)]
        # Nobody in a lab means millihertz or megaseconds, so "mhz" and "MS" have one reading.
        unused = {"hertz": "milli", "ohm": None}.get(unit[0], "mega")
        for prefix in ([""], *names(_PREFIXES)):
            if prefix[0] != unused:
                exact |= {start + end: prefix[0] + unit[0] for start in prefix for end in spellings}
    folded: dict[str, dict[str, str]] = {}
    for spelling, name in exact.items():
        folded.setdefault(spelling.casefold(), {})[spelling] = name
    return folded


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry((_PREFIXES + _PREFIXED_UNITS + _PLAIN_UNITS).splitlines())  # pyright: ignore


@cache
def _converts(reading: str, unit: str) -> bool:
    return unit in _registry() and _registry().Unit(reading).is_compatible_with(unit)


def _tidy(value: float) -> float:
    """Without the last digit's noise, so that 0.3 µs is 3e-07."""
    short = float(f"{value:.12g}")
    return short if math.isclose(short, value, rel_tol=1e-15) else value
