"""How good the calibration really is, which only a simulator can say. Nothing in a run reads this."""

from typing import TYPE_CHECKING, Any

from ..simulator import Simulator
from ..tools.chip import natural_order
from .grouping import qubits_of

if TYPE_CHECKING:
    from .lab import Lab


def truth_of(lab: "Lab", run: str) -> dict[str, Any] | None:
    """For the qubits that the run touched, with the parameters as they are now."""
    if not isinstance(lab.backend, Simulator):
        return None
    steps = [step for step in lab.store.steps.between(run) if step.kind == "experiment"]
    qubits = sorted({qubit for step in steps for qubit in qubits_of(step.target)}, key=natural_order)
    clock = lab.store.runs.usage(run)["device_seconds"]
    return lab.backend.truth(lab.parameters, qubits, clock)
