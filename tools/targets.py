"""What an experiment acts on: qubits with their stored parameters, which make calibrated pulses."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from .chip import Chip, Parameters, key_of
from .errors import InputError
from .pulses import GAUSSIAN_AREA, Measure, Pulse, Wait


@dataclass(frozen=True)
class Qubit:
    name: str
    parameters: Mapping[str, float]

    def __getitem__(self, name: str) -> float:
        if name not in self.parameters:
            raise InputError(f"{self.name} has no stored {name} yet. Calibrate it first.")
        return self.parameters[name]

    def rotation(
        self,
        angle: float,
        phase: float = 0.0,
        *,
        frequency: float | None = None,
        amplitude: float | None = None,
        beta: float | None = None,
    ) -> Pulse:
        """Turn by `angle` about the axis at `phase` from X. `amplitude` stands in for the pi amplitude."""
        return Pulse(
            self.name,
            self["frequency"] if frequency is None else frequency,
            (self["pi_amplitude"] if amplitude is None else amplitude) * angle / math.pi,
            self["pulse_duration"],
            phase,
            drag=(self["beta"] if beta is None else beta) / (2 * math.pi * self["anharmonicity"]),
        )

    def rabi_frequency(self, amplitude: float) -> float:
        """Under a square pulse, by the stored pi pulse. A backend with its own shape stores `pulse_area`."""
        area = (
            self.parameters.get("pulse_area", GAUSSIAN_AREA) * self["pulse_duration"] * self["pi_amplitude"]
        )
        return abs(amplitude) / (2 * area)

    def x180(self, **changes: float) -> Pulse:
        return self.rotation(math.pi, **changes)

    def x90(self, **changes: float) -> Pulse:
        return self.rotation(math.pi / 2, **changes)

    def y180(self, **changes: float) -> Pulse:
        return self.rotation(math.pi, math.pi / 2, **changes)

    def y90(self, **changes: float) -> Pulse:
        return self.rotation(math.pi / 2, math.pi / 2, **changes)

    def wait(self, duration: float) -> Wait:
        return Wait(duration)

    def measure(self, frequency: float | None = None, amplitude: float | None = None) -> Measure:
        return Measure(
            self.name,
            self["readout_frequency"] if frequency is None else frequency,
            self["readout_amplitude"] if amplitude is None else amplitude,
            self["readout_duration"],
        )


@dataclass(frozen=True)
class Target:
    """The qubits that are measured together, in the order given: none, one, a pair or a group."""

    names: tuple[str, ...]
    chip: Chip
    parameters: Parameters
    """The stored parameters of these qubits, their neighbours and the pairs among them, at least."""

    @property
    def key(self) -> str:
        return key_of(self.names)

    @property
    def qubits(self) -> tuple[Qubit, ...]:
        return tuple(Qubit(name, self.parameters.get(name, {})) for name in self.names)

    @property
    def qubit(self) -> Qubit:
        (only,) = self.qubits
        return only
