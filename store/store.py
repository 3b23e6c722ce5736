"""The store as a whole: what takes more than one group of tables, or a device's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from .database import Database, Lock
from .errors import DeviceBusy, StoreError
from .parameters import ParameterTables, net, undo
from .records import Change, Heading, Outcome, Run
from .runs import RunTables
from .sqlite import SQLite
from .steps import StepTables

LOCK_PATIENCE = 0.3  # seconds; a reader holds the lock for an instant to see whether a run is alive


def _on_server(url: str) -> Database:
    if find_spec("psycopg") is None:
        raise StoreError("store.url needs tunegraph's `postgres` extra: uv sync --extra postgres")
    from .postgres import PostgreSQL

    return PostgreSQL(url)


class Store:
    def __init__(self, home: str | Path, url: str | None = None) -> None:
        """The store in a folder or, given its `url`, in a PostgreSQL database."""
        self.home = Path(home).expanduser().absolute()
        self.db = _on_server(url) if url else SQLite(self.home)
        self.db.prepare()
        self.runs = RunTables(self.db)
        self.steps = StepTables(self.db)
        self.parameters = ParameterTables(self.db)

    def close(self) -> None:
        self.db.close()

    def take(self, device: str) -> Lock:
        """Hold a device, until the lock is released or this process dies."""
        lock = self.db.lock(device)
        if lock.acquire(LOCK_PATIENCE):
            return lock
        run = self.runs.running(device)
        holder = f"run {run.id} ({run.title}), started by {run.holder}" if run else "another command"
        raise DeviceBusy(f"The device {device} is held by {holder}. Wait for it, or pause or stop it.")

    @contextmanager
    def holding(self, device: str) -> Iterator[None]:
        lock = self.take(device)
        try:
            yield
        finally:
            lock.release()

    def headings(self) -> list[Heading]:
        """Every run, newest first."""
        return [self._checked(heading) for heading in self.runs.headings()]

    def heading(self, run: str) -> Heading:
        return self._checked(self.runs.heading(run))

    def _checked(self, heading: Heading) -> Heading:
        """A run that says it is running was killed if nobody holds its device."""
        if heading.status != "running" or not (lock := self.db.lock(heading.device)).acquire(0):
            return heading
        try:
            heading = self.runs.heading(heading.id)  # it may have ended just now
        finally:
            lock.release()
        return replace(heading, status="interrupted") if heading.status == "running" else heading

    def run(self, run: str) -> Run:
        heading = self.heading(run)
        details = self.runs.details(run)
        trail = self.steps.between(run)
        return Run(
            **vars(heading),
            plan=details["plan"],
            setup=details["setup"],
            steps=[step for step in trail if step.kind == "experiment"],
            trail=trail,
            changes=net(self.parameters.of_run(run)),
            parameters=details["parameters"] or self.parameters.current(heading.device),
            usage=self.runs.usage(run),
            truth=details["truth"],
        )

    def rollback(self, run: str) -> list[Change]:
        """Give each parameter that a run changed the value that it had before. Gives those that moved."""
        device = self.runs.heading(run).device
        with self.holding(device):
            now = self.parameters.current(device)
            changes = net(
                replace(change, old=now.get(change.target, {}).get(change.name))
                for change in undo(self.parameters.of_run(run))
            )
            self.parameters.apply(device, changes, f"rollback of run {run}")
        return changes

    def pause(self, run: str) -> None:
        """Ask a running run, in any process, to pause."""
        if (status := self.heading(run).status) == "running":
            self.runs.set_request(run, "pause")
        elif status != "paused":
            raise StoreError(f"Run {run} is {status}, so it cannot be paused.")

    def stop(self, run: str) -> None:
        """End a run for good, whether it is running or waiting."""
        heading = self.heading(run)
        if heading.status == "running":
            self.runs.set_request(run, "stop")
        elif heading.status == "interrupted" or heading.outcome.resumable:
            self.runs.set_status(run, "stopped", Outcome("Stopped on request."))
        elif heading.status != "stopped":
            raise StoreError(f"Run {run} is {heading.status}, so it cannot be stopped.")
