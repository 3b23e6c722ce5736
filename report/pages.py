"""The report, and the parts of it that notebooks show, rendered from templates that escape all text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined

from ..store import Change, Run, Step, Store
from . import charts, chip, colours, numbers, summary
from .flow import flow_of

_OPEN_STEPS = 16  # a longer run starts folded, so that it can be taken in and opens quickly
_POINTS_ON_A_CHIP = 200  # of each series


@dataclass(frozen=True)
class Section:
    """A target's part of a run on many targets."""

    target: str
    steps: list[Step]
    state: str
    changes: summary.Table
    truth: summary.Table


class RunPage:
    """What the templates ask about a run. Plots are read one at a time, as they are drawn."""

    def __init__(self, store: Store, run: Run) -> None:
        self.run, self._store = run, store
        history = store.parameters.of_run(run.id)
        self.moves = summary.moves(run, history)
        self.stored = summary.by_step(history)
        self.by_target: dict[str, list[Step]] = {}
        for step in run.trail:
            self.by_target.setdefault(step.target, []).append(step)
        self.many = len(self.by_target) > summary.FEW_TARGETS
        self.failed = chip.failed_targets(run)
        # Each piece of advice redraws the whole map so far, so only the last of a search is shown.
        self._maps = set(
            {(s.experiment, s.target): s.number for s in run.trail if s.kind == "advice"}.values()
        )

    @property
    def started(self) -> str:
        return datetime.fromtimestamp(self.run.started).astimezone().strftime("%Y-%m-%d %H:%M %Z")

    @property
    def extent(self) -> str:
        """The targets by name or, if there are many, how they fared."""
        if not self.many:
            return ", ".join(filter(None, self.by_target)) or "No qubit measured"
        return f"{len(self.by_target):,} targets" + (f", {len(self.failed):,} failed" if self.failed else "")

    @property
    def proposed(self) -> summary.Table:
        """The changes that the run's question is about."""
        changes = (self.run.outcome.question or {}).get("changes", [])
        return summary.changes_table([summary.Moved(Change(**change), 0) for change in changes])

    def panels(self, step: Step) -> list[dict[str, Any]]:
        if step.kind == "advice" and step.number not in self._maps:
            return []
        plot = self._store.steps.plot(self.run.id, step.number)
        return charts.panels_of(plot, _POINTS_ON_A_CHIP) if self.many else charts.panels_of(plot)

    def highlights(self) -> Iterator[tuple[Step, list[dict[str, Any]]]]:
        """The maps of searches, and the latest matrices of each kind of tomography, newest first."""
        latest = {(step.experiment, step.target): step for step in ([] if self.many else self.run.trail)}
        for step in sorted(latest.values(), key=lambda step: -step.number):
            plot = self._store.steps.plot(self.run.id, step.number) or {"panels": []}
            if step.kind == "advice" or any(panel["kind"] == "matrix" for panel in plot["panels"]):
                yield step, charts.panels_of(plot)

    def is_open(self, step: Step) -> bool:
        own = self.by_target[step.target]
        few = len(own if self.many else self.run.trail) <= _OPEN_STEPS
        return few or (step is own[-1] and not step.success)

    def link(self, target: str) -> str:
        """The place in the page for a target: its section, or else the step that says most about it."""
        steps = self.by_target[target]
        if self.many:
            return f"#target-{steps[0].number}"
        return f"#step-{steps[-1 if target in self.failed else 0].number}"

    def sections(self) -> Iterator[Section]:
        """Failures first."""
        moves: dict[str, list[summary.Moved]] = {}
        for moved in self.moves:
            moves.setdefault(moved.change.target, []).append(moved)
        truth = self.run.truth or {}
        for target in sorted(self.by_target, key=lambda target: target not in self.failed):
            changes = summary.changes_table(moves.get(target, []))
            own = summary.truth_table({target: truth[target]} if target in truth else {})
            yield Section(target, self.by_target[target], self._state(target), changes, own)

    def _state(self, target: str) -> str:
        if target in self.failed:
            return "failed"
        return "complete" if summary.has_ended(self.run) else "pending"


def report(store: Store, run: Run) -> Iterator[str]:
    """The whole page, piece by piece, so that a large chip's is never in memory at once."""
    page, flow = RunPage(store, run), flow_of(run.plan, run)
    return (
        _templates().get_template("report.html.jinja").generate(page=page, flow=flow, chip=chip.chip_of(run))
    )


def plot_page(title: str, plot: Mapping[str, Any]) -> str:
    """A page of nothing but a plot."""
    return _templates().get_template("plot.html.jinja").render(title=title, panels=charts.panels_of(plot))


def run_cell(store: Store, run: Run) -> str:
    return _cell(page=RunPage(store, run), flow=flow_of(run.plan, run))


def step_cell(store: Store, run: str, step: Step) -> str:
    stored = summary.by_step(store.parameters.of_run(run)).get(step.number)
    return _cell(step=step, panels=charts.panels_of(store.steps.plot(run, step.number)), stored=stored)


def plan_cell(plan: dict[str, Any]) -> str:
    return _cell(plan=plan, flow=flow_of(plan))


def _cell(**content: Any) -> str:
    return _templates().get_template("cell.html.jinja").render(content)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__ or ""),
        # Compiling the templates takes four times as long as drawing a one-qubit run with them.
        bytecode_cache=FileSystemBytecodeCache(pattern="tunegraph-%s.cache"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )
    modules = {"numbers": numbers, "summary": summary, "colours": colours, "charts": charts}
    templates.globals.update(modules)
    return templates


def _visible(value: Any) -> Any:
    return summary.plain(value) if type(value) is str else value
