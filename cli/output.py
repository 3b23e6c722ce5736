"""With --json, stdout holds JSON alone, whatever a lab's code or its drivers print."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TextIO

_stdout: ContextVar[TextIO] = ContextVar("stdout")


def wants_json() -> bool:
    return "--json" in sys.argv


def emit(data: Any) -> None:
    write_line(json.dumps(data), _stdout.get(sys.stdout))


def write_line(line: str, stream: TextIO) -> None:
    """A reader that has left, as `head` does, or a terminal that has closed, must not end a run."""
    try:
        print(line, file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EIO):
            raise
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def mend_streams() -> None:
    """A scheduler may start a command with its streams closed, and a pipe may carry any bytes."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


@contextmanager
def json_alone() -> Iterator[None]:
    """Send Python's other output to stderr."""
    token = _stdout.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _stdout.reset(token)


def shield_stdout() -> None:
    """Send what compiled drivers and subprocesses write to stderr too, for the rest of the process."""
    mend_streams()
    sys.stdout = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
