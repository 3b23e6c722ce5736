"""A run as a stream of events, and as something to await.

The run works in a thread of its own, in step with its reader: it goes on only when the next event is asked
for. So a reader that sees something wrong and leaves can be sure that no further pulse is sent.
"""

import asyncio
import contextvars
import queue
import threading
from collections.abc import AsyncGenerator, Generator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .events import Event, RunEnded, StepFinished
from .execution import POLL_SECONDS, Paused
from .views import RunView, StepView

if TYPE_CHECKING:
    from .lab import Lab, Source


def stream(lab: "Lab", source: "Source", bindings: Mapping[str, Any]) -> Generator[Event, None, None]:
    """Closing it early, as leaving a `for` loop does, pauses the run and frees the device."""
    feed = _Feed(lab, source, bindings)
    try:
        yield from iter(feed.take, None)
    finally:
        feed.close()


async def astream(lab: "Lab", source: "Source", bindings: Mapping[str, Any]) -> AsyncGenerator[Event, None]:
    """Closing it early, or cancelling the task that reads it, pauses the run and frees the device."""
    feed = _Feed(lab, source, bindings)
    try:
        while event := await asyncio.to_thread(feed.take):
            yield event
    finally:
        feed.abandon()  # at once: the threads that `to_thread` draws on may all be busy
        await asyncio.to_thread(feed.close)


async def arun(lab: "Lab", source: "Source", bindings: Mapping[str, Any]) -> RunView:
    (run,) = [event.run async for event in astream(lab, source, bindings) if isinstance(event, RunEnded)]
    return run


class _Feed:
    def __init__(self, lab: "Lab", source: "Source", bindings: Mapping[str, Any]) -> None:
        self._lab = lab
        self._items: queue.SimpleQueue[Event | BaseException | None] = queue.SimpleQueue()
        self._wanted = threading.Semaphore(0)
        self._abandoned = threading.Event()
        self._pause = threading.Event()
        self._thread = threading.Thread(
            target=contextvars.copy_context().run, args=(self._work, source, bindings), name="tunegraph run"
        )
        self._thread.start()

    def take(self) -> Event | None:
        """The next event, or None after the last."""
        self._wanted.release()
        if isinstance(item := self._items.get(), BaseException):
            raise item
        return item

    def abandon(self) -> None:
        self._abandoned.set()
        self._pause.set()
        self._wanted.release()

    def close(self) -> None:
        self.abandon()
        self._thread.join()

    def _work(self, source: "Source", bindings: Mapping[str, Any]) -> None:
        try:
            self._wanted.acquire()
            plan = self._lab.plan(source, **bindings)
            if not self._abandoned.is_set():
                self._lab.run_checked(plan, self._hand_over)
        except BaseException as error:  # the reader raises it
            self._items.put(error)
        finally:
            self._items.put(None)

    def _hand_over(self, event: Event) -> None:
        if isinstance(event, RunEnded):
            self._items.put(event)
            return
        execution = self._lab.executor.current
        assert execution
        self._pause = execution.pause_requested
        if isinstance(event, StepFinished):
            event = replace(event, step=StepView.of(event.step, self._lab, event.run))
        self._items.put(event)
        while not self._abandoned.is_set() and not self._wanted.acquire(timeout=POLL_SECONDS):
            execution.poll()  # a reader that has stalled must not keep the run from being paused or stopped
            if not threading.main_thread().is_alive():  # nor keep the program from ending
                self.abandon()
        if self._abandoned.is_set():
            raise Paused("Paused, since its events were no longer read.")
