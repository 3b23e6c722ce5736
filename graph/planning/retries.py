"""How many retries the words give an action."""

import re
from collections.abc import Sequence

from ...tools.errors import InputError
from .drafts import RETRIES
from .layout import Action
from .mentions import naming_words
from .statements import Again, Goto, If, Mark, Retry, Statement


def set_retries(retry: Retry, subjects: Sequence[Action]) -> None:
    count = retry.bound.further(default_counts_all=False) if retry.bound else None
    for subject in subjects:
        if count is None:
            subject.draft.retries = RETRIES if subject.draft.retries is None else subject.draft.retries
        elif subject.counted and subject.draft.retries != count:
            raise InputError(f"The step is given both {subject.draft.retries} and {count} retries.")
        else:
            subject.draft.retries, subject.counted = count, True


def take_retries(rule: If, subjects: Sequence[Action]) -> list[Statement]:
    """Apply what a rule for failure says about retries, and give the rest of its body."""
    if rule.test.condition:
        return rule.body
    first, *rest = rule.body[1:] if isinstance(rule.body[0], Mark) and rule.body[1:] else rule.body
    is_plain = isinstance(first, Again) and not (first.phrase.parts or first.changes or first.until)
    if isinstance(first, Again) and is_plain and _are_named(first.name, subjects):
        first = Retry(line=first.line, bound=first.bound)
    if isinstance(first, Goto) and rest and isinstance(rest[-1], Retry):  # "stop without retrying"
        first, rest = rest[-1], [first, *rest[:-1]]
    if isinstance(first, Retry) and not first.until and _are_named(first.subject, subjects):
        set_retries(first, subjects)
        return rest
    at_once = (
        first.phrase.says("directly")
        if isinstance(first, Goto)
        else isinstance(first, Again) and first.changes
    )
    for subject in subjects:
        if rule.test.attempts is not None:
            subject.draft.retries = max(rule.test.attempts - 1, 0)
        elif at_once and subject.draft.retries is None:
            subject.draft.retries = 0
    return rule.body


def _are_named(name: str, subjects: Sequence[Action]) -> bool:
    return all(naming_words(name) <= naming_words(subject.draft.instruction) for subject in subjects)


def only_counts(retry: Retry, rule: If) -> bool:
    """After "if it fails, run X", whether it gives X its retries. If not, it goes back to what failed."""
    counts = re.search(r"retrying|retries|\b(?:no|not|never|without)\b|n't|attempts?\b", retry.words, re.I)
    return bool(counts) or retry.sentence > rule.sentence > 0
