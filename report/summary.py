"""What a run came to, as plain tables and lines that the report, the terminal and notebooks share."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple

from ..store import Change, Run, Step
from .numbers import count, duration, measured, number, shift, values

FEW_TARGETS = 8  # with more qubits and pairs than this, a list of each is too long to take in
_TRUTH_UNITS = {"frequency_error": "Hz"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Text from a user or a model, with nothing left in it that a terminal obeys or that reorders a line."""
    return _CONTROL.sub("\ufffd", text)


class Table(NamedTuple):
    header: Sequence[str]
    rows: list[Sequence[str]]


class Moved(NamedTuple):
    """A parameter's net change over a run, with the standard error of its new value, or 0 if unknown."""

    change: Change
    stderr: float


def by_step(history: Iterable[Change]) -> dict[int | None, list[Change]]:
    found: dict[int | None, list[Change]] = {}
    for change in history:
        found.setdefault(change.step, []).append(change)
    return found


def moves(run: Run, history: Iterable[Change]) -> list[Moved]:
    """`history` is each single change that the run made, oldest first."""
    steps = {step.number: step for step in run.trail}
    last = {(change.target, change.name): change for change in history}
    return [
        Moved(change, _stderr(last.get((change.target, change.name), change), steps.get(change.step or 0)))
        for change in run.changes
    ]


def _stderr(change: Change, step: Step | None) -> float:
    """That of the measured value which was stored, or which was the correction, as a detuning is."""
    if step is None or step.verdict is None or change.new is None:
        return 0.0
    correction = math.nan if change.old is None else abs(change.new - change.old)
    for name, found in step.values.items():
        same_unit = step.verdict.units.get(name, "") == change.unit
        corrects = math.isclose(abs(found["value"]), correction, abs_tol=4 * math.ulp(change.new))
        if same_unit and (found["value"] == change.new or corrects):
            return found["stderr"]
    return 0.0


def changes_table(moved: Sequence[Moved]) -> Table:
    """A row for each change or, for many targets, for each parameter."""
    targets = list(dict.fromkeys(change.target for change, _ in moved))
    if len(targets) > FEW_TARGETS:
        return _spread_table([change for change, _ in moved])
    rows: list[Sequence[str]] = [
        (
            c.target,
            c.name,
            number(c.old, c.unit),
            number(None) if c.new is None else measured(c.new, stderr, c.unit),
            shift(c.old, c.new, c.unit),
        )
        for c, stderr in sorted(moved, key=lambda move: targets.index(move.change.target))
    ]
    return Table(("target", "parameter", "before", "after", "change"), rows)


def _spread_table(changes: Sequence[Change]) -> Table:
    by_name: dict[str, list[Change]] = {}
    for change in changes:
        by_name.setdefault(change.name, []).append(change)
    rows: list[Sequence[str]] = []
    for name, group in by_name.items():
        unit = group[0].unit
        before = _spread({c.target: c.old for c in group if c.old is not None}, unit)
        after = _spread({c.target: c.new for c in group if c.new is not None}, unit)
        rows.append((name, str(len(group)), before[0], *after))
    return Table(("parameter", "targets", "median before", "median after", "lowest", "highest"), rows)


def _spread(found: Mapping[str, float], unit: str) -> tuple[str, ...]:
    """The median, the lowest and the highest, the last two with their targets."""
    if not found:
        return (number(None),) * 3
    ends = (end(found, key=found.__getitem__) for end in (min, max))
    middle = number(float(median(found.values())), unit)
    return middle, *(f"{number(found[target], unit)} ({target})" for target in ends)


def truth_table(truth: Mapping[str, Any]) -> Table:
    """What only a simulator knows. Whoever shows it must say that it is simulated."""
    by_name: dict[str, dict[str, float]] = {}
    for key, entry in truth.items():
        target, found = (key, entry) if isinstance(entry, dict) else ("", {key: entry})
        for name, value in found.items():
            if value is not None:
                by_name.setdefault(name, {})[target] = value
    if len(truth) > FEW_TARGETS:
        spreads = [(name, *_spread(found, _TRUTH_UNITS.get(name, ""))) for name, found in by_name.items()]
        return Table(("quantity", "median", "lowest", "highest"), [*spreads])
    targets = dict.fromkeys(target for found in by_name.values() for target in found)
    rows: list[Sequence[str]] = [
        (target, *(number(found.get(target), _TRUTH_UNITS.get(name, "")) for name, found in by_name.items()))
        for target in targets
    ]
    return Table(("target", *by_name), rows)


def usage_line(usage: Mapping[str, Any], experiments: int) -> str:
    parts = [
        count(experiments, "experiment"),
        count(usage["shots"], "shot"),
        f"{duration(usage['device_seconds'])} of device time",
    ]
    if usage["model_calls"]:
        parts += [
            count(usage["model_calls"], "model call"),
            count(usage["input_tokens"] + usage["output_tokens"], "token"),
            cost(usage["cost_usd"]),
        ]
    return ", ".join(parts)


def roles_table(roles: Mapping[str, Mapping[str, Any]]) -> Table:
    counted = ("model_calls", "input_tokens", "output_tokens")
    return Table(
        ("role", "calls", "input tokens", "output tokens", "cost"),
        [(role, *(f"{use[n]:,}" for n in counted), cost(use["cost_usd"])) for role, use in roles.items()],
    )


def cost(usd: float | None) -> str:
    return "price unknown" if usd is None else f"${usd:.{2 if usd >= 1 else 4}f}"


def rounds(steps: Iterable[Step]) -> list[list[Step]]:
    """The steps of each pass through a stage."""
    rounds: list[dict[str, Step]] = []
    for step in steps:
        if not rounds or step.target in rounds[-1] or next(iter(rounds[-1].values())).path != step.path:
            rounds.append({})
        rounds[-1][step.target] = step
    return [list(steps.values()) for steps in rounds]


def state_of(step: Step) -> str:
    return "passed" if step.success else "failed" if step.settled else "pending"


def gist(step: Step) -> str:
    """A step in one line: what it found, or else why it found nothing."""
    if step.verdict and step.verdict.success is not False and step.kind == "experiment" and step.values:
        return values(step.values, step.verdict.units)
    return step.reason


def beyond_checks(step: Step) -> str:
    """The step's reason, unless it is a success that only repeats what the checks say."""
    rest = step.reason
    for check in step.verdict.checks if step.verdict and step.success else []:
        rest = rest.replace(check["reason"], "")
    return step.reason if rest.strip() else ""


def change_line(change: Change) -> str:
    old, new = number(change.old, change.unit), number(change.new, change.unit)
    small = f" ({shift(change.old, change.new, change.unit)})" if old == new else ""
    return f"{change.name}: {old} → {new}{small}"


def has_ended(run: Run) -> bool:
    """Whether each target has reached one of the procedure's ends, with nothing cutting the run short."""
    return run.status == "complete" or bool(run.outcome.failed)


def is_editable(question: Mapping[str, Any]) -> bool:
    """Whether it may be answered with values, beside approving and rejecting."""
    return question["kind"] in ("write", "stage")


def next_command(run: Run) -> tuple[str, str] | None:
    """What there is left to do about a run, and the command that does it."""
    if run.outcome.question:
        others = "--reject, or --edit NAME=VALUE" if is_editable(run.outcome.question) else "--reject"
        return "To go on", f"tunegraph resume {run.id} --approve (or {others})"
    if run.outcome.resumable or run.status == "interrupted":
        return "To go on", f"tunegraph resume {run.id}"
    if run.status == "failed" and run.outcome.failed:
        return "To repeat what failed", f"tunegraph retry {run.id}"
    return None


def listed(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    more = len(names) - FEW_TARGETS
    return ", ".join(names[:FEW_TARGETS]) + (f" and {more:,} more" if more > 0 else "")
