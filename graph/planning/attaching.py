"""Phrases that belong to the statement before them: a count, a name, or what to do after a loop."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...tools.errors import InputError
from .bullets import ARGUMENTS
from .gist import Gist
from .phrases import Phrase
from .statements import (
    Again,
    Ask,
    Do,
    Goto,
    If,
    Loop,
    Mark,
    Otherwise,
    Repeatable,
    Retry,
    Statement,
    read_bound,
)
from .verdicts import Test
from .vocabulary import pattern

_AGAIN = Phrase("repeat")
_ENDINGS = {"stop", "finish", "rest", "skip"}
_ALSO_SAID = {
    "fail": {"fail", *_ENDINGS},
    "complete": {"complete", "fine", *_ENDINGS},
    "finish": {"finish", "stop", "rest", "fine"},
    "stop": {"rest"},
    "goto": {"skip", "on", "fine"},
    "skip": {"skip", "on", "fine"},
    **{kind: {"on", "fine"} for kind in ("on", "break")},
    **{kind: {"fine"} for kind in ("rest", "fine")},
}
"""For each kind of jump, the vaguer kinds that say the same beside it."""


def last_of(statements: list[Statement]) -> Statement | None:
    return next((s for s in reversed(statements) if not isinstance(s, Mark)), None)


def add(statement: Statement, out: list[Statement], phrase: Phrase) -> None:
    """Append a statement, unless it belongs to the one before it."""
    last, inner = last_of(out), _innermost(out)
    first = statement.body[0] if isinstance(statement, Otherwise) else statement
    gives_up = isinstance(first, Goto) and first.phrase.kind in ("fail", "stop")
    if phrase.kind in ("retry", "repeat", "goto") and _only_stresses(phrase, last):
        return
    if isinstance(statement, Goto) and isinstance(last, Goto) and (jump := _one_jump(last, statement)):
        out[out.index(last)] = jump
    elif isinstance(statement, Goto) and isinstance(last, If) and last is out[-1] and _only_forgives(last):
        out[-1] = replace(statement, anyway=True, subject=last.test.subject, sentence=last.sentence)
    elif isinstance(statement, Otherwise) and isinstance(last, If) and last.is_demand:
        last.body, last.is_demand = statement.body, False
    elif phrase.kind == "retries" and phrase.joiner and isinstance(inner, Repeatable) and _lacks_count(inner):
        inner.bound = read_bound(phrase)  # "run it again (max 4 retries)"
    elif isinstance(last, Retry) and "then" in phrase.joiner and _follows_retries(statement, last, out):
        out[-1] = If(line=last.line, words=last.words, test=Test("failure"), body=[last, statement])
    elif (
        isinstance(last, If)
        and isinstance(last.body[-1], Repeatable)
        and last.body[-1].bound
        and ("then" in phrase.joiner or (gives_up and first is not statement))
    ):
        last.body.append(first)  # "if ..., go back, at most twice; then give up"
    else:
        out.append(statement)


def attach_bound(phrase: Phrase, out: list[Statement], start: int, line: int, sentence: int) -> None:
    """A count is that of the loop before it, or else it repeats an action or limits its attempts."""
    bound, last = read_bound(phrase), _innermost(out)
    in_all = replace(bound, counts=bound.counts or "all")
    if isinstance(last, Goto) and last.phrase.kind in ("fail", "complete") and not phrase.joiner:
        raise InputError(f"Cannot read '{last.words} {phrase.words}'.")
    if "or" in phrase.parts and not (isinstance(last, Repeatable) and last.until):
        raise InputError(f"Cannot tell which count holds in '{phrase.words}'.")
    if isinstance(last, Repeatable) and not last.bound:
        last.bound = bound
    elif isinstance(last, Repeatable) and last.bound and last.bound.count == bound.count:
        return  # "one more try (only one)"
    elif isinstance(last, Repeatable) and not isinstance(last, Retry):
        raise InputError(f"'{phrase.words}' is a second count for '{last.words}'.")
    elif bound.exact and not phrase.says("try|go"):
        if len(out) > start and _has_list_of(out[-1], bound.count):
            return  # "three times, with 1, 2 and 5 MHz"
        if len(out) > start and not phrase.says("run"):
            out.append(
                Loop(line=line, words=phrase.words, bound=replace(bound, counts="all"), body=[out.pop()])
            )
        elif phrase.says("run|more|total"):  # "If ..., run it once more."
            out.append(Again(line=line, words=phrase.words, phrase=_AGAIN, bound=in_all))
        else:
            raise InputError(f"Cannot tell what is to be done '{phrase.words}'.")
    else:
        every = phrase.parts.get("every", "")
        out.append(Retry(line=line, words=phrase.words, bound=in_all, subject=every, sentence=sentence))


def attach_words(words: str, out: list[Statement]) -> bool:
    """Give free words to the control phrase right before them, if it takes any."""
    last = out[-1]
    if isinstance(last, Ask) and re.search(r"\bbefore\b", last.words, re.I):
        last.name = words
    elif isinstance(last, Again):
        name, *changes = re.split(r"(?:^| )(?=(?:with|using|on|at|for) )", words, maxsplit=1, flags=re.I)
        last.name, last.changes = re.sub(r"^(?:running|doing|measuring) ", "", name), "".join(changes)
    elif isinstance(last, Retry) and ARGUMENTS.match(words):
        out[-1] = Again(line=last.line, words=last.words, phrase=_AGAIN, bound=last.bound, changes=words)
    elif isinstance(last, Retry) and not Gist(words).has("time (?!WORD)|more|or|(?!step) NUMBER $"):
        last.subject = words
    elif isinstance(last, Goto | Retry):
        raise InputError(f"Cannot read '{last.words} {words}'.")
    else:
        return False
    return True


def ends_loop(rule: If) -> bool:
    """At the end of a loop, "stop when ..." is its "until"."""
    jump, *more = rule.body
    if more or not isinstance(jump, Goto) or jump.phrase.kind not in ("stop", "break"):
        return False
    return jump.phrase.kind == "break" or bool(re.match("when|once|as soon as", rule.words, re.I))


def counts_loop(phrase: Phrase, rest: Sequence[Phrase], out: list[Statement]) -> bool:
    """Whether it only leads to the count of the loop before it: "If ..., go back. Repeat at most twice."."""
    is_bare = phrase.kind == "repeat" and not phrase.parts and [p.kind for p in rest] == ["bound"]
    loop = _innermost(out)
    goes_round = (
        isinstance(loop, Repeatable) and (isinstance(loop, Goto) or loop.until) and _lacks_count(loop)
    )
    return is_bare and bool(goes_round)


def _only_forgives(rule: If) -> bool:
    """As "if it fails, that is fine" does. What follows it is done after a failure and after a success."""
    jump, *more = rule.body
    is_fine = isinstance(jump, Goto) and "fine" in jump.phrase.parts and not more
    return is_fine and rule.test == Test("failure", rule.test.subject)


def _has_list_of(action: Statement, count: int) -> bool:
    listed = pattern("(?<!between )(?<!from ){LIST}").search(action.words) if isinstance(action, Do) else None
    return bool(listed) and len(pattern("{QUANTITY}").findall(listed[0])) == count


def _lacks_count(loop: Repeatable) -> bool:
    goes_back = not isinstance(loop, Goto) or loop.phrase.says("back|start|restart")
    return bool(goes_back) and not loop.bound


def _one_jump(first: Goto, second: Goto) -> Goto | None:
    """Of two jumps that say one thing, such as "skip the rest and fail", the one that says it exactly."""
    if first.bound or first.until or first.anyway:
        return None
    kinds = _jump_kind(first), _jump_kind(second)
    if set(kinds) == {"stop", "fine"}:  # "stop, all good"
        return replace(first, phrase=Phrase("complete"))
    if kinds[1] in _ALSO_SAID[kinds[0]]:
        return first
    return second if kinds[0] in _ALSO_SAID[kinds[1]] else None


def _jump_kind(jump: Goto) -> str:
    kind, parts = jump.phrase.kind, jump.phrase.parts
    return next((part for part in ("rest", "fine", "on") if part in parts), kind)


def _only_stresses(phrase: Phrase, last: Statement | None) -> bool:
    """As the end of "go back to step 1 and try again" does."""
    jumps = isinstance(last, Goto) and last.phrase.kind == "goto" and not last.bound
    is_bare = not phrase.parts or Gist(phrase.words).meanings == ["restart"]
    return jumps and is_bare and phrase.joiner.endswith("and")


def _follows_retries(jump: Statement, retry: Retry, out: list[Statement]) -> bool:
    """Whether it says what to do once they are used up, as in "retry twice, then give up"."""
    if not isinstance(jump, Goto) or out[-1] is not retry or len(out) == 1 or retry.until:
        return False
    beside_action = any(isinstance(s, Do) and s.sentence == retry.sentence for s in out)
    gives_up = jump.phrase.kind in ("fail", "stop") or (
        "on" in jump.phrase.parts and Gist(retry.words).has("try")
    )
    return gives_up or "this" in jump.phrase.parts or not beside_action


def _innermost(out: list[Statement]) -> Statement | None:
    last = last_of(out)
    while isinstance(last, If | Otherwise):
        last = last.body[-1]
    return last
