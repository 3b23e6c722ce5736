"""Running a stored run's graph in this process, on the store's checkpoints."""

from typing import TYPE_CHECKING

from langchain_core.runnables import RunnableConfig

from .builder import build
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
        given = None if checkpoints.get_tuple(config) else {}
        graph.invoke(given, config, durability="sync")
