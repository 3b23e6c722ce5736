"""A run as people read it: step by step while it goes, and in sum when it ends."""

from typing import TYPE_CHECKING

from ..store import Change, Run, Step
from . import text
from .text import say

if TYPE_CHECKING:
    from ..graph.events import Event


def follow(event: "Event") -> None:
    from ..graph.events import RunStarted, StepFinished

    if isinstance(event, RunStarted):
        say(f"Run {event.run} on {event.device}: {event.plan.title}")
    elif isinstance(event, StepFinished):
        show_step(event.step, event.changes)


def show_step(step: Step, changes: list[Change]) -> None:
    units = step.verdict.units if step.verdict else {}
    again = f", attempt {step.attempt}" if step.attempt > 1 else ""
    verdict = "passed" if step.success else f"FAILED ({step.diagnosis})" if step.settled else "pending"
    say(f"[{step.number}] {' '.join(filter(None, (step.experiment, step.target)))}{again}: {verdict}")
    details = [
        step.adjusted and f"changed {text.arguments(step.adjusted, units)}",
        step.success and step.kind == "experiment" and text.values(step.values, units),
        not (step.success and step.kind == "experiment") and step.reason,
        *map(text.change, changes),
    ]
    for detail in filter(None, details):
        say(f"      {detail}")


def show_ending(run: Run) -> None:
    say(f"\nRun {run.id} is {run.status}.")
    if run.outcome.summary:
        say(run.outcome.summary)
    if run.changes:
        say()
        rows = (
            (c.target, c.name, text.number(c.old, c.unit), text.number(c.new, c.unit)) for c in run.changes
        )
        text.table(("target", "parameter", "before", "after"), rows)
    else:
        say("No parameter was changed.")
    usage = run.usage
    say(f"\n{len(run.steps)} experiments, {usage['shots']:,} shots, {usage['device_seconds']:.1f} device s.")
    if run.outcome.resumable or run.status == "interrupted":
        answer = " --approve (or --reject, or --edit NAME=VALUE)" if run.outcome.question else ""
        say(f"To go on: tunegraph resume {run.id}{answer}")
    elif run.status == "failed" and run.outcome.failed:
        say(f"To repeat what failed: tunegraph retry {run.id}")
