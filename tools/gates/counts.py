"""Joint readout of a few qubits: single shots become counts, and counts become corrected probabilities."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..backend import Job
from ..pulses import Sequence, Together, Wait
from ..results import Check, Trace, Value
from ..sweeps import PULSE_PARAMETERS, READOUT_PARAMETERS
from ..targets import Target

Array = NDArray[Any]

REFERENCE_ROWS = 24
"""Sequences that measure the readout error. Every corrected point shares their noise, so there are many."""
MIN_CONTRAST = 0.3
"""Correcting a readout multiplies its noise by 1 / contrast for each qubit."""
RESAMPLES = 200

_QUARTER = math.pi / 2
# The angle and axis of the pulse that makes each state out of 0, and of the one that turns each basis into Z.
PREPARATIONS = {
    "0": (0.0, 0.0),
    "1": (math.pi, 0.0),
    "+": (_QUARTER, _QUARTER),
    "-": (_QUARTER, -_QUARTER),
    "r": (_QUARTER, math.pi),
    "l": (_QUARTER, 0.0),
}
BASES = {"Z": (0.0, 0.0), "X": (_QUARTER, -_QUARTER), "Y": (_QUARTER, 0.0)}


def labels(letters: Iterable[str], qubits: int) -> list[str]:
    """Every choice of a letter for each qubit. The last qubit's changes fastest."""
    return ["".join(choice) for choice in product(letters, repeat=qubits)]


def prepare(target: Target, state: str) -> Together | Wait:
    return _layer(target, [PREPARATIONS[letter] for letter in state], {})


def face(target: Target, basis: str, frames: Mapping[str, float] | None = None) -> Together | Wait:
    """The pulses after which a readout measures in `basis`."""
    return _layer(target, [BASES[letter] for letter in basis], frames or {})


def _layer(target: Target, turns: list[tuple[float, float]], frames: Mapping[str, float]) -> Together | Wait:
    """With nothing to play it takes as long, so that every setting has the same timing."""
    pulses = tuple(
        qubit.rotation(angle, axis - frames.get(qubit.name, 0))
        for qubit, (angle, axis) in zip(target.qubits, turns, strict=True)
        if angle
    )
    return Together(pulses) if pulses else Wait(target.qubits[0]["pulse_duration"])


def counting_needs(target: Target) -> list[tuple[str, str]]:
    names = (*PULSE_PARAMETERS, *READOUT_PARAMETERS, "readout_angle", "readout_threshold")
    return [(qubit, name) for qubit in target.names for name in names]


def counting_job(target: Target, bodies: Iterable[Sequence], shots: int, mitigation: bool = True) -> Job:
    """Each body with a joint readout. With mitigation, the basis states follow in turn as a reference."""
    states = labels("01", len(target.names)) if mitigation else []
    references = [prepare(target, states[row % len(states)]) for row in range(REFERENCE_ROWS * mitigation)]
    readout = Together(tuple(qubit.measure() for qubit in target.qubits))
    return Job(
        target.names, tuple(body + readout for body in (*bodies, *references)), shots, single_shots=True
    )


def tally(
    shots: Array | None,
    target: Target,
    columns: Mapping[str, Any],
    units: dict[str, str] | None = None,
    **notes: Any,
) -> Trace:
    """A row for each body and outcome, given each body's `columns`. The references' counts are a note."""
    assert shots is not None
    size, outcomes = 2 ** len(target.names), 0
    for index, qubit in enumerate(target.qubits):
        along = (shots[..., index] * np.exp(-1j * qubit["readout_angle"])).real
        outcomes = 2 * outcomes + (along > qubit["readout_threshold"])
    counts = np.array([np.bincount(row, minlength=size) for row in np.asarray(outcomes)])
    bodies, references = np.split(counts, [len(next(iter(columns.values())))])
    if len(references):
        notes["references"] = references.reshape(-1, size, size).sum(axis=0).tolist()
    table = {name: np.repeat(column, size) for name, column in columns.items()}
    table["outcome"] = np.tile(labels("01", len(target.names)), len(bodies))
    return Trace(table, bodies.ravel(), units or {}, notes)


@dataclass(frozen=True, eq=False)
class Counts:
    """Counts by body and outcome, and the references' by state and outcome. Resamples add a first axis."""

    bodies: Array
    references: Array | None

    @classmethod
    def of(cls, trace: Trace) -> Self:
        references = trace.notes.get("references")
        bodies = trace.signal.real.clip(0).reshape(-1, len(np.unique(trace.columns["outcome"])))
        return cls(bodies, None if references is None else np.array(references))

    @property
    def qubits(self) -> int:
        return self.bodies.shape[-1].bit_length() - 1

    @property
    def shots(self) -> float:
        return max(float(self.bodies.sum(axis=-1).mean()), 1)

    @cached_property
    def _confusions(self) -> list[Array]:
        """For each qubit, the chance of each reading by the state that was prepared."""
        if self.references is None:
            return []
        bits = (np.arange(2**self.qubits)[:, None] >> np.arange(self.qubits)[::-1] & 1).T
        return [_shares(is_bit.T @ self.references @ is_bit) for is_bit in np.eye(2)[bits]]

    @cached_property
    def probabilities(self) -> Array:
        """Corrected linearly, which leaves them unbiased, and at times a little outside 0 to 1."""
        found = _shares(self.bodies)
        for index, confusion in enumerate(self._confusions):
            split = found.reshape(*found.shape[:-1], 2**index, 2, -1)
            found = np.einsum("...baoz,...op->...bapz", split, np.linalg.pinv(confusion)).reshape(found.shape)
        return found

    @cached_property
    def resamples(self) -> "Counts":
        random = np.random.default_rng(0)

        def redraw(counts: Array) -> Array:
            # Half a count in each cell, so that an outcome that was never seen still has a spread.
            totals = counts.sum(axis=-1).round().astype(int)
            return random.multinomial(totals, _shares(counts + 0.5), (RESAMPLES, len(counts)))

        return Counts(redraw(self.bodies), None if self.references is None else redraw(self.references))

    def estimate(self, statistic: Callable[[Array], Any]) -> Value:
        """A function of the probabilities, with an error that includes the references' noise (bootstrap)."""
        spread = np.std(statistic(self.resamples.probabilities), ddof=1)
        return Value(float(statistic(self.probabilities)), float(spread))

    def readout_checks(self) -> list[Check]:
        if not self._confusions:
            return []
        contrast = min(float(confusion[1, 1] - confusion[0, 1]) for confusion in self._confusions)
        reason = f"The worst readout has a contrast of {contrast:.0%}; {MIN_CONTRAST:.0%} is needed."
        return [Check("readout", contrast >= MIN_CONTRAST, reason, "poor_readout")]


def _shares(counts: Array) -> Array:
    return counts / counts.sum(axis=-1, keepdims=True).clip(1e-300)
