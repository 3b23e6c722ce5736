"""From the levels' probabilities to the IQ points that an instrument would return."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..tools.backend import Job
from ..tools.pulses import Measure
from .device import Transmon
from .matrices import Complex, Real


class Readout:
    """One qubit's readout in every sequence of a job. Arrays are indexed by sequence, then by level."""

    def __init__(self, transmon: Transmon, tones: tuple[Measure, ...], levels: int) -> None:
        frequency, amplitude, duration = np.array([(t.frequency, t.amplitude, t.duration) for t in tones]).T
        resonator, level = transmon.resonator, np.arange(levels)
        self._centres = resonator.signal(level, frequency[:, None], amplitude[:, None])
        self._fall = self._centres[:, np.maximum(level - 1, 0)] - self._centres
        self._lifetimes = np.outer(duration / transmon.t1, level)  # how many the readout lasts
        self._noise = np.asarray(resonator.noise(duration))
        flip = np.asarray(resonator.flip_probability(frequency, amplitude))[:, None, None]
        self._transitions = (1 - flip) * np.eye(levels) + flip * np.eye(levels)[np.abs(level - 1)]

    def disturb(self, probabilities: Real, axis: int) -> Real:
        """The joint probabilities after the tone has flipped some of this qubit's shots."""
        flipped = np.einsum("s...i,sij->s...j", np.moveaxis(probabilities, axis, -1), self._transitions)
        return np.moveaxis(flipped, -1, axis)

    def single(self, sequence: int, levels: NDArray[np.intp], random: Generator) -> Complex:
        """A shot for each of the given levels. One that decays meanwhile lands between two blobs."""
        survived, lifetimes = random.exponential(size=len(levels)), self._lifetimes[sequence, levels]
        decayed = 1 - survived / np.maximum(lifetimes, survived)
        blobs = self._centres[sequence, levels] + decayed * self._fall[sequence, levels]
        return blobs + self._noise[sequence] * _complex_normal(random, len(levels))

    def mean(self, counts: NDArray[np.int_], random: Generator) -> Complex:
        """The mean of shots with these counts of each level, from the moments of `single`."""
        shots = counts.sum(axis=1)
        lifetimes = np.maximum(self._lifetimes, 1e-4)  # keeps the moments finite where nothing falls
        first = 1 + np.expm1(-lifetimes) / lifetimes
        variance = np.maximum(1 - 2 * first / lifetimes - first**2, 0)
        decayed = random.normal(counts * first, np.sqrt(counts * variance))
        total = (counts * self._centres + decayed * self._fall).sum(axis=1)
        return total / shots + self._noise / np.sqrt(shots) * _complex_normal(random, len(shots))


def _complex_normal(random: Generator, count: int) -> Complex:
    return random.standard_normal(2 * count).view(complex)


def measure(
    job: Job, probabilities: Real, readouts: list[Readout], random: Generator, poll: Callable[[], None]
) -> Complex:
    for axis, readout in enumerate(readouts, start=1):
        probabilities = readout.disturb(probabilities, axis)
    joint = probabilities.reshape(len(probabilities), -1)
    result = np.empty(job.shape, complex)
    if job.single_shots:
        for sequence, chances in enumerate(joint):
            poll()
            levels = np.unravel_index(
                random.choice(len(chances), job.shots, p=chances), probabilities.shape[1:]
            )
            for qubit, readout in enumerate(readouts):
                result[sequence, :, qubit] = readout.single(sequence, levels[qubit], random)
        return result
    counts = random.multinomial(job.shots, joint.clip(max=1)).reshape(probabilities.shape)
    for qubit, readout in enumerate(readouts):
        result[:, qubit] = readout.mean(np.einsum(counts, range(counts.ndim), [0, qubit + 1]), random)
    return result
