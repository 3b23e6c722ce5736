"""Linear algebra on stacks of small matrices, where a call per matrix would cost more than its arithmetic."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Real = NDArray[np.float64]
Complex = NDArray[np.complex128]
Matrices = NDArray[Any]

_TAYLOR = [1 / math.factorial(power) for power in range(10)]


def batches(items: Any, size: int) -> Iterator[Any]:
    """Consecutive slices of a list, tuple or array, of `size` items but at least one."""
    size = max(size, 1)
    return (items[first : first + size] for first in range(0, len(items), size))


def dagger(matrices: Matrices) -> Matrices:
    return matrices.conj().swapaxes(-1, -2)


def exponential(matrices: Matrices, radius: float) -> Matrices:
    """exp of each matrix, by squaring a ninth-order series that is used up to a norm of `radius`.

    SciPy's expm takes a stack too, but works through it one matrix at a time.
    """
    norm = float((np.abs(matrices) @ np.ones(matrices.shape[-1])).max())
    squarings = math.ceil(math.log2(max(norm / radius, 1)))
    first = matrices * 0.5**squarings
    second = first @ first
    third = second @ first
    result = third * _TAYLOR[9]
    for power in (6, 3, 0):
        result += first * _TAYLOR[power + 1]
        result += second * _TAYLOR[power + 2]
        np.einsum("...ii->...i", result)[...] += _TAYLOR[power]
        if power:
            result = third @ result
    for _ in range(squarings):
        result = result @ result
    return result


def product(matrices: Matrices) -> Matrices:
    """The product along the first axis, with the first matrix acting first."""
    while len(matrices) > 1:
        paired = matrices[1::2] @ matrices[:-1:2]
        if len(matrices) % 2:
            paired[-1] = matrices[-1] @ paired[-1]
        matrices = paired
    return matrices[0]


def to_real(states: Complex) -> Real:
    """Hermitian matrices as real vectors, on which a channel is a real matrix: a quarter of the work."""
    return (states.real + states.imag).reshape(*states.shape[:-2], -1)


def from_real(vectors: Real) -> Complex:
    size = math.isqrt(vectors.shape[-1])
    square = vectors.reshape(*vectors.shape[:-1], size, size)
    return square * (0.5 + 0.5j) + square.swapaxes(-1, -2) * (0.5 - 0.5j)


@cache
def _transposition(size: int) -> NDArray[np.int_]:
    return np.arange(size**2).reshape(size, size).T.ravel()


def real_channel(superoperators: Complex) -> Real:
    """Maps of density matrices that are flattened row by row, as maps of `to_real` vectors."""
    return (
        superoperators.real + superoperators.imag[..., _transposition(math.isqrt(superoperators.shape[-1]))]
    )


def kron(left: Matrices, right: Matrices) -> Matrices:
    blocks = left[..., :, None, :, None] * right[..., None, :, None, :]
    return blocks.reshape(*blocks.shape[:-4], left.shape[-1] * right.shape[-1], -1)


def unitary_channel(unitaries: Matrices) -> Real:
    return real_channel(kron(unitaries, unitaries.conj()))
