from typing import Any

from pydantic import Field

from ..backend import Job
from ..chip import Parameters
from ..experiment import Experiment, Output
from ..gates import tomography
from ..gates.circuits import CZ, Gate
from ..gates.claims import Claim
from ..gates.compiler import Compiled, compile_circuit
from ..gates.counts import Array, Counts, counting_needs
from ..gates.cz import GATE_PARAMETERS, RAMP, CZGate, Tones, gate_needs, pair_of, require_gate, tones_like
from ..gates.fields import ToneArguments
from ..gates.stark_model import StarkModel
from ..plots import Plot
from ..results import Analysis, Check, Trace
from ..targets import Target
from ..units import Radians, Seconds

LEAST_FIDELITY = 0.955
"""Half a point above 95%, for what tomography cannot see: the gate varies a little with its start time."""
USEFUL_ERROR = 0.01
MAX_DISTURBANCE = 0.02
WITHOUT_A_GATE = {"frequency", "amplitude", "duration", "control_correction", "target_correction"}


class CZBenchmark(Experiment):
    """Measure the fidelity of a pair's CZ gate, and store the gate if it is clearly above 95%.

    No other experiment stores a two-qubit gate, so one that is half tuned or fails is never used.
    """

    aliases = (
        "CZ benchmark",
        "CZ gate benchmark",
        "CZ fidelity",
        "CZ gate fidelity",
        "two-qubit gate fidelity",
    )
    phrasings = (
        "benchmark the CZ gate",
        "measure the CZ gate fidelity",
        "how good is the CZ gate",
        "verify the CZ gate",
    )
    guidance = (
        "Good: each row and column of the transfer matrix has one cell near +1 or -1, and the rest are near "
        "zero. Bad: faded cells, or weight that is spread over several."
    )
    acts_on = "pair"
    benchmark = True
    outputs = {"cz_fidelity": Output("average gate fidelity of the CZ", "", ("CZ fidelity",))}
    writes = (*GATE_PARAMETERS, "cz_fidelity")

    class Arguments(ToneArguments):
        """What is not given is taken from the stored gate."""

        duration: Seconds | None = Field(
            None, ge=2 * RAMP, description="length of each of the two Stark pulses"
        )
        control_correction: Radians | None = Field(None, description="virtual Z rotation of the first qubit")
        target_correction: Radians | None = Field(None, description="virtual Z rotation of the second qubit")

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return counting_needs(target) + gate_needs(arguments, target, WITHOUT_A_GATE)

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        shots = {"shots": given.shots or 1000}
        if given.model_fields_set >= WITHOUT_A_GATE:
            return Tones.of(dict(given), pair_of(target)).arguments | shots
        gate = require_gate(target)
        control, other = gate.corrections
        stored = {"duration": gate.duration, "control_correction": control, "target_correction": other}
        return stored | given.model_dump(exclude_none=True) | tones_like(gate.tones, given).arguments | shots

    @classmethod
    def stored_gates(cls, target: Target) -> dict[str, Claim]:
        gate = CZGate.stored(target)
        return {"cz_fidelity": _compiled(gate, target).claim()} if gate else {}

    @property
    def _gate(self) -> CZGate:
        return CZGate.of(dict(self.arguments), pair_of(self.target))

    def job(self) -> Job:
        return tomography.process_job(
            _compiled(self._gate, self.target), self.arguments.shots, mitigation=True
        )

    def measure(self, result: Array | None) -> Trace:
        tones = self._gate.tones
        predicted = StarkModel(self.target).predict(tones.frequency, tones.amplitudes, tones.phase)
        return tomography.process_trace(result, self.target, disturbance=2 * float(predicted.spectators))

    def analyse(self, trace: Trace) -> Analysis:
        counts = Counts.of(trace)
        estimate = tomography.estimate_process(counts, CZ)
        fidelity = estimate.values["fidelity"]
        measured = [*counts.readout_checks(), tomography.is_precise(fidelity, self.arguments, USEFUL_ERROR)]
        values = {"cz_fidelity": fidelity} if all(check.passed for check in measured) else {}
        graded = [
            tomography.reaches(fidelity, LEAST_FIDELITY),
            _spares_neighbours(trace.notes["disturbance"]),
        ]
        return Analysis(values, measured + graded, Plot(panels=list(estimate.panels)))

    def update(self, analysis: Analysis) -> Parameters:
        return {
            self.target.key: self._gate.parameters | {"cz_fidelity": analysis.values["cz_fidelity"].value}
        }


def _compiled(gate: CZGate, target: Target) -> Compiled:
    return compile_circuit([(Gate(name="cz"), target.names)], target, [gate])


def _spares_neighbours(disturbance: float) -> Check:
    """From the neighbours' stored frequencies, as the echo can hide a hit from the pair's own data."""
    reason = f"{min(disturbance, 1):.1%} of gates may disturb a neighbour; {MAX_DISTURBANCE:.0%} is allowed."
    return Check("neighbours", disturbance <= MAX_DISTURBANCE, reason, "spectator_collision")
