"""Running a stored run's graph in this process, on checkpoints in the lab's home."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.sqlite import SqliteSaver

from ..store import Run, Store, StoreError
from .builder import build
from .execution import Execution, Listener

if TYPE_CHECKING:
    from .lab import Lab


def drive(lab: "Lab", run: str, listener: Listener | None) -> Run:
    """Work on a run that holds its device until it ends or waits. Its outcome says what cut it short."""
    execution = None
    try:
        with lab.executor.attend(run, listener) as execution:
            _invoke(lab, execution)
    except (Exception, KeyboardInterrupt):
        if execution is None or not execution.recorded:
            raise
    return lab.show(run)


def _invoke(lab: "Lab", execution: Execution) -> None:
    config: RunnableConfig = {"configurable": {"thread_id": execution.run}}
    with _checkpoints(lab.store) as checkpoints:
        graph = build(execution.plan, lab.executor, lambda _: execution.run).compile(checkpoints)
        given = None if checkpoints.get_tuple(config) else {}
        graph.invoke(given, config, durability="sync")


@contextmanager
def _checkpoints(store: Store) -> Iterator[BaseCheckpointSaver]:
    path = store.home / "checkpoints.sqlite"
    try:
        with closing(sqlite3.connect(path, check_same_thread=False, timeout=30)) as connection:
            yield SqliteSaver(connection)
    except sqlite3.Error as error:
        raise StoreError(f"Cannot use the checkpoints in {path}: {error}. Nothing stored is lost.") from error
