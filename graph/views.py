"""A stored run as Python users get it."""

from typing import TYPE_CHECKING

from ..store import Run

if TYPE_CHECKING:
    from .lab import Lab


def view(lab: "Lab", run: str) -> Run:
    return lab.store.run(run)
