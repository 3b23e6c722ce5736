"""Checks a model's answer against the words that it was given: no number or qubit is dropped or invented.

A model cannot say where it put each word, as the embedded roles can. So both sides are read with the same
tokenizer, and compared.
"""

import math
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.quantities import convert
from ...tools.units import show
from ..translation import Scope
from ..translation.qubits import select, with_qubits
from ..translation.references import with_scope
from ..translation.tokens import NUMBER_WORDS, Token, at, tokenize

_PLUS_MINUS = re.compile(r"±|\+/?-")
_LINKS = ("=", ":", "of", "at", "is")
_SPELLED = NUMBER_WORDS | {
    "no": 0,
    "half": 0.5,
    "twice": 2,
    "double": 2,
    "quarter": 0.25,
    "third": 1 / 3,
    "tenth": 0.1,
}


@dataclass(frozen=True)
class Amount:
    """A number that a model has set, in `unit`."""

    value: float
    unit: str
    name: str = ""
    """The argument that it went to."""


@dataclass(frozen=True)
class _Written:
    """A number in the text, with each value that it can stand for."""

    text: str
    values: tuple[float, ...]
    units: tuple[str, ...]
    labels: frozenset[str] = frozenset()
    """The arguments that are named next to it."""
    required: bool = True

    def means(self, amount: Amount) -> bool:
        for value in self.values:
            for unit in self.units:
                with suppress(InputError):
                    same = value if unit == amount.unit else convert(value, unit, amount.unit)
                    if math.isclose(same, amount.value, rel_tol=1e-6):
                        return True
        return False


def read(text: str, scope: Scope, chip: Chip) -> list[Token]:
    """The tokens of a text, with its variables, earlier values and qubits recognised."""
    return with_qubits(with_scope(with_qubits(tokenize(text), chip), scope), chip)


def amounts_of(token: Token, name: str = "") -> list[Amount]:
    """The numbers in one token: itself, or the 2 of "2 * `t1`"."""
    if token.reference is None:
        return [Amount(token.value, token.unit or "", name)] if token.kind == "number" else []
    scale, shift = token.reference.scale, token.reference.shift
    return [Amount(scale, "")] * (scale != 1) + [Amount(abs(shift), token.unit or "")] * (shift != 0)


def check_amounts(tokens: Sequence[Token], amounts: Sequence[Amount], names: Collection[str] = ()) -> None:
    """Each number of the text is among the amounts, and the other way round.

    A number that stands next to one of `names` must have gone to that argument.
    """
    written = _written(tokens, names)
    if invented := [amount for amount in amounts if not any(number.means(amount) for number in written)]:
        what = ", ".join(f"{a.name} {show(a.value, a.unit, 9)}".strip() for a in invented)
        raise InputError(f"Not in the text: {what}. Set only what it says, with its unit.")
    for number in written:
        homes = {amount.name for amount in amounts if number.means(amount)}
        if number.required and not homes:
            raise InputError(f"It leaves out {number.text}.")
        if homes and "" not in homes and number.labels and not number.labels & homes:
            raise InputError(f"{number.text} is written as {min(number.labels)}, not as {min(homes)}.")


def qubits_named(tokens: Sequence[Token], chip: Chip, acts_on: str) -> set[str]:
    """Those that the text asks for, or all that it mentions if code cannot tell their parts."""
    with suppress(InputError):
        return set(select(tokens, chip, acts_on).qubits)
    return {chip.qubit(name) for token in tokens for group in token.groups for name in group}


def _written(tokens: Sequence[Token], names: Collection[str]) -> list[_Written]:
    found = []
    for index, token in enumerate(tokens):
        word = token.text.lower()
        if token.kind == "number":
            found.append(_number(tokens, index, names))
        elif token.kind == "reference":
            found += [_Written(token.text, (part.value,), (part.unit,)) for part in amounts_of(token)]
        elif (value := _SPELLED.get(word)) is not None:
            found.append(_Written(token.text, (value,), ("",), required=False))  # or as in "two-qubit"
    return found


def _number(tokens: Sequence[Token], index: int, names: Collection[str]) -> _Written:
    token, before, after = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
    if token.stem in ("pi/2", "π/2") and after.stem in ("puls", "gate", "rotat"):
        return _Written(token.text, (token.value,), ("rad",), required=False)
    # In "from 1 to 5 us" and "1, 2 or 5 MHz" the last unit goes for all.
    last = index
    while not tokens[last].unit and at(tokens, last + 2).kind == "number" and _joins(tokens[last + 1]):
        last += 2
    values = [token.value]
    if _PLUS_MINUS.fullmatch(before.text):
        centre = at(tokens, index - 2)
        values += [-token.value, 2 * token.value]
        if centre.kind == "number" and centre.unit in ("", token.unit):
            values += [centre.value - token.value, centre.value + token.value]
    elif _PLUS_MINUS.fullmatch(after.text) and (reach := at(tokens, index + 2)).unit in (
        "",
        tokens[last].unit,
    ):
        values += [token.value - reach.value, token.value + reach.value]
    units = tuple({token.unit or "", tokens[last].unit or ""})
    return _Written(token.text, tuple(values), units, _labels(tokens, index, names))


def _labels(tokens: Sequence[Token], index: int, names: Collection[str]) -> frozenset[str]:
    """The arguments named right before and after a number, unless another number is next to them too."""

    def word(place: int) -> str:
        return at(tokens, place).text.lower()

    end = index - 1 - (word(index - 1) in _LINKS)
    start = end - (f"{word(end - 1)}_{word(end)}" in names)
    before = "" if at(tokens, start - 1).is_amount else "_".join(map(word, range(start, end + 1)))
    after = "" if at(tokens, index + 2).is_amount or word(index + 2) in _LINKS else word(index + 1)
    is_longer = any(name.startswith(f"{after}_") for name in names)
    return frozenset({before, "" if is_longer else after}).intersection(names)


def _joins(token: Token) -> bool:
    return token.text.lower() in (",", "to", "and", "or", "-", "..") or bool(
        _PLUS_MINUS.fullmatch(token.text)
    )
