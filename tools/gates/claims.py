"""What pulses are meant to do. A tool that says so can be graded by a simulator, which knows what they do."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ..pulses import Sequence
from ..targets import Target


@dataclass(frozen=True, eq=False)
class Claim:
    sequence: Sequence
    qubits: tuple[str, ...]
    unitary: NDArray[np.complex128]
    frequencies: dict[str, float]
    """The drive frequencies, which define the frame in which the unitary holds."""


@runtime_checkable
class PreparesState(Protocol):
    def preparation(self) -> Claim:
        """The pulses that make the measured state out of the ground state."""
        ...


@runtime_checkable
class StoresGates(Protocol):
    @classmethod
    def stored_gates(cls, target: Target) -> dict[str, Claim]:
        """The gates that a pair's parameters hold, by the name of their fidelity."""
        ...
