from typing import Annotated, Any

from pydantic import Field

from ..experiment import Aliases, Output
from ..sweeps import Column, Sweep, SweepExperiment
from ..units import FULL_SCALE, Amplitude


class Pingpong(SweepExperiment):
    """Fine-tune the pi pulse amplitude by error amplification, with repeated pairs of pi pulses.

    An offset to the stored amplitude is swept. Only at the right one does every number of pairs bring
    the qubit back to its ground state.
    """

    aliases = ("ping-pong", "ping pong", "fine amplitude", "error amplification", "flipping", "pulse train")
    phrasings = (
        "run a pingpong experiment",
        "fine tune the pi pulse amplitude",
        "fine amplitude calibration",
        "amplify the rotation error with repeated pi pulses",
        "refine the gate amplitude",
        "is the pi pulse over- or under-rotating",
        "remove the small over-rotation of the X gate",
        "play a train of pi pulses to get the amplitude precisely",
        "run the flipping sequence",
        "correct the residual rotation angle error",
    )
    guidance = (
        "Good: one cosine for each number of pairs, faster for more pairs, and all reach the same extreme "
        "at the marked offset. Bad: noise, no extreme that all curves share, or one at the sweep's edge."
    )
    columns = {
        "amplitude_offset": Column(
            "amplitude offset", FULL_SCALE, ("offset", "amp offset", "delta amplitude")
        ),
        "n_pairs": Column("pairs", aliases=("pulse pairs", "n", "repetitions", "flips")),
    }
    noted = ("pi_amplitude",)
    outputs = {
        "amplitude_offset": Output(
            "what must be added to the pi amplitude", FULL_SCALE, ("amplitude correction", "amplitude error")
        )
    }
    writes = ("pi_amplitude",)

    class Arguments(Sweep[Amplitude]):
        """Offsets default to 15% of the stored pi amplitude, to either side."""

        max_pairs: Annotated[int | None, Aliases("pairs", "pulse pairs", "n_pairs", "flips")] = Field(
            None, ge=2, le=1000, description="the largest number of pairs of pi pulses"
        )
