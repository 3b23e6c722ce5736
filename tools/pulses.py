"""What an instrument plays: pulses, waits and readouts, one after another or together.

A drive is amplitude * envelope(t) * cos(2 pi frequency t - phase), with t counted from the start of the
whole sequence. Phase 0 turns the qubit about +X and pi/2 about +Y. Everything is in SI units.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

_GAUSSIAN_EDGE = float(np.exp(-2))  # where a Gaussian of sigma = duration / 4 is cut off
GAUSSIAN_AREA = 0.5352
"""The area of a gate's Gaussian envelope, as a share of a square pulse of the same peak and length."""


class _Composable:
    def __add__(self: "Item", other: "Item") -> "Sequence":  # pyright: ignore[reportGeneralTypeIssues]
        return Sequence((self, other))


@dataclass(frozen=True)
class Pulse(_Composable):
    """A tone on a qubit's drive line."""

    qubit: str
    frequency: float
    amplitude: float
    duration: float
    phase: float = 0.0
    shape: Literal["gaussian", "flat_top"] = "gaussian"
    ramp: float = 0.0
    """The length of each sin^2 edge of a flat top, within `duration`. Zero makes a square pulse."""
    drag: float = 0.0
    """The envelope is g - i * drag * dg/dt, so this is beta / (2 pi anharmonicity)."""

    def envelope(self, times: NDArray[np.float64]) -> NDArray[np.complexfloating]:
        """The complex envelope, of peak 1, at times counted from this pulse's start."""
        if self.shape == "gaussian":
            sigma = self.duration / 4
            x = (times - self.duration / 2) / sigma
            bell = np.exp(-(x**2) / 2) / (1 - _GAUSSIAN_EDGE)
            return bell * (1 + 1j * self.drag * x / sigma) - _GAUSSIAN_EDGE / (1 - _GAUSSIAN_EDGE)
        if self.ramp == 0:
            return np.ones_like(times, dtype=np.complex128)
        angle = np.pi / 2 * np.clip(np.minimum(times, self.duration - times) / self.ramp, 0, 1)
        slope = np.sign(self.duration / 2 - times) * np.sin(2 * angle) * np.pi / (2 * self.ramp)
        return np.sin(angle) ** 2 - 1j * self.drag * slope


@dataclass(frozen=True)
class Wait(_Composable):
    """Nothing is played, on any line."""

    duration: float


@dataclass(frozen=True)
class Measure(_Composable):
    """A readout tone, integrated to one IQ point a shot. Readouts end a sequence."""

    qubit: str
    frequency: float
    amplitude: float
    duration: float


@dataclass(frozen=True)
class Together(_Composable):
    """Pulses, or readouts, on different qubits that start at the same moment."""

    parts: tuple[Pulse, ...] | tuple[Measure, ...]

    @property
    def duration(self) -> float:
        return max(part.duration for part in self.parts)


@dataclass(frozen=True, eq=False)
class Sequence(_Composable):
    """Items played one after another.

    Sequences nest, and compare by identity: a block that is reused, such as a Clifford gate, is checked
    and simulated once however often it is played.
    """

    items: tuple["Item", ...] = ()

    def __mul__(self, times: int) -> "Sequence":
        return Sequence((self,) * times)

    @cached_property
    def duration(self) -> float:
        return sum([item.duration for item in self.items])

    @cached_property
    def tones(self) -> frozenset[Pulse | Measure]:
        """Every distinct pulse and readout."""
        found: set[Pulse | Measure] = set()
        for item in set(self.items):
            found.update(item.tones if isinstance(item, Sequence) else tones_of(item))
        return frozenset(found)

    def flat(self) -> Iterator[Pulse | Wait | Measure | Together]:
        """The items in playing order, with nested sequences unrolled."""
        for item in self.items:
            if isinstance(item, Sequence):
                yield from item.flat()
            else:
                yield item


Item = Pulse | Wait | Measure | Together | Sequence


def tones_of(item: Item) -> tuple[Pulse | Measure, ...]:
    """The tones that start at the same moment as one item of a flat sequence. A wait has none."""
    if isinstance(item, Together):
        return item.parts
    return (item,) if isinstance(item, Pulse | Measure) else ()


def pulses_of(item: Item) -> list[Pulse]:
    return [tone for tone in tones_of(item) if isinstance(tone, Pulse)]
