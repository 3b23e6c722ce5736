"""Negates and joins conditions that are held as alternatives, each a list of comparisons."""

from itertools import product

from ...tools.errors import InputError
from ..plan import Comparison, Reference

AnyOf = list[list[Comparison]]
MAX_ALTERNATIVES = 64

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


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


def is_present(value: Reference) -> Comparison:
    """A value equals itself unless it is missing."""
    return Comparison(left=value, operator="==", right=value)


def asks_for_presence(any_of: AnyOf) -> bool:
    return any(comparison.left == comparison.right for group in any_of for comparison in group)
