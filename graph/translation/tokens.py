"""Cuts a text into words, numbers and marks."""

import math
import re
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, takewhile
from typing import Literal

from ...tools.quantities import NUMBER, implied_unit, is_unit, parse_number
from ..plan import Reference
from . import english


@dataclass(frozen=True)
class Token:
    kind: Literal["word", "number", "mark", "quote", "qubits", "reference"]
    text: str
    stem: str = ""
    value: float = 0.0
    unit: str | None = ""
    """As typed. For a reference, the unit of its value, or None if that is not known."""
    ticked: bool = False
    """Whether it stood in backticks."""
    label: tuple[str, ...] = ()
    """The stems of the name of the variable or value that it came from."""
    groups: tuple[tuple[str, ...], ...] = ()
    reference: Reference | None = None
    mended: str = ""
    """The word that a typo stands for."""

    @property
    def spelling(self) -> str:
        return self.mended or self.text.lower()

    @property
    def is_amount(self) -> bool:
        return self.kind in ("number", "reference")

    @property
    def is_content(self) -> bool:
        return self.kind in ("word", "number") and self.stem not in english.LITTLE

    @property
    def is_whole(self) -> bool:
        could_be_thousands = re.fullmatch(r"\d+\.000", self.text)
        return self.kind == "number" and not self.unit and self.value.is_integer() and not could_be_thousands


NOTHING = Token("mark", "")

_TOKEN = re.compile(
    rf"""`(?P<ticked>[^`]+)`
    | (?<!\w)(?:"(?P<quote>[^"]*)"|'(?P<single>[^']*)'(?!\w))
    | (?P<dots>\.{{2,}}|->|=>|→)
    | (?P<number>(?:(?<![\w%°)`])|(?![-+]))(?![23]d\b){NUMBER})(?P<thousands>k\b)?
    | (?P<word>°?[^\W\d]\w*|[23]d\b|[%°])
    | (?P<mark>\S)""",
    re.IGNORECASE | re.VERBOSE,
)
_PARTS = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]\d)|(?<=[A-Z][A-Z\d])(?=[A-Z][a-z]{3})")
_SAME_MARKS = str.maketrans({"−": "-", "–": "-", "‑": "-", "—": ";", "“": '"', "”": '"', "’": "'", "×": "*"})
_SILENT_MARKS = "'\"`#~≈$\\{}\u200b\ufeff"
_UNITS_AND_TEENS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_UNITS_AND_TEENS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "tenth": 10, "hundredth": 100}
_FRACTION = re.compile(
    rf"""(?<!and[ -]a[ -])(?<!and[ -])\b
    (?:(?P<count>{"|".join(NUMBER_WORDS)})[ -]|an?[ ])? (?P<part>{"|".join(PARTS)})s?\b
    (?!\ (?:of\ )?(?:the|that|its|`)(?!\ full))
    (?:[ -](?:of\ )?(?:an?[ -]|the\ )?
       (?:(?P<scale>(?:full[ -])?scale|amplitude(?!\ of))|(?P<noun>per\ ?cent|\w+))\b)?""",
    re.IGNORECASE | re.VERBOSE,
)


def word(text: str, *, ticked: bool = False) -> Token:
    return Token("word", text, english.stem(text), ticked=ticked)


def at(tokens: Sequence[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else NOTHING


def tokenize(text: str, units: Container[str] = ()) -> list[Token]:
    """Names such as `pi_amplitude` stay whole. `units` are a lab's own, in lower case."""
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = re.sub(
        r"(\d*)([¼-¾⅐-⅞])", lambda found: f"{int(found[1] or 0) + unicodedata.numeric(found[2]):g}", text
    )
    text = unicodedata.normalize("NFKC", text).translate(_SAME_MARKS)
    # Idioms are English, so they do not apply to the names in backticks or to quoted text.
    pieces = re.split(r"""(`[^`]+`|"[^"]*")""", " ".join(text.split()))
    text = "".join(
        piece if index % 2 else english.plain(_with_fractions(piece)) for index, piece in enumerate(pieces)
    )
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        hyphen = found[0] == "-" and re.fullmatch(r"\w-[^\W\d]", text[found.start() - 1 : found.end() + 1])
        if hyphen and not re.match(r"[^\W\d]+\d", text[found.end() :]):
            continue
        tokens += _read(found)
    return _with_units(_with_number_words(tokens), units)


def split_names(tokens: Sequence[Token]) -> list[Token]:
    """With `max_length` and `TimeRabi` as two words each."""
    return [
        piece
        for token in tokens
        for piece in (
            [word(part, ticked=token.ticked) for part in _PARTS.split(token.text) if part]
            if token.kind == "word"
            else [token]
        )
    ]


@lru_cache(maxsize=20_000)
def phrase(text: str) -> tuple[str, ...]:
    """The stems of a name or a sentence."""
    return tuple(token.stem for token in split_names(tokenize(text)) if token.kind != "mark")


def occurrences(wanted: Sequence[str], tokens: Sequence[Token]) -> list[range]:
    """Where the tokens have these stems in a row."""
    return [
        range(start, start + len(wanted))
        for start, token in enumerate(tokens)
        if wanted
        and token.stem == wanted[0]
        and start + len(wanted) <= len(tokens)
        and all(at(tokens, start + offset).stem == stem for offset, stem in enumerate(wanted))
    ]


def _with_fractions(text: str) -> str:
    """With "half a microsecond" and "three tenths" as numbers, but not "half the T1" or "the second half"."""

    def as_number(found: re.Match[str]) -> str:
        if not (found["count"] or is_unit((found["noun"] or "").replace(" ", "")) or found["scale"]):
            return found[0]
        value = NUMBER_WORDS.get((found["count"] or "").lower(), 1) / PARTS[found["part"].lower()]
        return f"{100 * value:.12g}% amplitude" if found["scale"] else f"{value:.12g} {found['noun'] or ''}"

    return _FRACTION.sub(as_number, text)


def _read(found: re.Match[str]) -> list[Token]:
    text = found[0]
    if found["ticked"]:
        name = found["ticked"].strip()
        return [word(name, ticked=True)] if name.isidentifier() else tokenize(name)
    if found.lastgroup in ("quote", "single"):
        is_quantity = re.fullmatch(rf"{NUMBER} ?(\w+)", text[1:-1], re.IGNORECASE)
        return (
            tokenize(text[1:-1]) if is_quantity and is_unit(is_quantity[1]) else [Token("quote", text[1:-1])]
        )
    if found["dots"]:
        return [Token("mark", "..", "..")]
    if text.lower() in ("pi", "π"):
        return [word("pi")]
    if number := found["number"]:
        value = parse_number(number) * (1000 if found["thousands"] == "k" else 1)
        unit = "K" if found["thousands"] == "K" else implied_unit(number)
        return [Token("number", text, text.lower(), value, unit)]
    if found["word"]:
        return [word(text.replace("π", "pi"))]
    return [] if text in _SILENT_MARKS else [Token("mark", text, text)]


def _with_number_words(tokens: list[Token]) -> list[Token]:
    """Small numbers stay words ("two-qubit", "this one") unless they plainly count or measure."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        token, (value, stop) = tokens[index], _spelled_number(tokens, index)
        following = at(tokens, stop).text
        is_plural = following.endswith("s") and english.stem(following) not in english.LITTLE
        counts = (is_plural and following != "qubits") or is_unit(following)
        if stop > index + 1 or (stop > index and token.kind == "word" and (value not in (1, 2, 3) or counts)):
            token = Token("number", " ".join(one.text for one in tokens[index:stop]), token.stem, value)
        result.append(token)
        index = max(stop, index + 1)
    return result


def _spelled_number(tokens: Sequence[Token], start: int) -> tuple[float, int]:
    """The value of words such as "two hundred and fifty" or "zero point four", and where they end."""

    def text(index: int) -> str:
        return at(tokens, index).spelling

    sign = -1 if text(start) in ("minus", "negative") else 1
    first = index = start + (sign < 0)
    value, room = 0.0, math.inf
    if at(tokens, index).kind == "number" and not tokens[index].unit:
        value, room, index = tokens[index].value, 0, index + 1
    while True:
        joined = index + (text(index) == "and" and 100 <= room < math.inf and index > first)
        if NUMBER_WORDS.get(text(joined), math.inf) < room:
            part = NUMBER_WORDS[text(joined)]
            value, room, index = value + part, 10 if part >= 20 else 0, joined + 1
        elif factor := _MULTIPLIERS.get(text(index)):
            head, tail = divmod(value, 1000) if factor == 100 else (0, value)
            value, room, index = 1000 * head + (tail or 1) * factor, factor, index + 1
        else:
            break
    if text(index) == "point" and "number" not in (tokens[start].kind, at(tokens, start - 1).kind):
        digits = list(takewhile(lambda one: NUMBER_WORDS.get(one, 10) < 10, map(text, count(index + 1))))
        value += float(f"0.{''.join(str(NUMBER_WORDS[digit]) for digit in digits)}")
        index += len(digits) + bool(digits)
    if index > first and [text(index + ahead) for ahead in range(3)] == ["and", "a", "half"]:
        value, index = value + 0.5, index + 3
    return float(sign * value), index if index > first else start


def _is_angle(tokens: list[Token], index: int) -> bool:
    """Whether "pi" is a value, as in "a phase of pi", and not a kind of pulse."""
    before = at(tokens, index - 1 - (at(tokens, index - 1).text in ("of", "=", ":", "to", "at")))
    after = at(tokens, index + 1)
    follows_angle = english.KNOBS.get(before.stem) == "rad" or before.stem in ("0", "stop", "start", "-pi")
    return after.text.startswith("rad") or (
        follows_angle and (after.kind != "word" or after.stem in english.LITTLE)
    )


def _with_units(tokens: list[Token], units: Container[str]) -> list[Token]:
    result: list[Token] = []
    for index, token in enumerate(tokens):
        last, text = at(result, len(result) - 1), token.text
        if text == "pi" and _is_angle(tokens, index):
            token = Token("number", text, text, parse_number(text), implied_unit(text))
        # English words that could pass for units.
        is_word = text in ("a", "as") or text.lower() == "amps"
        open_number = last.kind == "number" and (not last.unit or text.lower().startswith(last.unit))
        if open_number and token.kind == "word" and not is_word and (is_unit(text) or text.lower() in units):
            joined = f"{last.text} {text}"
            result[-1] = replace(last, text=joined, stem=joined.lower(), unit=text)
        else:
            result.append(token)
    return result
