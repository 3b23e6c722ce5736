"""How good the calibration really is, which only a simulator can say. Nothing in a run reads this."""

from itertools import combinations
from typing import TYPE_CHECKING, Any

from ..simulator import Simulator
from ..store import Step
from ..tools.chip import key_of, natural_order
from ..tools.gates.claims import PreparesState, StoresGates
from .grouping import qubits_of, target_of

if TYPE_CHECKING:
    from .lab import Lab


def truth_of(lab: "Lab", run: str) -> dict[str, Any] | None:
    """For the qubits and pairs that the run touched, with the parameters as they are now."""
    if not isinstance(simulator := lab.backend, Simulator):
        return None
    steps = [step for step in lab.store.steps.between(run) if step.kind == "experiment"]
    qubits = sorted({qubit for step in steps for qubit in qubits_of(step.target)}, key=natural_order)
    clock = lab.store.runs.usage(run)["device_seconds"]
    return {
        **simulator.truth(lab.parameters, qubits, clock),
        **_gates(lab, simulator, steps, clock),
        **_last_state(lab, simulator, run, steps, clock),
    }


def _gates(lab: "Lab", simulator: Simulator, steps: list[Step], clock: float) -> dict[str, dict[str, float]]:
    chip, parameters = simulator.chip, lab.parameters
    together = dict.fromkeys(pair for step in steps for pair in combinations(qubits_of(step.target), 2))
    found: dict[str, dict[str, float]] = {}
    for pair in (pair for pair in together if pair[1] in chip.neighbours[pair[0]]):
        for tool in (tool for tool in lab.tools.values() if issubclass(tool, StoresGates)):
            for name, gate in tool.stored_gates(target_of(pair, chip, parameters)).items():
                found.setdefault(key_of(pair), {})[name] = simulator.gate_fidelity(
                    gate.sequence, gate.qubits, gate.unitary, gate.frequencies, clock
                )
    return found


def _last_state(
    lab: "Lab", simulator: Simulator, run: str, steps: list[Step], clock: float
) -> dict[str, float]:
    """As it was prepared, with the parameters of that step."""
    for step in reversed(steps):
        if issubclass(lab.tools.get(step.experiment, object), PreparesState):
            experiment, _ = lab.stored(run, step.number)
            assert isinstance(experiment, PreparesState)
            made = experiment.preparation()
            ideal = made.unitary[:, 0]
            return {
                "state_fidelity": simulator.state_fidelity(
                    made.sequence, made.qubits, ideal, made.frequencies, clock
                )
            }
    return {}
