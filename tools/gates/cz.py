"""The siZZle CZ gate: a Stark pulse on both qubits, an echo, both once more, and virtual Z rotations.

The echo flips both qubits, which cancels their own Stark shifts and detunings and keeps the ZZ phase.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ..chip import key_of, natural_order
from ..errors import InputError
from ..pulses import Pulse, Sequence, Together
from ..targets import Qubit, Target

RAMP = 80e-9
"""Each edge of a Stark pulse. At 30 ns the qubits no longer follow the drive, and the gate loses 2%."""
RAMP_SHARE = 0.42
"""How much of an edge counts as flat top: 3/8 if the rate grew as amplitude squared, and it saturates."""
TONE_PARAMETERS = ("cz_frequency", "cz_amplitude_1", "cz_amplitude_2", "cz_phase")
GATE_PARAMETERS = (*TONE_PARAMETERS, "cz_duration", "cz_correction_1", "cz_correction_2")

Pair = tuple[Qubit, Qubit]


def pair_of(target: Target) -> Pair:
    if len(target.names) != 2:
        raise InputError(f"It acts on two coupled qubits, and got {', '.join(target.names) or 'none'}.")
    target.chip.pair(*target.names)
    first, second = target.qubits
    return first, second


def duration_for(zz_rate: Any) -> Any:
    """The length of each of two Stark pulses that together give a conditional phase of pi."""
    return 1 / (4 * abs(zz_rate)) + 2 * (1 - RAMP_SHARE) * RAMP


def rate_for(duration: float) -> float:
    return 1 / (4 * (duration - 2 * (1 - RAMP_SHARE) * RAMP))


@dataclass(frozen=True)
class Tones:
    """A Stark tone on each qubit of a pair, at one frequency. `phase` is the second's less the first's."""

    pair: Pair
    frequency: float
    amplitudes: tuple[float, float]
    phase: float

    @classmethod
    def of(cls, arguments: Mapping[str, Any], pair: Pair) -> Self:
        """Those of a call. Without a `target_amplitude`, both qubits are driven equally hard."""
        first, second = pair
        amplitude, other = arguments["amplitude"], arguments.get("target_amplitude")
        if other is None:
            other = amplitude * second["pi_amplitude"] / first["pi_amplitude"]
        frequency, phase = arguments["frequency"], arguments.get("phase") or 0.0
        if arguments.get("qubits", [first.name])[0] == first.name:
            return cls(pair, frequency, (amplitude, other), phase)
        return cls(pair, frequency, (other, amplitude), -phase)

    @property
    def arguments(self) -> dict[str, float]:
        first, second = self.amplitudes
        return {
            "frequency": self.frequency,
            "amplitude": first,
            "target_amplitude": second,
            "phase": self.phase,
        }

    def half(self, duration: float, axis: float = 0.0) -> Sequence:
        """One Stark pulse, and a flip of both qubits about `axis`."""
        # The phase is split evenly, so that the same pulses play whichever qubit is named first.
        phases = (-self.phase / 2, self.phase / 2)
        tones = [
            Pulse(qubit.name, self.frequency, amplitude, duration, phase, "flat_top", RAMP)
            for qubit, amplitude, phase in zip(self.pair, self.amplitudes, phases, strict=True)
        ]
        return Together(tuple(tones)) + Together(tuple(qubit.rotation(math.pi, axis) for qubit in self.pair))

    def echoed(self, duration: float) -> Sequence:
        """Two halves. The second flip turns back, which undoes an amplitude error of the first."""
        return self.half(duration) + self.half(duration, math.pi)


@dataclass(frozen=True)
class CZGate:
    tones: Tones
    duration: float
    corrections: tuple[float, float]
    """The virtual Z rotation of each qubit after the pulses."""

    @classmethod
    def of(cls, arguments: Mapping[str, Any], pair: Pair) -> Self:
        corrections = (arguments["control_correction"], arguments["target_correction"])
        return cls(Tones.of(arguments, pair), arguments["duration"], corrections)

    @classmethod
    def stored(cls, target: Target) -> Self | None:
        """The pair's gate, in the order in which the target names the qubits."""
        known = target.parameters.get(target.key, {})
        if not known.keys() >= set(GATE_PARAMETERS):
            return None
        pair, (one, two, sign) = pair_of(target), _stored_order(target.names)
        amplitudes = (known[f"cz_amplitude_{one}"], known[f"cz_amplitude_{two}"])
        tones = Tones(pair, known["cz_frequency"], amplitudes, sign * known["cz_phase"])
        return cls(
            tones, known["cz_duration"], (known[f"cz_correction_{one}"], known[f"cz_correction_{two}"])
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(qubit.name for qubit in self.tones.pair)

    @property
    def key(self) -> str:
        return key_of(self.names)

    @property
    def parameters(self) -> dict[str, float]:
        one, two, sign = _stored_order(self.names)
        return {
            "cz_frequency": self.tones.frequency,
            f"cz_amplitude_{one}": self.tones.amplitudes[0],
            f"cz_amplitude_{two}": self.tones.amplitudes[1],
            "cz_phase": math.remainder(sign * self.tones.phase, math.tau),
            "cz_duration": self.duration,
            f"cz_correction_{one}": math.remainder(self.corrections[0], math.tau),
            f"cz_correction_{two}": math.remainder(self.corrections[1], math.tau),
        }

    @cached_property
    def pulses(self) -> Sequence:
        return self.tones.echoed(self.duration)


def _stored_order(names: tuple[str, ...]) -> tuple[int, int, int]:
    """Each qubit's number in the parameters' names, which follow the pair's name, and the phase's sign."""
    return (1, 2, 1) if natural_order(names[0]) < natural_order(names[1]) else (2, 1, -1)


def require_gate(target: Target) -> CZGate:
    if (gate := CZGate.stored(target)) is None:
        raise InputError(f"{target.key} has no CZ gate yet. Calibrate one first.")
    return gate


def tones_like(stored: Tones, given: Any) -> Tones:
    """The tones that a call gives, completed from `stored`."""
    base = stored.arguments | ({} if given.amplitude is None else {"target_amplitude": None})
    return Tones.of(base | given.model_dump(include=set(base), exclude_none=True), stored.pair)


def gate_needs(arguments: Any, target: Target, enough: set[str]) -> list[tuple[str, str]]:
    """The stored gate, unless the call sets the arguments that are `enough` without it."""
    return [] if arguments.model_fields_set >= enough else [(target.key, "cz_duration")]
