import math
from typing import Any

from ..analysis import checks, retries
from ..analysis.amplification import extreme_checks, fit_common_extreme
from ..analysis.charts import chart
from ..analysis.curves import Array, Curves
from ..experiment import Output
from ..pulses import Sequence
from ..results import Analysis, Trace, Value
from ..sweeps import Column, SweepExperiment, grid
from ..targets import Qubit, Target
from ..trains import PAIRS, Train
from ..units import Number

CAPTURE = 0.7
"""The default sweep to either side."""
MAX_PAIRS = 20
USEFUL_ERROR = 0.002
"""Of the period of one pair's curve, which is about 12 for a 32 ns pulse."""
SYSTEMATIC_ERROR = 3e-4
"""Of that period. Far from the right beta, the curves are not quite cosines."""


class FineDrag(SweepExperiment):
    """Fine-tune the DRAG coefficient beta by error amplification, with repeated pairs of opposite pi pulses.

    Only at the right beta does every number of pairs bring the qubit back to its ground state.
    """

    aliases = ("fine DRAG", "fine DRAG calibration", "repeated DRAG", "amplified DRAG", "fine Motzoi")
    phrasings = (
        "run a fine DRAG calibration",
        "fine tune the DRAG coefficient",
        "refine beta with repeated pulse pairs",
        "amplify the phase error with pairs of plus and minus pi pulses",
        "get the DRAG weight precisely by error amplification",
        "play a train of X and minus X pulses and sweep beta",
        "fine beta calibration",
        "DRAG with error amplification",
    )
    guidance = (
        "Good: one cosine for each number of pairs, faster for more pairs, and all reach the same extreme "
        "at the marked beta. Bad: flat curves, no extreme that all share, several, or one at the edge."
    )
    columns = {
        "beta": Column("DRAG weight beta", aliases=("drag", "motzoi", "qscale", "drag coefficient")),
        "n_pairs": PAIRS,
    }
    outputs = {"beta": Output("DRAG weight", "", ("DRAG coefficient", "Motzoi parameter"))}
    writes = ("beta",)

    class Arguments(Train[Number]):
        """Beta defaults to the stored value, plus and minus 0.7."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        beta, pairs = target.qubit["beta"], given.max_pairs or MAX_PAIRS
        reach = CAPTURE * min(1, MAX_PAIRS / pairs)
        return given.filled(beta - reach, beta + reach, points=31, shots=300) | {"max_pairs": pairs}

    def rows(self) -> dict[str, Array]:
        return grid(n_pairs=self.arguments.pairs(), beta=self.arguments.values())

    def sequence(self, qubit: Qubit, n_pairs: int, beta: float) -> Sequence:
        pair = qubit.x180(beta=beta), qubit.rotation(math.pi, math.pi, beta=beta)
        return Sequence((*pair * n_pairs, qubit.measure()))

    def analyse(self, trace: Trace) -> Analysis:
        extreme = fit_common_extreme(curves := Curves.of(trace, self.columns, by="n_pairs"))
        period, centre = 1 / extreme.best["rate"], extreme["centre"]
        beta = Value(centre.value, math.hypot(centre.stderr, SYSTEMATIC_ERROR * period))
        # Other labs scale beta in their own ways, so a retry is sized by this sweep.
        reach = curves.span if curves.span < period / 4 else period / 8
        middle = min(max(beta.value, curves.start - reach / 2), curves.stop + reach / 2)
        again = retries.sweep(middle - reach, middle + reach, 61) | {"max_pairs": 10}
        more = retries.more_shots(self.arguments)
        found = extreme_checks(extreme, again, more)
        found.append(checks.is_precise("DRAG weight", beta, "", USEFUL_ERROR * period, again | more))
        return checks.conclude({"beta": beta}, found, chart(extreme, "Fine DRAG", [beta.value]))
