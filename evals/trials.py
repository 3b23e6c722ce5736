"""Simulated labs that leave nothing behind, for suites that run whole procedures."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..graph import Lab
from ..store import Run


@contextmanager
def scratch_lab(*device: Any, **options: Any) -> Iterator[Lab]:
    """Takes what `Lab.simulated` does."""
    with tempfile.TemporaryDirectory(prefix="tunegraph-") as home:
        lab = Lab.simulated(*device, home=home, **options)
        try:
            yield lab
        finally:
            lab.store.close()


def over_limit(run: Run, qubit: str) -> float:
    """A qubit's true Clifford error after a run, as a multiple of its coherence limit."""
    truth = (run.truth or {})[qubit]
    return truth["clifford_error"] / truth["coherence_limit"]
