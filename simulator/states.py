"""Playing sequences on coupled transmons, whose channels are too large to multiply.

Density matrices go through the segments instead. Sequences share a branch for as long as they begin alike,
and the branches that meet the same segment go through it together.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import repeat

import numpy as np

from ..tools.pulses import Measure, Sequence
from .cluster import Cluster
from .magnus import grid, slice_unitaries
from .matrices import Complex, Real, batches, dagger, from_real, to_real
from .noise import Noise
from .segments import Placement, Segment, placements

# Noise acts between slices. The error of that adds up along a flat top, and hardly arises in a wait.
_SHAPED_SLICE = 8e-9
_FLAT_SLICE = 4e-9
_IDLE_SLICE = 50e-9
_LARGEST_FOR_POWERS = 16  # up to this many states, squaring a slice's channel beats repeating the slice
_SLICES_WORTH_POWERS = 16
_ELEMENTS_AT_ONCE = 2**21  # bounds the memory of the branches


class Player:
    def __init__(self, cluster: Cluster, noise: Noise, poll: Callable[[], None]) -> None:
        self._cluster, self._noise, self._poll = cluster, noise, poll
        self._unitaries = lru_cache(maxsize=64)(self._slice_unitaries)
        self._placed = lru_cache(maxsize=4096)(placements)  # sequences that begin alike ask for the same
        self._spectrum = lru_cache(maxsize=64)(self._diagonalise)
        self._power = lru_cache(maxsize=max(2, 256 // len(noise.weights)))(self._slice_power)

    def play(self, sequences: tuple[Sequence, ...], initial: Complex) -> Iterator[Complex]:
        """The density matrix after each sequence, in the cluster's frame."""
        start = np.broadcast_to(initial, (len(self._noise.weights), *initial.shape))
        for batch in batches(sequences, _ELEMENTS_AT_ONCE // start.size):
            for state in self._walk(batch, start):
                yield np.tensordot(self._noise.weights, state, 1)

    def _walk(self, sequences: tuple[Sequence, ...], start: Complex) -> list[Complex]:
        playing = {number: self._placements(sequence) for number, sequence in enumerate(sequences)}
        states = [start] * len(sequences)
        while playing:
            # By segment, then by branch and placement, the sequences that take that step next.
            steps: dict[Segment, dict[tuple[int, Placement], list[int]]] = defaultdict(
                lambda: defaultdict(list)
            )
            for number, remaining in list(playing.items()):
                if (placement := next(remaining, None)) is None:
                    del playing[number]
                    continue
                segment = placement.segment
                kind = segment._replace(duration=0.0) if segment.constant else segment
                steps[kind][id(states[number]), placement].append(number)
            for kind, branches in steps.items():
                before = np.array([states[numbers[0]] for numbers in branches.values()])
                after = self._advance(before, kind, [placement for _, placement in branches])
                for state, numbers in zip(after, branches.values(), strict=True):
                    for number in numbers:
                        states[number] = state
        return states

    def _placements(self, sequence: Sequence) -> Iterator[Placement]:
        time = 0.0
        for item in sequence.flat():
            assert not isinstance(item, Measure)
            yield from self._placed(item, time, self._cluster.frame)
            time += item.duration

    def _advance(self, states: Complex, kind: Segment, placed: list[Placement]) -> Complex:
        self._poll()
        before, durations, after = np.array([(p.before, p.segment.duration, p.after) for p in placed]).T
        states = states * self._cluster.turns(before)[:, None]
        if kind.constant:
            states = self._hold(states, kind, durations)
        else:
            unitaries = self._unitaries(kind)
            states = self._through(states, unitaries, kind.duration / len(unitaries))
        return states * self._cluster.turns(after)[:, None]

    def _through(self, states: Complex, unitaries: Iterable[Complex], length: Real | float) -> Complex:
        """Slices of one length, with half a slice's noise at either end and a whole one's in between."""
        half, whole = self._noise.step(length / 2), self._noise.step(length)
        for number, unitary in enumerate(unitaries):
            self._poll()
            states = unitary @ (whole if number else half)(states) @ dagger(unitary)
        return half(states)

    def _hold(self, states: Complex, kind: Segment, durations: Real) -> Complex:
        """A constant Hamiltonian, for a time of each branch's own: whole slices, and then the rest."""
        length = _slice_length(kind)
        counts = (durations // length).astype(int)
        if self._cluster.size <= _LARGEST_FOR_POWERS and counts.max() >= _SLICES_WORTH_POWERS:
            states = self._by_powers(states, kind, counts)
        else:
            states = self._by_slices(states, kind, counts)
        rest = durations - counts * length
        return self._through(states, [self._evolution(kind, rest)[:, None]], rest)

    def _by_slices(self, states: Complex, kind: Segment, counts: np.ndarray) -> Complex:
        """Branches that start from the same state, as in a sweep of the duration, share its trajectory."""
        length = _slice_length(kind)
        unitary = self._evolution(kind, np.array(length))
        reached: dict[bytes, tuple[int, Complex]] = {}
        for count, branch in sorted((int(count), branch) for branch, count in enumerate(counts)):
            origin = states[branch].tobytes()
            done, state = reached.get(origin, (0, states[branch, None]))
            if count > done:
                state = self._through(state, repeat(unitary, count - done), length)
            reached[origin] = count, state
            states[branch] = state[0]
        return states

    def _by_powers(self, states: Complex, kind: Segment, counts: np.ndarray) -> Complex:
        vectors = to_real(states).swapaxes(0, 1)
        for bit in range(int(counts.max()).bit_length()):
            self._poll()
            chosen = counts >> bit & 1 == 1
            vectors[:, chosen] = vectors[:, chosen] @ self._power(kind, bit).swapaxes(1, 2)
        return from_real(vectors.swapaxes(0, 1))

    def _slice_power(self, kind: Segment, bit: int) -> Real:
        """The channel of 2**bit slices."""
        if bit:
            root = self._power(kind, bit - 1)
            return root @ root
        length = _slice_length(kind)
        basis = from_real(np.eye(self._cluster.size**2))[:, None]
        images = self._through(basis, [self._evolution(kind, np.array(length))], length)
        return np.ascontiguousarray(to_real(images).transpose(1, 2, 0))

    def _evolution(self, kind: Segment, durations: Real) -> Complex:
        energies, vectors = self._spectrum(kind)
        return (vectors * np.exp(-1j * math.tau * durations[..., None, None] * energies)) @ dagger(vectors)

    def _diagonalise(self, kind: Segment) -> tuple[Real, Complex]:
        return np.linalg.eigh(self._cluster.hamiltonians([kind], np.zeros(1))[0, 0])

    def _slice_unitaries(self, segment: Segment) -> Complex:
        return slice_unitaries(self._cluster, [segment], *grid(self._cluster, segment, _SHAPED_SLICE))[:, 0]


def _slice_length(kind: Segment) -> float:
    return _FLAT_SLICE if kind.pulses else _IDLE_SLICE
