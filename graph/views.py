"""Stored runs and steps as Python users get them: with their data, and at home in a notebook."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from .. import report
from ..report import numbers, summary
from ..store import Run, Step
from ..tools.errors import InputError
from ..tools.plots import Plot
from ..tools.results import Trace
from ..tools.units import FULL_SCALE

if TYPE_CHECKING:
    from .lab import Lab


class _Attached:
    """A record that knows its lab. A pickle holds the record alone, since a lab holds connections."""

    _lab: "Lab"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lab"}

    @property
    def _attached(self) -> bool:
        return "_lab" in vars(self)

    @property
    def _source(self) -> "Lab":
        if not self._attached:
            raise InputError(
                "This is a copy, which cannot reach the store. `lab.show(run)` gives one that can."
            )
        return self._lab


class StepView(_Attached, Step):
    _run: str

    @classmethod
    def of(cls, step: Step, lab: "Lab", run: str) -> Self:
        view = cls(**vars(step))
        view._lab, view._run = lab, run
        return view

    @property
    def trace(self) -> Trace:
        """The raw data as plain arrays in SI units, with the units' names beside them."""
        if self.kind != "experiment":
            raise InputError(f"Step {self.number} measured nothing, so it has no data: {self.reason}")
        return Trace.from_bytes(self._source.store.steps.data(self._run, self.number)[1])

    @property
    def data(self) -> dict[str, Any]:
        """What was swept, by name, and `signal`. A column that has a physical unit is a Pint quantity."""
        trace = self.trace
        columns = trace.columns | {"signal": trace.signal}
        return {name: _with_unit(column, trace.units.get(name, "")) for name, column in columns.items()}

    @property
    def plot(self) -> Plot:
        """The points and fitted curves of its plot. `Lab.plot` draws them as a PNG."""
        return Plot.model_validate(self._source.store.steps.plot(self._run, self.number) or {})

    def __repr__(self) -> str:
        state = summary.state_of(self)
        return summary.plain(
            f"<Step {self.number}, {self.experiment} {self.target}, {state}: {summary.gist(self)}>"
        )

    def _repr_html_(self) -> str | None:
        from ..report.pages import step_cell

        return step_cell(self._lab.store, self._run, self) if self._attached else None


class RunView(_Attached, Run):
    steps: list[StepView]  # pyright: ignore[reportIncompatibleVariableOverride]
    trail: list[StepView]  # pyright: ignore[reportIncompatibleVariableOverride]

    def report(self, path: str | Path | None = None) -> Path:
        """Write the HTML report, by default into the lab's home."""
        return report.write(self._source.store, self.id, path)

    def __repr__(self) -> str:
        counts = (
            f"{numbers.count(len(self.steps), 'experiment')}, {numbers.count(len(self.changes), 'change')}"
        )
        why = f". {self.outcome.summary}" if self.outcome.summary and self.status != "complete" else ""
        return summary.plain(f"<Run {self.id}, {self.title}, {self.status}: {counts}{why}>")

    def _repr_html_(self) -> str | None:
        from ..report.pages import run_cell

        return run_cell(self._lab.store, self) if self._attached else None


def view(lab: "Lab", run: str) -> RunView:
    stored = lab.store.run(run)
    trail = [StepView.of(step, lab, stored.id) for step in stored.trail]
    steps = [step for step in trail if step.kind == "experiment"]
    found = replace(RunView(**vars(stored)), trail=trail, steps=steps)
    found._lab = lab
    return found


def _with_unit(column: Any, unit: str) -> Any:
    if unit in ("", "a.u.", FULL_SCALE):  # Pint would read "a.u." as years times daltons
        return column
    import pint

    units = pint.get_application_registry()  # the user's own, so that the quantities mix with theirs
    return units.Quantity(column, unit) if unit in units else column
