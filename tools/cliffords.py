"""The 24 single-qubit Clifford gates, each as its shortest train of X and Y pulses (44 pulses in all)."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .pulses import Sequence
from .targets import Qubit

Turn = tuple[float, float]
"""The angle of a pulse, and the phase of its axis."""

PULSES_PER_CLIFFORD = 44 / 24
_TURNS = [(angle, phase) for angle in (math.pi, math.pi / 2, -math.pi / 2) for phase in (0, math.pi / 2)]
IDENTITY, FLIP = 0, 1


def _rotation(angle: float, phase: float) -> NDArray[np.int64]:
    """A turn of the Bloch sphere, by Rodrigues' formula."""
    x, y = math.cos(phase), math.sin(phase)
    cross = np.array([[0, 0, y], [0, 0, -x], [-y, x, 0]])
    return np.rint(np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross).astype(
        np.int64
    )


@cache
def _group() -> tuple[list[tuple[Turn, ...]], list[list[int]]]:
    """Each gate's pulses, found breadth first, and `after[a][b]`: the gate that equals a and then b."""
    matrices = [np.eye(3, dtype=np.int64)]
    trains: list[tuple[Turn, ...]] = [()]
    numbers = {matrices[0].tobytes(): IDENTITY}
    for matrix, train in zip(matrices, trains, strict=True):
        for turn in _TURNS:
            product = _rotation(*turn) @ matrix
            if numbers.setdefault(product.tobytes(), len(matrices)) == len(matrices):
                matrices.append(product)
                trains.append((*train, turn))
    return trains, [[numbers[(second @ first).tobytes()] for second in matrices] for first in matrices]


def clifford_blocks(qubit: Qubit) -> list[Sequence]:
    """The gates as sequences, by number. Reuse them, so that each is checked and simulated once."""
    return [Sequence(tuple(qubit.rotation(*turn) for turn in train)) for train in _group()[0]]


def random_cliffords(length: int, seed: int, net: int = IDENTITY) -> list[int]:
    """`length` random gates, and one more that makes the whole equal to the gate `net`."""
    after = _group()[1]
    gates = np.random.default_rng([length, seed]).integers(len(after), size=length).tolist()
    total = IDENTITY
    for gate in gates:
        total = after[total][gate]
    return [*gates, after[total].index(net)]
