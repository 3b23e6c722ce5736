"""The live view under a run's log: its stages, a chip at a glance, and what it has used so far."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from ..graph.events import Event, RunStarted, StageStarted, StepFinished
from ..graph.execution import Listener
from ..graph.grouping import qubits_of
from ..report.layout import cells_of
from ..report.numbers import duration
from ..report.summary import FEW_TARGETS, plain, rounds, usage_line
from ..store import Step
from .display import Log

if TYPE_CHECKING:
    from ..graph import Lab

_FRAMES_PER_SECOND = 4  # drawing shares the interpreter with the run
_STAGES_SHOWN = 12
_MARKS = {
    "idle": ("·", "dim"),
    "measuring": ("○", "cyan"),
    "passed": ("■", "green"),
    "failed": ("✗", "bold red"),
}
_WORST_FIRST = ("failed", "measuring", "passed", "idle")


@contextmanager
def watching(lab: "Lab", log: Log) -> Iterator[Listener]:
    """A listener that draws while the block lasts, and then leaves just the log on the screen."""
    board = Board(lab)

    def listener(event: Event) -> None:
        board.note(event)
        log.follow(event)

    # What a lab's own code prints passes through this console too, and must not be read as markup.
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    with Live(board, console=console, transient=True, refresh_per_second=_FRAMES_PER_SECOND):
        yield listener


@dataclass
class _Row:
    path: str
    name: str
    instruction: str
    targets: int
    states: dict[str, str] = field(default_factory=dict)
    """How each target's latest attempt stands."""
    attempt: int = 1


class Board:
    """Events come from the run's thread and drawing from Rich's, so drawing works on copies."""

    def __init__(self, lab: "Lab") -> None:
        self._lab = lab
        self._rows: dict[str, _Row] = {}
        self._current = ""
        self._qubits: dict[str, str] = {}
        self._grid: list[list[str]] = []
        self._done_before: set[tuple[str, str, int]] = set()
        self._experiments = 0
        self._usage, self._usage_read = "", 0.0
        self._began = time.monotonic()
        self._spinner = Spinner("dots", style="cyan")

    def note(self, event: Event) -> None:
        match event:
            case RunStarted(run, _, plan):
                self._rows = {
                    s.path: _Row(s.path, s.experiment or "", s.instruction, len(s.targets))
                    for s in plan.walk()
                }
                self._grid = self._chip_grid() if len(plan.targets) > FEW_TARGETS else []
                self._recall([step for step in self._lab.store.steps.between(run) if step.settled])
            case StageStarted(run, stage, attempts) if stage.path in self._rows:
                self._current = stage.path
                self._rows[stage.path].attempt = max(attempts.values())
                for target, attempt in attempts.items():
                    if (stage.path, target, attempt) not in self._done_before:
                        self._mark(stage.path, target, "measuring")
                self._done_before.clear()
                self._read_usage(run)
            case StepFinished(run, step):
                self._finish(step)
                if time.monotonic() - self._usage_read > 1 / _FRAMES_PER_SECOND:
                    self._read_usage(run)

    def _recall(self, steps: list[Step]) -> None:
        """The steps from before a pause. The stage that it cut short starts again, but repeats none."""
        for step in steps:
            self._finish(step)
        self._done_before = {(s.path, s.target, s.attempt) for last in rounds(steps)[-1:] for s in last}

    def _finish(self, step: Step) -> None:
        self._experiments += step.kind == "experiment"
        self._mark(step.path, step.target, "passed" if step.success else "failed")

    def _mark(self, path: str, target: str, state: str) -> None:
        if path in self._rows:
            self._rows[path].states[target] = state
        self._qubits.update(dict.fromkeys(qubits_of(target), state))

    def _read_usage(self, run: str) -> None:
        self._usage = usage_line(self._lab.store.runs.usage(run), self._experiments)
        self._usage_read = time.monotonic()

    def _chip_grid(self) -> list[list[str]]:
        chip = self._lab.backend.chip
        at = {cell: qubit for qubit, cell in cells_of(chip.qubits, chip.couplings).items()}
        columns, rows = (1 + max(cell[axis] for cell in at) for axis in (0, 1))
        return [[at.get((x, y), "") for x in range(columns)] for y in range(rows)]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[RenderableType]:
        room = max(console.height - 4, 1)
        stages = self._stages(min(_STAGES_SHOWN, room))
        yield Text()
        yield stages
        if self._grid and room - stages.row_count > 2:
            yield Text()
            yield self._chip(options.max_width // 2, room - stages.row_count - 1)
        status = filter(None, (duration(time.monotonic() - self._began), self._usage, "Ctrl-C pauses"))
        yield Text(" · ".join(status), "dim")

    def _stages(self, most: int) -> Table:
        rows = list(self._rows.values())
        at = next((n for n, row in enumerate(rows) if row.path == self._current), 0)
        first = max(min(at - most // 2, len(rows) - most), 0)
        table = Table.grid(padding=(0, 1), expand=True)
        for _ in range(5):
            table.add_column(no_wrap=True)
        table.add_column(no_wrap=True, ratio=1)
        for row in rows[first : first + most]:
            table.add_row(*self._cells(row))
        return table

    def _cells(self, row: _Row) -> tuple[RenderableType, ...]:
        tally = Counter(list(row.states.values()))
        total = tally.total() or row.targets  # those that have failed earlier never come
        active = row.path == self._current and tally["measuring"] > 0
        style = "bold" if active else "" if tally else "dim"
        state = next((state for state in _WORST_FIRST if tally[state]), "idle")
        mark = Text("✓", "green") if state == "passed" else Text(*_MARKS[state])
        notes = Text()
        if row.targets > 1:
            notes.append(f"{tally['passed']}/{total} ", style)
            notes.append(f"{tally['failed']} failed " if tally["failed"] else "", "red")
        notes.append(f"attempt {row.attempt} " if row.attempt > 1 else "", "yellow")
        bar = ProgressBar(total, tally["passed"] + tally["failed"], 16, complete_style="cyan")
        return (
            self._spinner if active else mark,
            Text(row.path, style),
            Text(plain(row.name), style),
            bar if row.targets > 1 else "",
            notes,
            Text(" ".join(plain(row.instruction).split()), "dim", overflow="ellipsis"),
        )

    def _chip(self, width: int, height: int) -> Text:
        """A mark for each qubit or, where they do not fit, for the worst of each block of them."""
        across, down = -(-len(self._grid[0]) // max(width - 1, 1)), -(-len(self._grid) // height)
        lines = []
        for top in range(0, len(self._grid), down):
            line = Text("  ")
            for left in range(0, len(self._grid[0]), across):
                block = (name for row in self._grid[top : top + down] for name in row[left : left + across])
                states = [self._qubits.get(name, "idle") for name in block if name]
                mark, style = _MARKS[min(states, key=_WORST_FIRST.index)] if states else (" ", "")
                line.append(f"{mark} ", style)
            lines.append(line)
        return Text("\n").join(lines)
