"""Running a stored run's graph in this process, on the store's checkpoints."""

from typing import TYPE_CHECKING, Any

from langchain_core.runnables import RunnableConfig

from .builder import RUNNING, build
from .checkpoints import checkpoints_of
from .execution import Execution, Listener
from .views import RunView

if TYPE_CHECKING:
    from .lab import Lab


def drive(lab: "Lab", run: str, listener: Listener | None) -> RunView:
    """Work on a run that holds its device until it ends or waits. Its outcome says what cut it short."""
    execution = lab.executor.current
    try:
        with lab.executor.attend(run, listener) as execution:
            _invoke(lab, execution)
    except (Exception, KeyboardInterrupt):
        if execution is None or not execution.recorded:
            raise
    return lab.show(run)


def _invoke(lab: "Lab", execution: Execution) -> None:
    config: RunnableConfig = {"configurable": {"thread_id": execution.run}}
    with checkpoints_of(lab.store) as checkpoints:
        graph = build(execution.plan, lab.executor, lambda _: execution.run).compile(checkpoints)
        # Every step is in the store, so a graph that starts over catches up without measuring again.
        latest = next(iter(list(checkpoints.list(config, limit=1))), None)
        trusted = latest is not None and _agrees(latest.checkpoint["channel_values"], execution)
        if latest and not trusted:
            checkpoints.delete_thread(execution.run)
        graph.invoke(None if trusted else {}, config, durability="sync")


def _agrees(state: dict[str, Any], execution: Execution) -> bool:
    """A store that was deleted, or restored from a backup, leaves checkpoints of steps that it lacks."""
    count = state.get("step_count", 0)
    stored = execution.lab.store.steps.between(execution.run, count, count)
    return state.get("status") == RUNNING and any(step.settled for step in stored)
