"""Circuits as typed gates, and what they would ideally do. The first qubit is the left tensor factor."""

import math
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..chip import Chip
from ..errors import InputError
from ..units import Number

Complex = NDArray[np.complex128]

MAX_GATES = 200
GateName = Literal[
    "id", "x", "y", "z", "h", "s", "sdg", "t", "tdg", "x90", "y90", "rx", "ry", "rz", "cz", "cnot", "swap"
]
TWO_QUBIT_GATES = ("cz", "cnot", "swap")

PAULIS: dict[str, Complex] = {
    "I": np.eye(2, dtype=complex),
    "X": np.array([[0, 1], [1, 0]], complex),
    "Y": np.array([[0, -1j], [1j, 0]]),
    "Z": np.array([[1, 0], [0, -1]], complex),
}
CZ = np.diag([1, 1, 1, -1]).astype(complex)

_TURNS: dict[str, tuple[Complex, float | None]] = {  # the axis, and the angle unless the gate takes one
    "id": (PAULIS["X"], 0),
    "x": (PAULIS["X"], math.pi),
    "y": (PAULIS["Y"], math.pi),
    "z": (PAULIS["Z"], math.pi),
    "h": ((PAULIS["X"] + PAULIS["Z"]) / math.sqrt(2), math.pi),
    "s": (PAULIS["Z"], math.pi / 2),
    "sdg": (PAULIS["Z"], -math.pi / 2),
    "t": (PAULIS["Z"], math.pi / 4),
    "tdg": (PAULIS["Z"], -math.pi / 4),
    "x90": (PAULIS["X"], math.pi / 2),
    "y90": (PAULIS["Y"], math.pi / 2),
    "rx": (PAULIS["X"], None),
    "ry": (PAULIS["Y"], None),
    "rz": (PAULIS["Z"], None),
}


class Gate(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    name: GateName
    qubits: list[str | int] = Field(
        default=[], description="names, or positions among the call's qubits; a CNOT's control comes first"
    )
    angle: Number | None = Field(default=None, description="in rad, for rx, ry and rz alone")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.angle is None) == (self.name in ("rx", "ry", "rz")):
            raise ValueError(f"{self.name} {'needs an' if self.angle is None else 'takes no'} angle")
        return self

    @property
    def matrix(self) -> Complex:
        """Of a single-qubit gate or a CZ."""
        if self.name == "cz":
            return CZ
        axis, angle = _TURNS[self.name]
        return turn(axis, self.angle or angle or 0)


Placed = tuple[Gate, tuple[str, ...]]
"""A single-qubit gate or a CZ, with its qubits as the device spells them."""


def turn(axis: Complex, angle: float) -> Complex:
    return math.cos(angle / 2) * PAULIS["I"] - 1j * math.sin(angle / 2) * axis


def place(circuit: list[Gate], names: tuple[str, ...], chip: Chip) -> list[Placed]:
    """The circuit in the gates that can be played. A gate that names no qubit takes all of `names`."""
    placed: list[Placed] = []
    for gate in circuit:
        qubits = [_qubit(qubit, names) for qubit in gate.qubits] or list(names)
        if gate.name not in TWO_QUBIT_GATES:
            if (
                not gate.qubits
                and len(names) > 1
                and any(other.qubits or other.name in TWO_QUBIT_GATES for other in circuit)
            ):
                raise InputError(f"Say which qubit the {gate.name.upper()} gate acts on.")
            placed += [(gate, (qubit,)) for qubit in qubits]
        elif len(qubits) != 2 or qubits[0] == qubits[1]:
            raise InputError(f"A {gate.name.upper()} acts on two qubits, and got {', '.join(qubits)}.")
        else:
            placed += _from_cz(gate.name, *chip.pair(*qubits))
    return placed


def _qubit(given: str | int, names: tuple[str, ...]) -> str:
    known: dict[str | int, str] = {name.casefold(): name for name in names} | dict(enumerate(names))
    if (found := known.get(given.casefold() if isinstance(given, str) else given)) is None:
        which = given if isinstance(given, str) else f"qubit [{given}]"
        raise InputError(f"The circuit uses {which}, but the qubits to measure are {', '.join(names)}.")
    return found


def _from_cz(name: str, control: str, target: str) -> list[Placed]:
    if name == "swap":
        there, back = _from_cz("cnot", control, target), _from_cz("cnot", target, control)
        return [*there, *back, *there]
    cz, hadamard = (Gate(name="cz"), (control, target)), (Gate(name="h"), (target,))
    return [cz] if name == "cz" else [hadamard, cz, hadamard]


def ghz_circuit(names: tuple[str, ...], chip: Chip) -> list[Gate]:
    """(|0..0> + |1..1>) / sqrt(2), spread from the qubit that is coupled to all the others."""
    for centre in names:
        others = [name for name in names if name != centre]
        if chip.neighbours[centre].issuperset(others):
            spread = [Gate(name="cnot", qubits=[centre, other]) for other in others]
            return [Gate(name="h", qubits=[centre]), *spread]
    raise InputError(f"{', '.join(names)} are not coupled in a chain, so no gate can entangle them.")


def unitary(placed: list[Placed], names: tuple[str, ...]) -> Complex:
    size = 2 ** len(names)
    total = np.eye(size, dtype=complex).reshape(*[2] * len(names), size)
    for gate, qubits in placed:
        axes, front = [names.index(qubit) for qubit in qubits], range(len(qubits))
        moved = np.moveaxis(total, axes, front)
        total = np.moveaxis(
            (gate.matrix @ moved.reshape(2 ** len(axes), -1)).reshape(moved.shape), front, axes
        )
    return total.reshape(size, size)
