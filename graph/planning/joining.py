"""Joins a procedure's stages by their routes, with each condition as comparisons."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from ...tools.errors import InputError
from ..plan import COMPLETE, FAILED, Branch, Condition, Stage
from .drafts import Clause
from .logic import AnyOf, asks_for_presence, conjunction, negation
from .news import news_of
from .routes import Exits, Route

Comparisons = Mapping[Clause, AnyOf | None]
"""None for a clause that is left to an inspector with a model."""

_VERDICTS = {"success": "it succeeds", "failure": "it fails", "any": "it succeeds or fails"}


def join(stages: list[Stage], exits: Exits, ids: Mapping[str, str], comparisons: Comparisons) -> None:
    """Lead each part of one instruction to the next, and the last part to the instruction's exits."""

    def branches(routes: list[Route], after: Literal["success", "failure", "any"]) -> list[Branch]:
        return [
            Branch(when=_when(r, routes[-1].to, after, comparisons), to=ids[r.to], after=after, times=r.times)
            for r in routes[:-1]
        ]

    alike = exits.success == exits.failure
    for stage in stages:
        stage.on_success, stage.on_failure = ids[exits.success[-1].to], ids[exits.failure[-1].to]
        stage.branches = [] if alike else branches(exits.failure, "failure")
    for stage, following in zip(stages, stages[1:], strict=False):
        if stage.on_failure == stage.on_success and not stage.branches and exits.failure[-1].to != FAILED:
            stage.on_failure = following.id
        stage.on_success = following.id
    stages[-1].branches[:0] = branches(exits.success, "any" if alike else "success")


def requirement(demands: Sequence[Clause], comparisons: Comparisons) -> Condition | None:
    """It does not hold for a value that was not measured, however it is worded."""
    if not demands:
        return None
    if (terms := _terms(demands, comparisons)) is None:
        raise InputError(f"The result must be a measured value, and '{_text(demands)}' is not.")
    return Condition(text=_text(demands), any_of=conjunction(terms))


def _when(route: Route, otherwise: str, after: str, comparisons: Comparisons) -> Condition:
    text, terms = _text(route.when) or _VERDICTS[after], _terms(route.when, comparisons)
    if terms is None:
        if route.when[1:]:
            raise InputError("A condition that only a model can judge cannot be joined with another.")
        return Condition(text=text)
    any_of = conjunction(terms)
    about_presence = [
        clause for clause, term in zip(route.when, terms, strict=True) if asks_for_presence(term)
    ]
    if any(c.negated for c in about_presence) if about_presence else _is_cautious(route, otherwise):
        return Condition(
            text=text, any_of=negation(any_of), negated=True
        )  # so it holds unless it is disproved
    return Condition(text=text, any_of=any_of)


def _is_cautious(route: Route, otherwise: str) -> bool:
    """Whether this is the way to take when a value that would decide it was not measured."""
    if not route.when or route.to == COMPLETE:
        return False
    if FAILED in (route.to, otherwise):
        return route.to == FAILED or route.times is not None
    news = {news_of(clause.text, negated=clause.negated) for clause in route.when} - {""}
    return news == {"bad"} if news else any(clause.negated for clause in route.when)


def _terms(clauses: Sequence[Clause], comparisons: Comparisons) -> list[AnyOf] | None:
    terms = []
    for clause in clauses:
        if (term := comparisons[clause]) is None:
            return None
        terms.append(negation(term) if clause.negated else term)
    return terms


def _text(clauses: Sequence[Clause]) -> str:
    return " and ".join(_denied(c.text) if c.negated else c.text for c in clauses)


def _denied(text: str) -> str:
    if re.search(r"\b(?:and|or|but|no|not|still)\b|n't|,", text, re.I) or " is " not in text:
        return f"it is not true that {text}"
    return text.replace(" is ", " is not ", 1)
