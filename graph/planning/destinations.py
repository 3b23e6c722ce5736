"""Where a jump leads."""

from dataclasses import dataclass, replace

from ...tools.errors import InputError
from ..plan import COMPLETE, FAILED
from .statements import Do, Each, Goto, Group, If, Loop, Mark, Statement
from .steps import Steps
from .verdicts import Test


@dataclass(frozen=True)
class Position:
    """Where a statement stands."""

    onward: str = COMPLETE
    """The label of the next thing to do."""
    step_ends: tuple[str, ...] = ()
    """The labels after its own step and after each later one in its list."""
    conditional: bool = False
    loop_end: str = ""
    """The label after the innermost "repeat" around it."""


def positions(statements: list[Statement], prefix: str, outer: Position) -> list[Position]:
    """The statement at index i has the label "prefix:i"."""
    found = []
    onward = outer.onward
    end = (f"{prefix}:{len(statements)}",)
    steps, sub_steps = end, end
    waiting: list[str] = []
    for index, statement in reversed(list(enumerate(statements))):
        waiting.append(onward)
        label = f"{prefix}:{index}"
        if isinstance(statement, Mark):
            ends = sub_steps if statement.number is None else steps
            found += [replace(outer, onward=following, step_ends=ends) for following in waiting]
            waiting = []
            steps, sub_steps = steps if statement.number is None else (label, *steps), (label, *sub_steps)
        if isinstance(statement, Mark | Do | Loop | Each | Group):
            onward = label
    found += [replace(outer, onward=following) for following in waiting]
    return found[::-1]


def destination(goto: Goto, position: Position, steps: Steps, step: int, test: Test | None) -> str:
    """`step` is the number of the step that the jump is in, and `test` that of the rule around it."""
    kind, parts = goto.phrase.kind, goto.phrase.parts
    if kind == "break":
        if not position.loop_end:
            raise InputError(f"'{goto.words}' is not inside a loop.")
        return position.loop_end
    if kind in ("complete", "fail"):
        return COMPLETE if kind == "complete" else FAILED
    if kind in ("stop", "finish") or "rest" in parts:
        return _ending(test, stops=kind == "stop", early=goto.phrase.says("early"))
    if kind == "skip":
        return _after_skipping(parts, position, steps, step)
    if number := parts.get("number") or parts.get("nth") or parts.get("bare"):
        return steps.start(int(number))
    if "name" in parts:
        number, side = steps.named(parts["name"], step), parts.get("beside", "").lower()
        return steps.end(number) if side == "after" else steps.start(steps.before(number, int(bool(side))))
    if "previous" in parts or "back" in parts:
        return steps.start(steps.before(step, int(parts.get("back", "1"))))
    if "last" in parts or "this" in parts:
        return steps.start(steps.numbers[-1] if "last" in parts else step)
    return steps.FIRST if "start" in parts or "over" in parts else position.onward


def goes_on(statement: Statement) -> bool:
    """Whether it says no more than "carry on"."""
    if not isinstance(statement, Goto) or statement.bound or statement.until:
        return False
    return bool(
        statement.phrase.parts.keys() & ({"this"} if statement.phrase.kind == "skip" else {"on", "next"})
    )


def is_gate(statement: Statement, position: Position, steps: Steps) -> bool:
    """Whether a rule leads where the step would go anyway, as "go on if" does. It then means "only if"."""
    if not isinstance(statement, If) or statement.test.verdict == "failure" or not statement.test.condition:
        return False
    (jump, *more), test = statement.body, statement.test
    if more or not isinstance(jump, Goto):
        return False
    kind, news = jump.phrase.kind, test.news
    if kind in ("complete", "finish"):
        return position.onward == COMPLETE and not position.conditional and news != "bad"
    if kind == "goto" and "number" in jump.phrase.parts:
        return news == "good" and steps.start(int(jump.phrase.parts["number"])) == position.onward
    return kind == "goto" and goes_on(jump) and not ("fine" in jump.phrase.parts and news == "bad")


def _ending(test: Test | None, *, stops: bool, early: bool) -> str:
    """A bare "stop" or "finish" must not turn bad news into success."""
    if test is None:
        return COMPLETE
    if test.verdict == "failure":
        return FAILED
    news = test.news if test.condition else test.verdict and "good"
    return FAILED if stops and (news == "bad" or not (news or early)) else COMPLETE


def _after_skipping(parts: dict[str, str], position: Position, steps: Steps, step: int) -> str:
    if "first" in parts or "name" in parts:
        first, last = steps.span_of(parts) if "first" in parts else (steps.named(parts["name"], 0),) * 2
        if first != step and steps.before(first) != step:
            raise InputError(f"Step {first} is not the next one. Say when to skip it in the step before it.")
        return steps.end(last)
    count = 0 if "this" in parts else int(parts.get("count", "1"))
    if count >= len(position.step_ends):
        raise InputError("There are not that many steps left to skip.")
    return position.step_ends[count]
