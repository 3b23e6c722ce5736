"""A run as people read it: step by step while it goes, and in sum when it ends."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .. import report
from ..report import summary
from ..store import Change, Heading, Run, Step, Store
from . import text
from .output import write_line
from .text import say, styled

if TYPE_CHECKING:
    from ..graph.events import Event

_COLOURS = {"passed": "green", "complete": "green", "failed": "red"}
_DETAIL = " " * 6


class Log:
    """Prints each step as it finishes or, for a stage on many targets, one entry for them all."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._headed = False
        self._gathered: list[Step] | None = None

    def follow(self, event: "Event") -> None:
        from ..graph.events import RunStarted, StageStarted, StepFinished

        if isinstance(event, StepFinished):
            if self._gathered is None:
                show_step(event.step, event.changes)
            else:
                self._gathered.append(event.step)
            return
        if self._gathered:
            _show_many(self._gathered)
        many = isinstance(event, StageStarted) and len(event.attempts) > summary.FEW_TARGETS
        self._gathered = [] if many else None
        if isinstance(event, RunStarted) and not self._headed:  # it starts again after each answer
            show_heading(self._store.runs.heading(event.run))
            self._headed = True


def show_heading(run: Heading) -> None:
    say(f"Run {run.id} on {run.device}: {run.title}", bold=True)


def show_trail(steps: Iterable[Step], history: Iterable[Change]) -> None:
    """Stored steps, as the log showed them."""
    stored = summary.by_step(history)
    for together in summary.rounds(steps):
        if len(together) > summary.FEW_TARGETS:
            _show_many(together)
            continue
        for step in together:
            show_step(step, stored.get(step.number, []))


def show_step(step: Step, changes: list[Change]) -> None:
    units, state = step.verdict.units if step.verdict else {}, summary.state_of(step)
    verdict = f"FAILED ({step.diagnosis})" if state == "failed" else state
    _entry(f"[{step.number}] {step.experiment} {step.target}".rstrip(), step.attempt, verdict, state)
    if step.adjusted:
        say(f"{_DETAIL}changed {text.arguments(step.adjusted, units)}")
    for detail in (summary.gist(step), *map(summary.change_line, changes)):
        say(f"{_DETAIL}{detail}")


def _show_many(steps: list[Step]) -> None:
    numbers, passed = [step.number for step in steps], sum(step.success for step in steps)
    _entry(
        f"[{min(numbers)}-{max(numbers)}] {steps[0].experiment}",
        min(step.attempt for step in steps),
        f"{passed} of {len(steps)} passed",
        "passed" if passed == len(steps) else "mixed",
    )
    others: dict[str, list[str]] = {}
    for step in steps:
        if not step.success:
            others.setdefault(step.diagnosis, []).append(step.target)
    for diagnosis, targets in others.items():
        say(f"{_DETAIL}{diagnosis}: {summary.listed(targets)}")


def _entry(what: str, attempt: int, verdict: str, state: str) -> None:
    again = f", attempt {attempt}" if attempt > 1 else ""
    coloured = styled(verdict, fg=_COLOURS.get(state, "yellow"))
    write_line(f"{styled(what)}{again}: {coloured}", sys.stdout)


def show_ending(store: Store, run: Run) -> None:
    say()
    say(f"Run {run.id} is {run.status}.", fg=_COLOURS.get(run.status, "yellow"), bold=True)
    if run.outcome.summary:
        say(run.outcome.summary)
    if run.changes:
        say()
        text.table(*summary.changes_table(summary.moves(run, store.parameters.of_run(run.id))))
    else:
        say("No parameter was changed.")
    say(f"\n{summary.usage_line(run.usage, len(run.steps))}.")
    if (path := report.default_path(store, run.id)).exists():
        say(f"Report: {text.nearby(path)}")
    if command := summary.next_command(run):
        say(": ".join(command))
