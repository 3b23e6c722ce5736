"""Reads "if", "unless", "otherwise", "check that" and "whatever happens" into statements."""

import re
from dataclasses import replace

from .attaching import add, ends_loop, last_of
from .gist import Gist
from .mentions import named
from .phrases import JUMPS, Phrase
from .sentences import Sentence
from .statements import Again, Do, Goto, If, Loop, Otherwise, Retry, Statement, walk
from .verdicts import Test, read_test
from .vocabulary import pattern

GO_ON = Phrase("goto", parts={"on": ""})


def read_if(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    is_opening = not sentence.reading.actions
    body = sentence.body(phrase) if len(out) == start or sentence.leads(phrase) else [out.pop()]
    text, before = phrase.parts.get("text", phrase.words), last_of(out[-2:])
    ran_out = bool(pattern("{RAN_OUT}").fullmatch(text))
    test = Test() if ran_out else _test(sentence, phrase, text, body)
    if ran_out or _is_other_case(before, test, text):
        add(Otherwise(line=sentence.line, words=phrase.words, body=body, ran_out=ran_out), out, phrase)
        return
    if (
        is_opening
        and re.match("an? ", test.subject, re.I)
        and sentence.reading.experiments.named_in(test.subject)
    ):
        out.append(Do(line=sentence.line, words=test.subject))  # "If a Rabi fails, ..." has it run
    body, after = _apart_from_going_on(body, test, sentence.actions)
    rule = If(line=sentence.line, words=phrase.words, test=test, body=body, sentence=sentence.number)
    if isinstance(before, Loop | Again) and not before.until and ends_loop(rule):
        before.until = test
    else:
        out += [rule, *after]


def read_otherwise(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    is_last = len(out) > start and not (phrase.joiner or sentence.phrases or sentence.bullets)
    body = [out.pop()] if is_last else sentence.body(phrase)  # "fail otherwise"
    add(Otherwise(line=sentence.line, words=phrase.words, body=body), out, phrase)


def read_requirement(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    out.append(requirement(sentence, phrase.words, phrase.parts["text"]))


def requirement(sentence: Sentence, words: str, condition: str) -> If:
    fail = Goto(line=sentence.line, words=words, phrase=Phrase("fail", words))
    test = read_test(condition, sentence.reading.experiments.values).opposite()
    return If(
        line=sentence.line, words=words, test=test, body=[fail], sentence=sentence.number, is_demand=True
    )


def read_anyway(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    """In "run echo (optional)" it is about the echo, and in "run echo in any case" about what came before."""
    subject, last = phrase.parts.get("subject", ""), out[-1] if len(out) > start else None
    if not isinstance(last, Goto) and sentence.next_is(*JUMPS):
        out.append(last := Goto(line=sentence.line, words=phrase.words, phrase=sentence.phrases.popleft()))
    if isinstance(last, Goto):
        # After an "if" it only stresses the jump, and does not let a failure take it too.
        out[-1] = replace(last, anyway=not sentence.conditions, subject=subject, sentence=sentence.number)
        return
    is_about_earlier = phrase.says("anyway|whatever") and not phrase.says("fail|failure|succeed|work|pass")
    place = len(out) - (is_about_earlier and isinstance(last, Do) and len(sentence.reading.actions) > 1)
    before = last_of(out[:place])
    if is_about_earlier and (
        isinstance(before, Otherwise | Goto) or (isinstance(before, If) and not before.test.verdict)
    ):
        return  # it only says that the condition before it has no bearing here
    body: list[Statement] = [Goto(line=sentence.line, words=phrase.words, phrase=GO_ON)]
    test = Test("failure", subject)
    out.insert(
        place, If(line=sentence.line, words=phrase.words, test=test, body=body, sentence=sentence.number)
    )


def _test(sentence: Sentence, phrase: Phrase, text: str, body: list[Statement]) -> Test:
    if phrase.kind == "failures":
        return Test("failure", attempts=int(phrase.parts["count"]))
    if Gist(text).match("(needed|required) $") and isinstance(body[0], Retry):
        return Test("failure")
    if topic := sentence.reading.topic:
        text = pattern(r"^(?:it\b|(?={COMPARED}))").sub(f"{topic} ", text)
    test = read_test(text, sentence.reading.experiments.values)
    if pattern(r"(?:it|that|anything)\b|{COMPARED}").match(test.condition) and (
        earlier := _before(sentence, body)
    ):
        test = replace(test, about=sentence.reading.experiments.sole_value(earlier.words))
    return test.opposite() if phrase.kind == "unless" else test


def _before(sentence: Sentence, body: list[Statement]) -> Do | None:
    return next((action for action in reversed(sentence.reading.actions) if action not in walk(body)), None)


def _is_other_case(before: Statement | None, test: Test, text: str) -> bool:
    """As "if it does" is after "if it does not", and "if it fails" after "if it works, run DRAG"."""
    if not isinstance(before, If):
        return False
    if not Gist(text).words:
        return Gist(before.words).has("not")
    are_opposite = (before.test, test) == (Test("success", test.subject), Test("failure", test.subject))
    return are_opposite and isinstance(before.body[-1], Do)


def _apart_from_going_on(
    body: list[Statement], test: Test, actions: list[Do]
) -> tuple[list[Statement], list[Statement]]:
    """A rule's body and what follows it. After a failure, "go on and run RB" runs it as after a success."""
    first, *rest = body
    if not (isinstance(first, Goto) and "on" in first.phrase.parts and rest and isinstance(rest[0], Do)):
        return body, []
    if test.verdict != "failure":
        return rest, []
    rest[0].is_implied = True
    return [first], rest[1:] if named(rest[0].words, [a for a in actions if a not in rest]) else rest
