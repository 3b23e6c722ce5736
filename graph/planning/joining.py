"""Joins a procedure's stages by their routes, with each condition as comparisons."""

from collections.abc import Mapping
from typing import Literal

from ...tools.errors import InputError
from ..plan import Branch, Condition, Stage
from .conditions import AnyOf, conjunction, negation
from .drafts import Clause
from .routes import Exits, Route

Comparisons = Mapping[Clause, AnyOf | None]
"""None for a clause that is left to an inspector with a model."""


def join(stages: list[Stage], exits: Exits, ids: Mapping[str, str], comparisons: Comparisons) -> None:
    """Lead each part of one instruction to the next, and the last part to the instruction's exits."""

    def branches(routes: list[Route], after: Literal["success", "failure", "any"]) -> list[Branch]:
        return [
            Branch(when=_when(r, comparisons), to=ids[r.to], after=after, times=r.times) for r in routes[:-1]
        ]

    alike = exits.success == exits.failure
    for stage in stages:
        stage.on_success, stage.on_failure = ids[exits.success[-1].to], ids[exits.failure[-1].to]
        stage.branches = [] if alike else branches(exits.failure, "failure")
    for stage, following in zip(stages, stages[1:], strict=False):
        if stage.on_failure == stage.on_success and not stage.branches and exits.failure[-1].to != "failed":
            stage.on_failure = following.id
        stage.on_success = following.id
    stages[-1].branches[:0] = branches(exits.success, "any" if alike else "success")


def requirement(demands: tuple[Clause, ...], comparisons: Comparisons) -> Condition | None:
    """It does not hold for a value that was not measured, however it is worded."""
    if not demands:
        return None
    terms = []
    for demand in demands:
        if (term := comparisons[demand]) is None:
            raise InputError(f"The result must be a measured value, and '{demand.text}' is not.")
        terms.append(negation(term) if demand.negated else term)
    return Condition(text=_text([(demand, demand.negated) for demand in demands]), any_of=conjunction(terms))


def _when(route: Route, comparisons: Comparisons) -> Condition:
    terms = [term for clause, _ in route.when if (term := comparisons[clause]) is not None]
    judged = len(terms) < len(route.when)
    if judged and len(route.when) > 1:
        raise InputError("A condition that only a model can judge cannot be joined with another.")
    negated = any(negated for _, negated in route.when)
    return Condition(
        text=_text(list(route.when)), any_of=None if judged else conjunction(terms), negated=negated
    )


def _text(clauses: list[tuple[Clause, bool]]) -> str:
    return " and ".join(f"not ({c.text})" if negated else c.text for c, negated in clauses) or "always"
