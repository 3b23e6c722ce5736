"""A readout resonator with its cables and amplifiers: where each level's IQ blob lies, and how wide it is."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64] | float

READOUT_DURATION = 3e-6
_WORKING_PHOTONS = 30
_CRITICAL_PHOTONS = 400  # a tone this strong leaves little of the qubit's state
_RIPPLE_PERIOD = 40e6


@dataclass(frozen=True)
class Resonator:
    frequency: float
    """With the qubit in 0. Each further level moves it by 2 chi."""
    linewidth: float
    depth: float
    chi: float
    assignment_error: float
    """P(read 1 | 0) at the working point, unless the blobs' overlap alone is more."""
    working_amplitude: float
    """The amplitude that puts 30 photons into the resonator at the working frequency."""
    gain: complex
    cable_delay: float
    efficiency: float = 0.1
    ripple: float = 0.0

    @property
    def working_frequency(self) -> float:
        return self.frequency + self.chi

    def signal(
        self, level: NDArray[np.int_] | int, frequency: Reals, amplitude: Reals
    ) -> NDArray[np.complex128]:
        """The centre of a level's blob: a notch in the transmission, seen through the cables."""
        offset = frequency - self.working_frequency
        standing_wave = 1 + self.ripple * np.sin(math.tau * offset / _RIPPLE_PERIOD)
        cables = self.gain * standing_wave * np.exp(-1j * math.tau * offset * self.cable_delay)
        return np.asarray(cables * amplitude * (1 - self.depth * self._field(level, frequency)))

    def noise(self, duration: Reals) -> Reals:
        """The standard deviation of one shot's I, and of its Q."""
        per_root_photon = abs(self.gain) * self.working_amplitude * self.depth / math.sqrt(_WORKING_PHOTONS)
        per_root_photon *= abs(self._field(0, self.working_frequency))
        return per_root_photon / np.sqrt(2 * self.efficiency * math.tau * self.linewidth * duration)

    def flip_probability(self, frequency: Reals, amplitude: Reals) -> Reals:
        """How often the tone finds the qubit in the wrong level. A strong tone drives such transitions."""
        working = (self.working_frequency, self.working_amplitude)
        separation = abs(self.signal(1, *working) - self.signal(0, *working)) / self.noise(READOUT_DURATION)
        overlap = math.erfc(float(separation) / math.sqrt(8)) / 2
        floor = max(self.assignment_error - overlap - float(self._scrambled(*working)) / 2, 0)
        return floor + (0.5 - floor) * self._scrambled(frequency, amplitude)

    def _scrambled(self, frequency: Reals, amplitude: Reals) -> Reals:
        field = self._field(0.5, frequency) * amplitude / self.working_amplitude
        return 1 - np.exp(-((_WORKING_PHOTONS * abs(field) ** 2 / _CRITICAL_PHOTONS) ** 2))

    def _field(self, level: NDArray[np.int_] | float, frequency: Reals) -> NDArray[np.complex128]:
        return np.asarray(1 / (1 + 2j * (frequency - self.frequency - 2 * self.chi * level) / self.linewidth))
