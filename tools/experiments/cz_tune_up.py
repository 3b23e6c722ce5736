from pydantic import Field

from ..experiment import Experiment, Output
from ..gates.fields import ToneArguments
from ..units import Hertz


class CZTuneUp(Experiment):
    """Find a CZ gate's pulse duration and its single-qubit phase corrections by repeating the gate.

    Trains of gates amplify the conditional phase and each qubit's own phase. It stores nothing: its
    values go to the benchmark, which stores the gate if it passes.
    """

    aliases = ("repeated-gate tomography", "CZ duration", "CZ phase corrections", "CZ error amplification")
    phrasings = (
        "find the CZ duration by repeated gates",
        "find the single-qubit phase corrections of the CZ",
        "measure the conditional phase of repeated CZ gates",
    )
    guidance = (
        "Good: the conditional phase error lies on a straight line that crosses zero among the durations. "
        "Bad: scattered points, a flat line, or a crossing far outside them."
    )
    acts_on = "pair"
    outputs = {
        "duration": Output("length of each of the gate's two Stark pulses", "s"),
        "control_correction": Output("virtual Z rotation of the first qubit after the gate", "rad"),
        "target_correction": Output("virtual Z rotation of the second qubit after the gate", "rad"),
    }

    class Arguments(ToneArguments):
        """What is not given is taken from the stored gate."""

        zz_rate: Hertz | None = Field(None, description="ZZ rate under the tones, which sets the durations tried")
