"""The unitaries of shaped segments, by the fourth-order Magnus expansion."""

import math

import numpy as np

from .cluster import Cluster
from .matrices import Complex, Real, batches, dagger, exponential, product
from .segments import Segment

# Steps of 1 ns hold populations to a few 1e-5 up to these frequencies. Beyond them, steps and slices shrink.
_STEP = 1e-9
_DETUNING = 250e6
_CARRIER_OFFSET = 50e6
_RABI_FREQUENCY = 70e6

_GAUSS_POINTS = np.array([0.5 - math.sqrt(3) / 6, 0.5 + math.sqrt(3) / 6])
_SERIES_RADIUS = 0.7  # errs by less than 1e-8 a step
_ELEMENTS_AT_ONCE = 8192  # larger arrays leave the CPU's cache


def grid(cluster: Cluster, segment: Segment, longest_slice: float) -> tuple[int, int]:
    """Into how many slices to cut a segment, and each slice into how many steps."""
    haste = 1.0
    for pulse in segment.pulses:
        member = cluster.members[cluster.index[pulse.qubit]]
        detuning = abs(pulse.frequency - member.transmon.frequency) / _DETUNING
        haste = max(
            haste,
            detuning,
            abs(pulse.frequency - segment.frame) / _CARRIER_OFFSET,
            abs(member.rabi_frequency(pulse)) / _RABI_FREQUENCY * (1 + 2 * detuning),  # their errors multiply
            16 * _STEP / pulse.duration if pulse.duration else 0,  # an envelope needs 16 steps
        )
    slices = math.ceil(segment.duration * haste / longest_slice * (1 - 1e-9))
    return slices, math.ceil(segment.duration / slices * haste / _STEP * (1 - 1e-9))


def slice_unitaries(cluster: Cluster, segments: list[Segment], slices: int, steps: int) -> Complex:
    """For segments of one duration, the unitary of each slice, indexed by slice and then by segment."""
    step = segments[0].duration / (slices * steps)
    starts = step * np.arange(slices * steps)
    count = _ELEMENTS_AT_ONCE // (len(segments) * cluster.size**2)
    parts = [_step_unitaries(cluster, segments, batch, step) for batch in batches(starts, count)]
    unitaries = np.concatenate(parts, axis=1).reshape(len(segments), slices, steps, cluster.size, -1)
    return product(unitaries.swapaxes(0, 2))


def _step_unitaries(cluster: Cluster, segments: list[Segment], starts: Real, step: float) -> Complex:
    both = cluster.hamiltonians(segments, (starts + step * _GAUSS_POINTS[:, None]).ravel())
    early, late = both[:, : len(starts)], both[:, len(starts) :]
    crossed = late @ early
    angle = math.tau * step
    commutator = crossed - dagger(crossed)
    return exponential(
        -0.5j * angle * (early + late) - math.sqrt(3) / 12 * angle**2 * commutator, _SERIES_RADIUS
    )
