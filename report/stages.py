"""A stored plan's stages as one flat graph, with their rules in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .numbers import count

COMPLETE, FAILED = "complete", "failed"


@dataclass(frozen=True)
class Node:
    stage: dict[str, Any]
    depth: int
    exits: dict[bool, list[str]]
    """The paths, or ends, that can come next after a success (True) and after a failure (False)."""
    rules: list[str]
    """Where it goes, in words, but for going on after a success and giving up after a failure."""
    can_run: bool = True
    """False if no outcome of any stage leads to it."""

    @property
    def path(self) -> str:
        return self.stage["path"]

    @property
    def name(self) -> str:
        return self.stage["experiment"] or ("procedure" if self.stage["procedure"] else "decision")


def flatten(plan: dict[str, Any]) -> list[Node]:
    """Every stage in written order, with those of a nested procedure after the stage that calls it."""
    return list(_nodes(plan, 0, {COMPLETE: [COMPLETE], FAILED: [FAILED]}))


def _nodes(plan: dict[str, Any], depth: int, ends: dict[str, list[str]]) -> Iterator[Node]:
    """`ends` says where this plan's two ends lead in the plan around it."""
    places = {stage["id"]: [stage["path"]] for stage in plan["stages"]} | ends
    if plan["requires"]:
        places[COMPLETE] = ends[COMPLETE] + ends[FAILED]
    reached = _reached(plan["stages"])
    for stage, following in zip(plan["stages"], [*plan["stages"][1:], {"id": COMPLETE}], strict=False):
        exits = {
            success: list(dict.fromkeys(path for to in _onward(stage, success) for path in places[to]))
            for success in (True, False)
        }
        can_run = stage["id"] in reached
        rules = _rules(stage, following["id"]) if can_run else ["never runs: no rule leads to it"]
        if inner := stage["procedure"]:
            entry = [first["path"] for first in inner["stages"][:1]]
            yield Node(stage, depth, {True: entry, False: []}, rules, can_run)
            yield from _nodes(inner, depth + 1, {COMPLETE: exits[True], FAILED: exits[False]})
        else:
            yield Node(stage, depth, exits, rules, can_run)


def _reached(stages: list[dict[str, Any]]) -> set[str]:
    onward = {stage["id"]: _onward(stage, True) + _onward(stage, False) for stage in stages}
    reached, waiting = set(), list(onward)[:1]
    while waiting:
        if (place := waiting.pop()) not in reached:
            reached.add(place)
            waiting += onward.get(place, [])
    return reached


def _onward(stage: dict[str, Any], success: bool) -> list[str]:
    verdict = "success" if success else "failure"
    again = [stage["id"]] if stage["retries"] and not success else []
    branches = [branch["to"] for branch in stage["branches"] if branch["after"] in (verdict, "any")]
    return [*again, stage[f"on_{verdict}"], *branches]


def _rules(stage: dict[str, Any], following: str) -> list[str]:
    def place(to: str) -> str:
        return to if to in (COMPLETE, FAILED) else f"step {stage['path'].removesuffix(stage['id'])}{to}"

    rules = ["asks first"] if stage["approval"] else []
    if not stage.get("stores", True):
        rules.append("measures only")
    if stage["retries"]:
        rules.append(count(stage["retries"], "retry", "retries"))
    for branch in stage["branches"]:
        bound = "" if branch["times"] is None else f" (at most {count(branch['times'], 'time')})"
        rules.append(f"{_when(branch)} → {place(branch['to'])}{bound}")
    for verdict, usual in (("success", following), ("failure", FAILED)):
        if (to := stage[f"on_{verdict}"]) != usual:
            branched = any(branch["after"] in (verdict, "any") for branch in stage["branches"])
            rules.append(f"{'otherwise, ' if branched else ''}on {verdict} → {place(to)}")
    if stage["procedure"] and stage["procedure"]["requires"]:
        rules.append(f"complete only if “{stage['procedure']['requires']['text']}”")
    return rules


def _when(branch: dict[str, Any]) -> str:
    condition, after = branch["when"], branch["after"]
    if condition["any_of"] == [[]] and not condition["negated"]:
        return "whatever the result" if after == "any" else f"on {after}"
    # With comparisons, `negated` only says how they were derived from the words.
    word = "unless" if condition["negated"] and condition["any_of"] is None else "if"
    return f"{'on failure, ' if after == 'failure' else ''}{word} “{condition['text']}”"
