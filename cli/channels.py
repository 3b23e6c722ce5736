"""With `--json`, stdout holds JSON alone, whatever a lab's own code or its drivers print."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any, TextIO

_reserved: list[TextIO] = []


def emit(data: Any) -> None:
    """Print a line of JSON on the real stdout."""
    print(json.dumps(data), file=_reserved[-1] if _reserved else sys.stdout, flush=True)


@contextmanager
def json_alone() -> Iterator[None]:
    """Send all output to stderr, but for that of `emit`."""
    with ExitStack() as stack:
        real = sys.stdout
        if real is sys.__stdout__:  # compiled drivers and child processes write to the descriptor itself
            real = stack.enter_context(os.fdopen(os.dup(1), "w"))
            os.dup2(2, 1)
            stack.callback(os.dup2, real.fileno(), 1)
            stack.callback(sys.stdout.flush)
        _reserved.append(real)
        stack.callback(_reserved.pop)
        with redirect_stdout(sys.stderr):
            yield
