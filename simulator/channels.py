"""Playing sequences on one transmon, whose channels are small enough to multiply and keep by block."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

import numpy as np

from ..tools.pulses import Item, Measure, Sequence
from .cluster import Cluster
from .magnus import grid, slice_unitaries
from .matrices import Real, batches, exponential, kron, product, real_channel, to_real, unitary_channel
from .noise import Noise
from .score import Score
from .segments import Placement, Segment, placements

_SLICE = 4e-9  # noise acts between slices of this length
_SERIES_RADIUS = 0.1  # errs by 3e-17, which a long wait's many squarings multiply
_BATCH = 900  # matrices in one array operation: enough to hide the call, and few enough for the CPU's cache
_SEQUENCES_AT_ONCE = 128  # bounds the memory of cached channels

_Block = tuple[Item, float, float]
"""An item, the frame that it is seen from, and its start time, or 0 where that makes no difference."""


def lone_populations(cluster: Cluster, score: Score, poll: Callable[[], None]) -> Real:
    """The populations of the levels after each sequence."""
    noise = Noise(cluster, score.free_time)
    finals = [
        channel @ to_real(cluster.initial_state)
        for sequences in batches(score.sequences, _SEQUENCES_AT_ONCE)
        for channel in Channels(cluster, noise, score, poll).of(sequences)
    ]
    return (noise.weights @ np.array(finals))[:, :: cluster.size + 1]


class Channels:
    """Plans which blocks and segments are needed, computes the segments in batches, then multiplies."""

    def __init__(self, cluster: Cluster, noise: Noise, score: Score, poll: Callable[[], None]) -> None:
        self._cluster, self._score, self._poll = cluster, score, poll
        self._noise = noise.generator()
        self._numbers: dict[_Block, int] = {}
        self._placements: dict[int, Placement] = {}
        self._products: dict[int, list[int]] = {}

    def of(self, sequences: Iterable[Sequence]) -> list[Real]:
        """Each sequence's channel at each noise node, in the frame of its lowest carrier."""
        wanted = []
        for sequence in sequences:
            self._poll()
            carriers = (pulse.frequency for pulse in self._score.contents(sequence).pulses)
            wanted.append(self._plan(sequence, min(carriers, default=self._cluster.frame), 0.0))
        table = np.empty((len(self._placements) + len(self._products), *self._noise.shape))
        self._fill_placements(table)
        for number, factors in self._products.items():
            table[number] = self._multiply(table, factors)
        return [table[number] for number in wanted]

    def _plan(self, item: Item, frame: float, start: float) -> int:
        """The row of the table that will hold this item's channel. Its factors get earlier rows."""
        steady = all(pulse.frequency == frame for pulse in self._score.contents(item).pulses)
        block = (item, frame, 0.0 if steady else start)
        number = self._numbers.get(block)
        if number is None:
            factors = self._factors(*block, steady)
            number = factors[0] if len(factors) == 1 else self._new_row(self._products, factors)
            self._numbers[block] = number
        return number

    def _factors(self, item: Item, frame: float, start: float, steady: bool) -> list[int]:
        assert not isinstance(item, Measure)
        if not isinstance(item, Sequence):
            return [self._new_row(self._placements, each) for each in placements(item, start, frame)]
        if steady:
            numbers = {part: self._plan(part, frame, 0.0) for part in dict.fromkeys(item.items)}
            return list(map(numbers.__getitem__, item.items))
        starts = accumulate((part.duration for part in item.items), initial=start)
        return [self._plan(part, frame, time) for part, time in zip(item.items, starts, strict=False)]

    def _new_row(self, rows: dict, recipe: Placement | list[int]) -> int:
        number = len(self._placements) + len(self._products)
        rows[number] = recipe
        return number

    def _multiply(self, table: Real, factors: list[int]) -> Real:
        if not factors:
            return np.eye(table.shape[-1])
        self._poll()
        parts = [product(table[batch]) for batch in batches(factors, _BATCH // len(self._noise))]
        return parts[0] if len(parts) == 1 else product(np.array(parts))

    def _fill_placements(self, table: Real) -> None:
        channels = dict(
            self._segment_channels(dict.fromkeys(each.segment for each in self._placements.values()))
        )
        for numbers in batches(list(self._placements), _BATCH // len(self._noise)):
            before, segments, after = zip(*(self._placements[number] for number in numbers), strict=True)
            turns = self._cluster.turns(np.array([before, after])).reshape(2, len(numbers), 1, -1, 1)
            first, last = real_channel(turns * np.eye(table.shape[-1]))
            table[numbers] = last @ np.array([channels[segment] for segment in segments]) @ first

    def _segment_channels(self, segments: Iterable[Segment]) -> Iterator[tuple[Segment, Real]]:
        constant, shaped = [], defaultdict(list)
        for segment in segments:
            if segment.constant:
                constant.append(segment)
            else:
                shaped[segment.duration, *grid(self._cluster, segment, _SLICE)].append(segment)
        for batch in batches(constant, _BATCH // len(self._noise)):
            self._poll()
            yield from zip(batch, self._constant(batch), strict=True)
        for (_, slices, steps), alike in shaped.items():
            for batch in batches(alike, _BATCH // (slices * max(steps, len(self._noise)))):
                self._poll()
                yield from zip(batch, self._shaped(batch, slices, steps), strict=True)

    def _constant(self, segments: list[Segment]) -> Real:
        hamiltonians, identity = self._cluster.hamiltonians(segments, np.zeros(1)), np.eye(self._cluster.size)
        commutators = kron(hamiltonians, identity) - kron(identity, hamiltonians.conj())
        generators = real_channel(-1j * math.tau * commutators) + self._noise
        durations = np.array([segment.duration for segment in segments])
        return exponential(generators * durations[:, None, None, None], _SERIES_RADIUS)

    def _shaped(self, segments: list[Segment], slices: int, steps: int) -> Real:
        half = exponential(self._noise * segments[0].duration / (2 * slices), _SERIES_RADIUS)
        unitaries = unitary_channel(slice_unitaries(self._cluster, segments, slices, steps))
        return product(half @ unitaries[:, :, None] @ half)
