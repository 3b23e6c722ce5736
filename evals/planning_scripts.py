"""Plays a plan against a script of verdicts and values, with the executor's own routing and no device."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..graph.plan import ENDS, Plan, Reference, Stage
from ..graph.values import Values
from ..graph.walk import Result, Walk
from ..tools.experiment import Tool

USUAL = {
    "t1": 6e-5,
    "t2_star": 4e-5,
    "t2_echo": 7e-5,
    "detuning": 5e3,
    "error_per_clifford": 5e-4,
    "assignment_fidelity": 0.97,
    "pi_amplitude": 0.4,
    "amplitude_offset": 1e-4,
    "beta": 0.5,
    "rabi_frequency": 1e7,
    "frequency": 5e9,
}
"""What is stored before the run, and what is measured unless a script says otherwise."""
MAX_ATTEMPTS = 300
"""A plan that has not ended by then counts as endless."""


@dataclass(frozen=True)
class Visit:
    """One stage on one target, however many retries it takes."""

    experiment: str
    target: str
    arguments: dict[str, Any]
    """With the stage's `retries` among them."""

    def __str__(self) -> str:
        return f"{self.experiment}@{self.target}"


@dataclass
class Playback:
    tools: Mapping[str, type[Tool]]
    script: dict[str, list[Any]]
    """Successive verdicts by experiment and values by name. The last of each repeats."""
    visits: list[Visit] = field(default_factory=list)
    measured: list[tuple[str, list[str], dict[str, float | None]]] = field(default_factory=list)
    """Each attempt's path, target and values, the latest first."""

    def play(self, plan: Plan, only: list[list[str]] | None = None) -> Walk:
        walk = Walk(only=only)
        for _ in range(MAX_ATTEMPTS):
            if walk.at in ENDS:
                break
            stage = plan.stages[int(walk.at) - 1]
            targets, inner = walk.active(stage), stage.procedure
            lost = self.play(inner, targets).failed(inner) if inner and targets else []
            results = []
            for target in targets:
                is_retry = walk.attempt(target)[0] > 1
                success = self._attempt(stage, target, is_retry) if stage.experiment else target not in lost
                results.append(Result(target, success, _Scripted(self, target).holds))
            walk.advance(plan, stage, results)
        return walk

    def _attempt(self, stage: Stage, target: list[str], is_retry: bool) -> bool:
        """A stage that fails does so in all of its attempts."""
        name = stage.experiment or ""
        success = not is_retry and self._next(f"{name}!", "S") == "S"
        if not is_retry:
            given = {key: _Scripted(self, target).of(value) for key, value in stage.references.items()}
            self.visits.append(
                Visit(name, "-".join(target), {"retries": stage.retries} | stage.arguments | given)
            )
        outputs = self.tools[name].outputs
        values = {key: self._next(key, USUAL.get(key, 1.0)) if success else None for key in outputs}
        self.measured.insert(0, (stage.path, target, values))
        return success

    def _next(self, key: str, usual: Any) -> Any:
        waiting = self.script.get(key, [usual])
        return waiting.pop(0) if waiting[1:] else waiting[0]


class _Scripted(Values):
    def __init__(self, playback: Playback, target: list[str]) -> None:
        self.playback, self.target = playback, target

    def _unscaled(self, reference: Reference) -> float | None:
        name, stage = reference.name, reference.stage
        sources = [
            (target, values[name])
            for path, target, values in self.playback.measured
            if name in values and not reference.stored and f"{path}.".startswith(f"{stage}." if stage else "")
        ]
        own = [source for source in sources if source[0] == self.target]
        return (own or sources)[0][1] if sources else None if stage else USUAL.get(name)
