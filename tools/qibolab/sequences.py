"""Our sequences as qibolab's. There a frequency belongs to a channel, so it travels beside the sequence."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import qibolab as ql

from ..errors import InputError
from ..pulses import Measure, Pulse, Sequence, Wait, tones_of
from .natives import Natives

Tuning = tuple[tuple[str, float], ...]
"""The frequency of each channel that a sequence uses."""


def tuning_of(sequence: Sequence, qubits: Mapping[str, Natives]) -> Tuning:
    """A lone qubit's lower tone goes on its 1-2 channel. Phases between qubits would not hold."""
    found: dict[str, float] = {}
    is_lone = len({tone.qubit for tone in sequence.tones}) == 1
    for tone in sorted(sequence.tones, key=lambda tone: -tone.frequency):
        qubit = qubits[tone.qubit]
        spare = qubit.upper_drive if is_lone and isinstance(tone, Pulse) else None
        channels = filter(None, (_channel_of(tone, qubit), spare))
        if not any(found.setdefault(channel, tone.frequency) == tone.frequency for channel in channels):
            raise InputError(
                f"qibolab plays one frequency a channel in a sequence, and {tone.qubit} has no channel left."
            )
    return tuple(sorted(found.items()))


def _channel_of(tone: Pulse | Measure, qubit: Natives) -> str:
    """Raises `InputError` for a tone that the platform has no means to play."""
    if isinstance(tone, Measure):
        if not (qubit.readout and qubit.channels.probe):
            raise InputError(f"{tone.qubit} has no native MZ that is one readout.")
        return qubit.channels.probe
    if not qubit.channels.drive:
        raise InputError(f"{tone.qubit} has no drive channel.")
    if tone.shape == "gaussian" and not qubit.pi_pulse:
        raise InputError(f"{tone.qubit} has no native RX or RX90 that is one pulse.")
    if tone.shape == "gaussian" and tone.drag and not qubit.takes_drag:
        raise InputError(f"the native pulse of {tone.qubit} is no Gaussian, so it takes no DRAG.")
    return qubit.channels.drive


def translate(sequence: Sequence, qubits: Mapping[str, Natives]) -> tuple[ql.PulseSequence, dict[str, Any]]:
    """The sequence, and the identifier of each qubit's acquisition."""
    played, acquisitions = ql.PulseSequence(), {}
    clock = next(iter(qubits.values()))
    now, busy_until, tuning = 0.0, {}, dict(tuning_of(sequence, qubits))
    for item in sequence.flat():
        if isinstance(item, Wait):
            now += clock.nanoseconds(round(item.duration * clock.rate))
            continue
        start = now
        for tone in tones_of(item):
            channel, event = _event(tone, qubits[tone.qubit], tuning)
            if not event.duration:
                continue
            if gap := round(start - busy_until.get(channel, 0), 6):
                played.append((channel, ql.Delay(duration=gap)))
            played.append((channel, event))
            busy_until[channel] = start + event.duration
            now = max(now, busy_until[channel])
            if isinstance(tone, Measure):
                acquisitions[tone.qubit] = event.id
    return played, acquisitions


def untuned(sequence: Sequence) -> list[Any]:
    """Equal for sequences that differ in their frequencies alone."""
    return [
        item if isinstance(item, Wait) else [replace(tone, frequency=0) for tone in tones_of(item)]
        for item in sequence.flat()
    ]


def _event(
    tone: Pulse | Measure, qubit: Natives, tuning: Mapping[Any, float]
) -> tuple[Any, ql.Pulse | ql.Readout]:
    if isinstance(tone, Measure):
        return qubit.channels.acquisition, qubit.measurement(tone.amplitude, tone.duration)
    if tone.shape == "gaussian":
        pulse = qubit.shaped(tone.amplitude, tone.duration, tone.drag)
    else:
        pulse = _flat_top(tone, qubit)
    channel = qubit.channels.drive if tuning[qubit.channels.drive] == tone.frequency else qubit.upper_drive
    # Our carrier is cos(wt - phase), and qibolab's is cos(wt + phase).
    return channel, pulse.model_copy(update={"relative_phase": -tone.phase % math.tau})


def _flat_top(tone: Pulse, qubit: Natives) -> ql.Pulse:
    """Lengthened to whole samples, and lowered to keep its area: a Rabi sweep need not fit the grid."""
    exact = tone.duration * qubit.rate
    samples = math.ceil(round(exact, 6))
    envelope: ql.Rectangular | ql.Custom = ql.Rectangular()
    if tone.ramp and samples:
        shape = tone.envelope((np.arange(samples) + 0.5) / samples * tone.duration)
        envelope = ql.Custom(i_=shape.real, q_=qubit.quadrature * shape.imag)
    amplitude = tone.amplitude * min(exact / (samples or 1), 1)
    return ql.Pulse(duration=qubit.nanoseconds(samples), amplitude=amplitude, envelope=envelope)
