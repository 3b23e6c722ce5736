"""What two Stark-driven transmons should do, from their stored parameters and four fitted numbers.

Each driven transmon is diagonalised on its own. Their coupling is weak, so it is a perturbation: it shifts
the driven levels, which gives the ZZ rate, and where two of them come close it lets population escape.
Frequencies and amplitudes may be arrays, which broadcast.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from ..results import Value
from ..sweeps import TYPICAL_COHERENCE
from ..targets import Qubit, Target
from .counts import Array
from .cz import RAMP, Pair, Tones, duration_for, pair_of

LEVELS = 4  # three misjudge the rate by up to 17%
TYPICAL_COUPLING = 0.7e6
GAIN_SPREAD = 0.07
"""How far a line's gain off resonance is expected to be from the one that its pi amplitude shows."""
MODEL_ERROR = (0.02, 2e3)
"""The share of a rate, and the floor in Hz, that this model may be off by."""
LINE_MARGIN = (0.15, 1e6)
"""A line may be nearer than predicted by this share of its Stark shift, and this many Hz."""
TYPICAL_PULSE = 400e-9
_STEP = 0.5e-9  # of a ramp: a quarter of the fastest period in the drive's frame

_LEVEL = np.arange(LEVELS)
_LOWERING = np.diag(np.sqrt(_LEVEL[1:]), 1)
_DRIVE = (_LOWERING + _LOWERING.T) / 2


def rabi_per_amplitude(qubit: Qubit) -> float:
    """The resonant Rabi frequency at full scale, from the area of the calibrated pi pulse."""
    pulse = qubit.x180()
    mean = pulse.envelope(np.linspace(0, pulse.duration, 129)[1::2]).real.mean()
    return 1 / (2 * qubit.parameters.get("pulse_area", float(mean)) * pulse.duration * pulse.amplitude)


def decay_rates(qubit: Qubit) -> tuple[float, float]:
    """1 / T1 and 1 / T2, with typical times for those that have not been measured."""
    t1 = qubit.parameters.get("t1", TYPICAL_COHERENCE)
    return 1 / t1, 1 / qubit.parameters.get("t2_echo", t1)


@dataclass(frozen=True, eq=False)
class Driven:
    """A transmon in the frame of its tone. Each driven level is named for the bare one that it resembles."""

    bare: Array
    energies: Array
    states: Array

    @classmethod
    def of(cls, detuning: Any, anharmonicity: float, rabi: Any) -> Self:
        detuning, rabi = np.broadcast_arrays(detuning, rabi)
        bare = detuning[..., None] * _LEVEL + anharmonicity * _LEVEL * (_LEVEL - 1) / 2
        energies, states = np.linalg.eigh(bare[..., None] * np.eye(LEVELS) + rabi[..., None, None] * _DRIVE)
        order = np.abs(states).argmax(axis=-1)
        return cls(
            bare, np.take_along_axis(energies, order, -1), np.take_along_axis(states, order[..., None, :], -1)
        )

    @property
    def lowering(self) -> Array:
        return self.states.swapaxes(-1, -2) @ _LOWERING @ self.states


def _gaps(levels: Array) -> Array:
    """From each of levels 0 and 1 (last axis) to every level."""
    return levels[..., :, None] - levels[..., None, :2]


def _joint(first: Array, second: Array, combine: np.ufunc) -> Array:
    """Two qubits' matrices as the pair's: to each of its states, from each of 00, 01, 10 and 11."""
    both = combine(first[..., :, None, :2, None], second[..., None, :, None, :2])
    return both.reshape(*both.shape[:-4], LEVELS**2, 4)


def _escape(coupling: Array, gap: Array, bare_gap: Array) -> Array:
    """The population that one pulse loses through each transition, at worst within the margin."""
    shift = np.abs(gap - bare_gap)
    near = (np.abs(gap) - LINE_MARGIN[0] * shift - LINE_MARGIN[1]).clip(0)
    # A Rabi oscillation's mean, which a short pulse cuts off and a slow ramp smooths away.
    held = 2 * coupling**2 / (near**2 + 4 * coupling**2 + 0.5 / (math.pi * TYPICAL_PULSE) ** 2)
    # A line that the ramps sweep across takes Landau and Zener's share, at the drive that they have there.
    swept = (gap * bare_gap < 0) * (math.tau * coupling) ** 2 * RAMP * np.abs(bare_gap) / shift.clip(1) ** 2
    return held / (1 + (near * RAMP) ** 4) + swept.clip(max=0.5)


@lru_cache(maxsize=32)
def _ramp_escape(detunings: tuple[float, ...], anharmonicity: float, rabis: tuple[float, ...]) -> Array:
    """What a lone transmon loses by not following the edges of one pulse: the mean of levels 0 and 1."""
    rabi = np.array(rabis)
    driven = Driven.of(np.array(detunings), anharmonicity, rabi)
    strengths, axes = np.linalg.eigh(_DRIVE)
    distinct, which = np.unique(rabi, return_inverse=True)
    free = np.exp(-1j * math.pi * _STEP * driven.bare)[:, None]
    kets = np.tile(np.eye(LEVELS, dtype=complex)[:2], (len(rabi), 1, 1))
    for envelope in np.sin(math.pi / 2 * np.arange(_STEP / 2, RAMP, _STEP) / RAMP) ** 2:
        kick = np.exp(-1j * math.tau * _STEP * envelope * distinct[:, None] * strengths)[which, None]
        turned = ((kets * free).reshape(-1, LEVELS) @ axes).reshape(kets.shape) * kick
        kets = (turned.reshape(-1, LEVELS) @ axes.T).reshape(kets.shape) * free
    followed = np.abs(np.einsum("pkl,plk->pk", kets, driven.states[:, :, :2])) ** 4
    return 1 - followed.mean(axis=1)


@dataclass(frozen=True, eq=False)
class Prediction:
    zz_rate: Array
    escape: Array
    """Of the pair in one pulse, averaged over its four states."""
    spectators: Array
    """The chance that one pulse changes a neighbour's state. The pair's own data may not show it."""


@dataclass(frozen=True)
class StarkModel:
    target: Target
    coupling: float = TYPICAL_COUPLING
    gains: tuple[float, float] = (1.0, 1.0)
    line_phase: float = 0.0
    """The phase setting at which the two tones reach their qubits in step."""

    @property
    def pair(self) -> Pair:
        return pair_of(self.target)

    def neighbours(self, qubit: Qubit) -> dict[str, float]:
        """The stored frequencies of the qubit's other neighbours."""
        others = sorted(self.target.chip.neighbours[qubit.name].difference(self.target.names))
        stored = {name: self.target.parameters.get(name, {}) for name in others}
        return {name: known["frequency"] for name, known in stored.items() if "frequency" in known}

    def _driven(self, frequency: Any, amplitudes: Any) -> list[Driven]:
        return [
            Driven.of(
                qubit["frequency"] - frequency,
                qubit["anharmonicity"],
                rabi_per_amplitude(qubit) * gain * amplitude,
            )
            for qubit, gain, amplitude in zip(self.pair, self.gains, amplitudes, strict=True)
        ]

    def _mixing(self, first: Driven, second: Driven, phase: Any) -> tuple[Array, Array, Array]:
        """The ZZ rate, and each transition's coupling and gap."""
        turn = np.exp(1j * (np.asarray(phase) - self.line_phase))[..., None, None]
        one, two = first.lowering, second.lowering
        hop = (
            turn * _joint(one.swapaxes(-1, -2), two, np.multiply)
            + _joint(one, two.swapaxes(-1, -2), np.multiply) / turn
        )
        own = np.eye(LEVELS**2, dtype=bool)[:, [0, 1, LEVELS, LEVELS + 1]]
        coupling, gap = (
            self.coupling * np.abs(hop) * ~own,
            _joint(_gaps(first.energies), _gaps(second.energies), np.add),
        )
        repulsion = gap / 2 - np.sign(gap) * np.hypot(gap / 2, coupling)
        return (self.coupling * hop.real * own + repulsion).sum(axis=-2) @ [1, -1, -1, 1], coupling, gap

    def zz_rate(self, frequency: Any, amplitudes: Any, phase: Any) -> Array:
        first, second = self._driven(frequency, amplitudes)
        return self._mixing(first, second, phase)[0]

    def predict(self, frequency: Any, amplitudes: Any, phase: Any) -> Prediction:
        first, second = driven = self._driven(frequency, amplitudes)
        zz_rate, coupling, gap = self._mixing(first, second, phase)
        bare_gap = _joint(_gaps(first.bare), _gaps(second.bare), np.add)
        escape = _escape(coupling, gap, bare_gap).sum(axis=-2).mean(axis=-1)
        spectators = np.zeros_like(escape)
        for qubit, own, amplitude in zip(self.pair, driven, amplitudes, strict=True):
            # The strongest drive that the line may give, so that the result need not follow each fit.
            rabi = (1 + GAIN_SPREAD) * rabi_per_amplitude(qubit) * np.asarray(amplitude)
            detunings, rabis = np.broadcast_arrays(qubit["frequency"] - frequency, rabi)
            lost = _ramp_escape(tuple(detunings.flat), qubit["anharmonicity"], tuple(rabis.flat))
            escape = escape + lost.reshape(rabis.shape)
            for neighbour in self.neighbours(qubit).values():
                spectators = spectators + self._disturbance(own, neighbour - np.asarray(frequency))
        return Prediction(zz_rate, escape, spectators)

    def _disturbance(self, qubit: Driven, detuning: Array) -> Array:
        """Of a neighbour that is as likely in 0 as in 1, and coupled as strongly as the pair is."""
        lost = [
            _escape(
                self.coupling * np.abs(operator[..., :2]),
                _gaps(qubit.energies) + step,
                _gaps(qubit.bare) + step,
            )
            for operator, step in (
                (qubit.lowering, detuning[..., None, None]),
                (qubit.lowering.swapaxes(-1, -2), -detuning[..., None, None]),
            )
        ]
        return np.mean(lost, axis=(0, -1)).sum(axis=-1)

    def gate_error(self, prediction: Prediction) -> Array:
        """Of the CZ: (t / 5) sum(1 / T1 + 2 / T2) from decoherence, and what its two pulses lose."""
        length = 2 * (duration_for(np.abs(prediction.zz_rate).clip(1)) + self.pair[0]["pulse_duration"])
        rate = sum(relaxation + 2 * dephasing for relaxation, dephasing in map(decay_rates, self.pair))
        return length * rate / 5 + 2 * (prediction.escape + prediction.spectators)

    def fitted(self, measured: list[tuple[Tones, Value]]) -> "StarkModel":
        """The model that explains these rates best, with weak priors on the coupling and the gains."""
        from scipy.optimize import least_squares

        frequency, *amplitudes, phase, rate, stderr = np.array(
            [
                (tones.frequency, *tones.amplitudes, tones.phase, rate.value, rate.stderr)
                for tones, rate in measured
            ]
        ).T
        spread = np.hypot(stderr, MODEL_ERROR[0] * np.abs(rate) + MODEL_ERROR[1])

        def model(x: Array) -> StarkModel:
            gains = (1 + GAIN_SPREAD * x[1], 1 + GAIN_SPREAD * x[2])
            return replace(self, coupling=TYPICAL_COUPLING * math.exp(x[0]), gains=gains, line_phase=x[3])

        def residuals(x: Array) -> Array:
            return np.concatenate([(model(x).zz_rate(frequency, amplitudes, phase) - rate) / spread, x[:3]])

        starts = [np.array([size, 0, 0, turn]) for size in (-1, 0, 1) for turn in np.arange(8) * math.tau / 8]
        start = min(starts, key=lambda x: float(np.sum(residuals(x) ** 2)))
        bounds = np.array([5, 5, 5, np.inf])
        return model(
            least_squares(
                residuals, start, bounds=(-bounds, bounds), loss="soft_l1", xtol=1e-4, max_nfev=30
            ).x
        )
