from typing import Any

from ..analysis import checks, mimics, retries
from ..analysis.charts import chart
from ..analysis.crossing import fit_crossing
from ..analysis.curves import Array, Curves
from ..experiment import Output
from ..pulses import Sequence
from ..results import Analysis, Check, Trace
from ..sweeps import Column, Sweep, SweepExperiment, grid
from ..targets import Qubit, Target
from ..units import Number

USEFUL_ERROR = 0.03
"""Three times this error adds about 5e-5 to a Clifford's error."""


class Drag(SweepExperiment):
    """Calibrate the DRAG coefficient beta (Motzoi parameter), which cancels the phase error of the gates.

    Beta is swept for two sequences, X180 Y90 and Y180 X90. Their lines cross at the right value.

    In this AllXY DRAG method, the AllXY sequences have errors of opposite sign. The correction is a
    quadrature component, proportional to the derivative of the Gaussian envelope. It mitigates unwanted
    transitions out of the computational subspace.
    """

    aliases = ("DRAG", "DRAG calibration", "Motzoi", "qscale", "DRAG coefficient", "DRAG beta",
               "DRAG alpha", "derivative removal by adiabatic gate")  # fmt: skip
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
        "reduce leakage",
        "suppress the phase errors and leakage to higher levels that the weak anharmonicity causes",
        "compensate the AC Stark shift during the pulse",
    )
    guidance = (
        "Good: two lines of opposite slope that cross once, at the mark, well inside the sweep. Bad: noise, "
        "parallel lines, a crossing outside the sweep, or several crossings."
    )
    columns = {
        "beta": Column("DRAG weight beta", aliases=("drag", "motzoi", "qscale", "drag coefficient")),
        "sequence": Column("sequence", aliases=("gates", "pulses", "label", "series"), text=True),
    }
    noted = ("beta",)
    outputs = {"beta": Output("DRAG weight", "", ("DRAG coefficient", "Motzoi parameter"))}
    writes = ("beta",)

    class Arguments(Sweep[Number]):
        """Beta defaults to the stored value, plus and minus 1."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        beta = target.qubit["beta"]
        return given.filled(beta - 1, beta + 1, points=41, shots=2000)

    def rows(self) -> dict[str, Array]:
        return grid(sequence=["X180 Y90", "Y180 X90"], beta=self.arguments.values())

    def sequence(self, qubit: Qubit, sequence: str, beta: float) -> Sequence:
        first, second = (qubit.x180, qubit.y90) if sequence == "X180 Y90" else (qubit.y180, qubit.x90)
        return Sequence((first(beta=beta), second(beta=beta), qubit.measure()))

    def analyse(self, trace: Trace) -> Analysis:
        curves = Curves.of(trace, self.columns, by="sequence")
        lines, crossings = fit_crossing(curves)
        beta = lines["crossing"]
        usual, more = retries.sweep(None, None), retries.more_shots(self.arguments)
        centre = min(max(beta.value, -5), 5)
        around = retries.sweep(centre - 1, centre + 1)
        # Other labs scale beta in their own ways, so a file is judged against its own sweep.
        limit = USEFUL_ERROR * (1 if "beta" in trace.notes else curves.span)
        places = ", ".join(f"{crossing:.3g}" for crossing in crossings) or "no beta"
        count = len(curves.groups)
        found = [
            Check(
                "sequences", count > 1, f"Sequences measured: {count}; a crossing needs 2.", "one_sequence"
            ),
            checks.has_enough_points(lines, usual),
            checks.stands_out_from_noise(lines, usual | more),
            Check("unique", len(crossings) < 2, f"The curves cross at {places}.", "several_crossings", usual),
            checks.lies_within_sweep(lines, "crossing", beta, around),
            checks.follows_model(lines, usual),
            checks.is_precise("DRAG weight", beta, "", limit, around | more),
            mimics.is_no_walk(lines, more),
        ]
        return checks.conclude({"beta": beta}, found, chart(lines, "DRAG", [beta.value]))
