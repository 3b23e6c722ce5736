from typing import Annotated, Any

from pydantic import Field

from ..experiment import Aliases, Output
from ..sweeps import Column, Sweep, SweepExperiment

MAX_LENGTH = 100_000
Length = Annotated[int, Field(ge=0, le=MAX_LENGTH)]


class RandomizedBenchmarking(SweepExperiment):
    """Measure the average error of single-qubit gates by Clifford randomized benchmarking (RB).

    Random Clifford sequences of growing length are undone by a last gate. The decay of the survival
    probability gives the error per Clifford, and so the gate fidelity.
    """

    aliases = (
        "RB",
        "randomised benchmarking",
        "single-qubit RB",
        "Clifford RB",
        "standard RB",
        "1Q RB",
        "SRB",
    )
    phrasings = (
        "run randomized benchmarking",
        "benchmark the single-qubit gates",
        "measure the error per Clifford",
        "how good are the gates",
        "measure the average single-qubit gate fidelity",
        "what is the gate error rate",
        "play random Clifford sequences of growing length",
        "verify the calibration by benchmarking",
        "get the gate infidelity",
        "grade the quality of the gates",
    )
    guidance = (
        "Good: the signal decays smoothly with length, with little scatter between sequences; those that "
        "end in 0 and in 1 approach one level. Bad: no decay, a decay that is over at once, or wide scatter."
    )
    benchmark = True
    columns = {
        "length": Column(
            "Cliffords", aliases=("n cliffords", "depth", "m", "sequence length", "num cliffords")
        ),
        "seed": Column("sequence", aliases=("sample", "iteration"), optional=True, text=True),
        "final_state": Column("final state", optional=True),
    }
    noted = ("t1", "t2_echo", "pulse_duration")
    outputs = {
        "error_per_clifford": Output(
            "average error of a Clifford gate, (1 - p) / 2",
            "",
            ("EPC", "gate error", "error rate", "infidelity"),
        )
    }
    writes = ("error_per_clifford",)

    class Arguments(Sweep[Length]):
        """Lengths grow geometrically to 2000 Cliffords, or evenly if a step is given."""

        stop: Length | None = Field(None, description="where the sweep stops; the same as max_length")
        max_length: Annotated[
            Length | None,
            Aliases(
                "up to", "maximum length", "length", "depth", "max depth", "Cliffords", "longest", "gates"
            ),
        ] = Field(None, description="the number of Cliffords in the longest sequence")
        sequences: Annotated[
            int | None, Aliases("seeds", "random sequences", "randomizations", "circuits", "kinds")
        ] = Field(None, ge=1, le=1000, description="how many random sequences are played at each length")
