from typing import Annotated

from pydantic import Field

from ..experiment import Experiment, Output
from ..gates.circuits import GateName
from ..gates.fields import Circuit, Mitigation
from ..gates.words import read_gate
from ..spans import Reader
from ..sweeps import Shots


class ProcessTomography(Experiment):
    """Reconstruct what a one- or two-qubit gate does, and compare it with the ideal gate.

    The gate acts on a complete set of input states, and each output is measured in the X, Y and Z bases.
    """

    aliases = (
        "process tomography",
        "quantum process tomography",
        "gate tomography",
        "QPT",
        "process matrix",
        "Pauli transfer matrix",
        "process fidelity",
    )
    phrasings = (
        "run process tomography",
        "reconstruct the process matrix of the gate",
        "measure the Pauli transfer matrix",
        "characterise the quantum channel of the gate",
    )
    guidance = (
        "Good: the measured transfer matrix has the ideal one's pattern, nearly as strong. Bad: faded "
        "cells, wrong signs, or weight in cells that should be empty."
    )
    acts_on = "group"
    outputs = {
        "fidelity": Output("average gate fidelity to the ideal gate", "", ("gate fidelity",)),
        "process_fidelity": Output("entanglement fidelity to the ideal gate"),
    }

    class Arguments(Shots):
        """With neither a gate nor a circuit, a pair's gate is the CZ."""

        gate: Annotated[GateName, Reader(read_gate)] | None = Field(
            None, description="the gate; a CNOT's control is the first qubit"
        )
        circuit: Circuit | None = Field(None, description="several gates, or a rotation, taken as one process")
        mitigation: Mitigation = True
