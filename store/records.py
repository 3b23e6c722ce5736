"""What the store holds, as plain records."""

from dataclasses import dataclass, field
from typing import Any

Parameters = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Change:
    """One parameter's move from `old` to `new`. None means that it had, or has, no value."""

    target: str
    name: str
    old: float | None
    new: float | None
    unit: str = ""
    time: float = 0.0
    cause: str = ""
    run: str | None = None
    step: int | None = None


@dataclass(frozen=True)
class Verdict:
    """What inspection made of a step."""

    success: bool | None
    """None while nothing has been able to judge it, and it waits for a person."""
    diagnosis: str
    reason: str
    values: dict[str, dict[str, float]] = field(default_factory=dict)
    """`value` and `stderr`, by name."""
    units: dict[str, str] = field(default_factory=dict)
    """The units of the values, the arguments and the updated parameters."""
    checks: list[dict[str, Any]] = field(default_factory=list)
    suggestion: dict[str, Any] = field(default_factory=dict)
    """The arguments that a retry changes."""
    final: bool = False
    """Whether a retry is pointless, as after a person's refusal."""
    rules: list[str] = field(default_factory=list)
    """The stage's rules in words that the inspector found to hold."""
    updates: Parameters = field(default_factory=dict)
    """What a success stores."""


@dataclass(frozen=True)
class Step:
    """One attempt at one stage, for one target."""

    number: int
    kind: str
    """`experiment`; `advice`, from a search; or `refusal`, for a call that was not let through."""
    path: str
    instruction: str
    experiment: str
    target: str
    attempt: int
    arguments: dict[str, Any]
    """All of them, defaults included."""
    adjusted: dict[str, Any] = field(default_factory=dict)
    """The arguments that a retry, or a person, changed from what the words set."""
    shots: int = 0
    device_seconds: float = 0.0
    """Its share of the call to the instrument."""
    verdict: Verdict | None = None
    """None until its data have been inspected."""
    settled: bool = False
    """Whether the verdict is final and its updates are stored."""

    @property
    def success(self) -> bool:
        return self.settled and bool(self.verdict and self.verdict.success)

    @property
    def diagnosis(self) -> str:
        return self.verdict.diagnosis if self.verdict and self.settled else "pending"

    @property
    def reason(self) -> str:
        return self.verdict.reason if self.verdict else "The data are stored, but not yet inspected."

    @property
    def values(self) -> dict[str, dict[str, float]]:
        return self.verdict.values if self.verdict else {}

    def to_json(self) -> dict[str, Any]:
        names = ("experiment", "arguments", "success", "diagnosis", "reason", "values")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Outcome:
    """How a run ended, or why it is waiting."""

    summary: str = ""
    failed: list[list[str]] = field(default_factory=list)
    """The qubits of each target that did not complete."""
    error: str = ""
    """What cut the run short, if anything but a failed step did."""
    traceback: str = ""
    resumable: bool = False
    question: dict[str, Any] | None = None


@dataclass(frozen=True)
class Heading:
    """A run's line in the list of runs."""

    id: str
    device: str
    number: int
    title: str
    status: str
    """`running`, `complete`, `failed`, `paused`, `stopped`, or `interrupted` if its process was killed."""
    holder: str
    started: float
    wall_seconds: float
    outcome: Outcome


@dataclass(frozen=True)
class Run(Heading):
    """Everything about a run but its raw data and plots."""

    plan: dict[str, Any] = field(repr=False)
    setup: dict[str, Any] = field(repr=False)
    steps: list[Step] = field(repr=False)
    """The experiments that were run, in order."""
    trail: list[Step] = field(repr=False)
    """The same, with the advice and refusals between them."""
    changes: list[Change] = field(repr=False)
    """Each parameter that ended other than it began."""
    parameters: Parameters = field(repr=False)
    usage: dict[str, Any] = field(repr=False)
    truth: dict[str, Any] | None = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        optional = {
            "truth": self.truth,
            "error": self.outcome.error or None,
            "question": self.outcome.question,
        }
        return {
            "run": self.id,
            "status": self.status,
            "steps": [step.to_json() for step in self.steps],
            "parameters": self.parameters,
            "usage": self.usage,
            **{name: value for name, value in optional.items() if value is not None},
        }
