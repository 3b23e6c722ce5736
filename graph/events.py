"""What a run tells those who watch it."""

from dataclasses import dataclass

from ..store import Change, Step
from .plan import Plan, Stage
from .views import RunView


@dataclass(frozen=True)
class RunStarted:
    """A run has begun, or has been taken up again."""

    run: str
    device: str
    plan: Plan


@dataclass(frozen=True)
class StageStarted:
    run: str
    stage: Stage
    attempts: dict[str, int]
    """The targets that it acts on this time, each with the number of its attempt, from 1."""


@dataclass(frozen=True)
class StepFinished:
    run: str
    step: Step
    changes: list[Change]


@dataclass(frozen=True)
class RunEnded:
    """The run is over, or is waiting."""

    run: RunView


Event = RunStarted | StageStarted | StepFinished | RunEnded
