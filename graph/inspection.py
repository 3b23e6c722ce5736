"""The Inspector role: it judges a result. Whatever it says, the numeric checks keep their veto."""

import math
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Protocol

from pydantic_core import to_jsonable_python

from ..tools.experiment import Experiment
from ..tools.plots import Plot
from ..tools.results import Analysis, Check, Trace, Value
from .plan import Stage

UNUSABLE = "unusable_data"
"""A trace's note that says why it cannot be analysed, and the diagnosis that follows."""


@dataclass(frozen=True)
class Finding:
    """An inspector's opinion of one result."""

    success: bool | None
    """None if it has nothing to judge by, so that a person must."""
    diagnosis: str
    reason: str
    suggestion: dict[str, Any] = field(default_factory=dict)
    """Arguments that a retry should change, in SI units."""
    rules: list[str] = field(default_factory=list)
    """The text of each of the stage's conditions in words that holds."""


class Inspector(Protocol):
    reads_words: bool
    """Whether it can judge a condition that code cannot evaluate."""
    concurrency: int
    """How many results it may be given at the same time."""

    def inspect(self, experiment: Experiment, analysis: Analysis, stage: Stage) -> Finding: ...


class EmbeddedInspector:
    """Goes by the experiment's numeric checks."""

    reads_words = False
    concurrency = 1

    def inspect(self, experiment: Experiment, analysis: Analysis, stage: Stage) -> Finding:
        return by_checks(analysis)


def analysed(experiment: Experiment, trace: Trace) -> Analysis:
    """The experiment's analysis, with the checks that hold whether or not its author thought of them."""
    if reason := trace.notes.get(UNUSABLE):
        return Analysis({}, [Check("finite_data", False, reason, UNUSABLE)], Plot())
    analysis = experiment.analyse(trace)
    undetermined = analysis.values.keys() - values_json(analysis.values).keys()
    if analysis.failure is None and (names := sorted(undetermined.intersection(experiment.writes))):
        reason = f"The fit gives no finite value and error for {', '.join(names)}."
        return replace(analysis, checks=[*analysis.checks, Check("finite_values", False, reason, "bad_fit")])
    return analysis


def by_checks(analysis: Analysis) -> Finding:
    if failure := analysis.failure:
        suggestion = to_jsonable_python(failure.suggestion, fallback=lambda numpy_scalar: numpy_scalar.item())
        return Finding(False, failure.diagnosis or failure.name, failure.reason, suggestion)
    if not analysis.checks:
        return Finding(None, "unjudged", "The experiment has no checks and gave no verdict.")
    return Finding(True, "ok", " ".join(check.reason for check in analysis.checks))


def vetoed(finding: Finding, analysis: Analysis) -> Finding:
    """The finding that counts: an inspector may fail a result, but never pass one that a check failed."""
    if analysis.failure is None:
        return finding
    checked = by_checks(analysis)
    if finding.success is False and not checked.suggestion:
        return replace(checked, suggestion=finding.suggestion, rules=finding.rules)
    return replace(checked, rules=finding.rules)


def values_json(values: dict[str, Value]) -> dict[str, dict[str, float]]:
    plain = {name: {part: float(x) for part, x in asdict(value).items()} for name, value in values.items()}
    return {name: value for name, value in plain.items() if all(map(math.isfinite, value.values()))}
