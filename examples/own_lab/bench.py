"""A make-believe optical bench. In a real lab, this is where the instruments' drivers are."""

import numpy as np

MODE_RADIUS = 2.6  # µm
FIBRE_CORE = np.array([17.0, -12.0])  # µm


class Bench:
    def __init__(self) -> None:
        self.position = np.zeros(2)
        self.shutter_open = False
        self._noise = np.random.default_rng(1)

    def power(self) -> float:
        """What the photodiode behind the fibre reads, in mW."""
        overlap = np.exp(-np.sum((self.position - FIBRE_CORE) ** 2) / MODE_RADIUS**2)
        return float(4 * overlap * self.shutter_open + self._noise.normal(0, 0.005))


bench = Bench()
