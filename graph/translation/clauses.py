"""Tells what an instruction commands from why it does."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate

from .english import GRAMMAR, IMPROVING, LITTLE, NEGATIONS
from .tokens import Token, at, word


class Role(IntEnum):
    COMMAND = 0
    """Every word counts, so one that is not understood is refused."""
    PURPOSE = 1
    """As in "to see how it is doing". Everyday words are harmless, but it may still ask for a variant."""
    REASON = 2
    """As in "because the fridge warmed up". No word of it changes the call."""


_BREAKS = {",", ";", ".", "!", "?", "(", ")"}
_BACK_TO_COMMAND = {"with", "using", "without", "then", "but", "on", "via"}
_PURPOSES = {"for", "before", "after", "ahead", "whether", "which", "following"}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t?ember|ober)?\b"
_DATE = re.compile(
    rf"""(?<![\w.])(?: \d\d?(?:\ :\ \d\d)?\ ?(?:[ap]m|o\ clock)\b | \d\d?\ :\ \d\d\b
    | 20\d\d\ -\ \d\d\ -\ \d\d\b | (?<=since\ )20\d\d\ (?!\w+s\b)
    | \d\d?\ (?:(?:st|nd|rd|th)\ )?(?:of\ )?{_MONTH}(?:\ 20\d\d\b)? | {_MONTH}\ \d\d?\ (?!\w+[sz]\b)
    | \w+\ (?:minute|hour|day|week|month)s?\ ago\b | \w+\ (?:day|week|month)s?\b )""",
    re.IGNORECASE | re.VERBOSE,
)


def roles_of(tokens: Sequence[Token]) -> list[Role]:
    roles = [Role.COMMAND] * len(tokens)
    for clause in _clauses(tokens):
        words = [tokens[index].text.lower() for index in clause]
        leads_to_so = at(tokens, clause.stop).text == "so" and not clause.start and _is_remark(words)
        if leads_to_so or _is_statement(tokens[clause.start : clause.stop], words):
            # After the command, "the sequences are interleaved" may well be part of it.
            specifies = clause.start > 0 and {"is", "are", "s"} & set(words)
            roles[clause.start : clause.stop] = [Role.PURPOSE if specifies else Role.REASON] * len(words)
            continue
        # After the command, "I want to compare it" tells what it is for.
        explains = clause.start > 2 and words[:1] in (["i"], ["we"]) and not NEGATIONS.intersection(words)
        explains |= clause.start > 2 and _is_aside(words)
        role, is_reason = Role.PURPOSE if explains else Role.COMMAND, False
        # After a remark, "so we need a Rabi" is the command.
        concludes = words[:1] == ["so"] and all(
            roles[index] is Role.REASON for index in range(clause.start) if tokens[index].kind == "word"
        )
        for index in clause[concludes:]:
            if is_reason := (is_reason and tokens[index].text != "then") or _opens_reason(tokens, index):
                role = Role.REASON
            else:
                role = _next_role(tokens, index, role)
            roles[index] = role
    return roles


def with_roles(tokens: Sequence[Token]) -> tuple[list[Token], list[Role]]:
    """A reason's times and dates become words. Any other number must be placed, wherever it stands."""
    starts = list(accumulate((len(token.text) + 1 for token in tokens), initial=0))
    undated = list(tokens)
    for found in _DATE.finditer("".join(f"{token.text} " for token in tokens)):
        for index in range(bisect_left(starts, found.start()), bisect_left(starts, found.end())):
            undated[index] = word(tokens[index].text.strip(":-"))
    roles = roles_of(undated)
    reasons = {index for index, role in enumerate(roles) if role is Role.REASON}
    if any(tokens[index].text.lower() in GRAMMAR["wishes"] for index in reasons):
        return list(tokens), roles  # "since I want it at 5 pm"
    return [(undated if index in reasons else tokens)[index] for index in range(len(tokens))], roles


def _clauses(tokens: Sequence[Token]) -> Iterator[range]:
    start = 0
    for index, token in enumerate(tokens):
        text, following = token.text.lower(), at(tokens, index + 1).text.lower()
        if text in _BREAKS or (text in (":", "-") and at(tokens, index + 1).kind == "word"):
            yield range(start, index)
            start = index + 1
        elif text == "but" or (text == "so" and following not in GRAMMAR["subjects"]):
            yield range(start, index)
            start = index
    yield range(start, len(tokens))


def _is_aside(words: list[str]) -> bool:
    """As in ", ensuring that it works" and ", a key figure for any qubit"."""
    is_apposition = words[:1] in (["a"], ["an"], ["the"]) and bool({"for", "of"} & set(words))
    has_value = any(text[:1].isdigit() for text in words)
    describes = is_apposition or words[:1] == ["where"] or words[:2] == ["in", "which"]
    return bool(GRAMMAR["resulting"].intersection(words[:1])) or (describes and not has_value)


def _is_remark(words: list[str]) -> bool:
    return bool(GRAMMAR["finite"] & set(words)) and not GRAMMAR["wishes"] & set(words)


def _is_statement(tokens: Sequence[Token], words: list[str]) -> bool:
    if not words or any(token.is_amount for token in tokens):
        return False
    is_complaint = words[:2] in (["can", "not"], ["could", "not"]) and "you" not in words
    if is_complaint or GRAMMAR["wishes"] & set(words):
        return is_complaint
    if words[0] in GRAMMAR["remarking"] or (words[0] in GRAMMAR["praising"] and len(words) == 2):
        return True
    has_subject = words[0] in GRAMMAR["subjects"] or tokens[0].kind == "qubits"
    is_terse = words[0] not in GRAMMAR["questions"] and {"is", "was", "looks", "seems"} & set(words[1:2])
    is_past = words[0] in ("i", "we", "someone") and "".join(words[1:2]).endswith("ed")
    return bool(is_terse or is_past or (has_subject and GRAMMAR["finite"] & set(words[1:7])))


def _opens_reason(tokens: Sequence[Token], index: int) -> bool:
    first, second, *rest = (at(tokens, index + offset).text.lower() for offset in range(7))
    if first == "as":
        return second in GRAMMAR["subjects"] and bool((GRAMMAR["finite"] | GRAMMAR["wishes"]) & set(rest))
    return (
        first in GRAMMAR["reasons"]
        or (first == "so" and second in GRAMMAR["subjects"])
        or (first, second) in (("now", "that"), ("given", "that"), ("in", "case"))
    )


def _opens_explanation(tokens: Sequence[Token], index: int) -> bool:
    """As in "by watching the decay" and "a sequence that amplifies the error"."""
    text, following = tokens[index].text.lower(), at(tokens, index + 1).text.lower()
    is_relative = text == "that" and index > 2 and following.endswith("s")
    return is_relative or (text == "by" and following.endswith("ing"))


def _next_role(tokens: Sequence[Token], index: int, role: Role) -> Role:
    before, text, following = at(tokens, index - 1), tokens[index].text.lower(), at(tokens, index + 1)
    if before.text.lower() in GRAMMAR["comparing"]:
        return role
    if text in _BACK_TO_COMMAND or (text == "and" and following.text.lower() in ("do", "also", "never")):
        return Role.COMMAND
    if text in ("which", "that") and following.stem in IMPROVING and following.text.endswith("s"):
        return Role.REASON
    if role is not Role.COMMAND or following.kind != "word":
        return role
    if _opens_explanation(tokens, index):
        return Role.PURPOSE
    if text == "to" and following.stem not in LITTLE - {"be"}:
        if before.text.lower() in GRAMMAR["before_infinitive"]:
            return role
        return Role.REASON if following.stem in IMPROVING else Role.PURPOSE
    is_question = text in ("which", "whether") and before.kind == "mark" and before.text != ","
    return Role.PURPOSE if text in _PURPOSES and not is_question else role
