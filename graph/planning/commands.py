"""Reads the phrases that give an order of their own: jumps, retries, loops, reports and requests."""

import re
from dataclasses import replace

from ...tools.errors import InputError
from .attaching import add, attach_bound, counts_loop, ends_loop, last_of
from .bullets import ARGUMENTS, is_demand, is_step
from .conditionals import GO_ON
from .phrases import Phrase
from .sentences import Sentence, take
from .statements import (
    Again,
    Ask,
    Bound,
    Do,
    Each,
    Goto,
    If,
    Loop,
    NoStore,
    Repeatable,
    Report,
    Retry,
    Statement,
    read_bound,
)
from .verdicts import read_test

_BETWEEN_ROUNDS = re.compile(r"^(?!.*\bstored\b).*\b(?:chang|previous|mov(?:es|ed))", re.I)
_COUNTS = ("bound", "give_up")


def read_command(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    is_alone = len(out) == start and not (sentence.phrases or sentence.conditions)
    if is_alone and phrase.kind == "complete" and not phrase.says("procedure|run|stop|finish|go|mark|report"):
        if is_demand(sentence.text) and phrase.says("complete"):  # "The calibration must be done."
            raise InputError(f"Cannot test '{sentence.text}'. Compare a value with a number.")
        if is_demand(sentence.text) or phrase.says("qubit"):  # "It should succeed." is no order to stop
            return
    if not counts_loop(phrase, sentence.phrases, out):
        add(_statement(sentence, phrase), out, phrase)


def read_count(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    attach_bound(phrase, out, start, sentence.line, sentence.number)


def read_each(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    body = take(out, start) or sentence.body(phrase)
    out.append(Each(line=sentence.line, words=phrase.parts["text"], body=body))


def read_until(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    test = read_test(phrase.parts["text"], sentence.reading.experiments.values)
    test = test.opposite() if phrase.kind == "while" else test
    if _BETWEEN_ROUNDS.search(test.condition):
        raise InputError(f"'{phrase.words}' compares two rounds of a loop. Compare with a number instead.")
    if len(out) == start and sentence.phrases and _goes_back(*list(sentence.phrases)[:2]):
        back = _statement(sentence, sentence.phrases.popleft())  # "while ..., repeat step 1"
        out.append(replace(back, tests_first=True) if isinstance(back, Again) else back)
    has_body = sentence.bullets or any(following.kind not in _COUNTS for following in sentence.phrases)
    if (len(out) > start or not has_body) and isinstance(last := last_of(out), Repeatable) and not last.until:
        last.until = test
        return
    loop = Loop(line=sentence.line, words=phrase.words, until=test, body=take(out, start))
    out.append(loop if loop.body else _with_body(sentence, replace(loop, tests_first=True), phrase))


def _statement(sentence: Sentence, phrase: Phrase) -> Statement:
    line, words, number = sentence.line, phrase.words, sentence.number
    match phrase.kind:
        case "fine":
            return Goto(line=line, words=words, phrase=replace(GO_ON, parts={"on": "", "fine": ""}))
        case "report" if number == 1 and not sentence.actions:  # then it is a request to measure
            return Do(line=line, words=words)
        case "report":
            return Report(line=line, words=phrase.parts["text"])
        case "no_store":
            return NoStore(line=line, words=words, sentence=number)
        case "ask":
            return Ask(line=line, words=words, phrase=phrase)
        case "repeat":
            return _repeat(sentence, phrase)
        case "retry" | "retries" | "no_retry":
            count = "0" if phrase.kind == "no_retry" else phrase.parts.get("count")
            bound = Bound(int(count), counts="further") if count else None
            return Retry(
                line=line, words=words, bound=bound, subject=phrase.parts.get("every", ""), sentence=number
            )
    return Goto(line=line, words=words, phrase=phrase)


def _repeat(sentence: Sentence, phrase: Phrase) -> Statement:
    line, words, rest = sentence.line, phrase.words, list(sentence.phrases)
    if phrase.says("retry step") and not sentence.conditions and [p.kind for p in rest] == ["bound"]:
        return Retry(line=line, words=words, subject=words, sentence=sentence.number)  # "Retry step 1 twice."
    is_listed = sentence.bullets and is_step(sentence.bullets[0]) and all(p.kind != "text" for p in rest)
    is_inline = any(
        p.kind == "text" and p.joiner in ("colon", "comma") and not ARGUMENTS.match(p.words) for p in rest[:3]
    )
    is_open = "below" in phrase.parts and "count" not in phrase.parts
    if phrase.parts.keys() <= {"below", "count"} and (is_listed or is_inline or is_open):
        return _with_body(sentence, Loop(line=line, words=words), phrase)
    return Again(line=line, words=words, phrase=phrase)


def _with_body(sentence: Sentence, loop: Loop, head: Phrase) -> Loop:
    """Read the count and the condition that stand before a loop's body, and then the body."""
    while sentence.next_is(*_COUNTS, "until", "while", "repeat"):
        if (phrase := sentence.phrases.popleft()).kind != "repeat":
            sentence.reading.readers[phrase.kind](sentence, phrase, [loop], 0)
    if sentence.phrases and sentence.phrases[-1].kind in _COUNTS and not loop.bound:
        loop.bound = read_bound(sentence.phrases.pop())
    *rest, last = loop.body = sentence.body(head)
    if not loop.until and isinstance(last, If) and ends_loop(last):
        loop.until, loop.body = last.test, rest
    elif isinstance(last, Loop) and not (loop.until or last.bound or (loop.bound and loop.bound.exact)):
        loop.until, loop.body = last.until, [*rest, *last.body]  # "up to 3 times: ... until ..."
    return loop


def _goes_back(phrase: Phrase, following: Phrase | None = None) -> bool:
    names_step = following and following.kind == "text" and not following.joiner
    return phrase.kind == "goto" or (
        phrase.kind == "repeat" and bool(names_step or phrase.parts.keys() - {"below"})
    )
