"""Finds what "repeat" stands for among the actions written so far."""

import re
from dataclasses import replace

from ...tools.errors import InputError
from .layout import Action, Layout
from .statements import Again, Bound, naming_words
from .steps import Steps
from .vocabulary import count_of


def repeated(again: Again, layout: Layout, steps: Steps, anchor: Action | None) -> tuple[str, list[Action]]:
    """The label at which the repeated part starts, and its actions. None if it names a new action."""
    parts, done = again.phrase.parts, layout.actions
    if wanted := naming_words(again.name):
        named = [action for action in done if wanted <= naming_words(action.draft.instruction)][-1:]
        return named[0].draft.label if named else "", named
    if not done:
        raise InputError(f"'{again.words}' has no step before it. Indent the steps that it covers.")
    if "above" in parts:
        return steps.FIRST, list(done)
    if "first" in parts:
        first, last = steps.span_of(parts)
    elif "previous" in parts:
        first, last = steps.before(layout.step, count_of(parts.get("count", "1"))), steps.before(layout.step)
    else:
        actions = [action for action in done if action.start == (anchor or done[-1]).start]
        return actions[0].draft.label, actions
    actions = [action for action in done if first <= action.draft.step <= last]
    if last > layout.step or not actions:
        raise InputError(f"Put '{again.words}' after the steps that it repeats.")
    return steps.start(first), actions


def bounded(again: Again, *, conditional: bool) -> Again:
    """With no count it means once more. Only "if ..., repeat" goes on for as long as its condition holds."""
    loops = again.until or (conditional and re.match("(?:keep )?(?:repeat|loop|iter)", again.words, re.I))
    return again if again.bound or loops else replace(again, bound=Bound(1, counts="further"))
