"""The suites that run whole procedures on the simulator, and how large each is."""

from collections.abc import Iterable
from importlib import import_module

from ..tools.errors import InputError
from .scores import Scores

# By suite: its usual size, which takes under a minute, and the full size that the manual's figures have.
SIZES = {"tune_up": (30, 100), "bring_up": (6, 100), "gates": (2, 24), "chip": (4, 10), "kills": (6, 200)}


def evaluate(
    suites: Iterable[str] = (), *, full: bool = False, count: int | None = None, seed: int = 0
) -> Scores:
    """`count` is a number of seeds, pairs or kills, or the side of the chip."""
    chosen = [suite.replace("-", "_") for suite in suites] or list(SIZES)
    if unknown := [suite for suite in chosen if suite not in SIZES]:
        raise InputError(f"There is no suite {unknown[0]}. There are: {', '.join(SIZES)}.")
    scores = Scores([])
    for suite in chosen:
        scores += import_module(f".{suite}", __package__).evaluate(count or SIZES[suite][full], seed)
    return scores
