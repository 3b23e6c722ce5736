"""Puts bound variables and the values of earlier steps into an instruction's tokens."""

from collections.abc import Sequence
from dataclasses import replace

from ...tools.errors import InputError
from ...tools.quantities import convert
from ..plan import Reference
from .calls import Scope
from .english import KNOBS, stems
from .tokens import PARTS, Token, at, occurrences, phrase, split_names, tokenize

_EARLIER = stems(
    "measured advised found fitted suggested proposed recommended previous previously earlier best optimal "
    "last latest new obtained extracted estimated resulting chosen calibrated stored current next that this"
)
_ARTICLES = stems("the its a")
_PLACES = stems("at around near until =")
"""After these a value's name is an argument. Elsewhere it may only say what the step is for."""
_WEAK_PLACES = stems("with using of to from on is :")
_TIMES = {"times", "*", "x"}
FRACTIONS = {"twice": 2.0, "double": 2.0} | {name: 1 / count for name, count in PARTS.items()}
_SIGNS = {"+": 1, "plus": 1, "above": 1, "-": -1, "minus": -1, "below": -1}


def with_scope(tokens: Sequence[Token], scope: Scope) -> list[Token]:
    result = [new for index in range(len(tokens)) for new in _substituted(tokens, index, scope)]
    result = split_names(result)
    names = [
        (phrase(text), name) for name, output in scope.values.items() for text in (name, *output.aliases)
    ]
    for wanted, name in sorted(names, key=lambda pair: -len(pair[0])):
        for place in reversed(occurrences(wanted, result)):
            if _is_argument(result, place):
                text = " ".join(result[index].text for index in place)
                result[place.start : place.stop] = [_token(text, Reference(name=name), scope)]
    for index, token in enumerate(result):  # "from 5 MHz below `f` to 5 MHz above it"
        if token.spelling == "it" and at(result, index - 1).spelling in ("above", "below"):
            result[index] = next((one for one in reversed(result[:index]) if one.reference), token)
    for index in reversed(range(len(result))):
        if at(result, index).kind == "reference":
            _absorb_arithmetic(result, index)
    return result


def _substituted(tokens: Sequence[Token], index: int, scope: Scope) -> list[Token]:
    token = tokens[index]
    if token.kind != "word" or at(tokens, index + 1).text == "=":
        return [token]
    is_value = token.ticked or at(tokens, index - 1).text == "="
    bound = {name.casefold(): value for name, value in scope.variables.items()}
    value = scope.variables.get(token.text, bound.get(token.text.casefold()))
    if isinstance(value, list | tuple):
        # A variable may be called "qubit" or "a", and those are also English.
        english = len(token.text) == 1 or token.stem in stems("qubit pair control target")
        if is_value or not english:
            groups = tuple((item,) if isinstance(item, str) else tuple(item) for item in value)
            return [Token("qubits", token.text, groups=groups)]
    elif isinstance(value, Reference) and (is_value or "_" in token.text):
        return [_token(token.text, value, scope)]
    elif value is not None and (is_value or "_" in token.text):
        return [replace(part, label=phrase(token.text)) for part in tokenize(str(value))]
    names = {name.casefold(): name for name in scope.values}
    measures_it = at(tokens, index - 1).stem in stems("measure run") or index == 0
    if is_value and not measures_it and (name := names.get(token.text.casefold())):
        return [_token(token.text, Reference(name=name), scope)]
    return [token]


def _token(text: str, reference: Reference, scope: Scope) -> Token:
    output = scope.values.get(reference.name)
    label = (*phrase(text), *phrase(reference.name))
    return Token("reference", text, unit=output.unit if output else None, label=label, reference=reference)


def _lead(tokens: Sequence[Token], index: int) -> int:
    """Where "the measured" begins, before the name at `index`."""
    while at(tokens, index - 1).stem in _EARLIER | _ARTICLES:
        index -= 1
    return index


def _is_argument(tokens: Sequence[Token], place: range) -> bool:
    start = _lead(tokens, place.start)
    before, after, second = at(tokens, start - 1), at(tokens, place.stop), at(tokens, place.stop + 1)
    if after.text == "as" and before.stem in _WEAK_PLACES:
        return True
    if before.text.lower() in (*_TIMES, *FRACTIONS) or (after.text in ("*", "/") and second.is_amount):
        return True
    factor = at(tokens, start - 2)
    if before.text in ("of", "above", "below") and (factor.unit or factor.text in FRACTIONS):
        return True
    is_cue = after.is_amount or after.text == "=" or (after.text in ("of", ":") and second.is_amount)
    if (is_cue and after.text[0] not in "+-") or after.stem in KNOBS or after.stem in stems("offset step"):
        return False
    marked = any(token.stem in _EARLIER for token in tokens[start : place.start]) or after.stem in _EARLIER
    up_to = before.text == "to" and (factor.text in ("up", "out") or factor.is_amount)
    return before.stem in _PLACES or up_to or (marked and before.stem in _WEAK_PLACES)


def _absorb_arithmetic(tokens: list[Token], index: int) -> None:
    """Make one token of "5 times the measured T1" or "`frequency` + 10 MHz"."""
    token, start, stop = tokens[index], _lead(tokens, index), index + 1
    assert token.reference
    scale, shift = 1.0, 0.0
    before, factor = at(tokens, start - 1), at(tokens, start - 2)
    if before.text.lower() in FRACTIONS:
        scale, start = FRACTIONS[before.text.lower()], start - 1
    elif before.text == "of" and factor.text.lower() in FRACTIONS:
        scale, start = FRACTIONS[factor.text.lower()], start - 2
    elif factor.kind == "number" and (before.text in _TIMES or (before.text == "of" and factor.unit == "%")):
        scale, start = _in_unit(factor, ""), start - 2
    elif factor.kind == "number" and before.text in ("above", "below"):
        shift, start = _SIGNS[before.text] * _in_unit(factor, token.unit), start - 2
    elif before.kind == "number" and not before.unit and start == index:
        scale, start = before.value, start - 1
    if at(tokens, stop).stem in stems("found measured advised value"):
        stop += 1 + (at(tokens, stop + 1).text in ("above", "earlier", "before", "previously"))
    sign, operand = at(tokens, stop), at(tokens, stop + 1)
    if operand.kind == "number" and operand.value and sign.text in (*_TIMES, "/"):
        scale, stop = scale * _in_unit(operand, "") ** (-1 if sign.text == "/" else 1), stop + 2
    sign, operand = at(tokens, stop), at(tokens, stop + 1)
    if operand.kind == "number" and sign.text in ("+", "-", "plus", "minus"):
        shift, stop = shift + _SIGNS[sign.text] * _in_unit(operand, token.unit), stop + 2
    elif sign.kind == "number" and sign.text[0] in "+-":
        shift, stop = shift + _in_unit(sign, token.unit), stop + 1
    inner = token.reference
    changes = {"scale": scale * inner.scale, "shift": scale * inner.shift + shift}
    changes["stored"] = inner.stored or any(word.text.lower() == "stored" for word in tokens[start:index])
    tokens[start:stop] = [replace(token, reference=Reference.model_validate(inner.model_dump() | changes))]


def _in_unit(number: Token, unit: str | None) -> float:
    if unit is None:
        raise InputError(f"Cannot add {number.text} to a value whose unit is not known.")
    return convert(number.value, number.unit or "", unit)
