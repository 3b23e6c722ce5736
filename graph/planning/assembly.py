"""Makes a plan of any planner's drafts: translates them, nests procedures and joins the stages."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.procedures import Procedure, Step, parse_procedures, read_procedures
from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.search import Search
from ..plan import COMPLETE, ENDS, FAILED, Plan, Reference, Stage
from ..translation import Call, Scope, Translator
from .calls import Calls
from .conditions import AnyOf, Conditions
from .drafts import MAX_STAGES, RETRIES, Clause, Draft, Planner, located
from .joining import join, requirement
from .nesting import passed_to
from .routes import Exits, Route, find_routes
from .values import Given, find_value, from_steps, mentioned, outputs_of, without_steps
from .variables import Groups, for_translation, held_qubits, qubits_in, read_bindings, read_value, targets_for

MAX_NESTING = 8

_NO_RULES = Exits([Route((), COMPLETE)], [Route((), FAILED)])


def make_plan(
    source: str | Path,
    bindings: Mapping[str, Any],
    *,
    knowledge_base: KnowledgeBase,
    chip: Chip,
    planner: Planner,
    translator: Translator,
) -> Plan:
    """The plan of a file's first procedure, or of a text. Raises `InputError` if any of it is unclear."""
    procedures = read_procedures(source) if isinstance(source, Path) else parse_procedures(source)
    procedure, variables = procedures[0], read_bindings(bindings, chip)
    with located(procedure.source):
        for name in procedure.variables:
            if name not in variables:
                raise InputError(
                    f"'{procedure.title}' needs a value for `{name}`. Give one with --bind {name}=..."
                )
    assembly = _Assembly(knowledge_base, chip, planner, Calls(translator, knowledge_base), procedures)
    own = {name: variables[name] for name in procedure.variables}
    frame = _Frame(assembly, procedure, variables, held_qubits(own) or held_qubits(variables), (), "", [])
    plan = frame.plan(unwrap=isinstance(source, str) and not procedure.title)
    words = " ".join([procedure.title, procedure.results, *map(_all_words, procedure.steps)])
    for name, value in variables.items():
        serves = name in frame.passed_on or (
            isinstance(value, list) and frame.took_qubits and not held_qubits(own)
        )
        mark = r"\b" if isinstance(value, list) or "_" in name else "(?:`|= ?)"
        if not serves and not re.search(rf"{mark}{re.escape(name)}\b", words, re.I):
            raise InputError(
                f"Nothing uses `{name}`. Write it in backticks where it belongs, or leave it out."
            )
    return plan


def _all_words(step: Step) -> str:
    return " ".join([step.text, *map(_all_words, step.children)])


@dataclass
class _Assembly:
    """What the procedures of one plan share."""

    knowledge_base: KnowledgeBase
    chip: Chip
    planner: Planner
    calls: Calls
    procedures: list[Procedure]
    stages: int = 0

    def beside(self, procedure: Procedure) -> list[Procedure]:
        """The procedures of the same file, which go before all others."""
        known = self.procedures if procedure in self.procedures else self.knowledge_base.procedures
        return [other for other in known if other.title and other.source == procedure.source]


@dataclass
class _Frame:
    """One use of a procedure, with its variables."""

    assembly: _Assembly
    procedure: Procedure
    variables: dict[str, Any]
    qubits: Groups
    """What a step that names no qubit acts on."""
    callers: tuple[Procedure, ...]
    prefix: str
    given: list[Given]
    roles: tuple[str, ...] = ()
    """If it has a variable for each qubit of a pair: they hold the first pair, which stands for all."""
    stages: list[Stage] = field(default_factory=list)
    by_model: bool = False
    took_qubits: bool = False
    passed_on: set[str] = field(default_factory=set)
    comparisons: dict[Clause, AnyOf | None] = field(default_factory=dict)
    actions: list[Draft] = field(default_factory=list)
    last_named: tuple[int, Groups] = (-1, [])
    """The step that last named qubits, and those."""

    def plan(self, *, unwrap: bool = False) -> Plan:
        """With `unwrap`, a lone instruction that names a procedure gives that procedure's own plan."""
        procedure = self.procedure
        outline = self.assembly.planner.outline(procedure, self.variables)
        self.by_model = outline.by_model
        drafts, exits = find_routes(outline.drafts, procedure.place)
        self.actions = [draft for draft in drafts if draft.instruction]
        unwrap = unwrap and list(exits.values()) == [_NO_RULES] and not (procedure.results or outline.reports)
        parts: dict[str, list[Stage]] = {}
        for draft in drafts:
            with located(procedure.place(draft.line)):
                calls = self._calls(draft) if draft.instruction else []
                if (
                    unwrap
                    and len(calls) == 1
                    and calls[0][1].procedure
                    and not (draft.retries or draft.approval)
                ):
                    inner, _ = self._nest(calls[0][1], draft, "")
                    return inner.model_copy(update={"by_model": self.by_model})
                parts[draft.label] = [self._stage(words, call, draft) for words, call in calls]
            self._read(jump.when for jump in draft.jumps if jump.when)
        ids = {label: stages[0].id for label, stages in parts.items() if stages} | {end: end for end in ENDS}
        for draft in self.actions:
            with located(procedure.place(draft.line)):
                join(parts[draft.label], exits[draft.label], ids, self.comparisons)
        self._read(outline.requires)
        with located(procedure.place(procedure.results_line)):
            requires = requirement(outline.requires, self.comparisons)
        reports = [name for clause in outline.reports for name in self._reported(clause)]
        return Plan(
            title=self._title(),
            stages=self.stages,
            requires=requires,
            summary=procedure.results,
            reports=list(dict.fromkeys(reports + mentioned(procedure.results, self.given))),
            by_model=self.by_model,
        )

    def _title(self) -> str:
        procedure = self.procedure
        return (
            procedure.title or Path(procedure.source).stem or "; ".join(s.text for s in procedure.steps)[:200]
        )

    def _variables(self, draft: Draft) -> dict[str, Any]:
        variables = dict(self.variables)
        for name, text in draft.variables.items():
            if (other := str(text).strip("`")) not in variables and str(text) != other:
                raise InputError(f"{text} has no value. Give one with --bind {other}=...")
            variables[name] = (
                variables[other] if other in variables else read_value(name, text, self.assembly.chip)
            )
        return variables

    def _calls(self, draft: Draft) -> list[tuple[str, Call]]:
        values = {value.name: value.output for value in self.given}
        inside = (*self.callers, self.procedure)
        scope = Scope(
            for_translation(self._variables(draft)), values, self.assembly.beside(self.procedure), inside
        )
        instruction, steps = without_steps(draft.instruction)
        calls = self.assembly.calls.of(instruction, draft.changes, scope)
        if steps:
            *earlier, (words, last) = calls
            tied = replace(last, references=from_steps(last.references, steps, self.given))
            calls = [*earlier, (words if earlier else draft.instruction, tied)]
        self.by_model |= any(call.by_model for _, call in calls)
        return calls

    def _qubits(self, call: Call, draft: Draft) -> Groups:
        """Those that the words name, else their heading's, step's or procedure's, else the last named."""
        if call.targets and call.targets != [[]]:
            self.last_named = draft.step, self._for_every_pair(call.targets)
            return self.last_named[1]
        variables, chip = self._variables(draft), self.assembly.chip
        for heading in draft.heading.splitlines():
            if found := qubits_in(heading, variables, chip):
                self.passed_on |= {str(text).strip("`") for text in draft.variables.values()}
                return found
        step, named = self.last_named
        if step == draft.step:
            return named
        self.took_qubits = True
        later = (
            qubits_in(other.instruction, variables, chip)
            for other in self.actions
            if other.step == draft.step
        )
        return self.qubits or next(filter(None, later), named)

    def _for_every_pair(self, targets: Groups) -> Groups:
        if not self.roles:
            return targets
        first = self.qubits[0]
        found = (
            tuple(pair[first.index(q)] if q in first else q for q in t)
            for pair in self.qubits
            for t in targets
        )
        return [list(target) for target in dict.fromkeys(found)]

    def _stage(self, words: str, call: Call, draft: Draft) -> Stage:
        self.assembly.stages += 1
        if self.assembly.stages > MAX_STAGES:
            raise InputError(f"With its procedures nested, the plan has more than {MAX_STAGES} stages.")
        number = str(len(self.stages) + 1)
        path = self.prefix + number
        if call.procedure:
            plan, variables = self._nest(call, draft, f"{path}.")
            references = {name: value for name, value in variables.items() if isinstance(value, Reference)}
            arguments = {name: value for name, value in variables.items() if name not in references}
            targets, retries = plan.targets, 0
        else:
            tool = self.assembly.knowledge_base.tools[call.experiment or ""]
            plan, references = None, call.references
            targets = (
                [[]]
                if tool.acts_on == "nothing"
                else targets_for(tool, self._qubits(call, draft), self.assembly.chip)
            )
            arguments = call.arguments | (
                {"qubits": [q for target in targets for q in target]} if targets[0] else {}
            )
            retries = 0 if issubclass(tool, Search) else RETRIES  # the same history gives the same proposal
            self.given += [
                Given(*output, tool, path, targets, draft.step) for output in outputs_of(tool).items()
            ]
        stage = Stage(
            id=number,
            path=path,
            instruction=words,
            place=self.procedure.place(draft.line),
            experiment=call.experiment,
            procedure=plan,
            targets=targets,
            arguments=arguments,
            references=references,
            retries=retries if draft.retries is None else draft.retries,
            on_success=COMPLETE,
            on_failure=FAILED,
            approval=draft.approval,
        )
        self.stages.append(stage)
        return stage

    def _nest(self, call: Call, draft: Draft, prefix: str) -> tuple[Plan, dict[str, Any]]:
        """The plan of a procedure that a step names, and its variables."""
        procedure, callers = call.procedure, (*self.callers, self.procedure)
        assert procedure
        if procedure in callers:
            raise InputError(f"This is an endless recursion: '{procedure.title}' leads back to itself.")
        if len(callers) > MAX_NESTING:
            raise InputError(f"Procedures may be nested at most {MAX_NESTING} deep.")
        qubits = self._qubits(call, draft)
        passed = passed_to(procedure, call, qubits, self._variables(draft), self.given)
        own = qubits if passed.roles else held_qubits(passed.variables) or qubits
        outer = [replace(value, step=0) for value in self.given]
        frame = _Frame(
            self.assembly, procedure, passed.variables, own, callers, prefix, list(outer), passed.roles
        )
        plan = frame.plan()
        if call.targets and not (frame.took_qubits or held_qubits(passed.variables)):
            raise InputError(f"'{procedure.title}' has no use for the qubits that it is given.")
        self.given += [replace(value, step=draft.step) for value in frame.given[len(outer) :]]
        self.passed_on |= passed.inherited
        self.by_model |= plan.by_model
        every_pair = {name: [pair[index] for pair in qubits] for index, name in enumerate(passed.roles)}
        return plan, passed.variables | every_pair

    def _read(self, clauses: Iterable[Clause]) -> None:
        """Resolve conditions against the values given up to here."""
        for clause in clauses:
            with located(self.procedure.place(clause.line)):
                try:
                    self.comparisons[clause] = Conditions(self.given, self.variables).read(clause.text)
                except InputError:
                    if not clause.judged:
                        raise
                    self.comparisons[clause] = None

    def _reported(self, clause: Clause) -> list[str]:
        if re.fullmatch(
            r"it|them|(?:all )?(?:the |its )?(?:measured )?(?:results?|values?|outcome)", clause.text, re.I
        ):
            return [value.name for value in self.given]
        with located(self.procedure.place(clause.line)):
            return [
                find_value(words, self.given).reference.name for words in re.split(r",? and |, ", clause.text)
            ]
