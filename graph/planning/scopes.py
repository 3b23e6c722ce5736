"""Settles what stands apart from the steps that it is about: above or below the list, or before its steps."""

from collections.abc import Set
from dataclasses import replace
from itertools import pairwise

from .gist import Gist
from .mentions import naming_words
from .statements import Again, Argument, Do, Goto, If, Mark, Otherwise, Retry, Statement, walk
from .vocabulary import pattern


def settle_scopes(statements: list[Statement]) -> None:
    starts = [
        index
        for index, statement in enumerate(statements)
        if isinstance(statement, Mark) and statement.is_outer
    ]
    steps = [statements[start:end] for start, end in pairwise([*starts, len(statements)])]
    numbered = [index for index, step in enumerate(steps) if _number(step) is not None]
    for step in steps[: numbered[0]] + steps[numbered[-1] + 1 :]:
        if not any(isinstance(statement, Do) for statement in walk(step)):
            step[:] = map(_for_every_step, step)
    for index in reversed(numbered):
        _move_behind_its_steps(steps[index], [steps[later] for later in numbered if later > index])
    for step, following in pairwise(steps):
        step[-1] = _as_guard(step[-1], following)
    for step in steps:
        _chain_cases(step)
    statements[:] = [statement for step in steps for statement in step]
    for argument in (statement for statement in statements if isinstance(statement, Argument)):
        for action in (statement for statement in walk(statements) if isinstance(statement, Do)):
            action.words += "" if _has_own(action, argument) else f" {argument.words}"


def _has_own(action: Do, argument: Argument) -> bool:
    if pattern("on {QUBITS}$").match(argument.words):
        return bool(pattern("{QUBITS}").search(action.words))
    name = pattern("{QUANTITY}|with").sub("", argument.words).strip(" =")
    return bool(name) and name in action.words


def _number(step: list[Statement]) -> int | None:
    return step[0].number if isinstance(step[0], Mark) else None


def _for_every_step(rule: Statement) -> Statement:
    """Above or below a numbered list, "ignore failures" is not just about one of its steps."""
    if isinstance(rule, Retry) and _is_open(rule.subject) and not rule.until:
        return replace(rule, subject="every step")
    if (
        isinstance(rule, If)
        and rule.test.verdict == "failure"
        and _is_open(rule.test.subject)
        and not rule.test.condition
    ):
        return replace(rule, test=replace(rule.test, subject="every step"))
    return rule


def _is_open(subject: str) -> bool:
    return not subject or bool(Gist(subject).match("(any|all) fail? $"))


def _as_guard(rule: Statement, following: list[Statement]) -> Statement:
    """If step 3 comes next anyway, then "if ..., do step 3" says when to skip it."""
    if not isinstance(rule, If) or rule.test.verdict or any(isinstance(s, Otherwise) for s in following[:2]):
        return rule
    again, *more = rule.body
    this = {"first": str(_number(following)), "through": ""}
    if more or not isinstance(again, Again) or again.phrase.parts != this or again.bound or again.until:
        return rule
    skip = Goto(line=again.line, words=again.words, phrase=replace(again.phrase, kind="skip"))
    return replace(rule, test=rule.test.opposite(), body=[skip])


def _chain_cases(step: list[Statement]) -> None:
    """Of rules in a row about one value that end in an "otherwise", only the first to hold counts."""
    end = next((index for index, statement in enumerate(step) if isinstance(statement, Otherwise)), 0)
    start = end - 1
    while start > 0 and _are_cases(step[start - 1], step[start]):
        rest = Otherwise(line=step[start].line, words=step[start].words, body=step[start : end + 1])
        step[start : end + 1], end, start = [rest], start, start - 1


def _are_cases(first: Statement, second: Statement) -> bool:
    if not (isinstance(first, If) and isinstance(second, If)) or not any(
        isinstance(s, Do) for s in first.body
    ):
        return False
    return _value(first) is not None and _value(second) in (_value(first), {"it"})


def _value(rule: If) -> Set[str] | None:
    found = pattern("(.*?){COMPARED}").match(rule.test.condition)
    return (naming_words(found[1]) or {"it"}) if found and not rule.test.verdict else None


def _move_behind_its_steps(step: list[Statement], later: list[list[Statement]]) -> None:
    """As a first step, "repeat steps 2 and 3 three times" gives the number of passes in all."""
    again = step[-1]
    if not (isinstance(again, Again) and (again.bound or again.until) and later):
        return
    numbers, parts = [str(_number(other)) for other in later], again.phrase.parts
    if "below" in parts and int(parts["count"]) <= len(later):
        parts = {"first": numbers[0], "through": numbers[int(parts["count"]) - 1]}
    elif parts.get("first") != numbers[0]:
        return
    last = pattern(r"\d+").findall(parts["through"])[-1:] or [parts["first"]]
    if last[0] in numbers:
        bound = again.bound and replace(again.bound, counts=again.bound.counts or "all")
        later[numbers.index(last[0])].append(
            replace(step.pop(), phrase=replace(again.phrase, parts=parts), bound=bound)
        )
