"""Turns a condition's words into comparisons that code evaluates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from ...tools.errors import InputError
from ...tools.experiment import Output
from ...tools.quantities import NUMBER, has_dimension, parse_quantity
from ..plan import Comparison, Reference
from .values import SEARCHING, Found, Given, find_value

AnyOf = list[list[Comparison]]
MAX_ALTERNATIVES = 64
MAX_LENGTH = 500

_MORE = "greater|more|higher|larger|longer|bigger"
_LESS = "less|lower|smaller|shorter|fewer"
_RELATIONS = {
    "<=": rf"<=|≤|at most|at or below|up to|(?:{_LESS}) than or equal to|equal to or (?:{_LESS}) than",
    ">=": (
        rf">=|≥|at least|at or above|reach(?:es|ed)?|(?:{_MORE}) than or equal to|equal to or "
        rf"(?:{_MORE}) than"
    ),
    "!=": r"!=|≠",
    "<": rf"<|below|under|beneath|(?:{_LESS}) than",
    ">": rf">|above|over|beyond|exceed(?:s|ed)?|in excess of|(?:{_MORE}) than",
    "==": r"==?|equals?(?: to)?|exactly",
    "between": "between|in the range(?: of| from)?|in",
    "outside": "outside(?: of)?(?: the range)?",
    "within": "within",
    "differs": "differs? from|deviates? from",
    "better": "better than",
    "worse": "worse than",
}
_RELATION = re.compile(
    "|".join(
        rf"(?P<r{i}>(?:(?<!\w)|(?=\W))(?:{words})(?:(?!\w)|(?<=\W)))"
        for i, words in enumerate(_RELATIONS.values())
    ).replace("|in)", r"|in(?= [\[(]))"),
    re.I,
)
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_LINKS = (
    r"is|are|was|were|be|been|has|have|had|does|do|did|must|should|needs?|to|still|now|already|again|also"
    r"|both|strictly"
    r"|falls?|fell|drops?|dropped|rises?|goes|gets?|stays?|remains?|becomes?|comes? out|turns? out|lies?"
    r"|of|not|no|never"
)
_LINKED = re.compile(rf"(?:(?:^| )(?:{_LINKS})(?:n't)?)+$", re.I)
_NEGATION = re.compile(r"\b(?:not|no|never)\b|n't", re.I)
_MAGNITUDE = re.compile(r"\||\babs\b|\b(?:absolute(?: value)?|magnitude|size|modulus)\b|[()]", re.I)
# Nobody who asks for "a detuning below 10 kHz" is content with -2 MHz.
_DEVIATION = re.compile(r"detuning|offset|shift|drift|deviation|residual|rate|error$")
_COST = re.compile(r"error|detuning|offset|loss|leak|noise|infidelity")
_MERIT = re.compile(r"fidelity|efficiency|contrast|visibility|^t\d")
_FACTORS = {"half": 0.5, "twice": 2.0, "double": 2.0, "a third": 1 / 3, "a quarter": 0.25, "a tenth": 0.1}
_SCALED = re.compile(
    rf"(?:({'|'.join(_FACTORS)})(?: of)? |({NUMBER})(?: ?(%|percent) of | ?[*×] ?| x | times ))(.+)", re.I
)
_QUANTITY = re.compile(rf"({NUMBER}) ?([^\s\d*×]*)", re.I)
_PLAINER = (
    (r"\bit's\b", "it is"),
    (r"\b(?:the qubit|it|the (?:qubit )?frequency) is (?:still )?(?:detuned|off) by\b", "the detuning is"),
    (
        r"^(.{1,60}?) (?:has )?(?:changed|changes|moved|drifted) by more than",
        r"\1 differs from the previous \1 by more than",
    ),
    (r" (?:in either direction|either way)\b", " in magnitude"),
)
_SEARCH = re.compile(
    r"(?:the )?(?:\w+ )?search (?:\w+ )*?"
    r"(?:(?P<ended>end(?:ed|s)|over|finish(?:ed|es)|done|complete[ds]?|converge[ds]|stop(?:ped|s)"
    r"|exhausted)"
    r"|running|going|goes on|continues|ongoing|active|searching)"
    r"|(?:there (?:is|are) )?(?:an?(?:other)? |(?P<none>no ))(?:more |next |new |further )*points?"
    r"(?: (?:is |are )?(?:left|proposed|remains?))?(?: to (?:try|measure))?",
    re.I,
)


def negation(any_of: AnyOf) -> AnyOf:
    """Like the condition itself, it does not hold for a value that was not measured."""
    opposite = [
        [[c.model_copy(update={"operator": _OPPOSITE[c.operator]})] for c in group] for group in any_of
    ]
    return conjunction(opposite)


def conjunction(conditions: list[AnyOf]) -> AnyOf:
    found: AnyOf = [[]]
    for any_of in conditions:
        found = [left + right for left, right in product(found, any_of)]
        if len(found) > MAX_ALTERNATIVES:
            raise InputError(f"A condition may have at most {MAX_ALTERNATIVES} alternatives.")
    return found


@dataclass(frozen=True)
class Conditions:
    given: list[Given]
    variables: Mapping[str, Any]

    def read(self, text: str) -> AnyOf:
        """An "and" binds more tightly than an "or"."""
        if len(text) > MAX_LENGTH:
            raise InputError(f"A condition may have at most {MAX_LENGTH} characters.")
        for pattern, plainer in _PLAINER:
            text = re.sub(pattern, plainer, text, flags=re.I)
        text = re.sub(r"^(?:either|both) ", "", text.replace("−", "-").strip(" ,."), flags=re.I)
        text = re.sub(r"(\b(?:between|outside)\b[^,]{1,60}?) and ", r"\1 to ", text, flags=re.I)
        text = re.sub(
            rf"({NUMBER} ?\S*) or (?:({_MORE}|above)|{_LESS}|below)(?= and | or |$)",
            _or_more,
            text,
            flags=re.I,
        )
        pieces = re.split(
            r",? (and|but|or)(?<!than or)(?<! at or)(?<!equal to or) |, (?![^\[\]]*\])", text, flags=re.I
        )
        terms, joints = _completed(pieces[::2]), pieces[1::2]
        groups: list[list[AnyOf]] = [[self._term(terms[0])]]
        for index, term in enumerate(terms[1:]):
            joint = next((word for word in joints[index:] if word), "and")
            if joint.lower() == "or":
                groups.append([])
            groups[-1].append(self._term(term))
        return [comparisons for group in groups for comparisons in conjunction(group)]

    def _term(self, text: str) -> AnyOf:
        relations = list(_RELATION.finditer(text))
        if not relations or _SEARCH.fullmatch(text):
            return self._statement(text)
        first, kind = relations[0], list(_RELATIONS)[int((relations[0].lastgroup or "r0")[1:])]
        left, right = text[: first.start()].strip(), text[first.end() :].strip()
        if _QUANTITY.fullmatch(left) and kind in _MIRRORED:  # "20 us < T1", and perhaps "< 80 us"
            middle = text[first.end() : relations[1].start()] if relations[1:] else right
            if _QUANTITY.fullmatch(middle.strip()):
                raise InputError(f"'{text}' compares two numbers, and no measured value.")
            rest = [self._term(right)] if relations[1:] else []
            return conjunction([self._term(f"{middle} {_MIRRORED[kind]} {left}"), *rest])
        link = _LINKED.search(left)
        negated = len(_NEGATION.findall(link[0] if link else "")) % 2
        left = left[: link.start()] if link else left
        if re.match("not ", left, re.I):
            left, negated = left[4:], not negated
        right, suffixed = re.subn(r" in (?:magnitude|absolute value|size)$", "", right, flags=re.I)
        absolute = bool(suffixed or re.search(r"\||\b(?:abs|absolute|magnitude|size|modulus)\b", left, re.I))
        found = self._compare(self._value(_MAGNITUDE.sub(" ", left).strip()), kind, right, absolute)
        return negation(found) if negated else found

    def _compare(self, left: Found, kind: str, right: str, absolute: bool) -> AnyOf:
        def comparison(operator: Any, bound: float | Reference, absolute: bool = absolute) -> Comparison:
            return Comparison(left=left.reference, operator=operator, right=bound, absolute=absolute)

        unit, name = left.output.unit, left.reference.name
        if kind in ("better", "worse"):
            if not (_COST.search(name) or _MERIT.search(name)):
                raise InputError(f"Say 'above' or 'below': it is not known which way {name} is {kind}.")
            kind = "<" if bool(_COST.search(name)) == (kind == "better") else ">"
        if kind in _OPPOSITE:
            bound = self._bound(right, unit)
            unsigned = (
                isinstance(bound, float) and bound > 0 and "+" not in right[:1] and _DEVIATION.search(name)
            )
            return [[comparison(kind, bound, absolute or bool(unsigned and unit != "dBm"))]]
        if kind == "differs":
            centre, _, margin = right.partition(" by more than ")
            return negation(self._compare(left, "within", f"{margin} of {centre}", absolute))
        if near := re.fullmatch(r"(?:±|\+/?-)? ?(.+?) of (.+)", right):
            low, high = self._around(near[1], self._bound(near[2], unit), unit)
        elif len(ends := _ends(right)) == 2:
            low, high = (self._bound(end, unit) for end in ends)
            if isinstance(low, float) and isinstance(high, float) and low > high:
                low, high = high, low
        elif kind == "between":
            raise InputError(f"Cannot read '{right}' as a range.")
        else:
            limit = self._bound(re.sub(r"^(?:±|\+/?-) ?", "", right), unit)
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

    def _bound(self, text: str, unit: str) -> float | Reference:
        """The right side of a comparison: a quantity, or another value that may be scaled or shifted."""
        variable = self.variables.get(text.strip("`"))
        if isinstance(variable, int | float):
            return float(variable)
        text = {"zero": "0", "one": "1"}.get(text.lower(), self._typed(text))
        if _QUANTITY.fullmatch(text):
            return float(parse_quantity(text, unit))
        if shifted := re.fullmatch(r"(.+) (\+|plus|-|minus) (\S+ ?\S*)", text):
            shift = parse_quantity(self._typed(shifted[3]), unit) * (1 if shifted[2] in ("+", "plus") else -1)
            return _changed(self._bound(shifted[1], unit), 1, shift)
        if scaled := _SCALED.fullmatch(text):
            factor = (
                _FACTORS[scaled[1].lower()]
                if scaled[1]
                else parse_quantity(scaled[2] + (scaled[3] or ""), "")
            )
            return _changed(self._bound(scaled[4], unit), factor, 0)
        if re.match(NUMBER, text) and not text.lower().startswith("pi"):
            raise InputError(f"Cannot read '{text}' as a number with its unit.")
        other = self._value(text)
        if other.output.unit != unit and (has_dimension(unit) or has_dimension(other.output.unit)):
            raise InputError(f"'{text}' is in {other.output.unit or 'no unit'}, not in {unit or 'no unit'}.")
        return other.reference

    def _typed(self, text: str) -> str:
        value = self.variables.get(text.strip("`"))
        return value if isinstance(value, str) else text

    def _value(self, words: str) -> Found:
        variable = self.variables.get(words.strip("`")) if words.startswith("`") else None
        if isinstance(variable, Reference):
            outputs = (value.output for value in reversed(self.given) if value.name == variable.name)
            return Found(variable, next(outputs, Output("")))
        return find_value(words, self.given)

    def _statement(self, text: str) -> AnyOf:
        """A condition with no word of comparison: a flag, a sign, or whether a value is there."""
        searches = [value for value in self.given if value.name == SEARCHING]
        negated = bool(_NEGATION.search(text))
        if searches and (search := _SEARCH.fullmatch(text)):
            return self._flag(SEARCHING, bool(search["ended"]) == negated if not search["none"] else False)
        if there := re.fullmatch(
            r"there (?:is|was)(?:n't| not)? (?:an? |no |any )?(.+)|(?:an? |no |the )?(.+) "
            r"(?:was|is|has been)(?: not)? found",
            text,
            re.I,
        ):
            return self._exists(there[1] or there[2], searches, negated)
        plain = re.sub(r"\b(?:not|still|now|yet) |n't", "", text, flags=re.I)
        subject, _, state = re.sub(r" (?:are|was|has been|has) ", " is ", plain).rpartition(" is ")
        signs = {"positive": "> 0", "negative": "< 0", "zero": "== 0"}
        if subject and (state.lower() in signs or _QUANTITY.fullmatch(state)):
            found = self._term(f"{subject} {signs.get(state.lower(), '== ' + state)}")
            return negation(found) if negated else found
        if subject and state.lower() in ("true", "set", "yes", "on", "false", "unset", "off"):
            return self._flag(subject, negated == (state.lower() in ("false", "unset", "off")))
        try:
            return self._flag(state, not negated)
        except InputError as error:
            raise InputError(
                f"Cannot read the condition '{text}'. Compare a value with a number. {error}"
            ) from None

    def _flag(self, words: str, wanted: bool) -> AnyOf:
        found = find_value(words, self.given)
        if found.output.unit or not found.given:
            raise InputError(f"{found.reference.name} is not a flag.")
        return [[Comparison(left=found.reference, operator="!=" if wanted else "==", right=0)]]

    def _exists(self, words: str, searches: list[Given], negated: bool) -> AnyOf:
        if negated:
            raise InputError(f"Say what to do if there is a {words}, and then 'otherwise'.")
        if searches and re.fullmatch(r"(?:best |usable |good |verified )+(?:point|one)", words, re.I):
            words = SEARCHING  # a search that has no usable point fails, and so gives no values
        found = find_value(words, self.given)
        value = Reference(name=found.reference.name, stage=found.given.path if found.given else None)
        return [[Comparison(left=value, operator="==", right=value)]]


def _or_more(found: re.Match[str]) -> str:
    return f"{'>=' if found[2] else '<='} {found[1]}"


def _completed(terms: list[str]) -> list[str]:
    """Fill in what "T1 and T2 are above 50 us" and "T1 is above 20 us and below 80 us" leave out."""
    relations = [_RELATION.search(term) for term in terms]
    for index, (term, relation) in enumerate(zip(terms, relations, strict=True)):
        subject = _LINKED.sub("", term[: relation.start()].strip()) if relation else term
        before, later = relations[index - 1], next((found for found in relations[index:] if found), None)
        if index and relation and before and subject.lower() in ("", "it"):
            earlier = _RELATION.split(terms[index - 1])[0].strip()
            terms[index] = f"{_LINKED.sub('', earlier)} {term.removeprefix('it ')}"
        elif not relation and later and not re.search(r"\b(?:is|has|not|was)\b", term):
            link = _LINKED.search(later.string[: later.start()].strip())
            if (
                link
                and re.search(r"\b(?:are|were|both|is|must|should|exceed)\b", link[0])
                or later[0].lower() == "exceed"
            ):
                terms[index] = f"{term} {link[0].strip() if link else ''} {later.string[later.start() :]}"
    return terms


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
