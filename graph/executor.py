"""The life of a run: taking the device, and leaving it with the right status however the run ends."""

import getpass
import logging
import os
import socket
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from langgraph.errors import GraphInterrupt, GraphRecursionError

from .. import report
from ..store import Outcome, StoreError
from ..store.database import Lock
from ..tools.errors import BackendError, InputError, RoleError
from .events import RunEnded, RunStarted
from .execution import BudgetSpent, Execution, Listener, Paused, Stopped
from .hooks import Veto
from .plan import Plan
from .truth import truth_of

if TYPE_CHECKING:
    from .lab import Lab

# A graph that somebody else drives can be dropped between two nodes, and must not keep the device.
ABANDONED_SECONDS = 5.0


class Executor:
    def __init__(self, lab: "Lab") -> None:
        self.lab = lab
        self.current: Execution | None = None
        self._depth = 0
        self._turn = threading.RLock()
        self._watchdog: threading.Timer | None = None

    def begin(self, plan: Plan, only: list[list[str]] | None = None) -> str:
        """Take the device and store a new run."""
        lab = self.lab
        with self._taking() as lock:
            setup = lab.setup | {"only": only, "model": lab.model, "chip": asdict(lab.backend.chip)}
            run = lab.store.runs.add(
                lab.backend.name, plan.request or plan.title, _holder(), plan.model_dump_json(), setup
            )
            self.current = Execution(lab, run, lock)
            self.current.charge_models()
        return run

    def reopen(self, run: str) -> Execution:
        """Take the device again for a run that has not ended."""
        with self._taking() as lock:
            heading = self.lab.store.runs.heading(run)
            if heading.device != self.lab.backend.name:
                raise InputError(
                    f"Run {run} is on {heading.device}, but this lab has {self.lab.backend.name}."
                )
            if heading.status not in ("running", "interrupted") and not heading.outcome.resumable:
                raise InputError(f"Run {run} has ended as {heading.status}, so it cannot be resumed.")
            execution = Execution(self.lab, run, lock)
            if lacking := {stage.experiment for stage in execution.plan.walk()} - set(self.lab.tools):
                raise InputError(f"Run {run} needs the experiment {lacking.pop()}, which this lab lacks.")
            self.lab.store.runs.reopen(run, _holder())
            self.current = execution
            return execution

    @contextmanager
    def _taking(self) -> Iterator[Lock]:
        self.lab.backend.warm_up()
        self.lab.register_device()
        lock = self.lab.store.take(self.lab.backend.name)
        with self._turn:
            try:
                yield lock
            except BaseException:
                self.current = None
                lock.release()
                raise
            self._watch()

    @contextmanager
    def attend(self, run: str, listener: Listener | None = None) -> Iterator[Execution]:
        """Work on a run. These nest, and the outermost one leaves the device if the run has ended."""
        with self._turn:
            execution = self.current if self.current and self.current.run == run else self.reopen(run)
            self._depth += 1
            if self._watchdog:
                self._watchdog.cancel()
        try:
            if listener:
                execution.listener = listener
                listener(RunStarted(run, self.lab.backend.name, execution.plan))
            yield execution
        except BaseException as error:
            if execution.ending is None:
                self._cut_short(execution, error)
            raise
        finally:
            with self._turn:
                self._depth -= 1
                if self._depth == 0 and execution.ending:
                    self._leave(execution)
                elif self._depth == 0:
                    self._watch()

    def record(self, execution: Execution, status: str, outcome: Outcome) -> None:
        """Store how the run ended, and what it left."""
        runs = self.lab.store.runs
        execution.charge_models()
        runs.set_wall_seconds(execution.run, execution.wall_seconds)
        if outcome.resumable:  # whoever asked for a pause need not wait for the truth about a whole chip
            runs.set_status(execution.run, status, outcome)
        runs.set_results(execution.run, self.lab.parameters, truth_of(self.lab, execution.run))
        runs.set_status(execution.run, status, outcome)
        execution.ending, execution.recorded = (status, outcome), True

    def _cut_short(self, execution: Execution, error: BaseException) -> None:
        execution.ending = status, outcome = _ending(error)
        if outcome.question:
            return
        for hooks in self.lab.hooks:
            try:
                hooks.on_abort(outcome.summary)
            except Exception as failure:  # the other hooks must still get to switch their outputs off
                problem = f"{outcome.error} The abort hook failed too: {_describe(failure)}".strip()
                outcome = replace(outcome, error=problem)
                execution.ending = (status, outcome)

    def _leave(self, execution: Execution) -> None:
        assert execution.ending
        try:
            if not execution.recorded:
                self.record(execution, *execution.ending)
        finally:
            self.current = None
            execution.lock.release()
        try:
            report.write(self.lab.store, execution.run)
        except StoreError as error:  # the run itself is stored, and its report can be written later
            logging.getLogger("tunegraph").warning("%s", error)
        execution.listener(RunEnded(self.lab.show(execution.run)))

    def _watch(self) -> None:
        def abandon(execution: Execution | None = self.current) -> None:
            with self._turn:
                if execution and execution is self.current and self._depth == 0:
                    execution.ending = (
                        "paused",
                        Outcome("Its graph was left between two stages.", resumable=True),
                    )
                    self._leave(execution)

        self._watchdog = threading.Timer(ABANDONED_SECONDS, abandon)
        self._watchdog.daemon = True
        self._watchdog.start()


def _ending(error: BaseException) -> tuple[str, Outcome]:
    match error:
        case GraphInterrupt():
            question = error.args[0][0].value
            return "paused", Outcome(question["text"], resumable=True, question=question)
        case Paused():
            return "paused", Outcome(str(error), resumable=True)
        case KeyboardInterrupt() | SystemExit():
            return "paused", Outcome("Paused by an interrupt.", resumable=True)
        case Veto():
            return "paused", Outcome(f"A hook vetoed the next acquisition: {error}", resumable=True)
        case Stopped():
            return "stopped", Outcome(str(error))
        case BudgetSpent() | BackendError() | StoreError() | RoleError() | InputError():
            return "failed", Outcome(str(error), error=str(error), resumable=True)
        case GraphRecursionError():
            text = "The procedure went round more often than the graph's recursion limit allows."
            return "failed", Outcome(text, error=text)
    text = f"A software error stopped the run: {_describe(error)}"
    return "failed", Outcome(
        text, error=text, traceback="".join(traceback.format_exception(error)), resumable=True
    )


def _describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"


def _holder() -> str:
    try:
        user = getpass.getuser()
    except (KeyError, OSError):  # a container may run under a number that has no name
        user = "someone"
    return f"{user}@{socket.gethostname()}, process {os.getpid()}"
