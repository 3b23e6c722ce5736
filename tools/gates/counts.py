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
FLIPPED_TWICE_ROWS = 4
"""These measure the pi pulses' own error. Taken for readout error, it would inflate every fidelity."""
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
    """Each body with a joint readout. With mitigation the references follow: each state, and two flips."""
    states = [prepare(target, state) for state in labels("01", len(target.names))]
    twice = [states[-1] + states[-1]] * FLIPPED_TWICE_ROWS
    references = states * (REFERENCE_ROWS // len(states)) + twice if mitigation else []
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
        states, twice = np.split(references, [REFERENCE_ROWS])
        notes["references"] = np.vstack(
            [states.reshape(-1, size, size).sum(axis=0), twice.sum(axis=0)]
        ).tolist()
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
        bodies = np.real(trace.signal).clip(0).reshape(-1, len(np.unique(trace.columns["outcome"])))
        return cls(bodies, None if references is None else np.array(references))

    @property
    def qubits(self) -> int:
        return self.bodies.shape[-1].bit_length() - 1

    @property
    def shots(self) -> float:
        return max(float(self.bodies.sum(axis=-1).mean()), 1)

    @cached_property
    def _readings(self) -> list[Array]:
        """For each qubit, how often it reads 1 after no pi pulse, one and two."""
        if self.references is None:
            return []
        bits = (np.arange(2**self.qubits)[:, None] >> np.arange(self.qubits)[::-1] & 1).T
        pulses = np.pad(bits, [(0, 0), (0, 1)], constant_values=2)
        return [
            np.moveaxis(_shares(np.eye(3)[played].T @ self.references @ np.eye(2)[read])[..., 1], -1, 0)
            for played, read in zip(pulses, bits, strict=True)
        ]

    @cached_property
    def probabilities(self) -> Array:
        """Corrected linearly, which leaves them unbiased, and at times a little outside 0 to 1."""
        found = _shares(self.bodies)
        for index, confusion in enumerate(map(_confusion, self._readings)):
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
        if not self._readings:
            return []
        contrast = min(float(once - never) for never, once, _ in self._readings)
        reason = f"The worst readout has a contrast of {contrast:.0%}; {MIN_CONTRAST:.0%} is needed."
        return [Check("readout", contrast >= MIN_CONTRAST, reason, "poor_readout")]


def _confusion(readings: Array) -> Array:
    """The chance of each reading by true state. Two pi pulses that each miss by p leave 4p(1 - p)."""
    never, once, twice = readings
    missed = np.clip((twice - never) / np.maximum(4 * (once - never), MIN_CONTRAST), -0.1, 0.5)
    ones = np.stack([never, np.minimum(never + (once - never) / (1 - missed), 1)], axis=-1)
    return np.stack([1 - ones, ones], axis=-1)


def _shares(counts: Array) -> Array:
    return counts / counts.sum(axis=-1, keepdims=True).clip(1e-300)
