"""Tells apart what a sub-bullet or a sentence can be: a step, a rule, an argument, a heading or a remark."""

import re

from ...knowledge_base.procedures import Step
from .idioms import plainly
from .phrases import opening_kind, phrases_of
from .synonyms import simply
from .vocabulary import CONTROL_WORD, VERB

ARGUMENTS = re.compile(
    r"(?:with|using|use|set|on|at|from|for|to|up to|in steps|(?:stop|start) at)\b|\w+ ?=", re.I
)
"""How words begin that only add to the instruction before them."""
FOLLOWING = re.compile(
    r"(?:(?:do|run|perform) )?(?:the following|these)(?:(?: \w+)? (?:steps|experiments))?(?: in order)?", re.I
)

_DEMAND = re.compile(r"\b(?:must|should|has to|have to|needs? to)\b", re.I)
_REMARK = re.compile(
    r"(?:note|nb|comment|reason|why):|we expect|the (?:purpose|goal|aim) is"
    r"|(?:this|that|doing so) (?:step |experiment |measurement )?(?:is (?:\w+ )?to|(?:will |helps (?:to )?)?"
    r"(?:give|find|set|take|ensure|measure|tell|show|check|correct|refine|determine|provide|remove|improve"
    r"|confirm|let|allow|yield|fix|calibrate|establish|reduce|locate|estimate|make)(?:e?s)?|verifies)\b",
    re.I,
)
_LABEL = re.compile(rf"(?!(?:run|perform) )(?:t\d\*?|[a-z])[a-z -]{{0,40}}(?::| [-–—]) (?={VERB})", re.I)


def is_demand(words: str) -> bool:
    """As "T1 must be above 50 us" is, and "you must run T1" is not."""
    return bool(_DEMAND.search(words)) and not re.match(rf"{VERB}|(?:you|we|i) ", words, re.I)


def is_remark(sentence: str) -> bool:
    """An explanation, with no number or rule in it that would be lost."""
    if (
        not _REMARK.match(sentence)
        or CONTROL_WORD.search(sentence)
        or re.search(r"\b\d|\b(?:not|never|only)\b", sentence)
        or _DEMAND.search(sentence)
    ):
        return False
    return all(phrase.kind in ("text", "then") for phrase in phrases_of(sentence))


def without_label(sentence: str) -> str:
    """Drops the "Frequency:" of "Frequency: run a Ramsey"."""
    label = _LABEL.match(sentence)
    is_plain = (
        label
        and not ARGUMENTS.match(sentence)
        and not re.search(r"\b(?:all|each|every|only|not)\b", label[0], re.I)
    )
    if label and is_plain and [phrase.kind for phrase in phrases_of(label[0])] == ["text"]:
        return sentence[label.end() :]
    return sentence


def is_step(bullet: Step) -> bool:
    """Whether a sub-bullet is a step in its own right, not a rule for the step above it."""
    text = simply(bullet.text)
    return opening_kind(plainly(text)) in ("text", "each", "while") and not is_demand(text)


def is_argument(bullet: Step) -> bool:
    valued = re.search(r"(?<![\w.])[-+.]?\d|`(?<!on `)(?<!\w`)|=|: ", bullet.text)
    return is_step(bullet) and bool(
        ARGUMENTS.match(bullet.text)
        or (
            valued
            and not re.search(rf"(?:^|: |then ){VERB}", bullet.text, re.I)
            and not re.search(r"\b(?:with|on)\b", bullet.text)
        )
    )


def is_heading(words: str, step: Step) -> bool:
    """Whether words such as "Tune the frequency:" only introduce the steps below them."""
    if not any(is_step(bullet) and not is_argument(bullet) for bullet in step.children):
        return False
    if re.search(r"(?<![\w.])\d", words):
        return False
    if FOLLOWING.match(words) or re.match(r"(?:on|for) ", words, re.I):
        return True
    runs = re.match(r"(?:run|perform|execute|do|conduct)\b", words, re.I)
    return not runs and (step.text.endswith(":") or not re.match(VERB, words, re.I))
