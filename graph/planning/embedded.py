"""The planner that needs no language model: lays a procedure's statements out as drafts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import singledispatchmethod
from typing import Any

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from ..plan import COMPLETE, FAILED
from .approvals import place_approvals
from .drafts import RETRIES, Clause, Jump, Outline, located
from .grammar import read_statements
from .layout import Action, Layout, is_about_every_step
from .loops import Head, read_head
from .phrases import count_of
from .results import demands_of
from .statements import (
    Again,
    Ask,
    Bound,
    Do,
    Each,
    Goto,
    Group,
    If,
    Loop,
    Mark,
    Otherwise,
    Repeatable,
    Retry,
    Statement,
    Test,
    naming_words,
    unmarked,
    walk,
)
from .steps import Position, Steps

_GOOD_NEWS = re.compile(r"\b(?:already|within|ended|over|finished|done|enough|converged)\b", re.I)
_AT_ONCE = re.compile(r"directly|immediately|straight|right away|at once", re.I)


class EmbeddedPlanner:
    def outline(self, procedure: Procedure, variables: Mapping[str, Any]) -> Outline:
        statements = read_statements(procedure)
        steps = Steps(statements)
        place_approvals(statements, steps, procedure)
        writer = _Writer(procedure, steps, variables)
        writer.write(statements)
        return Outline(writer.layout.finish(), demands_of(procedure))


@dataclass(kw_only=True, eq=False)
class _To(Statement):
    label: str
    times: int | None = None


@dataclass(frozen=True)
class _Context:
    """What the statements around a statement mean for it."""

    rule: If | None = None
    anchor: Action | None = None
    """The action that the rule is about, which "try again" goes back to."""
    loops: tuple[Head, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    heading: str = ""
    changes: str = ""
    copy: bool = False


class _Writer:
    def __init__(self, procedure: Procedure, steps: Steps, variables: Mapping[str, Any]) -> None:
        self.procedure, self.steps, self.variables = procedure, steps, variables
        self.layout = Layout()
        self.context = _Context()
        self.step_start = "0:0"
        self.otherwise: Callable[[Otherwise, Position], None] | None = None
        self.general: list[If | Retry] = []
        """Rules such as "if any step fails", which wait until every step is known."""

    def write(self, statements: list[Statement]) -> None:
        self._block(statements, Position(COMPLETE, ()), prefix="0")
        self.layout.jump(COMPLETE)
        for rule in self.general:
            self.layout.line = rule.line
            with located(self.procedure.place(rule.line)):
                if isinstance(rule, Retry):
                    _set_retries(rule, [a for a in self.layout.actions if a.draft.retries is None])
                else:
                    subjects = [action for action in self.layout.actions if not action.has_rule]
                    self._branch(rule, Position(COMPLETE, ()), subjects)

    def _block(self, statements: list[Statement], outer: Position, prefix: str = "", **context: Any) -> None:
        prefix = prefix or self.layout.label()
        around, self.context = self.context, replace(self.context, **context)
        for index, statement in enumerate(statements):
            self.layout.line = statement.line
            if isinstance(statement, Mark):
                self.step_start = f"{prefix}:{index}"
                if statement.number is not None and not self.context.copy:
                    self.layout.step = statement.number
            self.layout.add(f"{prefix}:{index}")
            position = _position(statements, index, prefix, outer)
            with located(self.procedure.place(statement.line)):
                self._statement(statement, position)
            if _is_gate(statement) and not any(isinstance(s, If | Otherwise) for s in unmarked(statements[index + 1 : index + 3])[:1]):
                self.layout.jump(FAILED)
        self.layout.add(f"{prefix}:{len(statements)}")
        self.context = around

    @singledispatchmethod
    def _statement(self, statement: Statement, position: Position) -> None:
        assert isinstance(statement, Mark | Ask), statement

    @_statement.register
    def _to(self, statement: _To, position: Position) -> None:
        self.layout.jump(statement.label, statement.times)

    @_statement.register
    def _do(self, do: Do, position: Position) -> None:
        context, instruction = self.context, do.words
        for head in context.loops:
            instruction = head.used_in(instruction)
        draft = self.layout.add(
            instruction=instruction,
            words=do.words,
            changes=context.changes,
            approval=do.approval,
            variables=dict(context.variables),
            heading=context.heading,
        )
        self.layout.actions.append(Action(draft, do.sentence, self.step_start, position.onward, position.conditional))
        self.otherwise = None

    @_statement.register
    def _group(self, group: Group, position: Position) -> None:
        self._block(group.body, position, heading=f"{group.words}\n{self.context.heading}")

    @_statement.register
    def _each(self, each: Each, position: Position) -> None:
        head, context = read_head(each.words, {**self.variables, **dict(self.context.variables)}), self.context
        for value in head.values or [head.qubits]:
            first, end = len(self.layout.drafts), self.layout.label()
            self._block(
                each.body,
                replace(position, onward=end),
                loops=(*context.loops, head),
                variables=(*context.variables, (head.variable, value)),
                heading=f"`{head.variable}`" if head.qubits else context.heading,
            )
            self.layout.add(end)
            drafts = [draft for draft in self.layout.drafts[first:] if draft.instruction]
            if head.values and not any(f"`{head.variable}`" in draft.instruction for draft in drafts):
                for draft in drafts:
                    draft.instruction += f", with {head.name} `{head.variable}`"

    @_statement.register
    def _if(self, rule: If, position: Position) -> None:
        if not rule.test.verdict:
            self._branch(rule, position, [])
        elif self._is_general(rule.test.subject) and rule.test.verdict == "failure":
            if rule.test.condition or not all(isinstance(s, Goto | Retry) for s in rule.body):
                raise InputError(f"After '{rule.words}' there can only be a retry or a jump.")
            self.general.append(rule)
        else:
            subjects = self.layout.subjects(rule.test.subject, rule.sentence)
            if self.layout.actions[-1] not in subjects and rule.test.verdict == "failure":
                if any(isinstance(s, Do) for s in walk(rule.body)) or any(s.has_rule for s in subjects):
                    raise InputError(f"'{rule.words}' must come right after the step that it is about.")
            self._branch(rule, position, subjects)

    def _is_general(self, subject: str) -> bool:
        acts_here = self.layout.actions and self.layout.actions[-1].draft.step == self.layout.step
        return is_about_every_step(subject) and not acts_here

    def _branch(self, rule: If, position: Position, subjects: list[Action]) -> None:
        layout, test, body = self.layout, rule.test, rule.body
        on_failure = test.verdict == "failure"
        if on_failure:
            body = _take_retries(rule, subjects)
        gate, end = layout.add(), layout.label()
        if on_failure and not test.condition and len(body) == 1 and _goes_on(body[0]):
            layout.go_on_after_failure(subjects, position.onward)
            self.otherwise = lambda other, position: self._else(other, position, gate, [])
            return
        gate.on_success, then = end, layout.add()
        if test.condition:
            gate.jumps.append(Jump((Clause(self._in_loops(test.condition), rule.line, test.negated),), then.label))
        elif not on_failure:
            gate.on_success = then.label
        if on_failure:
            layout.catch(subjects, then.label)
        elif subjects:
            self._pass_by_after_failure(rule, subjects, end)
        before = len(layout.actions)
        anchor = (subjects or layout.actions[-1:] or [None])[0]
        start = self.step_start
        self._block(body, replace(position, conditional=True), rule=rule, anchor=anchor)
        self.step_start = start
        if on_failure:
            goes_back = bool(body) and isinstance(body[-1], Goto | Retry | Again) and layout.drafts[-2].jumps
            if body or test.condition:
                layout.end_of_handler(subjects, dealt_with=len(layout.actions) > before and not goes_back)
            else:
                then.on_success = FAILED
                for subject in subjects:
                    subject.fail_to(FAILED)
            if goes_back and subjects and layout.actions[-1] not in subjects:
                layout.actions += subjects[-1:]  # so that "if it still fails" is about the step that failed
        layout.add(end)
        failing = [] if on_failure else subjects
        self.otherwise = lambda other, position: self._else(other, position, gate if test.condition or on_failure else None, failing)

    def _pass_by_after_failure(self, rule: If, subjects: list[Action], end: str) -> None:
        """ "If it succeeds" must not hold for a step that failed and went on, or that was left out."""
        for subject in subjects:
            goes_on = subject.last_resort and subject.last_resort.on_success != FAILED
            if goes_on and self.layout.actions[-1] in subjects:
                subject.fail_to(end)
            elif goes_on:
                raise InputError(f"'{rule.words}' must come right after the step that it is about.")

    def _in_loops(self, condition: str) -> str:
        for name, value in self.context.variables:
            condition = condition.replace(f"`{name}`", value)
        return condition

    @_statement.register
    def _otherwise(self, other: Otherwise, position: Position) -> None:
        if self.otherwise is None:
            raise InputError(f"'{other.words}' does not follow an 'if'.")
        write, self.otherwise = self.otherwise, None
        write(other, position)

    def _else(self, other: Otherwise, position: Position, gate: Any, failing: list[Action]) -> None:
        layout = self.layout
        rule = If(line=other.line, words=other.words, test=Test("failure" if failing else ""), body=other.body)
        if gate is None:
            self._branch(rule, position, failing)
            return
        end = layout.label()
        layout.jump(end)
        gate.on_success = layout.add().label
        layout.catch(failing, gate.on_success)
        anchor = (layout.actions[-1:] or [None])[0]
        self._block(other.body, replace(position, conditional=True), rule=rule, anchor=anchor)
        if layout.drafts[-2].jumps:  # "otherwise go back, at most 3 times" is a loop until the condition holds
            layout.jump(FAILED)
        layout.add(end)

    @_statement.register
    def _retry(self, retry: Retry, position: Position) -> None:
        rule, anchor = self.context.rule, self.context.anchor
        own_rule = re.search(r"retrying|retries|\b(?:no|not|never|without)\b|n't|attempts?\b", retry.words, re.I)
        is_jump = rule and anchor and (self.layout.actions[-1] is anchor or not (own_rule or retry.sentence > rule.sentence > 0))
        if retry.until:
            self._repeat_from(self.layout.subjects(retry.subject, retry.sentence)[0].draft.label, retry, position)
        elif is_jump and anchor and rule:
            times = retry.bound.further(default_counts_all=False) if retry.bound else RETRIES
            if rule.test.verdict == "failure" and anchor.draft.retries is None:
                anchor.draft.retries = 0
            named = self.layout.subjects(retry.subject, 0)[0] if naming_words(retry.subject) else anchor
            self.layout.jump(named.draft.label, times, retry.words)
        elif self._is_general(retry.subject):
            self.general.append(retry)
        else:
            _set_retries(retry, self.layout.subjects(retry.subject, retry.sentence))

    @_statement.register
    def _loop(self, loop: Loop, position: Position) -> None:
        start, test, end = (self.layout.label() for _ in range(3))
        if loop.tests_first and loop.until and not loop.until.verdict and self.layout.actions:
            skip = If(line=loop.line, test=loop.until, body=[_To(line=loop.line, label=end)])
            self._branch(skip, position, [])
        self.layout.add(start)
        self._block(loop.body, replace(position, onward=test), rule=None, anchor=None)
        self.layout.line = loop.line
        self.layout.add(test)
        if not (loop.until or loop.bound):
            raise InputError(f"'{loop.words}' needs a count or an 'until'.")
        self._repeat_from(start, loop, position)
        self.layout.add(end)

    def _repeat_from(self, start: str, loop: Repeatable, position: Position) -> None:
        """The end of a loop. If its bound runs out before its condition holds, it fails."""
        counts_all = isinstance(loop, Loop) or (isinstance(loop, Again) and loop.until is not None)
        times = loop.bound.further(default_counts_all=counts_all) if loop.bound else None
        if not loop.until:
            self.layout.jump(start, times, loop.words)
            return
        test = loop.until.opposite()
        subjects = self.layout.subjects(test.subject, self.layout.actions[-1].sentence) if test.verdict and self.layout.actions else []
        if subjects and times is not None and test.verdict == "failure":
            labels = [draft.label for draft in self.layout.drafts]
            alone = not any(d.instruction for d in self.layout.drafts[labels.index(start) : labels.index(subjects[0].draft.label)])
            subjects[0].draft.retries = times if alone and not test.condition else subjects[0].draft.retries or 0
            if alone and not test.condition:
                return
        body: list[Statement] = [_To(line=loop.line, label=start, times=times), _To(line=loop.line, label=FAILED)]
        self._branch(If(line=loop.line, words=loop.words, test=test, body=body), position, subjects)
        rest = self.layout.drafts[-3 - bool(subjects)]
        self.otherwise = lambda other, position: self._else(other, position, rest, [])

    @_statement.register
    def _goto(self, goto: Goto, position: Position) -> None:
        if goto.anyway:
            here = self.layout.add().label
            self.layout.go_on_after_failure(self.layout.subjects("", 0), here if not _goes_on(goto) else position.onward, )
            self.layout.actions[-1].fail_to(self.layout.add().label)
        self._repeat_from(self._destination(goto, position), goto, position)

    def _destination(self, goto: Goto, position: Position) -> str:
        kind, parts, steps, step = goto.phrase.kind, goto.phrase.parts, self.steps, self.layout.step
        if kind in ("complete", "fail"):
            return COMPLETE if kind == "complete" else FAILED
        if kind in ("stop", "finish") or "rest" in parts:
            return self._ending(stops=kind == "stop")
        if kind == "skip":
            return self._after_skipping(parts, position)
        if number := parts.get("number") or parts.get("nth") or parts.get("bare"):
            return steps.start(count_of(number))
        if "name" in parts:
            return steps.start(steps.named(parts["name"], step))
        if "previous" in parts or "back" in parts:
            return steps.start(steps.before(step, count_of(parts.get("back", "1"))))
        if "last" in parts:
            return steps.start(steps.numbers[-1])
        if "this" in parts:
            return self.step_start
        return "0:0" if "start" in parts or "over" in parts else position.onward

    def _ending(self, *, stops: bool) -> str:
        """A bare "stop" or "finish" must not turn bad news into success."""
        test = self.context.rule.test if self.context.rule else Test("success")
        good = test.verdict == "success" and not test.condition
        good = good or bool(_GOOD_NEWS.search(test.condition) and not test.negated and " not " not in test.condition)
        return FAILED if test.verdict == "failure" or (stops and not good) else COMPLETE

    def _after_skipping(self, parts: dict[str, str], position: Position) -> str:
        steps, step = self.steps, self.layout.step
        if "first" in parts or "name" in parts:
            first, last = steps.span_of(parts) if "first" in parts else (steps.named(parts["name"], 0),) * 2
            if first != step and steps.before(first) != step:
                raise InputError(f"Step {first} is not the next one. Say when to skip it in that step or the one before.")
            return steps.end(last)
        count = 0 if "this" in parts else count_of(parts.get("count", "1"))
        if count >= len(position.later):
            raise InputError("There are not that many steps left to skip.")
        return position.later[count]

    @_statement.register
    def _again(self, again: Again, position: Position) -> None:
        wanted = naming_words(again.name)
        named = [a for a in self.layout.actions if wanted and wanted <= naming_words(a.draft.instruction)]
        if wanted and not named:  # "Repeat a Ramsey until ...", with none before
            body: list[Statement] = [Do(line=again.line, words=f"{again.name} {again.changes}".strip())]
            loop = Loop(line=again.line, words=again.words, body=body, bound=again.bound, until=again.until)
            self._block([loop] if again.bound or again.until else body, position)
            return
        start, actions = self._repeated(again, named)
        is_latest = self.layout.actions[-1] in actions or self.context.anchor in actions
        if not again.changes and (is_latest or again.until or (self.context.rule and not wanted)):
            once = not again.until and not (self.context.rule and re.match("(?:keep )?(?:repeat|loop|iter)", again.words, re.I))
            bound = again.bound or (Bound(1, counts="further") if once else None)
            self._repeat_from(start, replace(again, bound=bound), position)
            return
        if self.context.rule and self.context.rule.test.verdict == "failure" and not is_latest:
            self._repeat_from(start, again, position)
            return
        self._copy(again, actions, position)

    def _repeated(self, again: Again, named: list[Action]) -> tuple[str, list[Action]]:
        """Where the repeated part starts, and its actions."""
        parts, steps, done = again.phrase.parts, self.steps, self.layout.actions
        if not done:
            raise InputError(f"'{again.words}' has no step before it. Indent the steps that it covers.")
        if named:
            return named[-1].draft.label, named[-1:]
        if "first" in parts:
            first, last = steps.span_of(parts)
        elif "previous" in parts:
            first, last = steps.before(self.layout.step, count_of(parts.get("count", "1"))), steps.before(self.layout.step)
        elif "above" in parts:
            return "0:0", done
        else:
            start = (self.context.anchor or done[-1]).start
            actions = [action for action in done if action.start == start]
            return actions[0].draft.label, actions
        if last > self.layout.step:
            raise InputError(f"Step {last} comes later. Put '{again.words}' after the steps that it repeats.")
        return steps.start(first), [action for action in done if first <= action.draft.step <= last]

    def _copy(self, again: Again, actions: list[Action], position: Position) -> None:
        """Run earlier actions once more from here, with their retries but without their jumps."""
        start = self.layout.add().label
        for action in dict.fromkeys(actions):
            old = action.draft
            draft = self.layout.add(
                instruction=old.instruction, words=again.words, changes=again.changes, retries=old.retries,
                approval=old.approval, variables=old.variables, heading=old.heading,
            )
            self.layout.actions.append(Action(draft, 0, start, position.onward, position.conditional))
        if self.context.rule and self.context.rule.test.verdict == "failure" and not again.until:
            self.layout.actions[-1].draft.retries = again.bound.count - 1 if again.bound and again.bound.count else 0
        elif again.bound or again.until:
            self._repeat_from(start, Loop(line=again.line, words=again.words, bound=again.bound, until=again.until), position)


def _position(statements: list[Statement], index: int, prefix: str, outer: Position) -> Position:
    following = list(enumerate(statements[index + 1 :], index + 1))
    onward = next((f"{prefix}:{i}" for i, s in following if isinstance(s, Mark | Do | Loop | Each | Group)), outer.onward)
    marks = [s for s in statements[: index + 1] if isinstance(s, Mark)]
    if not marks:
        return replace(outer, onward=onward)
    in_sub_list = marks[-1].number is None
    later = [f"{prefix}:{i}" for i, s in following if isinstance(s, Mark) and (in_sub_list or s.number is not None)]
    return Position(onward, (*later, f"{prefix}:{len(statements)}"), outer.conditional)


def _goes_on(statement: Statement) -> bool:
    if not isinstance(statement, Goto) or statement.bound or statement.until:
        return False
    return bool(statement.phrase.parts.keys() & {"on", "next"}) or (statement.phrase.kind == "skip" and "this" in statement.phrase.parts)


def _is_gate(statement: Statement) -> bool:
    """ "Go on if T1 is above 50 us", with nothing said of the other case, means "only if"."""
    if not isinstance(statement, If) or statement.test.verdict == "failure" or len(statement.body) != 1:
        return False
    jump = statement.body[0]
    return bool(statement.test.condition) and isinstance(jump, Goto) and jump.phrase.kind == "goto" and _goes_on(jump)


def _take_retries(rule: If, subjects: list[Action]) -> list[Statement]:
    """Set what a rule for failure says about retries, and give the rest of it."""
    body, attempts = unmarked(rule.body[:1]) and list(rule.body) or rule.body[1:], rule.test.attempts
    if rule.test.condition:
        return body
    first = body[0] if body else None
    if isinstance(first, Again) and not (first.phrase.parts or first.changes or first.until or naming_words(first.name)):
        first = Retry(line=first.line, bound=first.bound)
    if isinstance(first, Retry) and not first.until:
        _set_retries(first, subjects)
        return body[1:]
    at_once = (isinstance(first, Goto) and _AT_ONCE.search(first.phrase.words)) or (isinstance(first, Again) and first.changes)
    for subject in subjects:
        if attempts is not None:
            subject.draft.retries = max(attempts - 1, 0)
        elif at_once and subject.draft.retries is None:
            subject.draft.retries = 0
    return body


def _set_retries(retry: Retry, subjects: list[Action]) -> None:
    count = retry.bound.further(default_counts_all=False) if retry.bound else None
    for subject in subjects:
        if count is not None and subject.counted and subject.draft.retries != count:
            raise InputError(f"'{retry.words}' contradicts the {subject.draft.retries} retries that the step has.")
        if count is not None or subject.draft.retries is None:
            subject.draft.retries = RETRIES if count is None else count
        subject.counted = subject.counted or count is not None
