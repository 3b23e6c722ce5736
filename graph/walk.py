"""How the targets of one plan move through its stages.

Each target has its own attempts and its own next stage. The graph always runs the earliest stage at which
any target waits, so targets that have parted ways meet again, and are measured together where they can be.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from ..tools.chip import key_of
from .grouping import Targets, qubits_of
from .plan import COMPLETE, ENDS, FAILED, Branch, Condition, Plan, Stage


@dataclass(frozen=True)
class Result:
    """What one attempt at a stage came to, for one target."""

    target: list[str]
    success: bool
    holds: Callable[[Condition], bool]
    final: bool = False
    """Whether a failure is not to be retried."""
    suggestion: dict[str, Any] = field(default_factory=dict)
    rule: str = ""
    """The rule inside a nested procedure by which it failed, if it did so by a rule."""


class Walk(BaseModel):
    """The state of one plan's graph: small, and plain JSON."""

    only: list[list[str]] | None = None
    """If given, just the targets that lie within one of these take part."""
    at: str = "1"
    waiting: dict[str, str] = {}
    """The stage, or the end, to which each target has been sent."""
    retries: dict[str, int] = {}
    adjusted: dict[str, dict[str, Any]] = {}
    """The arguments that each target's retry changes."""
    taken: dict[str, int] = {}
    """How often a target has taken a branch that has a bound."""
    rules: dict[str, str] = {}
    """For each target that a written rule has sent to "failed", that rule."""
    finished: bool = False
    """Whether the last stage to run sent anything to "complete"."""

    def active(self, stage: Stage) -> list[list[str]]:
        """The stage's targets, but for those that hold a qubit or pair which has been sent elsewhere."""
        elsewhere = Targets(qubits_of(key) for key, place in self.waiting.items() if place != stage.id)
        allowed = Targets(stage.targets if self.only is None else self.only)
        return [t for t in stage.targets if allowed.any_around(t) and not elsewhere.any_within(t)]

    def attempt(self, target: list[str]) -> tuple[int, dict[str, Any]]:
        """The number of the target's coming attempt, from 1, and the arguments that it changes."""
        return self.retries.get(key_of(target), 0) + 1, self.adjusted.get(key_of(target), {})

    def advance(self, plan: Plan, stage: Stage, results: list[Result]) -> None:
        """Send each target on, and choose the stage that runs next."""
        routes = {key_of(result.target): self._route(plan, stage, result) for result in results}
        self.waiting = {key: place for key, place in self.waiting.items() if place != stage.id} | routes
        onward = set(routes.values()) or {stage.on_success}  # a stage with no target left is passed over
        self.finished = COMPLETE in onward
        ahead = (onward | set(self.waiting.values())) - set(ENDS)
        if ahead:
            self.at = min(ahead, key=int)
        else:
            self.at = FAILED if self.failed(plan) else COMPLETE

    def _route(self, plan: Plan, stage: Stage, result: Result) -> str:
        key = key_of(result.target)
        retries, adjusted = self.retries.pop(key, 0), self.adjusted.pop(key, {})
        if not result.success and not result.final and retries < stage.retries:
            self.retries[key], self.adjusted[key] = retries + 1, adjusted | result.suggestion
            return stage.id
        if branch := self._branch(stage, result):
            place, rule = branch.to, f"the rule of step {stage.path} applies: {branch.when.text}"
        else:
            place, rule = stage.on_success if result.success else stage.on_failure, result.rule
        if place not in ENDS and int(place) <= int(stage.id):
            self._renew_inner_loops(plan, key, int(place), int(stage.id))
        if place == COMPLETE and plan.requires and not result.holds(plan.requires):
            place, rule = FAILED, f"the required result does not hold: {plan.requires.text}"
        if place == FAILED and rule:
            self.rules[key] = rule
        return place

    def _branch(self, stage: Stage, result: Result) -> Branch | None:
        for index, branch in enumerate(stage.branches):
            if branch.after not in ("any", "success" if result.success else "failure"):
                continue
            counter = f"{stage.id}/{index}/{key_of(result.target)}"
            taken = self.taken.get(counter, 0)
            if (branch.times is None or taken < branch.times) and result.holds(branch.when):
                if branch.times is not None:
                    self.taken[counter] = taken + 1
                return branch
        return None

    def _renew_inner_loops(self, plan: Plan, key: str, first: int, last: int) -> None:
        """Each round of an outer loop gives the loops inside it their full count again."""
        for inner in plan.stages[first - 1 : last - 1]:
            for index, branch in enumerate(inner.branches):
                if branch.to not in ENDS and first <= int(branch.to) <= int(inner.id):
                    self.taken.pop(f"{inner.id}/{index}/{key}", None)

    def failed(self, plan: Plan) -> list[list[str]]:
        """The plan's targets that did not complete, once every target has reached an end."""
        lost = Targets(qubits_of(key) for key, place in self.waiting.items() if place == FAILED)
        done = Targets(qubits_of(key) for key, place in self.waiting.items() if place == COMPLETE)
        allowed = Targets(plan.targets if self.only is None else self.only)
        return [
            target
            for target in plan.targets
            if (allowed.any_around(target) or allowed.any_within(target))
            and (lost.any_within(target) or not (self.finished or done.any_within(target)))
        ]


def edges(plan: Plan) -> dict[str, dict[str, str]]:
    """For each stage, every place that the graph can go to next, with a label that says when."""
    written = {stage.id: _written_edges(stage) for stage in plan.stages}
    # While a stage runs, other targets may be waiting at later ones. Find those, up to a fixed point.
    later: dict[str, set[str]] = {stage: set() for stage in written}
    unvisited = list(written)
    while unvisited:
        stage = unvisited.pop()
        places = (later[stage] | set(written[stage])) - set(ENDS)
        for place in places:
            if new := {other for other in places if int(other) > int(place)} - later[place]:
                later[place] |= new
                unvisited.append(place)
    found = {}
    for stage, own in written.items():
        others = dict.fromkeys(sorted(later[stage], key=int), "other targets wait there")
        ending = {FAILED: "a target has failed"} if COMPLETE in own else {}
        found[stage] = own | {place: label for place, label in (others | ending).items() if place not in own}
    return found


def _written_edges(stage: Stage) -> dict[str, str]:
    labels: dict[str, list[str]] = {}
    if stage.retries:
        labels[stage.id] = ["retry"]
    for branch in stage.branches:
        labels.setdefault(branch.to, []).append(branch.when.text)
    labels.setdefault(stage.on_success, []).append("success")
    labels.setdefault(stage.on_failure, []).append("failure")
    return {place: ", or ".join(texts) for place, texts in labels.items()}
