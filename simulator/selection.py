"""Which part of the device a job needs: its own qubits, and a spectator that its Stark tones hit."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

import numpy as np

from ..tools.pulses import Pulse
from .cluster import Cluster, Member
from .device import Device, Transmon
from .score import Score
from .segments import Segment

_COLLISION_WINDOW = 8e6  # a ramp passes a line that is further away than this without exciting it
_COLLISION_POPULATION = 5e-3  # a spectator that can take up less than this is left out


def select_cluster(
    device: Device, qubits: tuple[str, ...], score: Score, with_faults: Callable[[str, Transmon], Transmon]
) -> Cluster:
    """The cluster of `qubits`, in their order, followed by a spectator if one is hit."""
    # Three levels hold a shaped pulse, but misjudge the ZZ rate under a Stark tone by up to 17%.
    tones = [pulse for pulse in score.pulses if pulse.shape == "flat_top"]
    levels = dict.fromkeys(qubits, 3) | {tone.qubit: 4 for tone in tones}
    if len(qubits) > 1 and (spectator := _spectator(device, qubits, tones, with_faults)):
        levels[spectator] = 2
    names = tuple(levels)
    members = []
    for name in names:
        transmon = with_faults(name, device.dressed(name, leaving_out=names))
        if name not in qubits:
            transmon = replace(transmon, frequency_noise=0.0, parity_shift=0.0, thermal_population=0.0)
        members.append(Member(name, transmon, levels[name]))
    pairs = combinations(range(len(names)), 2)
    return Cluster(members, {(i, j): device.coupling(names[i], names[j]) for i, j in pairs})


def _spectator(
    device: Device,
    qubits: tuple[str, ...],
    tones: list[Pulse],
    with_faults: Callable[[str, Transmon], Transmon],
) -> str | None:
    """The neighbour that the tones excite most. Each further one would make a job several times slower."""
    risks: dict[str, float] = {}
    for tone in {Pulse(tone.qubit, tone.frequency, tone.amplitude, 0.0, shape="flat_top") for tone in tones}:
        driven = Member(tone.qubit, with_faults(tone.qubit, device.dressed(tone.qubit)), levels=4)
        for name in device.chip.neighbours[tone.qubit].difference(qubits):
            frequency = with_faults(name, device.dressed(name)).frequency
            risk = _excitation(driven, tone, frequency, device.coupling(tone.qubit, name))
            risks[name] = max(risk, risks.get(name, 0.0))
    hit = [name for name in sorted(risks) if risks[name] > _COLLISION_POPULATION]
    return max(hit, key=risks.__getitem__, default=None)


def _excitation(driven: Member, tone: Pulse, frequency: float, coupling: float) -> float:
    """The most population that a spectator takes from the driven qubit's Stark-shifted states 0 and 1."""
    segment = Segment(tone.frequency, 0.0, (tone,), (0.0,))
    energies, states = np.linalg.eigh(Cluster([driven], {}).hamiltonians([segment], np.zeros(1))[0, 0])
    occupied = np.abs(states[:2]).argmax(axis=1)
    lowered = np.sqrt(np.arange(1, driven.levels))[:, None] * states[1:, occupied]
    rates = 2 * coupling * np.abs(states[:-1].conj().T @ lowered)
    detunings = energies[:, None] - energies[occupied] + frequency - tone.frequency
    near = (np.abs(detunings) < _COLLISION_WINDOW) & (rates > 0)
    return float(np.max(rates[near] ** 2 / (rates[near] ** 2 + detunings[near] ** 2), initial=0))
