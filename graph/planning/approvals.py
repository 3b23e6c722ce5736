"""Decides which step each "ask me before ..." is about."""

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from .drafts import located
from .mentions import named
from .statements import Ask, Block, Do, If, Mark, Otherwise, Statement, walk
from .steps import Steps


def place_approvals(statements: list[Statement], steps: Steps, procedure: Procedure) -> None:
    """Mark the actions that need approval. A request that names an action found nowhere else becomes it."""
    order = list(walk(statements))
    for parent in (None, *(s for s in order if isinstance(s, Block))):
        block = parent.body if parent else statements
        for index, ask in enumerate(block):
            if not isinstance(ask, Ask):
                continue
            with located(procedure.place(ask.line)):
                actions = _asked_about(ask, order, steps)
                is_conditional = isinstance(parent, If | Otherwise)
                if not (actions or ask.name or is_conditional):
                    raise InputError(f"'{ask.words}' has no step to ask about.")
            if not actions:
                block[index] = Do(line=ask.line, words=ask.name, approval=True)
            elif is_conditional and actions[0] not in walk(block):  # the other way to that step asks nobody
                block[index] = Do(line=ask.line, approval=True)
            else:
                for action in actions:
                    action.approval = True


def _asked_about(ask: Ask, order: list[Statement], steps: Steps) -> list[Do]:
    parts, here = ask.phrase.parts, order.index(ask)
    if "number" in parts:
        return steps.actions(int(parts["number"]))[:1]
    if "every" in parts:
        return [s for s in order if isinstance(s, Do)]
    start = max(index for index in range(here) if isinstance(order[index], Mark))
    end = next((index for index in range(here, len(order)) if isinstance(order[index], Mark)), len(order))
    own = [s for s in order[start:here] if isinstance(s, Do)]
    later = [s for s in order[here:] if isinstance(s, Do)]
    if ask.name:
        near = [*reversed(own), *(later if ask.name.lower().startswith("the ") else later[:1])]
        return named(ask.name, near)[:1]
    leads = (
        "next" in parts or "then" in ask.phrase.joiner or (later and later[0] in order[here:end] and not own)
    )
    return later[:1] if leads or not own else own[-1:]
