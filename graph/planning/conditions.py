"""Turns a condition's words into comparisons that code evaluates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...tools.errors import InputError
from ...tools.experiment import Output
from ...tools.quantities import NUMBER, has_dimension, parse_quantity
from ..plan import Comparison, Reference
from ..translation.references import FRACTIONS
from .flags import SEARCH_STATE, flag, presence, search_state
from .logic import AnyOf, conjunction, negation
from .terms import RELATION, RELATIONS, change_in, terms_of
from .values import THE_RESULT, Found, Given, find_value, names_of
from .vocabulary import pattern

MAX_LENGTH = 500

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_NEGATION = re.compile(r"\b(?:not|no|never)\b|n't", re.I)
_MAGNITUDE = re.compile(r"\||\babs\b|\b(?:absolute(?: value)?|magnitude|size|modulus)\b|[()]", re.I)
# Nobody who asks for "a detuning below 10 kHz" is content with -2 MHz.
_DEVIATION = re.compile(r"detuning|offset|shift|drift|deviation|residual|rate|error$")
_SCALED = re.compile(
    rf"(?:(?:an? |one )?({'|'.join(FRACTIONS)})(?: of)? "
    rf"|({NUMBER})(?: ?(%|percent) of | ?[*×] ?| x | times ))(.+)",
    re.I,
)
_SAME_VALUE = re.compile(
    r"(?:the |its )?([a-z ]+ )?(?:value|one|result)( (?:from|of|in) (?:step|stage) \w+)?", re.I
)
_QUANTITY = re.compile(rf"(?!pi[ _-]?(?!rad)[a-z])({NUMBER}) ?([^\s\d*×]*)", re.I)


@dataclass(frozen=True)
class Conditions:
    given: list[Given]
    variables: Mapping[str, Any]
    topic: str = ""
    """The name of the value that the rule before was about, which "it" may stand for."""

    def read(self, text: str) -> AnyOf:
        """An "and" binds more tightly than an "or"."""
        if len(text) > MAX_LENGTH:
            raise InputError(f"A condition may have at most {MAX_LENGTH} characters.")
        terms, joints = terms_of(text)
        groups: list[list[AnyOf]] = [[self._term(terms[0])]]
        for index, term in enumerate(terms[1:]):
            joint = next((word for word in joints[index:] if word), "and")
            if joint.lower() == "or":
                groups.append([])
            groups[-1].append(self._term(term))
        return [comparisons for group in groups for comparisons in conjunction(group)]

    def _term(self, text: str) -> AnyOf:
        if change := change_in(text):
            return self._change(change)
        relations = list(RELATION.finditer(text))
        if not relations or SEARCH_STATE.fullmatch(text):
            return self._statement(text)
        first, kind = relations[0], list(RELATIONS)[int((relations[0].lastgroup or "r0")[1:])]
        left, right = text[: first.start()].strip(), text[first.end() :].strip()
        if _QUANTITY.fullmatch(left.removesuffix(" is")) and kind in _MIRRORED:  # "20 us < T1 < 80 us"
            middle = text[first.end() : relations[1].start()] if relations[1:] else right
            if _QUANTITY.fullmatch(middle.strip()):
                raise InputError(f"'{text}' compares two numbers, and no measured value.")
            rest = [self._term(right)] if relations[1:] else []
            return conjunction([self._term(f"{middle} {_MIRRORED[kind]} {left.removesuffix(' is')}"), *rest])
        link = pattern("{LINKS}").search(left)
        negated = len(_NEGATION.findall(link[0] if link else "")) % 2
        left = left[: link.start()] if link else left
        if re.match("not ", left, re.I):
            left, negated = left[4:], not negated
        right, suffixed = re.subn(r" in (?:magnitude|absolute (?:value|terms)|size)$", "", right, flags=re.I)
        absolute = bool(suffixed or re.search(r"\||\b(?:abs|absolute|magnitude|size|modulus)\b", left, re.I))
        found = self._compare(self._value(_MAGNITUDE.sub(" ", left).strip(), right), kind, right, absolute)
        return negation(found) if negated else found

    def _change(self, parts: dict[str, str]) -> AnyOf:
        """How far a value lies from an earlier one."""
        left = self._value(parts["name"])
        name, unit = left.reference.name, left.output.unit
        earlier = self._bound(parts.get("before") or parts.get("after") or "the previous value", left)
        low, high = self._around(parts["margin"], earlier, unit)
        if way := parts.get("worse") or parts.get("better"):
            parts["up" if _is_merit(name, way) == ("better" in parts) else "down"] = way
        below = [Comparison(left=left.reference, operator="<", right=low)]
        above = [Comparison(left=left.reference, operator=">", right=high)]
        beyond = [below] if "down" in parts else [above] if "up" in parts else [below, above]
        is_more = parts["relation"].lower() in ("more than", "over", "at least")
        return beyond if is_more != ("denied" in parts) else negation(beyond)

    def _compare(self, left: Found, kind: str, right: str, absolute: bool) -> AnyOf:
        def comparison(operator: Any, bound: float | Reference, absolute: bool = absolute) -> Comparison:
            return Comparison(left=left.reference, operator=operator, right=bound, absolute=absolute)

        unit, name = left.output.unit, left.reference.name
        if kind in ("better", "worse"):
            kind = ">" if _is_merit(name, kind) == (kind == "better") else "<"
        if kind in _MIRRORED:
            bound = self._bound(right, left)
            is_size = bound.name != name and bound.scale > 0 if isinstance(bound, Reference) else bound > 0
            unsigned = is_size and "+" not in right[:1] and _DEVIATION.search(name)
            return [[comparison(kind, bound, absolute or bool(unsigned and unit != "dBm"))]]
        if near := re.fullmatch(r"(?:±|\+/?-)? ?(.+?) of (.+)", right):
            low, high = self._around(near[1], self._bound(near[2], left), unit)
        elif len(ends := _ends(right)) == 2:
            low, high = (self._bound(end, left) for end in ends)
            if isinstance(low, float) and isinstance(high, float) and low > high:
                low, high = high, low
        elif kind == "between":
            raise InputError(f"Cannot read '{right}' as a range.")
        else:
            limit = self._bound(re.sub(r"^(?:±|\+/?-) ?", "", right), left)
            return [[comparison("<=" if kind == "within" else ">", limit, True)]]
        inside = [[comparison(">=", low), comparison("<=", high)]]
        return negation(inside) if kind == "outside" else inside

    def _around(self, margin: str, centre: float | Reference, unit: str) -> tuple[Any, Any]:
        share = parse_quantity(margin, "") if re.search("%|percent", margin) else 0.0
        width = 0.0 if share else parse_quantity(self._typed(margin), unit)
        if isinstance(centre, float):
            width += abs(centre) * share
            return centre - width, centre + width
        return _changed(centre, 1 - share, -width), _changed(centre, 1 + share, width)

    def _bound(self, text: str, left: Found) -> float | Reference:
        """The right side of a comparison: a quantity, or another value that may be scaled or shifted."""
        unit = left.output.unit
        variable = self.variables.get(text.strip("`"))
        if isinstance(variable, int | float):
            return float(variable)
        text = {"zero": "0", "one": "1"}.get(text.lower(), self._typed(text))
        if _QUANTITY.fullmatch(text):
            return float(parse_quantity(text, unit))
        if shifted := re.fullmatch(r"(.+) (\+|plus|-|minus) (\S+ ?\S*)", text):
            shift = parse_quantity(self._typed(shifted[3]), unit) * (1 if shifted[2] in ("+", "plus") else -1)
            return _changed(self._bound(shifted[1], left), 1, shift)
        if scaled := _SCALED.fullmatch(text):
            factor = (
                FRACTIONS[scaled[1].lower()]
                if scaled[1]
                else parse_quantity(scaled[2] + (scaled[3] or ""), "")
            )
            return _changed(self._bound(scaled[4], left), factor, 0)
        if re.match(NUMBER, text) and not text.lower().startswith("pi"):
            raise InputError(f"Cannot read '{text}' as a number with its unit.")
        same = _SAME_VALUE.fullmatch(text)
        other = self._value(
            f"{same[1] or ''} {left.reference.name} {same[2] or ''}".strip() if same else text
        )
        if other.reference == left.reference and (same or text.lower() in ("it", "this", "that")):
            raise InputError(f"Cannot tell which value '{text}' is.")
        if other.output.unit != unit and (has_dimension(unit) or has_dimension(other.output.unit)):
            raise InputError(f"'{text}' is in {other.output.unit or 'no unit'}, not in {unit or 'no unit'}.")
        return other.reference

    def _typed(self, text: str) -> str:
        value = self.variables.get(text.strip("`"))
        return value if isinstance(value, str) else text

    def _value(self, words: str, bound: str = "") -> Found:
        """Of a step's several values, "it" is the one that is in the unit of its bound."""
        variable = self.variables.get(words.strip("`")) if words.startswith("`") else None
        if isinstance(variable, Reference):
            outputs = (value.output for value in reversed(self.given) if value.name == variable.name)
            return Found(variable, next(outputs, Output("")))
        if not THE_RESULT.fullmatch(words):
            return find_value(words, self.given)
        latest = [value for value in self.given if value.path == self.given[-1].path]
        fitting = [value.name for value in latest if _is_in(bound, value.output.unit)]
        return find_value(self.topic or (fitting[0] if len(fitting) == 1 else words), self.given)

    def _statement(self, text: str) -> AnyOf:
        """A condition with no word of comparison: a flag, a sign, or whether a value is there."""
        negated = bool(_NEGATION.search(text))
        if found := search_state(text, self.given, negated=negated) or presence(
            text, self.given, negated=negated
        ):
            return found
        plain = re.sub(r"\b(?:not|still|now|yet) |n't", "", text, flags=re.I)
        subject, _, state = re.sub(
            r" (?:are|was|has been|has|(?:must|should) be) ", " is ", plain
        ).rpartition(" is ")
        if subject and _QUANTITY.fullmatch(state):
            found = self._term(f"{subject} == {state}")
            return negation(found) if negated else found
        if subject and state.lower() in ("true", "set", "yes", "on", "false", "unset", "off"):
            return flag(subject, self.given, wanted=negated == (state.lower() in ("false", "unset", "off")))
        try:
            return flag(state, self.given, wanted=not negated)
        except InputError:
            raise InputError(
                f"Cannot read the condition '{text}'. Say whether a step succeeds or fails, or compare a"
                " value "
                f"with a number. The steps before it give {names_of(self.given)}."
            ) from None


def _is_in(text: str, unit: str) -> bool:
    try:
        parse_quantity(_ends(text)[-1], unit)
    except InputError:
        return False
    return has_dimension(unit) or "%" in text


def _is_merit(name: str, word: str) -> bool:
    if not pattern("{COST}|{MERIT}").search(name):
        raise InputError(f"Say 'above' or 'below': it is not known what '{word}' means for {name}.")
    return not pattern("{COST}").search(name)


def _ends(text: str) -> list[str]:
    """The two ends of a range, each with its unit."""
    ends = [
        end.strip()
        for end in re.split(r" to |, ?|(?<=[\w%]) ?[–-] ?(?=[\d.])(?<![\d.]e-)|\.\.", text.strip("[]()"))
    ]
    if len(ends) == 2 and re.fullmatch(NUMBER, ends[0], re.I) and (last := _QUANTITY.fullmatch(ends[1])):
        ends[0] += f" {last[2]}"
    return [end.strip() for end in ends]


def _changed(value: float | Reference, factor: float, shift: float) -> float | Reference:
    if isinstance(value, Reference):
        return value.model_copy(update={"scale": value.scale * factor, "shift": value.shift * factor + shift})
    return value * factor + shift
