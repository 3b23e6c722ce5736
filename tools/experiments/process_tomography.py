from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ..backend import Job
from ..errors import InputError
from ..experiment import Experiment, Output
from ..gates import tomography
from ..gates.circuits import Gate, GateName, Placed, place, unitary
from ..gates.compiler import circuit_needs, compile_circuit
from ..gates.counts import Array, Counts, counting_needs
from ..gates.fields import Circuit, Mitigation
from ..gates.words import read_gate
from ..results import Analysis, Trace
from ..spans import Reader
from ..sweeps import Shots
from ..targets import Target


class ProcessTomography(Experiment):
    """Reconstruct what a one- or two-qubit gate does, and compare it with the ideal gate.

    The gate acts on a complete set of input states, and each output is measured in the X, Y and Z bases.

    The linear map from inputs to outputs is the operation's superoperator. Its distance from the ideal
    unitary shows coherent and incoherent errors.
    """

    aliases = (
        "process tomography",
        "quantum process tomography",
        "gate tomography",
        "QPT",
        "process matrix",
        "Pauli transfer matrix",
        "process fidelity",
        "chi matrix",
        "Choi matrix",
    )
    phrasings = (
        "run process tomography",
        "reconstruct the process matrix of the gate",
        "measure the Pauli transfer matrix",
        "characterise the quantum channel of the gate",
        "prepare a complete set of input states and measure each output in all Pauli bases",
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
        circuit: Circuit | None = Field(
            None, description="several gates, or a rotation, taken as one process"
        )
        mitigation: Mitigation = True

        @model_validator(mode="after")
        def _is_one_process(self) -> Self:
            if self.gate and self.circuit is not None:
                raise ValueError("give gate or circuit, not both")
            if self.gate in ("rx", "ry", "rz"):
                raise ValueError(f"{self.gate} needs an angle, as in {self.gate}(pi/2)")
            return self

    @classmethod
    def needs(cls, arguments: Any, target: Target) -> list[tuple[str, str]]:
        return counting_needs(target) + circuit_needs(_circuit(arguments, target))

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        return {"shots": given.shots or (1000 if len(target.names) > 1 else 4000)}

    def job(self) -> Job:
        compiled = compile_circuit(_circuit(self.arguments, self.target), self.target)
        return tomography.process_job(compiled, self.arguments.shots, self.arguments.mitigation)

    def measure(self, result: Array | None) -> Trace:
        return tomography.process_trace(result, self.target)

    def analyse(self, trace: Trace) -> Analysis:
        counts, ideal = Counts.of(trace), unitary(_circuit(self.arguments, self.target), self.target.names)
        return tomography.conclude(counts, tomography.estimate_process(counts, ideal), self.arguments)


def _circuit(arguments: Any, target: Target) -> list[Placed]:
    names = target.names
    if not 1 <= len(names) <= 2:
        raise InputError(f"Process tomography takes one or two qubits, not {len(names)}.")
    if arguments.circuit is not None:
        return place(arguments.circuit, names, target.chip)
    if arguments.gate is None and len(names) == 1:
        raise InputError(f"Say which gate to measure, as in 'process tomography of an X gate on {names[0]}'.")
    return place([Gate(name=arguments.gate or "cz")], names, target.chip)
