"""A place on a grid for each qubit, from nothing but the order of their names and their couplings."""

import itertools
import math
from collections.abc import Sequence

Cell = tuple[int, int]
"""A column and a row."""
Neighbours = dict[str, list[str]]

_PIVOTS = 12  # enough to unfold a planar chip, and few enough to keep the time linear
_LONGEST_ROW = 16


def cells_of(qubits: Sequence[str], couplings: Sequence[Sequence[str]]) -> dict[str, Cell]:
    if columns := _lattice_columns(qubits, couplings):
        return {qubit: (n % columns, n // columns) for n, qubit in enumerate(qubits)}
    neighbours: Neighbours = {qubit: [] for qubit in qubits}
    for first, second in couplings:
        neighbours[first].append(second)
        neighbours[second].append(first)
    cells: dict[str, Cell] = {}
    left = top = bottom = 0
    for qubit in qubits:
        if qubit in cells:
            continue
        if left >= max(_LONGEST_ROW, math.sqrt(len(qubits))):
            left, top = 0, bottom
        part = _connected_part(list(_distances(qubit, neighbours)), neighbours)
        cells |= {name: (left + x, top + y) for name, (x, y) in part.items()}
        left += 1 + max(x for x, _ in part.values())
        bottom = max(bottom, top + 1 + max(y for _, y in part.values()))
    return cells


def _lattice_columns(qubits: Sequence[str], couplings: Sequence[Sequence[str]]) -> int | None:
    """The width of the square lattice that names its qubits row by row, if the chip fits one."""
    index = {qubit: n for n, qubit in enumerate(qubits)}
    pairs = [sorted((index[first], index[second])) for first, second in couplings]
    columns = max((high - low for low, high in pairs), default=0)
    fits = all(high - low == columns or (high - low == 1 and high % columns) for low, high in pairs)
    return columns if columns > 1 and fits and len(qubits) >= 2 * columns else None


def _distances(start: str, neighbours: Neighbours) -> dict[str, int]:
    """In couplings, nearest first."""
    found, queue = {start: 0}, [start]
    for qubit in queue:
        for other in neighbours[qubit]:
            if other not in found:
                found[other] = found[qubit] + 1
                queue.append(other)
    return found


def _connected_part(qubits: list[str], neighbours: Neighbours) -> dict[str, Cell]:
    ends = [qubit for qubit in qubits if len(neighbours[qubit]) < 2]
    if not ends or any(len(neighbours[qubit]) > 2 for qubit in qubits):
        return _unfolded(qubits, neighbours)
    chain = {qubit: divmod(n, _LONGEST_ROW) for qubit, n in _distances(ends[0], neighbours).items()}
    return {qubit: (_LONGEST_ROW - 1 - x if y % 2 else x, y) for qubit, (y, x) in chain.items()}


def _unfolded(qubits: list[str], neighbours: Neighbours) -> dict[str, Cell]:
    """Multidimensional scaling of the distances to a few far-apart qubits, snapped to free cells."""
    import numpy as np

    columns: list[list[int]] = []
    for _ in range(min(_PIVOTS, len(qubits))):
        pivot = qubits[int(np.min(columns, axis=0).argmax())] if columns else qubits[0]
        distances = _distances(pivot, neighbours)
        columns.append([distances[qubit] for qubit in qubits])
    squares = np.square(columns, dtype=float).T
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    vectors, weights, _ = np.linalg.svd(centred, full_matrices=False)
    spots = dict(zip(qubits, (vectors[:, :2] * np.sqrt(weights[:2])) @ [1, 1j], strict=True))
    coupling = np.mean([abs(spots[qubit] - spots[other]) for qubit in qubits for other in neighbours[qubit]])
    taken: dict[Cell, str] = {}
    for qubit, spot in spots.items():
        taken[_nearest_free(1.4 * spot / coupling, taken)] = qubit  # 1.4 leaves room for diagonal couplings
    left, top = (min(cell[axis] for cell in taken) for axis in (0, 1))
    return {qubit: (x - left, y - top) for (x, y), qubit in taken.items()}


def _nearest_free(spot: complex, taken: dict[Cell, str]) -> Cell:
    x, y, reach = round(spot.real), round(spot.imag), 0
    while True:
        around = itertools.product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))
        if free := [cell for cell in around if cell not in taken]:
            return min(free, key=lambda cell: abs(complex(*cell) - spot))
        reach = 2 * reach + 1
