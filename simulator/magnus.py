"""The unitaries of shaped segments, by the fourth-order Magnus expansion."""

import math

import numpy as np

from .cluster import Cluster
from .matrices import Complex, dagger, exponential, product
from .segments import Segment

# Steps of 1 ns hold populations to a few 1e-5 up to these frequencies. Beyond them, steps get shorter.
_STEP = 1e-9
_DETUNING = 250e6
_CARRIER_OFFSET = 50e6
_RABI_FREQUENCY = 70e6

_GAUSS_POINTS = np.array([0.5 - math.sqrt(3) / 6, 0.5 + math.sqrt(3) / 6])
_SERIES_RADIUS = 0.5  # errs by 3e-10 a step


def grid(cluster: Cluster, segment: Segment, longest_slice: float) -> tuple[int, int]:
    """Into how many slices to cut a segment, and each slice into how many steps."""
    haste = 1.0
    for pulse in segment.pulses:
        member = cluster.members[cluster.index[pulse.qubit]]
        haste = max(
            haste,
            abs(pulse.frequency - member.transmon.frequency) / _DETUNING,
            abs(pulse.frequency - segment.frame) / _CARRIER_OFFSET,
            abs(member.rabi_frequency(pulse)) / _RABI_FREQUENCY,
            16 * _STEP / pulse.duration if pulse.duration else 0,  # an envelope needs 16 steps
        )
    slices = math.ceil(segment.duration / longest_slice * (1 - 1e-9))
    return slices, math.ceil(segment.duration / slices * haste / _STEP * (1 - 1e-9))


def slice_unitaries(cluster: Cluster, segments: list[Segment], slices: int, steps: int) -> Complex:
    """For segments of one duration, the unitary of each slice, indexed by slice and then by segment."""
    step = segments[0].duration / (slices * steps)
    times = step * (np.arange(slices * steps) + _GAUSS_POINTS[:, None])
    early, late = (cluster.hamiltonians(segments, each) for each in times)
    crossed = late @ early
    angle = math.tau * step
    exponents = (-0.5j * angle) * (early + late) - (math.sqrt(3) / 12 * angle**2) * (
        crossed - dagger(crossed)
    )
    unitaries = exponential(exponents, _SERIES_RADIUS)
    return product(unitaries.reshape(len(segments), slices, steps, cluster.size, -1).swapaxes(0, 2))
