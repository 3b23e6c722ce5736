"""What every suite gives: figures with their sample sizes and confidence intervals."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from scipy import stats

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None
    """None if it is unknown, as a cost is without a price."""
    samples: int = 1
    interval: tuple[float, float] | None = None
    percent: bool = False
    """Whether it is a share from 0 to 1, to be shown as a percentage."""
    peer: str = ""
    """k-agents' figure for the same thing, if there is one."""
    caveat: str = ""
    """Why the two are not like for like, if they are not."""
    suite: str = ""
    """Which suite it is from, in a table of several."""


def share(name: str, outcomes: Sequence[bool], peer: str = "", caveat: str = "") -> Figure:
    """The share of true outcomes, with Wilson's interval."""
    if not outcomes:
        return Figure(name, None, 0, None, True, peer, caveat)
    test = stats.binomtest(int(sum(outcomes)), len(outcomes))
    low, high = test.proportion_ci(CONFIDENCE, "wilson")
    return Figure(name, float(test.statistic), len(outcomes), (float(low), float(high)), True, peer, caveat)


def median(
    name: str, values: Sequence[float], peer: str = "", caveat: str = "", *, percent: bool = False
) -> Figure:
    """The median, with the interval that order statistics give once there are enough values."""
    if not values:
        return Figure(name, None, 0, None, percent, peer, caveat)
    ends = stats.quantile_test(values).confidence_interval(CONFIDENCE)
    interval = (float(ends.low), float(ends.high)) if np.isfinite([ends.low, ends.high]).all() else None
    return Figure(name, float(np.median(values)), len(values), interval, percent, peer, caveat)


@dataclass(frozen=True)
class Scores:
    figures: list[Figure]
    details: dict[str, Any] = field(default_factory=dict)
    """Plain JSON, such as `accuracy` and the cases that went wrong."""

    def to_json(self) -> dict[str, Any]:
        return {**self.details, "figures": [asdict(figure) for figure in self.figures]}

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(self.figures + other.figures, self.details | other.details)
