"""Lays out "if" and "otherwise", on a step's verdict or on its values."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...tools.errors import InputError
from ..plan import FAILED
from .destinations import Position, goes_on
from .drafts import Clause, Jump, located
from .layout import Action
from .retries import set_retries, take_retries
from .statements import Do, Goto, If, Otherwise, Retry, Statement, walk
from .verdicts import Test
from .writer import OtherCase, Writer


def write_if(writer: Writer, rule: If, position: Position) -> None:
    layout, test = writer.layout, rule.test
    if test.verdict == "failure" and layout.is_about_every_step(test.subject):
        if test.condition or not all(isinstance(s, Goto | Retry) for s in rule.body):
            raise InputError(f"After '{rule.words}' there can only be a retry or a jump.")
        writer.general.append(rule)
        return
    subjects = layout.subjects(test.subject, rule.sentence) if test.verdict else []
    if subjects and layout.actions[-1] not in subjects:
        acts = test.verdict == "failure" and any(isinstance(s, Do) for s in walk(rule.body))
        if acts or any(subject.goes_on_after_failure for subject in subjects):
            raise InputError(f"'{rule.words}' must come right after the step that it is about.")
    if writer.ran_out and re.search(r"\b(?:still|remains?)\b", test.condition, re.I):
        writer.ran_out.on_success, writer.ran_out = layout.add().label, None
    body = take_retries(rule, subjects) if test.verdict == "failure" else rule.body
    branch(writer, rule, body, position, subjects)


def write_general(writer: Writer) -> None:
    """Apply the rules about every step to those steps that have none of their own."""
    layout = writer.layout
    for rule in writer.general:
        layout.line = rule.line
        with located(writer.procedure.place(rule.line)):
            if isinstance(rule, If):
                subjects = [action for action in layout.actions if not action.last_resort]
                body = take_retries(rule, [action for action in subjects if not action.counted])
                branch(writer, rule, body, Position(), subjects)
            else:
                set_retries(rule, [action for action in layout.actions if action.draft.retries is None])


def branch(
    writer: Writer, rule: If, body: list[Statement], position: Position, subjects: Sequence[Action]
) -> None:
    """A gate that a success passes through, and then the body, which a failure may lead into."""
    layout, test = writer.layout, rule.test
    on_failure, gate, end = test.verdict == "failure", layout.add(), layout.label()
    if on_failure and not test.condition and all(map(goes_on, body)):
        for subject in subjects if body else []:
            is_latest = subject is layout.actions[-1] and not writer.general
            layout.after_failure(subject, position.onward if is_latest else subject.onward)
        writer.other_case = OtherCase(gate)
        return
    gate.on_success, then = end, layout.add().label
    if test.condition:
        gate.jumps.append(Jump(_clause(writer, rule, position), then))
    elif not on_failure:
        gate.on_success = then
    for subject in subjects:
        if on_failure or subject.goes_on_after_failure:
            subject.fail_to(then if on_failure else end)
    before, start = len(layout.actions), writer.step_start
    anchor = next(iter(subjects or layout.actions[-1:]), None)
    writer.block(body, replace(position, conditional=True), rule=rule, anchor=anchor)
    writer.step_start = start
    if on_failure:
        _end_failure_rule(writer, subjects, acted=len(layout.actions) > before)
    layout.add(end)
    writer.other_case = OtherCase(
        gate if test.condition or on_failure else None, () if on_failure else tuple(subjects)
    )


def _end_failure_rule(writer: Writer, subjects: Sequence[Action], *, acted: bool) -> None:
    """Only a step run in place of the one that failed lets the procedure go on."""
    layout = writer.layout
    went_back = layout.ends_on_count
    rest = layout.add(to="" if acted and not went_back else FAILED)
    for subject in subjects:
        subject.last_resort = rest
    if went_back:
        writer.ran_out = rest
        layout.actions += subjects[-1:] if acted else []  # "if it still fails" is about the step that failed


def _clause(writer: Writer, rule: If, position: Position) -> Clause:
    condition = rule.test.condition
    for head, value in writer.context.loops:
        condition = condition.replace(f"`{head.variable}`", str(value)) if head.values else condition
    in_another_case = any(
        latest.conditional and (not position.conditional or latest is writer.context.anchor)
        for latest in writer.layout.actions[-1:]
    )
    return Clause(condition, rule.line, rule.test.negated, keeps_topic=in_another_case)


def write_otherwise(writer: Writer, other: Otherwise, position: Position) -> None:
    layout = writer.layout
    if other.ran_out and writer.ran_out:
        case, writer.ran_out = OtherCase(writer.ran_out), None
    elif other.ran_out:  # with no loop, "if that does not help" is about the latest step's attempts
        case = OtherCase(None, tuple(layout.subjects("", 0)))
    elif writer.other_case:
        case, writer.other_case = writer.other_case, None
    elif other.words.lower().startswith("failing"):
        case = OtherCase(None, tuple(layout.subjects("", 0)))
    else:
        raise InputError(f"'{other.words}' does not follow an 'if'.")
    rule = If(
        line=other.line, words=other.words, test=Test("failure" if case.failing else ""), body=other.body
    )
    if case.gate is None:
        branch(writer, rule, take_retries(rule, case.failing), position, case.failing)
        return
    end = layout.label()
    layout.jump(end)
    case.gate.on_success = layout.add().label
    for action in case.failing:
        action.fail_to(case.gate.on_success)
    anchor = next(iter(layout.actions[-1:]), None)
    writer.block(other.body, replace(position, conditional=True), rule=rule, anchor=anchor)
    if layout.ends_on_count:  # "otherwise go back, at most 3 times" is a loop until the condition holds
        writer.ran_out = layout.add(to=FAILED)
    layout.add(end)
