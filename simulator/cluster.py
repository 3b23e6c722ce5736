"""The transmons that a job simulates together, and their Hamiltonian in the dressed basis."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import qutip
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from ..tools.pulses import Pulse
from .device import Transmon
from .matrices import Complex, Real, dagger
from .segments import Segment


@dataclass(frozen=True)
class Member:
    name: str
    transmon: Transmon
    levels: int

    def rabi_frequency(self, pulse: Pulse) -> complex:
        return self.transmon.line.rabi_frequency(pulse.amplitude, pulse.frequency - self.transmon.frequency)

    @property
    def initial_populations(self) -> Real:
        excited = self.transmon.thermal_population
        weights = (excited / (1 - excited)) ** np.arange(self.levels)
        return weights / weights.sum()


@cache
def _lowering_operators(shape: tuple[int, ...]) -> Real:
    operators = [qutip.expand_operator(qutip.destroy(n), list(shape), index) for index, n in enumerate(shape)]
    return np.array([np.real(operator.full()) for operator in operators])


class Cluster:
    """Coupled transmons. A dressed state has the index of the bare state that it resembles most."""

    def __init__(self, members: list[Member], couplings: dict[tuple[int, int], float]) -> None:
        self.members = members
        self.couplings = couplings
        self.index = {member.name: index for index, member in enumerate(members)}
        self.shape = tuple(member.levels for member in members)
        self.size = math.prod(self.shape)
        self.frame = members[0].transmon.frequency
        self.levels: NDArray[np.int_] = np.indices(self.shape).reshape(len(members), -1)
        """Each member's level in each state."""
        self.excitations = self.levels.sum(axis=0)
        self._energies, self._lowering = self._dress()

    def _dress(self) -> tuple[Real, Real]:
        lowering = _lowering_operators(self.shape)
        hamiltonian = np.zeros((self.size, self.size))
        for member, n in zip(self.members, self.levels, strict=True):
            qubit = member.transmon
            hamiltonian += np.diag((qubit.frequency - self.frame) * n + qubit.anharmonicity * n * (n - 1) / 2)
        for (first, second), coupling in self.couplings.items():
            hop = lowering[first].T @ lowering[second]
            hamiltonian += coupling * (hop + hop.T)
        # In the lab frame, states with different numbers of excitations are too far apart to be confused.
        _, states = np.linalg.eigh(hamiltonian + np.diag(self.frame * self.excitations))
        states = states[:, linear_sum_assignment(states**2, maximize=True)[1]]
        states *= np.sign(states.diagonal())
        return np.diag(states.T @ hamiltonian @ states), states.T @ lowering @ states

    @cached_property
    def initial_state(self) -> Complex:
        each = [member.initial_populations[n] for member, n in zip(self.members, self.levels, strict=True)]
        return np.diag(np.prod(each, axis=0)).astype(complex)

    def hamiltonians(self, segments: list[Segment], times: Real) -> Complex:
        """H/h of each segment in its own frame, at the given times from its start."""
        drives = np.zeros((len(segments), len(times), len(self.members)), complex)
        for drive, segment in zip(drives, segments, strict=True):
            for pulse, offset in zip(segment.pulses, segment.offsets, strict=True):
                index = self.index[pulse.qubit]
                carrier = np.exp(1j * (pulse.phase - math.tau * (pulse.frequency - segment.frame) * times))
                strength = self.members[index].rabi_frequency(pulse) / 2
                drive[:, index] += strength * carrier * pulse.envelope(times + offset)
        raising = np.tensordot(drives, self._lowering.swapaxes(1, 2), 1)
        hamiltonians = raising + dagger(raising)
        frames = np.array([segment.frame - self.frame for segment in segments])
        energies = self._energies - np.outer(frames, self.excitations)
        diagonal = np.arange(self.size)
        # Centring the spectrum changes only a global phase, and makes exponentials cheaper.
        centre = (energies.max(axis=1) + energies.min(axis=1)) / 2
        hamiltonians[..., diagonal, diagonal] += (energies - centre[:, None])[:, None]
        return hamiltonians

    def turns(self, angles: Real) -> Complex:
        """The factors by which exp(i angle N) multiplies the elements of a density matrix."""
        phases = np.exp(1j * angles[..., None] * self.excitations)
        return phases[..., :, None] * phases[..., None, :].conj()
