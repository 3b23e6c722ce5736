"""Decides which actions each "without storing the result" is about."""

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from .drafts import located
from .statements import Do, If, Mark, NoStore, Otherwise, Statement, walk


def place_no_stores(statements: list[Statement], procedure: Procedure) -> None:
    """The action before it in its sentence, or else those of its step, or else all."""
    order = list(walk(statements))
    steps: list[list[Statement]] = []
    for statement in order:
        if isinstance(statement, Mark) and (statement.number is not None or not steps):
            steps.append([])
        steps[-1].append(statement)
        if isinstance(statement, If | Otherwise) and _forbids_only(statement.body):
            with located(procedure.place(statement.line)):
                raise InputError(
                    "A value is stored as soon as its step succeeds, so that cannot depend on a rule."
                )
    for step in steps:
        for index, clause in enumerate(step):
            if isinstance(clause, NoStore):
                before, after = _actions(step[:index]), _actions(step[index:])
                beside = [action for action in before[-1:] if action.sentence == clause.sentence]
                beside = beside or [action for action in after if action.sentence == clause.sentence]
                for action in beside or before or after or _actions(order):
                    action.stores = False


def _actions(statements: list[Statement]) -> list[Do]:
    return [statement for statement in statements if isinstance(statement, Do)]


def _forbids_only(body: list[Statement]) -> bool:
    return any(isinstance(statement, NoStore) for statement in body) and not _actions(body)
