"""Where a pair's Stark tones may go, and which of those points a model expects to make the best gate."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..targets import Target
from ..units import show
from .counts import Array
from .cz import Tones, pair_of
from .stark_model import StarkModel, rabi_per_amplitude

REACH = (130e6, 70e6)
"""Below the lower qubit and above the upper one. Further out, a safe drive gives too little ZZ."""
OWN_CLEARANCE = 25e6
NEIGHBOUR_CLEARANCE = 5e6
STRONGEST_RABI = 60e6
FREQUENCY_STEP = 2e6
AMPLITUDE_STEPS = 12


def frequency_range(target: Target) -> tuple[float, float]:
    low, high = sorted(qubit["frequency"] for qubit in pair_of(target))
    return low - REACH[0], high + REACH[1]


def strongest_amplitude(target: Target, limit: float) -> float:
    """On the first qubit, if both are driven equally hard and neither amplitude exceeds `limit`."""
    gains = [rabi_per_amplitude(qubit) for qubit in pair_of(target)]
    return math.floor(min(STRONGEST_RABI, limit * min(gains)) / gains[0] * 1e4) / 1e4


def lines(target: Target) -> list[tuple[str, float, float]]:
    """The name and frequency of each transition that a tone would drive, and how far to keep from it."""
    found = []
    for qubit in pair_of(target):
        found.append((f"{qubit.name}'s 0-1 line", qubit["frequency"], OWN_CLEARANCE))
        found.append((f"{qubit.name}'s 1-2 line", qubit["frequency"] + qubit["anharmonicity"], OWN_CLEARANCE))
        for name, frequency in StarkModel(target).neighbours(qubit).items():
            found.append((f"the neighbour {name}", frequency, NEIGHBOUR_CLEARANCE))
    return found


def collision(target: Target, frequency: float) -> str | None:
    for name, line, clearance in lines(target):
        if abs(frequency - line) < clearance:
            return f"A tone must be {show(clearance, 'Hz')} away from {name} at {show(line, 'Hz', 5)}."
    return None


@dataclass(frozen=True, eq=False)
class StarkMap:
    """Points clear of every line, each with its best phase and the gate error that a model predicts."""

    frequency: Array
    amplitude: Array
    phase: Array
    error: Array

    @classmethod
    def of(cls, model: StarkModel, amplitudes: Array, only: float | None = None) -> Self:
        """For every amplitude, at every frequency of the range or at `only` one."""
        low, high = frequency_range(model.target)
        frequencies = FREQUENCY_STEP * np.arange(math.ceil(low / FREQUENCY_STEP), high / FREQUENCY_STEP)
        frequencies = frequencies if only is None else np.array([only])
        for _, line, clearance in lines(model.target):
            frequencies = frequencies[np.abs(frequencies - line) >= clearance]
        frequency, amplitude = (axis.ravel() for axis in np.meshgrid(frequencies, amplitudes))
        both = Tones.of({"frequency": frequency, "amplitude": amplitude}, model.pair).amplitudes
        # In step or opposed: the better of the two adds the driven ZZ to the static one.
        phases = np.array([math.remainder(model.line_phase + turn, math.tau) for turn in (0, math.pi)])
        errors = model.gate_error(model.predict(frequency, both, phases[:, None]))
        return cls(frequency, amplitude, phases[errors.argmin(axis=0)], errors.min(axis=0))
