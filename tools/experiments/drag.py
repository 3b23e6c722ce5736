from typing import Any

from ..experiment import Output
from ..pulses import Sequence
from ..sweeps import Column, Sweep, SweepExperiment
from ..targets import Qubit, Target
from ..units import Number


class Drag(SweepExperiment):
    """Calibrate the DRAG coefficient beta (Motzoi parameter), which cancels the phase error of the gates.

    Beta is swept for two sequences, X180 Y90 and Y180 X90. Their lines cross at the right value.
    """

    aliases = ("DRAG", "DRAG calibration", "Motzoi", "qscale", "DRAG coefficient", "DRAG beta")
    phrasings = (
        "run a DRAG calibration",
        "calibrate the DRAG coefficient",
        "find the best beta",
        "tune the Motzoi parameter",
        "cancel the phase error of the single-qubit pulses",
        "optimise the derivative component of the pulse",
        "sweep the DRAG weight and find where the two lines cross",
        "correct the pulse shape for the second excited state",
        "set the quadrature correction of the gates",
        "calibrate qscale",
    )
    guidance = (
        "Good: two lines of opposite slope that cross once, at the mark, well inside the sweep. Bad: noise, "
        "parallel lines, a crossing outside the sweep, or several crossings."
    )
    columns = {
        "beta": Column("DRAG weight beta", aliases=("drag", "motzoi", "qscale", "drag coefficient")),
        "sequence": Column("sequence", aliases=("gates", "pulses", "label", "series"), text=True),
    }
    outputs = {"beta": Output("DRAG weight", "", ("DRAG coefficient", "Motzoi parameter"))}
    writes = ("beta",)

    class Arguments(Sweep[Number]):
        """Beta defaults to the stored value, plus and minus 1."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        beta = target.qubit["beta"]
        return given.filled(beta - 1, beta + 1, points=41, shots=2000)
