"""Estimates of states and processes from counts in the Pauli bases.

A process is estimated as its Choi state, with the input as the left factor. Fidelities come from linear
inversion, which is unbiased. The physical estimate is the nearest valid state or channel to that. It would
understate a fidelity by a point or two, as it can only move noise away from a nearly pure state.
"""

from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

import numpy as np

from ..analysis.retries import more_shots
from ..backend import Job
from ..plots import Matrix, Plot
from ..results import Analysis, Check, Trace, Value
from ..sweeps import grid
from ..targets import Target
from .circuits import PAULIS, Complex
from .compiler import Compiled
from .counts import BASES, PREPARATIONS, Array, Counts, counting_job, face, labels, prepare, tally

USEFUL_ERROR = 0.03
RECOGNISABLE = 2 / 3
"""The fidelity that measuring a qubit and preparing it anew would reach, with nothing quantum left."""
_EIGENSTATES = {"Z": "01", "X": "+-", "Y": "rl"}
_PROJECTIONS = 60  # rounds between the two constraints on a channel; what is left is mixed away


def _kron(factors: list[Complex]) -> Array:
    return reduce(np.kron, factors)


def _dual(state: str) -> Complex:
    """The six Pauli eigenstates' projectors, less I/3, rebuild any operator from its overlaps with them."""
    duals = {
        letter: PAULIS["I"] / 6 + sign * PAULIS[basis] / 2
        for basis, letters in _EIGENSTATES.items()
        for letter, sign in zip(letters, (1, -1), strict=True)
    }
    return _kron([duals[letter] for letter in state])


@cache
def _state_duals(qubits: int) -> Complex:
    """By basis and outcome."""
    return np.array(
        [
            [
                _dual("".join(_EIGENSTATES[axis][int(bit)] for axis, bit in zip(basis, outcome, strict=True)))
                for outcome in labels("01", qubits)
            ]
            for basis in labels(BASES, qubits)
        ]
    )


@cache
def _process_duals(qubits: int) -> Complex:
    """By input and basis together, and outcome."""
    size = 2**qubits
    inputs = np.array([_dual(state).T for state in labels(PREPARATIONS, qubits)]) / size
    return np.einsum("iab,socd->isoacbd", inputs, _state_duals(qubits)).reshape(-1, size, size**2, size**2)


def _fidelity(counts: Counts, duals: Complex, ideal: Complex) -> Value:
    weights = (ideal.conj() @ duals @ ideal).real
    found = counts.estimate(lambda probabilities: np.tensordot(probabilities, weights, 2))
    return Value(min(max(found.value, 0.0), 1.0), found.stderr)


def nearest_state(matrix: Complex) -> Complex:
    """The nearest density matrix: eigenvalues are lowered alike, and cut at zero (Smolin et al., 2012)."""
    values, vectors = np.linalg.eigh(matrix)
    shifts = (np.cumsum(values[..., ::-1], axis=-1) - 1) / np.arange(1, values.shape[-1] + 1)
    kept = (values - shifts.max(axis=-1, keepdims=True)).clip(0)
    return (vectors * kept[..., None, :]) @ vectors.conj().swapaxes(-1, -2)


def nearest_channel(choi: Complex) -> Complex:
    """The nearest Choi state that is positive and preserves the trace, by Dykstra's projections."""
    size, correction = round(len(choi) ** 0.5), np.zeros_like(choi)
    for _ in range(_PROJECTIONS):
        positive = nearest_state(choi + correction)
        correction += choi - positive
        excess = np.einsum("acbc->ab", positive.reshape([size] * 4)) - np.eye(size) / size
        choi = positive - np.kron(excess, np.eye(size) / size)
    lack = max(-np.linalg.eigvalsh(choi)[0], 0)
    return (choi + lack * np.eye(len(choi))) / (1 + lack * len(choi))


@dataclass(frozen=True, eq=False)
class Estimate:
    values: dict[str, Value]
    physical: Complex
    panels: list[Matrix]


def state_job(compiled: Compiled, shots: int, mitigation: bool) -> Job:
    target = compiled.target
    bases = labels(BASES, len(target.names))
    bodies = [compiled.sequence + face(target, basis, compiled.frames) for basis in bases]
    return counting_job(target, bodies, shots, mitigation)


def state_trace(shots: Array | None, target: Target) -> Trace:
    return tally(shots, target, {"basis": labels(BASES, len(target.names))})


def estimate_state(counts: Counts, ideal: Complex) -> Estimate:
    duals = _state_duals(counts.qubits)

    def physical(probabilities: Array) -> Complex:
        return nearest_state(np.tensordot(probabilities, duals, 2))

    purity = counts.estimate(
        lambda probabilities: np.sum(np.abs(physical(probabilities)) ** 2, axis=(-1, -2))
    )
    state, wanted = physical(counts.probabilities), np.outer(ideal, ideal.conj())
    names = labels("01", counts.qubits)
    panels = [
        _matrix(f"{which} density matrix, {part} part", names, cells)
        for which, matrix in (("Measured", state), ("Ideal", wanted))
        for part, cells in (("real", matrix.real), ("imaginary", matrix.imag))
        if matrix is state or np.abs(cells).max() > 1e-9
    ]
    return Estimate({"fidelity": _fidelity(counts, duals, ideal), "purity": purity}, state, panels)


def process_job(compiled: Compiled, shots: int, mitigation: bool) -> Job:
    target, qubits = compiled.target, len(compiled.target.names)
    outputs = [prepare(target, state) + compiled.sequence for state in labels(PREPARATIONS, qubits)]
    ends = [face(target, basis, compiled.frames) for basis in labels(BASES, qubits)]
    return counting_job(target, [output + end for output in outputs for end in ends], shots, mitigation)


def process_trace(shots: Array | None, target: Target, **notes: Any) -> Trace:
    qubits = len(target.names)
    return tally(
        shots, target, grid(input=labels(PREPARATIONS, qubits), basis=labels(BASES, qubits)), **notes
    )


def estimate_process(counts: Counts, unitary: Complex) -> Estimate:
    size, duals = len(unitary), _process_duals(counts.qubits)
    ideal = unitary.T.ravel() / np.sqrt(size)
    process = _fidelity(counts, duals, ideal)
    average = Value((size * process.value + 1) / (size + 1), process.stderr * size / (size + 1))
    channel = nearest_channel(np.tensordot(counts.probabilities, duals, 2))
    names = labels(PAULIS, counts.qubits)
    paulis = np.array([_kron([PAULIS[letter] for letter in name]) for name in names])
    panels = [
        _matrix(
            f"{which} Pauli transfer matrix",
            names,
            np.einsum("acbd,jab,idc->ij", choi.reshape([size] * 4), paulis, paulis, optimize=True).real,
        )
        for which, choi in (("Measured", channel), ("Ideal", np.outer(ideal, ideal.conj())))
    ]
    return Estimate({"fidelity": average, "process_fidelity": process}, channel, panels)


def _matrix(title: str, names: list[str], cells: Array) -> Matrix:
    return Matrix(title=title, rows=names, columns=names, cells=(cells.round(4) + 0.0).tolist())


def is_precise(fidelity: Value, arguments: Any, limit: float = USEFUL_ERROR) -> Check:
    reason = f"The fidelity is known to ± {fidelity.stderr:.2%}; a useful one is within ± {limit:.1%}."
    return Check("precision", fidelity.stderr <= limit, reason, "imprecise", more_shots(arguments))


def reaches(fidelity: Value, least: float) -> Check:
    reason = (
        f"The fidelity is {fidelity.value:.2%} ± {fidelity.stderr:.2%}; "
        f"it must be three standard errors above {least:.1%}."
    )
    return Check("fidelity", fidelity.value - 3 * fidelity.stderr > least, reason, "low_fidelity")


def conclude(counts: Counts, estimate: Estimate, arguments: Any) -> Analysis:
    """A fidelity that is well measured is given however low it is."""
    fidelity = estimate.values["fidelity"]
    measured = [*counts.readout_checks(), is_precise(fidelity, arguments)]
    values = estimate.values if all(check.passed for check in measured) else {}
    return Analysis(values, [*measured, reaches(fidelity, RECOGNISABLE)], Plot(panels=list(estimate.panels)))
