from typing import Literal

from pydantic import Field

from ..experiment import Experiment, Output
from ..gates.fields import Circuit, Mitigation
from ..sweeps import Shots


class StateTomography(Experiment):
    """Reconstruct the density matrix of one to three qubits, and compare it with the ideal state.

    The state is a Bell or GHZ state, or is prepared by a circuit of gates in words or OpenQASM. Each qubit
    is measured in the X, Y and Z bases.
    """

    aliases = ("state tomography", "quantum state tomography", "QST", "density matrix", "state fidelity")
    phrasings = (
        "run state tomography",
        "reconstruct the density matrix",
        "measure the state fidelity",
        "prepare the state and measure its fidelity",
        "make an entangled state and characterise it",
        "what state does the circuit produce",
        "do tomography of the prepared state",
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

        circuit: Circuit | None = Field(None, description="the gates that prepare the state, in order")
        state: Literal["bell", "ghz"] | None = Field(None, description="a named entangled state")
        mitigation: Mitigation = True
