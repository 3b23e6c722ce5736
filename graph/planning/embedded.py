"""The planner that needs no language model: reads a procedure's statements and lays them out as drafts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...knowledge_base.procedures import Procedure
from ...tools.experiment import Tool
from ..plan import COMPLETE
from . import repeats, rules
from . import statements as said
from .approvals import place_approvals
from .destinations import Position
from .drafts import Clause, Outline
from .grammar import read_statements
from .loops import read_head
from .mentions import Experiments
from .results import demands_of
from .spans import Spans
from .steps import Steps
from .storing import place_no_stores
from .writer import Handlers, Writer


class EmbeddedPlanner:
    def __init__(self, tools: Mapping[str, type[Tool]]) -> None:
        self.tools, self.experiments = tools, Experiments(tools.values())

    def outline(self, procedure: Procedure, variables: Mapping[str, Any]) -> Outline:
        statements = read_statements(
            procedure, Spans(self.tools.values(), procedure.others), self.experiments
        )
        steps = Steps(statements)
        place_approvals(statements, steps, procedure)
        place_no_stores(statements, procedure)
        writer = Writer(procedure, steps, variables, _HANDLERS)
        writer.block(statements, Position(), steps.PREFIX)
        rules.write_general(writer)
        writer.layout.jump(COMPLETE)
        reports = tuple(Clause(s.words, s.line) for s in said.walk(statements) if isinstance(s, said.Report))
        return Outline(writer.layout.drafts, demands_of(procedure, self.experiments.values), reports)


def _write_do(writer: Writer, do: said.Do, position: Position) -> None:
    context, instruction = writer.context, do.words
    for head, _ in context.loops:
        instruction = head.used_in(instruction)
    writer.act(
        position,
        do.sentence,
        writer.step_start,
        instruction=instruction,
        words=do.words,
        approval=do.approval,
        stores=do.stores,
        names=do.names,
        variables=context.variables,
        heading=context.heading,
    )
    writer.other_case = writer.ran_out = None


def _write_group(writer: Writer, group: said.Group, position: Position) -> None:
    writer.block(group.body, position, heading=f"{group.words}\n{writer.context.heading}")


def _write_each(writer: Writer, each: said.Each, position: Position) -> None:
    layout, context = writer.layout, writer.context
    head = read_head(each.words, {**writer.variables, **context.variables})
    variable = f"`{head.variable}`"
    for value in head.values or [head.qubits]:
        first, end = len(layout.actions), layout.label()
        loops, heading = (*context.loops, (head, value)), variable if head.qubits else context.heading
        writer.block(each.body, replace(position, onward=end), loops=loops, heading=heading)
        layout.add(end)
        drafts = [action.draft for action in dict.fromkeys(layout.actions[first:])]
        if head.values and not any(variable in draft.instruction for draft in drafts):
            for draft in drafts:
                draft.instruction += f", with {head.name} {variable}"


def _write_jump(writer: Writer, jump: said.To, position: Position) -> None:
    writer.layout.jump(jump.label, jump.times)


_HANDLERS: Handlers = {
    said.Do: _write_do,
    said.Group: _write_group,
    said.Each: _write_each,
    said.To: _write_jump,
    said.If: rules.write_if,
    said.Otherwise: rules.write_otherwise,
    said.Retry: repeats.write_retry,
    said.Loop: repeats.write_loop,
    said.Goto: repeats.write_goto,
    said.Again: repeats.write_again,
}
