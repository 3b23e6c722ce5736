"""A run while this process is working on it: it holds the device, and minds requests and budgets."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from ..store import Outcome
from ..store.database import Lock
from ..store.parameters import undo
from ..tools.chip import Parameters, key_of
from ..tools.units import show
from .events import Event
from .grouping import Targets
from .plan import Plan

if TYPE_CHECKING:
    from .lab import Lab

EXPERIMENTS_PER_TARGET = 200  # twice the cap of the longest published search, and 30 tune-ups
POLL_SECONDS = 0.05  # how often the store is asked for a pause or stop

Listener = Callable[[Event], None]
T = TypeVar("T")


class Paused(Exception):
    """The run is to wait, and can be resumed."""


class Stopped(Exception):
    """The run is to end for good."""


class BudgetSpent(Exception):
    """The run may not use any more."""


class Execution:
    def __init__(self, lab: "Lab", run: str, lock: Lock) -> None:
        self.lab, self.run, self.lock = lab, run, lock
        heading, details = lab.store.runs.heading(run), lab.store.runs.details(run)
        self.number = heading.number
        self.plan = Plan.model_validate(details["plan"])
        self.only: list[list[str]] | None = details["setup"].get("only")
        self.listener: Listener = lambda event: None
        self.pause_requested = threading.Event()
        self.ending: tuple[str, Outcome] | None = None
        self.recorded = False
        self._started = time.monotonic() - heading.wall_seconds
        self._polled = 0.0

    @cached_property
    def targets(self) -> dict[str, Targets]:
        """By the path of each stage that calls a tool."""
        return {stage.path: Targets(stage.targets) for stage in self.plan.walk()}

    @cached_property
    def at_start(self) -> Parameters:
        """The parameters as they would be without this run's changes."""
        parameters = self.lab.parameters
        for change in undo(self.lab.store.parameters.of_run(self.run)):
            values = parameters.setdefault(change.target, {})
            if change.new is None:
                values.pop(change.name, None)
            else:
                values[change.name] = change.new
        return parameters

    @property
    def wall_seconds(self) -> float:
        return time.monotonic() - self._started

    def poll(self) -> None:
        """Raise if the run is to pause or stop, or is out of time. Cheap enough to call in any loop."""
        if self.pause_requested.is_set():
            raise Paused("Paused on request.")
        if time.monotonic() - self._polled < POLL_SECONDS:
            return
        self._polled = time.monotonic()
        request = self.lab.store.runs.request(self.run)
        if request == "pause":
            raise Paused("Paused on request.")
        if request == "stop":
            raise Stopped("Stopped on request.")
        _within(self.wall_seconds, self.lab.settings.budget.wall_time, "wall_time", "s")

    def minding_requests(self, work: Callable[[], T]) -> T:
        """The result of a long computation that cannot poll. A pause leaves it behind, so it must be pure."""
        done: Future[T] = Future()

        def compute() -> None:
            try:
                done.set_result(work())
            except BaseException as error:  # `result` raises it
                done.set_exception(error)

        self.poll()
        threading.Thread(target=compute, daemon=True).start()
        while not wait([done], POLL_SECONDS).done:
            self.poll()
        return done.result()

    def afford_steps(self, steps: int) -> None:
        budget = self.lab.settings.budget.experiments or EXPERIMENTS_PER_TARGET * self._target_count
        _within(steps, budget, "experiments")

    def afford_device_time(self, seconds: float) -> None:
        _within(seconds, self.lab.settings.budget.device_time, "device_time", "s")

    def afford_models(self) -> None:
        """Raise if models have used up their budget. A call's size is known only afterwards."""
        if self.charge_models():
            usage, budget = self.lab.store.runs.usage(self.run), self.lab.settings.budget
            _within(usage["input_tokens"] + usage["output_tokens"], budget.tokens, "tokens")
            _within(usage["cost_usd"] or 0, budget.cost_usd, "cost_usd")

    def charge_models(self) -> bool:
        """Store the model calls made since the last time. Says whether there were any."""
        calls = self.lab.roles.take_calls()
        for call in calls:
            self.lab.store.runs.add_model_call(
                self.run, call.role, call.input_tokens, call.output_tokens, call.cost_usd
            )
        return bool(calls)

    @cached_property
    def _target_count(self) -> int:
        return len({key_of(target) for stage in self.plan.walk() for target in stage.targets})


def _within(amount: float, budget: float, name: str, unit: str = "") -> None:
    if not amount <= budget:  # written so that NaN is refused too
        needs, has = show(amount, unit, 7), show(budget, unit, 7)
        raise BudgetSpent(f"The budget is spent: the run would reach {needs} of {has} (budget.{name}).")
