"""Tells apart what a sub-bullet or a clause can be: a step, a rule, an argument or a heading."""

import re

from ...knowledge_base.procedures import Step
from .gist import Gist
from .phrases import opening_kind
from .remarks import is_label
from .vocabulary import as_commands, pattern, rewritten

ARGUMENTS = re.compile(
    r"(?:with|using|use|set|on|at|from|for|to|(?:up|out) to|in steps|(?:stop|start) at)\b|\w+ ?=|\d+k? [a-z]+s\b"
    r"|(?:sweep|scan|vary|take|average|collect|acquire|go)(?: (?:it|over|the \w+(?: time)?))? (?:(?:up|out) to|from|to|between|\d)",
    re.I,
)
"""How words begin that only add to the instruction before them."""
FOLLOWING = "(run|complete)? (all|both)? (next N? (step|experiment|round|procedure|qubit)*|step? below|N? step) run? (before continue)? $"
"""The gist of words that only point at the sub-bullets, such as "do all of the following"."""


def plain(text: str) -> str:
    return rewritten(as_commands(text), "sentences")


def is_demand(words: str) -> bool:
    """As "T1 must be above 50 us" is, and "you must run T1" is not."""
    return bool(pattern(r"(?!{VERB}|(?:you|we|i) ).*{DEMAND}").match(words))


def kind_of(bullet: Step) -> str:
    """That of its first phrase."""
    text = plain(rewritten(rewritten(bullet.text, "spelling"), "steps"))
    return "require" if is_demand(text) and opening_kind(text) == "text" else opening_kind(text)


def is_step(bullet: Step) -> bool:
    """Whether a sub-bullet is a step in its own right, not a rule for the step above it."""
    return kind_of(bullet) in ("text", "each", "while")


def is_argument(bullet: Step) -> bool:
    is_valued = re.search(r"(?<![\w.])[-+.]?\d|`(?<!on `)(?<!\w`)|=|: ", bullet.text)
    is_instruction = pattern(r"(?:^|: |then ){VERB}|\b(?:with|on)\b|\bq\d+ \w|\w q\d+").search(bullet.text)
    return is_step(bullet) and bool(ARGUMENTS.match(bullet.text) or (is_valued and not is_instruction))


def is_heading(words: str, step: Step) -> bool:
    """Whether words such as "Tune the frequency:" only introduce the steps below them."""
    if not any(is_step(bullet) and not is_argument(bullet) for bullet in step.children):
        return False
    if Gist(words).match(FOLLOWING) or re.match(r"(?:on|for) \D*(?:q\d|`)", words, re.I):
        return True
    runs = re.match(r"(?:run|perform|execute|do|conduct)\b", words, re.I)
    names_qubits = re.sub(r"\b(?:all|each|every|both) (?=qubit|pair)", "", words, flags=re.I)
    return (
        is_label(names_qubits)
        and not runs
        and (step.text.endswith(":") or not pattern("{VERB}").match(words))
    )
