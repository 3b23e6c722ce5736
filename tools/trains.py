"""What experiments that repeat a pair of pulses share."""

from typing import Annotated, Generic

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from .experiment import Aliases
from .sweeps import SHOT_WORDS, Column, Sweep, Swept

PAIRS = Column("pairs", aliases=("pulse pairs", "n", "repetitions", "reps", "flips", "nflips"))
_REPEATS = ("repetitions", "reps")


class Train(Sweep[Swept], Generic[Swept]):
    """A sweep that is played for several numbers of pulse pairs. Here "repetitions" are pairs, not shots."""

    shots: Annotated[int | None, Aliases(*(word for word in SHOT_WORDS if word not in _REPEATS))] = Field(
        None, ge=1, description="how many times each sequence is played and averaged"
    )
    max_pairs: Annotated[int | None, Aliases("pairs", "pulse pairs", "n_pairs", "flips", *_REPEATS)] = Field(
        None, ge=2, le=1000, description="the largest number of pairs of pi pulses"
    )

    def pairs(self) -> NDArray[np.int_]:
        return np.unique(np.geomspace(1, self.max_pairs or 2, 5).round().astype(int))
