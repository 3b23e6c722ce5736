"""Makes a checked plan out of any planner's drafts: translates them, nests procedures and joins the stages."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.procedures import Procedure, Step, parse_procedures, read_procedures
from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.search import Search
from ..plan import COMPLETE, ENDS, FAILED, Branch, Condition, Plan, Reference, Stage
from ..translation import Call, Scope, Translator
from .calls import Calls
from .conditions import AnyOf, Conditions, conjunction, negation
from .drafts import MAX_STAGES, RETRIES, Clause, Draft, Planner, located
from .routes import Exits, Route, find_routes
from .values import Given, mentioned, outputs_of
from .variables import (
    Groups,
    as_variable,
    held_qubits,
    is_for_qubits,
    qubits_in,
    read_bindings,
    read_value,
    targets_for,
)

MAX_NESTING = 8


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
                raise InputError(f"'{procedure.title}' needs a value for `{name}`. Give one with --bind {name}=...")
    assembly = _Assembly(knowledge_base, chip, planner, Calls(translator, knowledge_base), procedures)
    own = {name: variables[name] for name in procedure.variables}
    frame = _Frame(assembly, procedure, variables, held_qubits(own) or held_qubits(variables), (), "", [])
    plan = frame.plan(unwrap=isinstance(source, str) and not procedure.title)
    words = " ".join([procedure.title, procedure.results, *map(_all_words, procedure.steps)])
    for name, value in variables.items():
        serves = isinstance(value, list) and frame.took_qubits and not held_qubits(own)
        ticked = rf"`{re.escape(name)}`|= ?{re.escape(name)}\b"
        bare = isinstance(value, list) or "_" in name
        if not (serves or name in frame.passed_on or re.search(ticked + bare * rf"|\b{re.escape(name)}\b", words, re.I)):
            raise InputError(f"Nothing uses `{name}`. Write it in backticks where it belongs, or leave it out.")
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
    conditions: dict[Clause, AnyOf | None] = field(default_factory=dict)

    def plan(self, *, unwrap: bool = False) -> Plan:
        """With `unwrap`, a lone instruction that names a procedure gives that procedure's own plan."""
        outline = self.assembly.planner.outline(self.procedure, self.variables)
        drafts, exits = find_routes(outline.drafts, self._place)
        actions = [draft for draft in drafts if draft.instruction]
        plain = Exits([Route((), COMPLETE)], [Route((), FAILED)])
        unwrap = unwrap and list(exits.values()) == [plain] and not self.procedure.results
        unwrap = unwrap and actions[0].retries is None and not actions[0].approval
        parts: dict[str, list[Stage]] = {}
        named: dict[int, Groups] = {}
        for draft in drafts:
            with located(self._place(draft.line)):
                if draft.instruction:
                    calls = self._calls(draft)
                    if unwrap and len(calls) == 1 and calls[0][1].procedure:
                        inner, _ = self._nest(calls[0][1], draft, self._qubits(calls[0][1], draft, named, actions), "")
                        return inner.model_copy(update={"by_model": inner.by_model or self.by_model or outline.by_model})
                    parts[draft.label] = [self._stage(w, c, draft, self._qubits(c, draft, named, actions)) for w, c in calls]
            for clause in (clause for jump in draft.jumps for clause in jump.when):
                self._read(clause)
        ids = {label: stages[0].id for label, stages in parts.items()} | {end: end for end in ENDS}
        for draft in actions:
            with located(self._place(draft.line)):
                self._join(parts[draft.label], exits[draft.label], ids)
        return Plan(
            title=self._title(),
            stages=self.stages,
            requires=self._requires(outline.requires),
            summary=self.procedure.results,
            reports=mentioned(self.procedure.results, self.given),
            by_model=self.by_model or outline.by_model,
        )

    def _place(self, line: int) -> str:
        is_one_line = not self.procedure.source and len(self.procedure.steps) == 1 and not self.procedure.title
        return "" if is_one_line and not self.procedure.steps[0].children else self.procedure.place(line)

    def _title(self) -> str:
        procedure = self.procedure
        return procedure.title or Path(procedure.source).stem or "; ".join(s.text for s in procedure.steps)[:200]

    def _variables(self, draft: Draft) -> dict[str, Any]:
        variables = dict(self.variables)
        for name, text in draft.variables.items():
            if (other := text.strip("`")) not in variables and text != other:
                raise InputError(f"{text} has no value. Give one with --bind {other}=...")
            variables[name] = variables[other] if other in variables else read_value(name, text, self.assembly.chip)
        return variables

    def _calls(self, draft: Draft) -> list[tuple[str, Call]]:
        values = {value.name: value.output for value in self.given}
        inside = (*self.callers, self.procedure)
        scope = Scope(self._variables(draft), values, self.assembly.beside(self.procedure), inside)
        calls = self.assembly.calls.of(draft.instruction, draft.changes, scope)
        self.by_model |= any(call.by_model for _, call in calls)
        return calls

    def _qubits(self, call: Call, draft: Draft, named: dict[int, Groups], actions: list[Draft]) -> Groups:
        """Those that the words name, or else their heading's, their step's, the procedure's or the last step's."""
        if call.targets and call.targets != [[]]:
            named[draft.step] = named[-1] = self._for_every_pair(call.targets)
            return named[-1]
        if call.experiment and self.assembly.knowledge_base.tools[call.experiment].acts_on == "nothing":
            return []
        variables, chip = self._variables(draft), self.assembly.chip
        headed = (qubits_in(heading, variables, chip) for heading in draft.heading.splitlines())
        found = next(filter(None, headed), None) or named.get(draft.step)
        self.took_qubits |= not found or not draft.heading.startswith("`") or any("`" in v for v in draft.variables.values())
        later = (qubits_in(d.instruction, variables, chip) for d in actions if d.step == draft.step)
        return found or self.qubits or next(filter(None, later), None) or named.get(-1, [])

    def _for_every_pair(self, targets: Groups) -> Groups:
        if not self.roles:
            return targets
        first = self.qubits[0]
        found = (tuple(pair[first.index(q)] if q in first else q for q in t) for pair in self.qubits for t in targets)
        return [list(target) for target in dict.fromkeys(found)]

    def _stage(self, words: str, call: Call, draft: Draft, qubits: Groups) -> Stage:
        self.assembly.stages += 1
        if self.assembly.stages > MAX_STAGES:
            raise InputError(f"With its procedures nested, the plan has more than {MAX_STAGES} stages.")
        number = str(len(self.stages) + 1)
        path = self.prefix + number
        if call.procedure:
            plan, variables = self._nest(call, draft, qubits, f"{path}.")
            references = {name: value for name, value in variables.items() if isinstance(value, Reference)}
            arguments = {name: value for name, value in variables.items() if name not in references}
            targets, retries = plan.targets, 0
            self.by_model |= plan.by_model
        else:
            tool = self.assembly.knowledge_base.tools[call.experiment or ""]
            plan, references, targets = None, call.references, targets_for(tool, qubits, self.assembly.chip)
            arguments = call.arguments | ({"qubits": [q for target in targets for q in target]} if targets[0] else {})
            retries = 0 if issubclass(tool, Search) else RETRIES  # the same history gives the same proposal
            self.given += [Given(*output, tool, path, targets, draft.step) for output in outputs_of(tool).items()]
        stage = Stage(
            id=number,
            path=path,
            instruction=words,
            place=self._place(draft.line),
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

    def _nest(self, call: Call, draft: Draft, qubits: Groups, prefix: str) -> tuple[Plan, dict[str, Any]]:
        """The plan of a procedure that a step names, and its variables."""
        procedure, callers = call.procedure, (*self.callers, self.procedure)
        assert procedure
        if procedure in callers:
            raise InputError(f"This is an endless recursion: '{procedure.title}' leads back to itself.")
        if len(callers) > MAX_NESTING:
            raise InputError(f"Procedures may be nested at most {MAX_NESTING} deep.")
        variables, roles = self._arguments(call, procedure, qubits, self._variables(draft))
        own = qubits if roles else held_qubits(variables) or qubits
        outer = [replace(value, step=0) for value in self.given]
        frame = _Frame(self.assembly, procedure, variables, own, callers, prefix, list(outer), roles)
        plan = frame.plan()
        if qubits and plan.targets != [[]] and not (frame.took_qubits or held_qubits(variables)) and call.targets:
            raise InputError(f"'{procedure.title}' names its own qubits, so it cannot be given any.")
        self.given += [replace(value, step=draft.step) for value in frame.given[len(outer) :]]
        shown = {name: [pair[index] for pair in qubits] for index, name in enumerate(roles)}
        return plan, variables | shown

    def _arguments(
        self, call: Call, procedure: Procedure, qubits: Groups, own: dict[str, Any]
    ) -> tuple[dict[str, Any], tuple[str, ...]]:
        """A value for each variable of a procedure's title, and its roles if it runs on several pairs."""
        found: dict[str, Any] = call.arguments | {name: self._pinned(r) for name, r in call.references.items()}
        missing = [name for name in procedure.variables if name not in found]
        for_qubits = [n for n in procedure.variables if isinstance(found.get(n), list) or (n in missing and is_for_qubits(n) and not isinstance(own.get(n), str | float))]
        if not for_qubits and len(missing) == 1 and missing[0] not in own and not any(v.name == missing[0] for v in self.given):
            for_qubits = missing if re.search(rf"\b(?:on|of|for|calibrate) `{missing[0]}`", procedure.title, re.I) else []
        roles: tuple[str, ...] = ()
        pairs = qubits if all(len(group) == 2 for group in qubits) else [[q for group in qubits for q in group]]
        if len(for_qubits) == 1 and qubits:
            found[for_qubits[0]] = as_variable(qubits)
        elif len(for_qubits) == 2 and qubits and len(pairs[0]) == 2 and (pairs[1:] or set(for_qubits) <= set(missing)):
            order = sorted(for_qubits, key=lambda name: name.lower().startswith("target"))
            found |= {name: [qubit] for name, qubit in zip(order, pairs[0], strict=True)}
            roles = tuple(order) if pairs[1:] else ()
        for name in procedure.variables:
            if name not in found and name in own:
                found[name] = own[name]
                self.passed_on.add(name)
            elif name not in found:
                raise InputError(f"'{procedure.title}' needs a value for `{name}`.")
        return {name: found[name] for name in procedure.variables}, roles

    def _pinned(self, reference: Reference) -> Reference:
        """The value as it is now, whatever the nested procedure measures under the same name."""
        latest = next((value.path for value in reversed(self.given) if value.name == reference.name), None)
        only = sum(value.name == reference.name for value in self.given) >= 1
        return reference.model_copy(update={"stage": reference.stage or (latest if only else None)})

    def _read(self, clause: Clause) -> AnyOf | None:
        with located(self._place(clause.line)):
            try:
                self.conditions[clause] = Conditions(self.given, self.variables).read(clause.text)
            except InputError:
                if not clause.judged:
                    raise
                self.conditions[clause] = None
        return self.conditions[clause]

    def _join(self, stages: list[Stage], exits: Exits, ids: dict[str, str]) -> None:
        """Lead each part of an instruction to the next, and the last one to the draft's exits."""
        same = exits.success == exits.failure
        goes_on = exits.failure[-1].to == exits.success[-1].to
        for stage, following in zip(stages, [*stages[1:], None], strict=True):
            lists = [("any" if same else "success", exits.success)] if following is None else []
            if not same and not (following and goes_on):
                lists.append(("failure", exits.failure))
            stage.on_success = following.id if following else ids[exits.success[-1].to]
            stage.on_failure = following.id if following and goes_on else ids[exits.failure[-1].to]
            stage.branches = [self._branch(route, after, ids) for after, routes in lists for route in routes[:-1]]

    def _branch(self, route: Route, after: Any, ids: dict[str, str]) -> Branch:
        terms = [self.conditions[clause] for clause, _ in route.when]
        if None in terms and len(terms) > 1:
            raise InputError("A condition that only a model can judge cannot be joined with another.")
        texts = [f"not ({clause.text})" if negated else clause.text for clause, negated in route.when]
        when = Condition(
            text=" and ".join(texts) or "always",
            any_of=None if None in terms else conjunction([term for term in terms if term is not None]),
            negated=any(negated for _, negated in route.when),
        )
        return Branch(when=when, to=ids[route.to], after=after, times=route.times)

    def _requires(self, demands: tuple[Clause, ...]) -> Condition | None:
        if not demands:
            return None
        terms = [self._read(replace(demand, judged=False)) or [] for demand in demands]
        with located(self._place(demands[0].line)):
            any_of = conjunction([negation(t) if d.negated else t for d, t in zip(demands, terms, strict=True)])
        return Condition(text=" and ".join(f"not ({d.text})" if d.negated else d.text for d in demands), any_of=any_of)
