from typing import Any, Literal

import numpy as np
from pydantic import Field

from ..backend import Job
from ..errors import InputError
from ..experiment import Experiment, Output
from ..gates import tomography
from ..gates.circuits import Placed, ghz_circuit, place, unitary
from ..gates.claims import Claim
from ..gates.compiler import circuit_needs, compile_circuit
from ..gates.counts import Array, Counts, counting_needs
from ..gates.fields import Mitigation, Preparation
from ..results import Analysis, Trace
from ..sweeps import Shots
from ..targets import Target

MAX_QUBITS = 3


class StateTomography(Experiment):
    """Reconstruct the density matrix of one to three qubits, and compare it with the ideal state.

    The state is a Bell or GHZ state, or is prepared by a circuit of gates in words or OpenQASM. Each qubit is
    measured in the X, Y and Z bases.

    The expectation values of the Pauli operators are a single qubit's Bloch vector, its place on the Bloch
    sphere. Projections on orthogonal axes and multipartite correlations give the most likely physical state,
    with its populations, coherences, purity and entanglement.
    """

    aliases = (
        "state tomography",
        "quantum state tomography",
        "QST",
        "density matrix",
        "state fidelity",
        "rho",
    )
    phrasings = (
        "run state tomography",
        "reconstruct the density matrix",
        "measure the state fidelity",
        "prepare the state and measure its fidelity",
        "make an entangled state and characterise it",
        "what state does the circuit produce",
        "do tomography of the prepared state",
        "measure in all Pauli bases, along the X, Y and Z axes, and reconstruct the state",
        "do tomography of a GHZ state",
        "what is the fidelity of a Bell pair",
    )
    guidance = (
        "Good: the measured density matrix has the ideal one's pattern, nearly as strong. Bad: faded "
        "off-diagonal cells, wrong signs, or weight in cells that should be empty."
    )
    acts_on = "group"
    outputs = {
        "fidelity": Output("overlap of the measured state with the ideal one", "", ("state fidelity",)),
        "purity": Output("Tr(rho^2) of the nearest physical state"),
    }

    class Arguments(Shots):
        """With neither a circuit nor a state, the qubits are measured at rest."""

        circuit: Preparation | None = Field(None, description="the gates that prepare the state, in order")
        state: Literal["bell", "ghz"] | None = Field(None, description="a named entangled state")
        mitigation: Mitigation = True

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return counting_needs(target) + circuit_needs(_circuit(arguments, target))

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        return {"shots": given.shots or 2000}

    def preparation(self) -> Claim:
        return compile_circuit(_circuit(self.arguments, self.target), self.target).claim()

    def job(self) -> Job:
        compiled = compile_circuit(_circuit(self.arguments, self.target), self.target)
        return tomography.state_job(compiled, self.arguments.shots, self.arguments.mitigation)

    def measure(self, result: Array | None) -> Trace:
        return tomography.state_trace(result, self.target)

    def analyse(self, trace: Trace) -> Analysis:
        counts, ideal = Counts.of(trace), unitary(_circuit(self.arguments, self.target), self.target.names)
        return tomography.conclude(counts, tomography.estimate_state(counts, ideal[:, 0]), self.arguments)


def _circuit(arguments: Any, target: Target) -> list[Placed]:
    names, state = target.names, arguments.state
    if not 1 <= len(names) <= MAX_QUBITS:
        raise InputError(f"State tomography takes 1 to {MAX_QUBITS} qubits, not {len(names)}.")
    if (state == "bell" and len(names) != 2) or (state == "ghz" and len(names) < 2):
        raise InputError(f"A Bell state has two qubits and a GHZ state two or three, not {len(names)}.")
    if arguments.circuit is None:
        return place(ghz_circuit(names, target.chip) if state else [], names, target.chip)
    placed = place(arguments.circuit, names, target.chip)
    if state and not np.isclose(abs(unitary(placed, names)[[0, -1], 0].sum()) ** 2, 2):
        raise InputError(
            f"The circuit does not make the {state} state, (|0..0> + |1..1>) / sqrt(2). Give one of the two."
        )
    return placed
