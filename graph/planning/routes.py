"""Turns the drafts that only decide into branches of the stages that lead to them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...tools.errors import InputError
from ..plan import COMPLETE, ENDS
from .drafts import MAX_STAGES, OPENING, Clause, Draft, Jump, located

MAX_BRANCHES = 100
"""Of one stage, counting those of the conditional steps that follow it."""


@dataclass(frozen=True)
class Route:
    when: tuple[Clause, ...]
    """All of these must hold."""
    to: str
    counted: tuple[tuple[str, int], ...] = ()
    """The label and index of each bounded jump on the way."""
    times: int | None = None


@dataclass(frozen=True)
class Exits:
    """Where a stage leads after each verdict. The last route of each list has no condition."""

    success: list[Route]
    failure: list[Route]

    @property
    def distinct(self) -> list[Route]:
        return self.success if self.success == self.failure else self.success + self.failure


def find_routes(drafts: list[Draft], place: Callable[[int], str]) -> tuple[list[Draft], dict[str, Exits]]:
    """The drafts, with any loop written out that one branch cannot count, and the exits of their actions."""
    _check_paths(drafts, place)
    drafts = _with_opening(drafts, place)
    while True:
        router = _Router(drafts)
        exits = {}
        for draft in drafts:
            if draft.is_stage:
                with located(place(draft.line)):
                    exits[draft.label] = router.exits(draft)
        routes = [route for found in exits.values() for route in found.distinct]
        uses = Counter(jump for route in routes for jump in route.counted)
        shared = [jump for route in routes for jump in route.counted if uses[jump] > 1 or route.counted[1:]]
        if not shared:
            return drafts, exits
        with located(place(router.drafts[shared[0][0]].line)):
            drafts = _written_out(drafts, *shared[0])


def _with_opening(drafts: list[Draft], place: Callable[[int], str]) -> list[Draft]:
    """A procedure that begins with a rule needs a stage for that rule to be a branch of."""
    first = next((draft for draft in drafts if draft.is_stage), None)
    with located(place(drafts[0].line)):
        if first is None:
            raise InputError("The procedure has no step that does anything.")
        if _Router(drafts).from_label(drafts[0].label) == [Route((), first.label)]:
            return drafts
    return [Draft(OPENING, drafts[0].line, drafts[0].label), *drafts]


class _Router:
    def __init__(self, drafts: list[Draft]) -> None:
        self.drafts = {draft.label: draft for draft in drafts}
        self._known: dict[str, list[Route]] = {}
        self._open: list[str] = []

    def exits(self, draft: Draft) -> Exits:
        return Exits(*(self._through(draft, verdict) for verdict in ("success", "failure")))

    def from_label(self, label: str) -> list[Route]:
        passed = set()
        while (
            label not in ENDS
            and not (self.drafts[label].is_stage or self.drafts[label].jumps)
            and label not in passed
        ):
            passed.add(label)
            label = self.drafts[label].on_success
        if label in ENDS or self.drafts[label].is_stage:
            return [Route((), label)]
        if label in passed or label in self._open:
            raise InputError("This leads into a loop that can go round without measuring anything.")
        if len(self._open) > MAX_BRANCHES:
            raise InputError(f"More than {MAX_BRANCHES} conditions follow this step.")
        if label not in self._known:
            self._open.append(label)
            self._known[label] = self._through(self.drafts[label], "success")
            self._open.pop()
        return self._known[label]

    def _through(self, draft: Draft, verdict: str) -> list[Route]:
        def rest(index: int) -> list[Route]:
            if index == len(draft.jumps):
                return self.from_label(draft.on_success if verdict == "success" else draft.on_failure)
            jump = draft.jumps[index]
            if jump.after not in (verdict, "any"):
                return rest(index + 1)
            taken = self.from_label(jump.to)
            if jump.times is not None:
                taken = [
                    replace(r, counted=((draft.label, index), *r.counted), times=jump.times) for r in taken
                ]
            if not jump.when:
                return taken if jump.times is None else taken + rest(index + 1)
            otherwise = rest(index + 1)
            if len(taken) > 1 and taken[1:] == otherwise:
                taken = taken[:1]  # once its count has run out, the condition makes no difference
            return [replace(route, when=(jump.when, *route.when)) for route in taken] + otherwise

        routes = rest(0)
        if len(routes) > MAX_BRANCHES:
            raise InputError(f"More than {MAX_BRANCHES} conditions follow this step.")
        # A rule whose inner rules all passed leads where the stage would go anyway, and needs no branch.
        if len(routes) > 2 and routes[-2].to == routes[-1].to and not routes[-2].counted:
            is_rest = routes[-2].when == routes[-3].when[: len(routes[-2].when)]
            return [*routes[:-2], routes[-1]] if is_rest else routes
        return routes


def _written_out(drafts: list[Draft], label: str, index: int) -> list[Draft]:
    """One copy of a loop for each round, so that its bound holds whichever stage a round ends on."""
    labels = [draft.label for draft in drafts]
    last = labels.index(label)
    bounded = drafts[last].jumps[index]
    first = labels.index(bounded.to) if bounded.to in labels else len(labels)
    rounds, inside = (bounded.times or 0) + 1, set(labels[first : last + 1])
    if first > last:
        raise InputError("Only a jump back to an earlier step can have a count here.")
    if (
        sum(bool(draft.instruction) for draft in drafts) + rounds * len(inside) > 10 * MAX_STAGES
        or rounds > MAX_BRANCHES
    ):
        raise InputError(f"A loop that ends on a conditional step may have at most {MAX_BRANCHES} rounds.")

    def copy(draft: Draft, turn: int) -> Draft:
        def name(old: str, turn: int = turn) -> str:
            return f"{old}/{label}.{turn}" if turn and old in inside else old

        jumps: list[Jump] = []
        for jump in draft.jumps:
            when = jump.when and replace(jump.when)
            if jump is not bounded:
                jumps.append(replace(jump, when=when, to=name(jump.to)))
            elif turn + 1 < rounds:
                jumps.append(replace(jump, when=when, to=name(jump.to, turn + 1), times=None))
        ways = {"on_success": name(draft.on_success), "on_failure": name(draft.on_failure)}
        return replace(draft, label=name(draft.label), jumps=jumps, **ways)

    copies = [copy(draft, turn) for turn in range(rounds) for draft in drafts[first : last + 1]]
    return drafts[:first] + copies + drafts[last + 1 :]


def _check_paths(drafts: list[Draft], place: Callable[[int], str]) -> None:
    """A whole step may be jumped over for good. Words that their own step cannot reach were misread."""
    by_label = {draft.label: draft for draft in drafts}
    for draft in drafts:
        with located(place(draft.line)):
            if missing := [label for label in _ways(draft) if label not in by_label and label not in ENDS]:
                raise InputError(f"There is no step {missing[0]}.")
    starts = {draft.step: draft.label for draft in reversed(drafts)}
    within_steps = _reached(by_label, [drafts[0].label, *starts.values()])
    for draft in drafts:
        if draft.label not in within_steps and (words := draft.words or draft.instruction):
            with located(place(draft.line)):
                raise InputError(f"'{words}' can never run: nothing leads to it.")
    if COMPLETE not in _reached(by_label, [drafts[0].label]):
        with located(place(drafts[-1].line)):
            raise InputError("The procedure can never complete. Say when it is done.")


def _ways(draft: Draft) -> list[str]:
    ways = [draft.on_success, *(jump.to for jump in draft.jumps)]
    return [*ways, draft.on_failure] if draft.is_stage else ways


def _reached(by_label: dict[str, Draft], starts: list[str]) -> set[str]:
    reached, waiting = set(), list(starts)
    while waiting:
        if (label := waiting.pop()) not in reached:
            reached.add(label)
            waiting += _ways(by_label[label]) if label in by_label else []
    return reached
