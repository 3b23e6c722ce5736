"""The graph as a rail of stages with arcs for the jumps, and the path that a run took through it."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..store import Run, Step
from .stages import COMPLETE, FAILED, Node, flatten
from .summary import has_ended, rounds, state_of

ROW = 46  # pixels; the style sheet gives each stage's words the same height
LANE, MOST_LANES, DOT = 11, 12, 8

Edge = tuple[str, str]


@dataclass
class Stop:
    """A stage, or one of the two ends, with what happened there."""

    path: str
    node: Node | None
    y: int
    visited: bool
    tally: Counter[str] = field(default_factory=Counter)
    first_step: int | None = None
    latest: dict[str, str] = field(default_factory=dict)
    """The state of each target's last attempt."""

    @property
    def state(self) -> str:
        states = {*self.latest.values()}
        if self.path == FAILED or "failed" in states:
            return "failed" if self.visited else "idle"
        return "pending" if "pending" in states else "passed" if self.visited else "idle"


@dataclass(frozen=True)
class Line:
    start: str
    end: str
    taken: bool
    shape: str
    """An SVG path, arrowhead included."""


@dataclass(frozen=True)
class Flow:
    stops: list[Stop]
    lines: list[Line]
    x: int
    height: int


def flow_of(plan: dict[str, Any], run: Run | None = None) -> Flow:
    nodes = {node.path: node for node in flatten(plan)}
    taken = set(_taken(nodes, run)) if run else set()
    # Nearly every stage can fail, so those edges would hide the rest unless a run took them.
    possible = {(path, to) for path, node in nodes.items() for exits in node.exits.values() for to in exits}
    edges = {(a, b) for a, b in possible if a != b and (b != FAILED or (a, b) in taken)}
    visited = {path for edge in taken for path in edge}
    paths = [*nodes, COMPLETE, *([FAILED] if FAILED in visited else [])]
    stops = {
        path: Stop(path, nodes.get(path), row * ROW + ROW // 2, path in visited)
        for row, path in enumerate(paths)
    }
    for step in run.trail if run else []:
        stop = stops[step.path]
        stop.visited, stop.first_step = True, stop.first_step or step.number
        stop.tally[state_of(step)] += 1
        stop.latest[step.target] = state_of(step)
    lanes = _lanes({edge: (stops[edge[0]].y, stops[edge[1]].y) for edge in sorted(edges)})
    x = 2 * DOT + LANE * max(lanes.values(), default=0)
    lines = [
        Line(a, b, (a, b) in taken, _shape(x, stops[a].y, stops[b].y, lanes[a, b]))
        for a, b in sorted(lanes, key=taken.__contains__)
    ]
    return Flow(list(stops.values()), lines, x, ROW * len(paths))


def _taken(nodes: dict[str, Node], run: Run) -> Iterator[Edge]:
    """Only stages that call a tool leave a step, so the way between two steps is found from the plan."""
    trails: dict[str, list[Step]] = {}
    for step in run.trail:
        for qubit in step.target.split("-"):
            trails.setdefault(qubit, []).append(step)
    acted_on = {
        path: {qubit for target in node.stage["targets"] for qubit in target or [""]}
        for path, node in nodes.items()
        if node.stage["experiment"]
    }
    failed = {qubit for target in run.outcome.failed for qubit in target or [""]}
    for qubit, steps in trails.items():
        stopping = {path for path, qubits in acted_on.items() if qubit in qubits}
        yield from _way(nodes, "", list(nodes)[:1], steps[0].path, stopping)
        end = [FAILED if qubit in failed else COMPLETE] if has_ended(run) else []
        passes = rounds(steps)
        for together, goal in zip(passes, [later[0].path for later in passes[1:]] + end, strict=False):
            node = nodes[together[0].path]
            first = [to for step in together for to in node.exits[step.success]]
            yield from _way(nodes, node.path, first, goal, stopping)


def _way(nodes: dict[str, Node], start: str, first: list[str], goal: str, stopping: set[str]) -> list[Edge]:
    """The shortest way to a goal that passes no stage at which the qubit would have left a step."""
    came_from = dict.fromkeys(first, "")
    queue = deque(first)
    while queue and goal not in came_from:
        if (path := queue.popleft()) in nodes and path not in stopping:
            onward = [to for to in nodes[path].exits[True] if to not in came_from]
            came_from |= dict.fromkeys(onward, path)
            queue += onward
    way = []
    while goal in came_from:
        way.append((came_from[goal] or start, goal))
        goal = came_from[goal]
    return way


def _lanes(spans: dict[Edge, tuple[int, int]]) -> dict[Edge, int]:
    """Lane 0 is the rail itself. Jumps that go the same way to one stage share a lane, short ones nearest."""
    lanes = {edge: 0 for edge, (start, end) in spans.items() if end - start == ROW}
    bundles: dict[tuple[str, bool], tuple[list[Edge], set[int]]] = {}
    for edge, (start, end) in spans.items():
        if edge not in lanes:
            edges, rows = bundles.setdefault((edge[1], start < end), ([], set()))
            edges.append(edge)
            rows.update(range(min(start, end), max(start, end) + 1, ROW))
    used: list[set[int]] = [set() for _ in range(MOST_LANES)]
    for edges, rows in sorted(bundles.values(), key=lambda bundle: len(bundle[1])):
        lane = next((n for n, busy in enumerate(used) if busy.isdisjoint(rows)), MOST_LANES - 1)
        used[lane] |= rows
        lanes |= dict.fromkeys(edges, lane + 1)
    return lanes


def _shape(x: int, start: int, end: int, lane: int) -> str:
    if lane == 0:
        return f"M{x} {start + DOT}V{end - DOT - 1}m-3.5-5l3.5 5l3.5-5"
    far, bend = x - DOT - LANE * lane - 4, 6 if end > start else -6
    return (
        f"M{x - DOT} {start}H{far + 6}q-6 0-6 {bend}V{end - bend}q0 {bend} 6 {bend}"
        f"H{x - DOT - 1}m-5-3.5l5 3.5l-5 3.5"
    )
