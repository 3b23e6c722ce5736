"""Ctrl-C, `kill` and a lost terminal all pause a run, so that its abort hooks are called."""

import math
import signal
import time
import traceback
from types import FrameType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..graph.executor import Executor

# One Ctrl-C can come twice, from the terminal and a wrapper. The second must not cut an abort hook short.
ECHO_SECONDS = 2.0


def pause_on_signals(executor: "Executor") -> None:
    last = -math.inf

    def interrupt(_: int, frame: FrameType | None) -> None:
        """The request alone would wait for a driver that never polls, and the exception can be swallowed."""
        nonlocal last
        if execution := executor.current:
            execution.pause_requested.set()
        if time.monotonic() - last > ECHO_SECONDS and not (execution and _is_importing(frame)):
            last = time.monotonic()
            raise KeyboardInterrupt

    for number in (getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP")):
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as `nohup` leaves it
            signal.signal(number, interrupt)


def _is_importing(frame: FrameType | None) -> bool:
    """A library whose import is cut short stays half loaded, and recording the run may need it."""
    return any("importlib._bootstrap" in outer.f_code.co_filename for outer, _ in traceback.walk_stack(frame))
