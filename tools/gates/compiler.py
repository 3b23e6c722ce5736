"""From gates to calibrated pulses. A Z rotation is not played: it turns the qubit's later pulses instead."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import zip_longest

import numpy as np

from ..chip import key_of
from ..pulses import Item, Pulse, Sequence, Together
from ..targets import Target
from .circuits import PAULIS, Complex, Placed, turn, unitary
from .claims import Claim
from .cz import CZGate, require_gate

_NO_TURN = 1e-9  # rad: rounding, not a rotation


@dataclass(frozen=True)
class Compiled:
    target: Target
    sequence: Sequence
    frames: dict[str, float]
    """The Z rotation that each qubit is still owed. Later pulses subtract it from their phase."""
    ideal: Complex
    """The circuit's unitary."""

    def claim(self) -> Claim:
        """What the pulses alone should do: the circuit, less the rotations that are owed."""
        owed = reduce(np.kron, [turn(PAULIS["Z"], -self.frames[name]) for name in self.target.names])
        frequencies = {qubit.name: qubit["frequency"] for qubit in self.target.qubits}
        return Claim(self.sequence, self.target.names, owed @ self.ideal, frequencies)


def compile_circuit(circuit: list[Placed], target: Target, gates: Iterable[CZGate] = ()) -> Compiled:
    """Single-qubit pulses wait until a CZ or the end needs them. `gates` stand in for the stored ones."""
    qubits, known = dict(zip(target.names, target.qubits, strict=True)), {gate.key: gate for gate in gates}
    frames = dict.fromkeys(target.names, 0.0)
    waiting: dict[str, list[Pulse]] = {name: [] for name in target.names}
    items: list[Item] = []

    def play(names: tuple[str, ...]) -> None:
        layers = zip_longest(*(waiting[name] for name in names))
        items.extend(Together(tuple(filter(None, layer))) for layer in layers)
        waiting.update({name: [] for name in names})

    for gate, names in circuit:
        if gate.name == "cz":
            cz = known.get(key_of(names)) or require_gate(replace(target, names=names))
            play(names)
            items.append(cz.pulses)
            frames |= {name: frames[name] + z for name, z in zip(cz.names, cz.corrections, strict=True)}
        else:
            (name,), (angle, axis, z) = names, _as_pulse(gate.matrix)
            if angle > _NO_TURN or gate.name == "id":
                waiting[name].append(qubits[name].rotation(angle, axis - frames[name]))
            frames[name] += z
    play(target.names)
    return Compiled(target, Sequence(tuple(items)), frames, unitary(circuit, target.names))


def _as_pulse(matrix: Complex) -> tuple[float, float, float]:
    """The angle and axis of one pulse, and the Z rotation after it, that make a unitary of determinant 1."""
    stay, flip = complex(matrix[0, 0]), complex(matrix[1, 0])
    z = -2 * cmath.phase(stay) if abs(stay) > _NO_TURN else 0.0
    return 2 * math.atan2(abs(flip), abs(stay)), cmath.phase(flip) - z / 2 + math.pi / 2, z


def circuit_needs(circuit: list[Placed]) -> list[tuple[str, str]]:
    return [(key_of(names), "cz_duration") for gate, names in circuit if gate.name == "cz"]
