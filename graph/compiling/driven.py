"""The nodes of a graph that somebody else drives: a user's program, or LangGraph's server.

Such a graph begins a run of its own from each input. It ends with a status where `Lab.run` would return
one, and its driver may cancel it at any time.
"""

import asyncio
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypedDict

from langchain_core.runnables import RunnableLambda
from langgraph.config import get_stream_writer
from langgraph.errors import GraphInterrupt
from langgraph.graph import END, StateGraph

from ...store import StoreError
from ...tools.errors import BackendError, InputError, RoleError
from ..builder import REFUSED, RUNNING, Report, State, Subgraph, Update, Work, first_state
from ..events import RunStarted
from ..execution import Execution
from ..plan import Plan
from .form import Field, filled_in, form_of
from .progress import progress
from .replies import prepare_for_reply

if TYPE_CHECKING:
    from ..lab import Lab

Planning = Callable[["Lab", Mapping[str, Any]], Plan]

_REFUSALS = (InputError, StoreError, RoleError, BackendError)
_cancelled: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)


class Driven:
    state: type[Any] = State
    output: type[Any] = Report

    def __init__(self, lab: "Lab", fields: Mapping[str, Field], plan: Planning) -> None:
        if kept := sorted(fields.keys() & self.state.__annotations__.keys()):
            raise InputError(f"The graph's state needs the name `{kept[0]}`. Give the variable another.")
        self.lab, self._fields, self._plan = lab, fields, plan
        self.form: type[Any] = form_of(fields)

    def add_start(self, graph: StateGraph, first: str) -> None:
        def start(given: Any) -> Update:
            try:
                update = self.begin(filled_in(self._fields, given))
            except _REFUSALS as error:
                update = self.ended({"run": "", "status": REFUSED, "summary": str(error)}, given)
            # A thread keeps its state, and the next run must not take its qubits from this one's input.
            return dict.fromkeys(self._fields) | update

        def verdict(state: State) -> str:
            return "checked" if state["status"] == RUNNING else REFUSED

        # Read unchecked: LangGraph would raise for a wrong type before the node could say what is wrong.
        Given = TypedDict("Given", dict.fromkeys(self._fields, Any))  # pyright: ignore[reportArgumentType]
        graph.add_node("start", _cancellable(start), input_schema=Given)
        graph.add_conditional_edges("start", verdict, {"checked": first, REFUSED: END})

    def node(self, name: str, work: Work, subgraph: Subgraph, nested: bool) -> Any:
        def inner(state: Any) -> Any:
            with self.lab_of(state).executor.attend(state["run"]) as execution:
                return self.perform(name, lambda: work(execution, state, subgraph), execution, state)

        def outer(state: Any) -> Any:
            execution = None
            try:
                with _attending(self.lab_of(state), state["run"]) as execution:
                    return self.perform(name, lambda: work(execution, state, subgraph), execution, state)
            except Exception as error:
                return self.ended(_report_after(error, execution, state["run"]), state)

        return inner if nested else _cancellable(outer)

    # What a graph for Studio adds to

    def lab_of(self, state: Mapping[str, Any]) -> "Lab":
        return self.lab

    def begin(self, values: Mapping[str, Any]) -> Update:
        return self.begin_in(self.lab, values)

    def begin_in(self, lab: "Lab", values: Mapping[str, Any]) -> Update:
        plan = self._plan(lab, values)
        with _attending(lab, lab.executor.begin(plan)) as execution:
            execution.listener(RunStarted(execution.run, lab.backend.name, plan))
            if execution.pause_requested.is_set():  # cancelled while it was being planned
                execution.poll()
            return dict(first_state(execution))

    def perform(self, name: str, work: Callable[[], Update], execution: Execution, state: Any) -> Any:
        try:
            return work()
        except GraphInterrupt as asking:
            asking.args[0][0].value["run"] = execution.run  # a graph around this one may not keep the id
            raise

    def ended(self, report: Report, state: Any) -> Update:
        """The update for a run that was refused or cut short."""
        return dict(report)


@contextmanager
def _attending(lab: "Lab", run: str) -> Iterator[Execution]:
    """Work on a run, with its events going to the graph's stream and a cancellation pausing it."""
    write, execution = get_stream_writer(), None
    try:
        with lab.executor.attend(run) as execution:
            execution.listener = lambda event: write(progress(event))
            execution.pause_requested = _cancelled.get() or execution.pause_requested
            yield execution
    finally:
        if execution:
            execution.listener = lambda event: None  # the stream can only be written to from a node


def _report_after(error: Exception, execution: Execution | None, run: str) -> Report:
    """Raises again what is for the driver: a bug, or a question that can be answered on its thread."""
    if execution is None and isinstance(error, _REFUSALS):
        return {"run": run, "status": REFUSED, "summary": str(error)}
    if execution is None or execution.ending is None or not execution.recorded:
        raise error
    status, outcome = execution.ending
    if outcome.traceback or (outcome.question and prepare_for_reply()):
        raise error
    return {"run": run, "status": status, "summary": outcome.summary}


def _cancellable(node: Callable[[Any], Any]) -> RunnableLambda:
    """A cancelled task leaves its thread running, so this one pauses the run and waits until it has."""

    async def in_thread(state: Any) -> Any:
        _cancelled.set(cancelled := threading.Event())
        working = asyncio.ensure_future(asyncio.to_thread(node, state))
        try:
            return await asyncio.shield(working)
        except asyncio.CancelledError:
            cancelled.set()
            with suppress(Exception):  # the run has stored its own outcome
                await working
            raise

    return RunnableLambda(node, in_thread)
