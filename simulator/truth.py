"""How good gates and states really are. Only reports and evals may ask: no experiment does."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
import qutip
from numpy.typing import ArrayLike

from ..tools.cliffords import clifford_blocks
from ..tools.errors import InputError
from ..tools.pulses import Pulse
from ..tools.targets import Qubit
from .channels import Channels
from .cluster import Cluster
from .matrices import Complex, Real, dagger, from_real, kron, to_real
from .noise import Noise
from .score import Score
from .states import Player


@cache
def _ideal_rotations() -> Real:
    """What each Clifford should do to the Bloch vector."""
    # With a pi amplitude of pi, a pulse's amplitude is its angle.
    ideal = {"pi_amplitude": math.pi, "frequency": 0, "pulse_duration": 1, "beta": 0, "anharmonicity": 1}
    x, y, _ = paulis = [qutip.sigmax(), qutip.sigmay(), qutip.sigmaz()]
    rotations = []
    for block in clifford_blocks(Qubit("ideal", ideal)):
        gate = qutip.qeye(2)
        for pulse in block.flat():
            assert isinstance(pulse, Pulse)
            axis = math.cos(pulse.phase) * x + math.sin(pulse.phase) * y
            gate = (-0.5j * pulse.amplitude * axis).expm() @ gate
        rotations.append([qutip.expect(gate.dag() @ pauli @ gate, paulis) for pauli in paulis])
    return np.real(rotations) / 2


def clifford_error(cluster: Cluster, qubit: Qubit) -> float:
    """(1 - p + leakage) / 2, where p is the decay that endless randomized benchmarking would find.

    p is the leading eigenvalue of the mean of ideal (x) actual over the group.
    """
    score, noise = Score(clifford_blocks(qubit)), Noise(cluster, 0.0)
    channels = np.array(Channels(cluster, noise, score, lambda: None).of(score.sequences))
    decay = np.abs(np.linalg.eigvals(kron(_ideal_rotations()[:, None], channels).mean(axis=0))).max(axis=1)
    in_qubit = to_real(np.diag(cluster.excitations < 2).astype(complex))
    leakage = 1 - channels.mean(axis=0) @ in_qubit @ in_qubit / 2
    return float(noise.weights @ (1 - decay + leakage) / 2)


class Outcome:
    """What one sequence does to the levels 0 and 1 of a cluster's first members, each in its own frame."""

    def __init__(self, cluster: Cluster, score: Score, frequencies: list[float]) -> None:
        self._cluster, self._sequences = cluster, score.sequences
        self._player = Player(cluster, Noise(cluster, score.free_time), lambda: None)
        self._size = 2 ** len(frequencies)
        own, others = np.split(cluster.levels, [len(frequencies)])
        # An excited spectator is an error, like leakage.
        self._computational = np.flatnonzero((own < 2).all(axis=0) & (others == 0).all(axis=0))
        offsets = (np.array(frequencies) - cluster.frame) @ own[:, self._computational]
        self._frames = np.exp(1j * math.tau * offsets * score.sequences[0].duration)

    def state_fidelity(self, ideal: ArrayLike) -> float:
        ket = qutip.Qobj(self._checked(np.ravel(ideal), (self._size,))).unit()
        return float(np.real(qutip.expect(qutip.Qobj(self._after(self._cluster.initial_state)), ket)))

    def gate_fidelity(self, ideal: ArrayLike) -> float:
        """The average gate fidelity (d F_process + 1 - leakage) / (d + 1)."""
        unitary = self._checked(ideal, (self._size, self._size))
        overlap = kept = 0.0
        for given, got in self._basis_images():
            overlap += np.real(qutip.expect(qutip.Qobj(unitary @ given @ dagger(unitary)), qutip.Qobj(got)))
            kept += (given.trace() * got.trace()).real
        return float((overlap + kept) / (self._size * (self._size + 1)))

    def _basis_images(self) -> Iterator[tuple[Complex, Complex]]:
        for given in from_real(np.eye(self._size**2)):
            state = np.zeros_like(self._cluster.initial_state)
            state[np.ix_(self._computational, self._computational)] = given
            yield given, self._after(state)

    def _after(self, initial: Complex) -> Complex:
        (state,) = self._player.play(self._sequences, initial)
        return state[np.ix_(self._computational, self._computational)] * np.outer(
            self._frames, self._frames.conj()
        )

    @staticmethod
    def _checked(ideal: ArrayLike, shape: tuple[int, ...]) -> Complex:
        if np.shape(ideal) != shape:
            raise InputError(f"The ideal must have the shape {shape}, not {np.shape(ideal)}.")
        return np.asarray(ideal, complex)
