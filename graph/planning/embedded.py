"""The planner that needs no language model: lays a procedure's statements out as drafts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial, singledispatchmethod
from typing import Any

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from ..plan import COMPLETE, FAILED
from . import statements as said
from .approvals import place_approvals
from .destinations import Position, destination, goes_on, is_gate, positions
from .drafts import RETRIES, Clause, Draft, Jump, Outline, located
from .grammar import read_statements
from .layout import Action, Layout
from .loops import Head, read_head
from .repeats import bounded, repeated
from .results import demands_of
from .retries import only_counts, set_retries, take_retries
from .statements import If, Statement, Test, naming_words, unmarked, walk
from .steps import Steps


class EmbeddedPlanner:
    def outline(self, procedure: Procedure, variables: Mapping[str, Any]) -> Outline:
        statements = read_statements(procedure)
        steps = Steps(statements)
        place_approvals(statements, steps, procedure)
        drafts = _Writer(procedure, steps, variables).write(statements)
        reports = tuple(Clause(s.words, s.line) for s in walk(statements) if isinstance(s, said.Report))
        return Outline(drafts, demands_of(procedure), reports)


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
    loops: tuple[tuple[Head, str | float], ...] = ()
    """Each "for each" with its present value."""
    heading: str = ""

    @property
    def variables(self) -> dict[str, str | float]:
        return {head.variable: value for head, value in self.loops}

    @property
    def after_failure(self) -> bool:
        return self.rule is not None and self.rule.test.verdict == "failure"


class _Writer:
    def __init__(self, procedure: Procedure, steps: Steps, variables: Mapping[str, Any]) -> None:
        self.procedure, self.steps, self.variables = procedure, steps, variables
        self.layout = Layout()
        self.context = _Context()
        self.step_start = steps.FIRST
        self.otherwise: Callable[[said.Otherwise, Position], None] | None = None
        self.general: list[If | said.Retry] = []
        """Rules such as "if any step fails", which wait until every step is known."""

    def write(self, statements: list[Statement]) -> list[Draft]:
        layout = self.layout
        self._block(statements, Position(), self.steps.PREFIX)
        for rule in self.general:
            layout.line = rule.line
            with located(self.procedure.place(rule.line)):
                if isinstance(rule, If):
                    subjects = [action for action in layout.actions if not action.last_resort]
                    body = take_retries(rule, [action for action in subjects if not action.counted])
                    self._branch(rule, body, Position(), subjects)
                else:
                    set_retries(rule, [action for action in layout.actions if action.draft.retries is None])
        layout.jump(COMPLETE)
        return layout.drafts

    def _block(self, statements: list[Statement], outer: Position, prefix: str = "", **context: Any) -> None:
        layout, prefix = self.layout, prefix or self.layout.label()
        around, self.context = self.context, replace(self.context, **context)
        for index, position in enumerate(positions(statements, prefix, outer)):
            statement, label = statements[index], f"{prefix}:{index}"
            layout.line = statement.line
            if isinstance(statement, said.Mark):
                self.step_start = label
                layout.step = layout.step if statement.number is None else statement.number
            with located(self.procedure.place(statement.line)):
                layout.add(label)
                self._statement(statement, position)
            following = unmarked(statements[index + 1 : index + 3])[:1]
            if is_gate(statement) and not any(isinstance(s, If | said.Otherwise) for s in following):
                layout.jump(FAILED)
        layout.add(f"{prefix}:{len(statements)}")
        self.context = around

    @singledispatchmethod
    def _statement(self, statement: Statement, position: Position) -> None:
        assert isinstance(statement, said.Mark | said.Ask | said.Report), statement

    @_statement.register
    def _to(self, jump: _To, position: Position) -> None:
        self.layout.jump(jump.label, jump.times)

    @_statement.register
    def _do(self, do: said.Do, position: Position) -> None:
        context, instruction = self.context, do.words
        for head, _ in context.loops:
            instruction = head.used_in(instruction)
        fields = {"approval": do.approval, "variables": context.variables, "heading": context.heading}
        draft = self.layout.add(instruction=instruction, words=do.words, **fields)
        self.layout.actions.append(
            Action(draft, do.sentence, self.step_start, position.onward, position.conditional)
        )
        self.otherwise = None

    @_statement.register
    def _group(self, group: said.Group, position: Position) -> None:
        self._block(group.body, position, heading=f"{group.words}\n{self.context.heading}")

    @_statement.register
    def _each(self, each: said.Each, position: Position) -> None:
        layout, context = self.layout, self.context
        head = read_head(each.words, {**self.variables, **context.variables})
        variable = f"`{head.variable}`"
        for value in head.values or [head.qubits]:
            first, end = len(layout.actions), layout.label()
            loops, heading = (*context.loops, (head, value)), variable if head.qubits else context.heading
            self._block(each.body, replace(position, onward=end), loops=loops, heading=heading)
            layout.add(end)
            drafts = [action.draft for action in dict.fromkeys(layout.actions[first:])]
            if head.values and not any(variable in draft.instruction for draft in drafts):
                for draft in drafts:
                    draft.instruction += f", with {head.name} {variable}"

    @_statement.register
    def _if(self, rule: If, position: Position) -> None:
        layout, test = self.layout, rule.test
        if test.verdict == "failure" and layout.is_about_every_step(test.subject):
            if test.condition or not all(isinstance(s, said.Goto | said.Retry) for s in rule.body):
                raise InputError(f"After '{rule.words}' there can only be a retry or a jump.")
            self.general.append(rule)
            return
        subjects = layout.subjects(test.subject, rule.sentence) if test.verdict else []
        if subjects and layout.actions[-1] not in subjects:
            acts = test.verdict == "failure" and any(isinstance(s, said.Do) for s in walk(rule.body))
            if acts or any(subject.goes_on_after_failure for subject in subjects):
                raise InputError(f"'{rule.words}' must come right after the step that it is about.")
        self._branch(
            rule, take_retries(rule, subjects) if test.verdict == "failure" else rule.body, position, subjects
        )

    def _branch(self, rule: If, body: list[Statement], position: Position, subjects: list[Action]) -> None:
        """A gate that a success passes through, and then the body, which a failure may lead into."""
        layout, test = self.layout, rule.test
        on_failure, gate, end = test.verdict == "failure", layout.add(), layout.label()
        if on_failure and not test.condition and all(map(goes_on, body)):
            for subject in subjects if body else []:
                layout.after_failure(
                    subject,
                    position.onward if subject is layout.actions[-1] and not self.general else subject.onward,
                )
            self.otherwise = partial(self._else, gate, [])
            return
        gate.on_success, then = end, layout.add().label
        if test.condition:
            gate.jumps.append(Jump(self._clause(rule), then))
        elif not on_failure:
            gate.on_success = then
        for subject in subjects:
            if on_failure or subject.goes_on_after_failure:
                subject.fail_to(then if on_failure else end)
        before, start = len(layout.actions), self.step_start
        anchor = next(iter(subjects or layout.actions[-1:]), None)
        self._block(body, replace(position, conditional=True), rule=rule, anchor=anchor)
        self.step_start = start
        if on_failure:
            self._end_failure_rule(subjects, acted=len(layout.actions) > before)
        layout.add(end)
        self.otherwise = partial(
            self._else, gate if test.condition or on_failure else None, [] if on_failure else subjects
        )

    def _end_failure_rule(self, subjects: list[Action], *, acted: bool) -> None:
        """Only a step run in place of the one that failed lets the procedure go on."""
        layout = self.layout
        went_back = layout.ends_on_count
        rest = layout.add(to="" if acted and not went_back else FAILED)
        for subject in subjects:
            subject.last_resort = rest
        if acted and went_back:
            layout.actions += subjects[-1:]  # so that "if it still fails" is about the step that failed

    def _clause(self, rule: If) -> Clause:
        condition = rule.test.condition
        for head, value in self.context.loops:
            condition = condition.replace(f"`{head.variable}`", str(value)) if head.values else condition
        return Clause(condition, rule.line, rule.test.negated)

    @_statement.register
    def _otherwise(self, other: said.Otherwise, position: Position) -> None:
        write, self.otherwise = self.otherwise, None
        if write is None:
            raise InputError(f"'{other.words}' does not follow an 'if'.")
        write(other, position)

    def _else(
        self, gate: Draft | None, failing: list[Action], other: said.Otherwise, position: Position
    ) -> None:
        """Lead a gate's other way, and the failure of some actions, into a body."""
        layout = self.layout
        rule = If(
            line=other.line, words=other.words, test=Test("failure" if failing else ""), body=other.body
        )
        if gate is None:
            self._branch(rule, take_retries(rule, failing), position, failing)
            return
        end = layout.label()
        layout.jump(end)
        gate.on_success = layout.add().label
        for action in failing:
            action.fail_to(gate.on_success)
        self._block(
            other.body,
            replace(position, conditional=True),
            rule=rule,
            anchor=next(iter(layout.actions[-1:]), None),
        )
        if layout.ends_on_count:  # "otherwise go back, at most 3 times" is a loop until the condition holds
            layout.jump(FAILED)
        layout.add(end)

    @_statement.register
    def _retry(self, retry: said.Retry, position: Position) -> None:
        layout, rule, anchor = self.layout, self.context.rule, self.context.anchor
        if retry.until:
            self._go_back(layout.subjects(retry.subject, retry.sentence)[0].draft.label, retry, position)
        elif rule and anchor and (layout.actions[-1] is anchor or not only_counts(retry, rule)):
            if self.context.after_failure and anchor.draft.retries is None:
                anchor.draft.retries = 0
            action = layout.subjects(retry.subject, 0)[0] if naming_words(retry.subject) else anchor
            bound = retry.bound or said.Bound(RETRIES)
            self._go_back(action.draft.label, replace(retry, bound=bound), position)
        elif layout.is_about_every_step(retry.subject):
            self.general.append(retry)
        else:
            subjects = layout.subjects(retry.subject, retry.sentence)
            set_retries(retry, subjects)
            self.otherwise = self.otherwise or partial(self._else, None, subjects)

    @_statement.register
    def _loop(self, loop: said.Loop, position: Position) -> None:
        layout = self.layout
        if not (loop.until or loop.bound):
            raise InputError(f"'{loop.words}' needs a count or an 'until'.")
        start, test, end = layout.label(), layout.label(), layout.label()
        if loop.tests_first and loop.until and not loop.until.verdict and layout.actions:
            self._branch(If(line=loop.line, test=loop.until), [_To(line=loop.line, label=end)], position, [])
        layout.add(start)
        self._block(loop.body, replace(position, onward=test), rule=None, anchor=None)
        layout.line = loop.line
        layout.add(test)
        self._go_back(start, loop, position)
        layout.ends_on_count = False
        layout.add(end)

    def _go_back(self, start: str, loop: said.Repeatable, position: Position) -> None:
        """The end of a loop. If its bound runs out before its condition holds, it fails."""
        layout = self.layout
        counts_all = isinstance(loop, said.Loop) or (isinstance(loop, said.Again) and loop.until is not None)
        times = loop.bound.further(default_counts_all=counts_all) if loop.bound else None
        if not loop.until:
            layout.jump(start, times, loop.words)
            return
        test = loop.until.opposite()
        subjects = layout.subjects(test.subject, 0)[-1:] if test.verdict else []
        if test.verdict == "failure" and times is not None:
            (draft,) = (subject.draft for subject in subjects)
            looped = layout.drafts[next((i for i, d in enumerate(layout.drafts) if d.label == start), 0) :]
            if not test.condition and [d for d in looped if d.instruction] == [draft]:
                draft.retries = times
                self.otherwise = partial(self._else, None, subjects)
                return
            draft.retries = draft.retries or 0
        exhausted = layout.label()
        body: list[Statement] = [
            _To(line=loop.line, label=start, times=times),
            _To(line=loop.line, label=exhausted),
        ]
        self._branch(If(line=loop.line, words=loop.words, test=test), body, position, subjects)
        self.otherwise = partial(self._else, layout.aside(FAILED, exhausted), [])

    @_statement.register
    def _goto(self, goto: said.Goto, position: Position) -> None:
        layout, rule = self.layout, self.context.rule
        if goto.anyway:
            here = layout.label()
            for subject in layout.subjects("", 0):
                layout.after_failure(subject, here if subject is layout.actions[-1] else subject.onward)
            layout.add(here)
        self._go_back(
            destination(goto, position, self.steps, layout.step, rule.test if rule else None), goto, position
        )

    @_statement.register
    def _again(self, again: said.Again, position: Position) -> None:
        context = self.context
        start, actions = repeated(again, self.layout, self.steps, context.anchor)
        loop = said.Loop(line=again.line, words=again.words, bound=again.bound, until=again.until)
        is_loop = again.bound or again.until
        if not actions:  # "Repeat a Ramsey until ...", with none before it
            loop.body = [said.Do(line=again.line, words=f"{again.name} {again.changes}".strip())]
            self._block([loop] if is_loop else loop.body, position)
            return
        is_latest = self.layout.actions[-1] in actions or context.anchor in actions
        leads_here = is_latest or again.until or context.after_failure or (context.rule and not again.name)
        if leads_here and not again.changes:
            self._go_back(start, bounded(again, conditional=context.rule is not None), position)
            return
        start = self._copy(again, actions, position)
        if context.after_failure and not again.until:
            self.layout.actions[-1].draft.retries = (
                again.bound.further(default_counts_all=True) if again.bound else 0
            )
        elif is_loop:
            self._go_back(start, loop, position)

    def _copy(self, again: said.Again, actions: list[Action], position: Position) -> str:
        """Run earlier actions once more from here. Gives the label of the first."""
        start = self.layout.add().label
        for action in dict.fromkeys(actions):
            if action.conditional and len(actions) > 1:
                raise InputError(f"'{again.words}' covers a conditional step. Write the steps out again.")
            same = {
                name: getattr(action.draft, name)
                for name in ("instruction", "retries", "approval", "variables", "heading")
            }
            draft = self.layout.add(words=again.words, changes=again.changes, **same)
            self.layout.actions.append(Action(draft, 0, start, position.onward, position.conditional))
        return start
