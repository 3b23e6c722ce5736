"""Conditions without a number: a flag, the state of a search, or whether a value is there."""

import re

from ...tools.errors import InputError
from ..plan import Comparison
from .logic import AnyOf, is_present
from .values import SEARCHING, Given, find_value

SEARCH_STATE = re.compile(
    r"(?:the )?(?:\w+ )?search (?:\w+ )*?"
    r"(?:(?P<ended>end(?:ed|s)|over|finish(?:ed|es)|done|complete[ds]?|converge[ds]|stop(?:ped|s)"
    r"|exhausted)"
    r"|running|going|goes on|continues|ongoing|active|searching)"
    r"|(?:there (?:is|are) )?(?:an?(?:other)? |(?P<none>no ))(?:more |next |new |further )*points?"
    r"(?: (?:is |are )?(?:left|proposed|remains?))?(?: to (?:try|measure))?",
    re.I,
)
_THERE = re.compile(
    r"there (?:is|was)(?:n't| not)? (?:an? |no |any )?(.+)"
    r"|(?:an? |no |the )?(.+) (?:was|is|has been)(?: not)? found",
    re.I,
)


def flag(words: str, given: list[Given], *, wanted: bool) -> AnyOf:
    if words.lower().removeprefix("un") in {value.name for value in given} - {words.lower()}:
        words, wanted = words[2:], not wanted
    found = find_value(words, given)
    if found.output.unit or not found.given:
        raise InputError(f"{found.reference.name} is not a flag.")
    return [[Comparison(left=found.reference, operator="!=" if wanted else "==", right=0)]]


def search_state(text: str, given: list[Given], *, negated: bool) -> AnyOf | None:
    if not (_has_search(given) and (state := SEARCH_STATE.fullmatch(text))):
        return None
    return flag(SEARCHING, given, wanted=not state["none"] and bool(state["ended"]) == negated)


def presence(text: str, given: list[Given], *, negated: bool) -> AnyOf | None:
    if not (there := _THERE.fullmatch(text)):
        return None
    words = there[1] or there[2]
    if negated:
        raise InputError(f"Say what to do if there is a {words}, and then 'otherwise'.")
    if _has_search(given) and re.fullmatch(r"(?:best |usable |good |verified )+(?:point|one)", words, re.I):
        words = SEARCHING  # a search that has no usable point fails, and so gives no values
    return [[is_present(find_value(words, given).tied)]]


def _has_search(given: list[Given]) -> bool:
    return any(value.name == SEARCHING for value in given)
