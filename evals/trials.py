"""Simulated labs that leave nothing behind, and the grading of what a whole procedure did in them."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..graph import Lab
from ..store import Run
from ..tools.errors import InputError

GOOD = 1.2
"""Times the coherence limit: a qubit whose Clifford error is within this counts as calibrated."""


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
    if (truth := (run.truth or {}).get(qubit)) is None:
        raise InputError(f"'{run.title}' measured nothing on {qubit}, so it cannot be graded.")
    return truth["clifford_error"] / truth["coherence_limit"]


def grade(run: Run, qubit: str) -> dict[str, Any]:
    return {"qubit": qubit, "status": run.status, "over_limit": over_limit(run, qubit)}


def is_calibrated(graded: dict[str, Any]) -> bool:
    return graded["status"] == "complete" and graded["over_limit"] <= GOOD


def is_false_success(graded: dict[str, Any], beyond: float = GOOD) -> bool:
    return graded["status"] == "complete" and not graded["over_limit"] <= beyond
