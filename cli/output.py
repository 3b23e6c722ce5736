"""With --json, stdout holds JSON alone, whatever a lab's code or its drivers print."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import Any, TextIO

_stdout: ContextVar[TextIO] = ContextVar("stdout")


def wants_json() -> bool:
    return "--json" in sys.argv


def emit(data: Any) -> None:
    print(json.dumps(data), file=_stdout.get(sys.stdout), flush=True)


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
    sys.stdout = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
