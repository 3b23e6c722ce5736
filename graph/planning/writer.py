"""Walks through statements while they are laid out as drafts, and remembers what came before."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...knowledge_base.procedures import Procedure
from ..plan import FAILED
from .destinations import Position, is_gate, positions
from .drafts import Draft, located
from .layout import Action, Layout
from .loops import Head
from .statements import If, Mark, Otherwise, Retry, Statement, unmarked
from .steps import Steps

Handlers = Mapping[type[Statement], Callable[["Writer", Any, Position], None]]


@dataclass(frozen=True)
class Context:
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


@dataclass(frozen=True)
class OtherCase:
    """What an "otherwise" would take over: a gate's other way, and the failure of some actions."""

    gate: Draft | None
    failing: tuple[Action, ...] = ()


class Writer:
    def __init__(
        self, procedure: Procedure, steps: Steps, variables: Mapping[str, Any], handlers: Handlers
    ) -> None:
        self.procedure, self.steps, self.variables, self.handlers = procedure, steps, variables, handlers
        self.layout = Layout()
        self.context = Context()
        self.step_start = steps.FIRST
        self.is_last = True
        """Whether nothing more is to be done in the step or rule of the statement at hand."""
        self.other_case: OtherCase | None = None
        self.ran_out: Draft | None = None
        """Where the latest loop arrives when its count is used up. It fails, unless a rule says more."""
        self.general: list[If | Retry] = []
        """Rules such as "if any step fails", which wait until every step is known."""

    def block(self, statements: list[Statement], outer: Position, prefix: str = "", **context: Any) -> None:
        layout, prefix = self.layout, prefix or self.layout.label()
        around, self.context = self.context, replace(self.context, **context)
        for index, position in enumerate(positions(statements, prefix, outer)):
            statement, label, following = (
                statements[index],
                f"{prefix}:{index}",
                statements[index + 1 : index + 3],
            )
            layout.line = statement.line
            if isinstance(statement, Mark):
                self.step_start = label
                layout.step = layout.step if statement.number is None else statement.number
            self.is_last = not following or isinstance(following[0], Mark | Otherwise | If)
            with located(self.procedure.place(statement.line)):
                layout.add(label)
                if handler := self.handlers.get(type(statement)):
                    handler(self, statement, position)
            is_answered = any(isinstance(s, If | Otherwise) for s in unmarked(following)[:1])
            if not is_answered and is_gate(statement, position, self.steps):
                layout.jump(FAILED)
        layout.add(f"{prefix}:{len(statements)}")
        self.context = around

    def act(self, position: Position, sentence: int, start: str, **fields: Any) -> None:
        draft = self.layout.add(**fields)
        self.layout.actions.append(Action(draft, sentence, start, position.onward, position.conditional))
