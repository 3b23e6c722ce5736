"""How often the lab's inspector is right about traces whose verdict is known, and how true error bars are."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from ..graph import Lab
from ..graph.inspection import Finding, vetoed
from ..graph.plan import COMPLETE, FAILED, Stage
from ..graph.refitting import refit
from ..tools.errors import InputError
from ..tools.experiment import Experiment, describe
from ..tools.results import Analysis
from ..tools.text_files import read_text
from .inspection_cases import EXPERIMENTS, cases, noise_cases
from .scores import Figure, Scores, share

CASES = 300
"""Of each experiment, 10 good and 10 bad."""
NOISE_TRACES = 1000
COVERAGE_TRACES = 200
MAX_INDEX_BYTES = 10_000_000  # some 20,000 traces
SECONDARY = ("t2_star", "linewidth")
"""A good trace may leave these out."""

Judge = Callable[[Experiment, Analysis, Stage], Finding]


class Expected(BaseModel):
    value: float
    tolerance: float


class Entry(BaseModel):
    """One trace of a folder's index.json."""

    file: str
    experiment: str
    verdict: Literal["good", "bad", "ambiguous"]
    set: dict[str, Any] = {}
    expect: dict[str, Expected] = {}
    unmeasurable: list[str] = []


@dataclass(frozen=True)
class Outcome:
    name: str
    false_pass: bool
    """A bad trace passed, or a good one with a wrong value."""
    false_failure: bool
    finding: Finding


def evaluate(lab: Lab, traces: Path | None = None, limit: int | None = None) -> Scores:
    """Score the lab's inspector on simulated traces, or on the real ones of a folder.

    `limit` caps the traces that the inspector sees, and likewise those behind the figures for noise and
    error bars, which need the numeric checks alone.
    """

    def inspect(experiment: Experiment, analysis: Analysis, stage: Stage) -> Finding:
        return vetoed(lab.roles.inspector.inspect(experiment, analysis, stage), analysis)

    verdicts = score_judge(lab, inspect, traces, limit)
    if traces is not None:
        return verdicts
    each = None if limit is None else max(limit // len(EXPERIMENTS), 1)
    return (
        verdicts
        + noise_passes(min(each or NOISE_TRACES, NOISE_TRACES))
        + coverage(min(each or COVERAGE_TRACES, COVERAGE_TRACES))
    )


def score_judge(lab: Lab, judge: Judge, traces: Path | None = None, limit: int | None = None) -> Scores:
    """The verdicts of any judge, taken as they are."""
    if traces is None:
        return _scored("simulated", list(_simulated(judge, limit or CASES)))
    return _scored("real", list(islice(_real(lab, judge, Path(traces)), limit)))


def noise_passes(count: int, experiments: Iterable[str] = EXPERIMENTS) -> Scores:
    passed = {
        name: [case.experiment.analyse(case.trace).success for case in noise_cases(name, count)]
        for name in experiments
    }
    figure = share("Pure noise that passes the checks", [each for some in passed.values() for each in some])
    return Scores([figure], {"noise_passes": {name: sum(some) for name, some in passed.items()}})


def coverage(count: int, experiments: Iterable[str] = EXPERIMENTS) -> Scores:
    """How often the true value lies within two standard errors, for each value of each experiment."""
    within: dict[str, list[bool]] = {}
    for name in experiments:
        for case in cases(count, [name], first_seed=1000, good=True):
            values = case.experiment.analyse(case.trace).values
            for output in case.truth.keys() & values.keys():
                covered = abs(values[output].value - case.truth[output]) <= 2 * values[output].stderr
                within.setdefault(f"{name}.{output}", []).append(bool(covered))
    shares = {name: sum(some) / len(some) for name, some in sorted(within.items())}
    figures: list[Figure] = []
    if shares:
        worst = min(shares, key=shares.__getitem__)
        figures = [
            share(
                "True value within two standard errors", [each for some in within.values() for each in some]
            ),
            share(f"The same for the worst value, {worst}", within[worst]),
        ]
    return Scores(figures, {"coverage": shares})


def _inspect(judge: Judge, experiment: Experiment, analysis: Analysis) -> Finding:
    stage = Stage(
        id="1", path="1", instruction=f"Run {experiment.name}.", experiment=experiment.name,
        targets=[list(experiment.target.names)], retries=0, on_success=COMPLETE, on_failure=FAILED,
    )  # fmt: skip
    return judge(experiment, analysis, stage)


def _simulated(judge: Judge, count: int) -> Iterator[Outcome]:
    for case in cases(count):
        finding = _inspect(judge, case.experiment, case.experiment.analyse(case.trace))
        passed = bool(finding.success)
        yield Outcome(case.name, passed and not case.good, case.good and not passed, finding)


def _real(lab: Lab, judge: Judge, folder: Path) -> Iterator[Outcome]:
    for entry in _entries(folder / "index.json"):
        experiment, _, analysis = refit(lab, entry.experiment, folder / entry.file, entry.set)
        finding = _inspect(judge, experiment, analysis)
        passed = bool(finding.success)
        wrong = entry.verdict == "bad" or not _agrees(entry, analysis)
        yield Outcome(entry.file, passed and wrong, entry.verdict == "good" and not passed, finding)


def _agrees(entry: Entry, analysis: Analysis) -> bool:
    found = analysis.values
    return not found.keys() & entry.unmeasurable and all(
        abs(found[name].value - expected.value) <= expected.tolerance if name in found else name in SECONDARY
        for name, expected in entry.expect.items()
    )


def _entries(index: Path) -> list[Entry]:
    try:
        entries = TypeAdapter(list[Entry]).validate_json(read_text(index, MAX_INDEX_BYTES))
    except ValidationError as error:
        raise InputError(f"{index}: {describe(error):.400}") from None
    if not entries:
        raise InputError(f"{index} lists no traces.")
    return entries


def _scored(kind: str, outcomes: list[Outcome]) -> Scores:
    right = share(
        f"Right verdicts, {kind} traces",
        [not (o.false_pass or o.false_failure) for o in outcomes],
        peer="96.9% with example figures, 54.4% from the fit alone",
        caveat="k-agents was scored on its own traces",
    )
    return Scores(
        [
            right,
            share("False passes", [outcome.false_pass for outcome in outcomes]),
            share("False failures", [outcome.false_failure for outcome in outcomes]),
        ],
        {
            "accuracy": right.value,
            "false_passes": [outcome.name for outcome in outcomes if outcome.false_pass],
            "false_failures": [
                {
                    "case": outcome.name,
                    "diagnosis": outcome.finding.diagnosis,
                    "reason": outcome.finding.reason,
                }
                for outcome in outcomes
                if outcome.false_failure
            ],
        },
    )
