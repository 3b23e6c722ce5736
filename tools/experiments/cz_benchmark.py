from pydantic import Field

from ..experiment import Experiment, Output
from ..gates.fields import ToneArguments
from ..units import Radians, Seconds


class CZBenchmark(Experiment):
    """Measure the fidelity of a pair's CZ gate, and store the gate if it is clearly above 95%.

    No other experiment stores a two-qubit gate, so one that is half tuned or fails is never used.
    """

    aliases = ("CZ benchmark", "CZ gate benchmark", "CZ fidelity", "CZ gate fidelity")
    phrasings = (
        "benchmark the CZ gate",
        "measure the CZ gate fidelity",
        "how good is the two-qubit gate",
        "verify the CZ gate",
    )
    guidance = (
        "Good: each row and column of the transfer matrix has one cell near +1 or -1, and the rest are near "
        "zero. Bad: faded cells, or weight that is spread over several."
    )
    acts_on = "pair"
    benchmark = True
    outputs = {"cz_fidelity": Output("average gate fidelity of the CZ", "", ("CZ fidelity",))}
    writes = ("cz_frequency",)

    class Arguments(ToneArguments):
        """What is not given is taken from the stored gate."""

        duration: Seconds | None = Field(None, gt=0, description="length of each of the two Stark pulses")
        control_correction: Radians | None = Field(None, description="virtual Z rotation of the first qubit")
        target_correction: Radians | None = Field(None, description="virtual Z rotation of the second qubit")
