"""Makes a plan of any planner's drafts: translates them, nests procedures and joins the stages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.procedures import Procedure, parse_procedures, read_procedures
from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.search import Search
from ..plan import COMPLETE, ENDS, FAILED, Plan, Reference, Stage
from ..translation import Call, Refusal, Scope, Translator
from .calls import Calls
from .clauses import Clauses
from .drafts import MAX_STAGES, RETRIES, Draft, Planner, located
from .joining import join
from .nesting import passed_to
from .pointers import named_value
from .routes import Exits, Route, find_routes
from .targeting import Targeting, deciding_targets
from .values import Given, outputs_of
from .variables import (
    Groups,
    check_all_used,
    for_translation,
    held_qubits,
    in_loops,
    qubits_in,
    read_bindings,
)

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
                message = f"'{procedure.title}' needs a value for `{name}`. Give one with --bind {name}=..."
                raise Refusal(message, unbound=name)
    assembly = _Assembly(knowledge_base, chip, planner, Calls(translator, knowledge_base), procedures)
    own = {name: variables[name] for name in procedure.variables}
    targeting = Targeting(chip, held_qubits(own) or held_qubits(variables))
    frame = _Frame(assembly, procedure, variables, targeting)
    plan = frame.plan(unwrap=isinstance(source, str) and not procedure.title)
    if targeting.took_own and not held_qubits(own):
        frame.passed_on |= {name for name, value in variables.items() if isinstance(value, list)}
    check_all_used(procedure, {name: v for name, v in variables.items() if name not in frame.passed_on})
    return plan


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
    targeting: Targeting
    callers: tuple[Procedure, ...] = ()
    prefix: str = ""
    given: list[Given] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    by_model: bool = False
    passed_on: set[str] = field(default_factory=set)
    """The variables that are used although no words name them."""

    def plan(self, *, unwrap: bool = False) -> Plan:
        """With `unwrap`, a lone instruction that names a procedure gives that procedure's own plan."""
        procedure = self.procedure
        outline = self.assembly.planner.outline(procedure, self.variables)
        self.by_model = outline.by_model
        self.variables = dict(self.variables)  # the names that steps give are added to it
        self.drafts, exits = find_routes(outline.drafts, procedure.place)
        unwrap = unwrap and list(exits.values()) == [_NO_RULES] and not (procedure.results or outline.reports)
        clauses = Clauses(procedure, self.variables, self.given)
        parts: dict[str, list[Stage]] = {}
        for draft in self.drafts:
            with located(procedure.place(draft.line)):
                calls = self._calls(draft) if draft.instruction else []
                if unwrap and (inner := self._unwrapped(draft, [call for _, call in calls])):
                    return inner
                parts[draft.label] = [self._stage(words, call, draft) for words, call in calls]
                if draft.is_stage and not calls:
                    parts[draft.label] = [self._decision(draft, exits[draft.label])]
                self._name_values(draft)
            clauses.read(jump.when for jump in draft.jumps if jump.when)
        self._join(parts, exits, clauses)
        return Plan(
            title=self._title(),
            stages=self.stages,
            requires=clauses.requirement(outline.requires, self.stages),
            summary=procedure.results,
            reports=clauses.reported(outline.reports),
            by_model=self.by_model,
        )

    def _name_values(self, draft: Draft) -> None:
        for name, words in draft.names.items():
            if name in self.variables and not isinstance(self.variables[name], Reference):
                raise InputError(f"`{name}` already has a value. Choose another name.")
            self.variables[name] = named_value(words, draft.instruction, self.given)

    def _unwrapped(self, draft: Draft, calls: list[Call]) -> Plan | None:
        if len(calls) != 1 or not calls[0].procedure or draft.retries or draft.approval:
            return None
        return self._nest(calls[0], draft, "")[0].model_copy(update={"by_model": self.by_model})

    def _join(self, parts: dict[str, list[Stage]], exits: dict[str, Exits], clauses: Clauses) -> None:
        ids = {label: stages[0].id for label, stages in parts.items() if stages} | {end: end for end in ENDS}
        for draft in self.drafts:
            if draft.label in exits:
                with located(self.procedure.place(draft.line)):
                    join(parts[draft.label], exits[draft.label], ids, clauses.comparisons)
        for stage in self.stages:
            if not (stage.experiment or stage.procedure):
                stage.targets = deciding_targets(
                    stage, self.stages, self.assembly.knowledge_base.tools.values()
                )

    def _title(self) -> str:
        procedure = self.procedure
        return (
            procedure.title or Path(procedure.source).stem or "; ".join(s.text for s in procedure.steps)[:200]
        )

    def _variables(self, draft: Draft) -> dict[str, Any]:
        return in_loops(self.variables, draft.variables, self.assembly.chip)

    def _qubits(self, call: Call, draft: Draft) -> Groups:
        self.passed_on |= {str(text).strip("`") for text in draft.variables.values()}
        return self.targeting.of(call, draft, self.drafts, self._variables(draft))

    def _calls(self, draft: Draft) -> list[tuple[str, Call]]:
        scope = Scope(
            for_translation(self._variables(draft)),
            {value.name: value.output for value in self.given},
            self.assembly.beside(self.procedure),
            (*self.callers, self.procedure),
        )
        calls = self.assembly.calls.of(draft, scope, self.given)
        self.by_model |= any(call.by_model for _, call in calls)
        return calls

    def _decision(self, draft: Draft, exits: Exits) -> Stage:
        """A stage that runs nothing: it waits for a person, or holds a rule that comes before any action."""
        if draft.approval:
            return self._add("Go on", draft, targets=[], retries=0)
        words = "; ".join(dict.fromkeys(clause.text for route in exits.success for clause in route.when))
        named = qubits_in(words, self.variables, self.assembly.chip)
        self.targeting.last_named = draft.step, named
        return self._add(f"Check whether {words}" if words else "Start", draft, targets=named, retries=0)

    def _stage(self, words: str, call: Call, draft: Draft) -> Stage:
        path = f"{self.prefix}{len(self.stages) + 1}"
        if call.procedure:
            plan, variables = self._nest(call, draft, f"{path}.")
            later = {name: value for name, value in variables.items() if isinstance(value, Reference)}
            known = {name: value for name, value in variables.items() if name not in later}
            fields = {"procedure": plan, "arguments": known, "references": later}
            return self._add(words, draft, targets=plan.targets, retries=0, **fields)
        tool = self.assembly.knowledge_base.tools[call.experiment or ""]
        targets = (
            [[]] if tool.acts_on == "nothing" else self.targeting.grouped(tool, self._qubits(call, draft))
        )
        qubits = {"qubits": [qubit for target in targets for qubit in target]} if targets[0] else {}
        self.given += [Given(*output, tool, path, targets, draft.step) for output in outputs_of(tool).items()]
        retries = 0 if issubclass(tool, Search) else RETRIES  # the same history gives the same proposal
        fields = {
            "experiment": tool.name,
            "arguments": call.arguments | qubits,
            "references": call.references,
        }
        return self._add(words, draft, targets=targets, retries=retries, stores=draft.stores, **fields)

    def _add(self, words: str, draft: Draft, *, retries: int, **fields: Any) -> Stage:
        self.assembly.stages += 1
        if self.assembly.stages > MAX_STAGES:
            raise InputError(f"With its procedures nested, the plan has more than {MAX_STAGES} stages.")
        number = str(len(self.stages) + 1)
        stage = Stage(
            id=number,
            path=self.prefix + number,
            instruction=words,
            place=self.procedure.place(draft.line),
            retries=retries if draft.retries is None else draft.retries,
            on_success=COMPLETE,
            on_failure=FAILED,
            approval=draft.approval,
            **fields,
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
        targeting = Targeting(self.assembly.chip, own, passed.roles)
        outer = [replace(value, step=0) for value in self.given]
        frame = _Frame(self.assembly, procedure, passed.variables, targeting, callers, prefix, list(outer))
        plan = frame.plan()
        if call.targets and not (targeting.took_own or held_qubits(passed.variables)):
            raise InputError(f"'{procedure.title}' has no use for the qubits that it is given.")
        for stage in plan.walk():
            stage.stores &= draft.stores
        self.given += [replace(value, step=draft.step) for value in frame.given[len(outer) :]]
        self.passed_on |= passed.inherited
        self.by_model |= plan.by_model
        every_pair = {name: [pair[index] for pair in qubits] for index, name in enumerate(passed.roles)}
        return plan, passed.variables | every_pair
