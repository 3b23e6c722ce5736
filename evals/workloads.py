"""The jobs that the benchmark times: five typical experiments, written as pulses on a tuned chain3."""

import itertools
import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..simulator import Simulator
from ..tools.backend import Job
from ..tools.cliffords import clifford_blocks
from ..tools.pulses import Item, Pulse, Sequence, Together
from ..tools.targets import Qubit

RAMP = 60e-9
STARK_RABI = 35e6


@dataclass(frozen=True)
class Workload:
    name: str
    job: Job
    checked: tuple[int, ...]
    """The sequences whose populations are compared with a tight solution, which is slow."""
    stride: int = 1
    """The baseline solves every n-th sequence, and its time is scaled up."""
    share_preparation: bool = False

    def part(self, rows: Iterable[int]) -> Job:
        return replace(self.job, sequences=tuple(self.job.sequences[row] for row in rows))


def workloads(simulator: Simulator) -> list[Workload]:
    stored = simulator.initial_parameters()
    q1, q2, q8 = (Qubit(name, stored[name]) for name in ("Q1", "Q2", "Q8"))

    def echoed(other: Qubit, frequency: float, flat_top: float) -> Sequence:
        gains = {q.name: simulator.true_device.transmons[q.name].line.gain for q in (q1, other)}
        tones = (
            Pulse(name, frequency, STARK_RABI / gain, flat_top + 2 * RAMP, shape="flat_top", ramp=RAMP)
            for name, gain in gains.items()
        )
        return (Together(tuple(tones)) + Together((q1.x180(), other.x180()))) * 2

    rabi = [(q1.x180(amplitude=amplitude),) for amplitude in np.linspace(0, 1, 51)]
    drag = [
        (first(beta=beta), second(beta=beta))
        for beta in np.linspace(0, 1, 41)
        for first, second in ((q1.x180, q1.y90), (q1.y180, q1.x90))
    ]
    cliffords, chance = clifford_blocks(q1), random.Random(0)
    rb = [chance.choices(cliffords, k=round(m)) for m in np.geomspace(1, 4000, 10) for _ in range(20)]
    zz = [
        (Together((q2.x90(), *control)), echoed(q2, 4730e6, flat_top), basis)
        for flat_top in np.linspace(0, 2e-6, 21)
        for control in ((), (q1.x180(),))
        for basis in (q2.x90(), q2.y90())
    ]
    entangle = (
        Together((q1.y90(), q2.y90(), q8.y90())),
        echoed(q2, 4730e6, 263e-9),
        echoed(q8, 4769e6, 346e-9),
    )
    ghz = []
    for axes in itertools.product((0.0, math.pi / 2, None), repeat=3):
        turns = [
            q.rotation(math.pi / 2, axis)
            for q, axis in zip((q1, q2, q8), axes, strict=True)
            if axis is not None
        ]
        ghz.append((*entangle, Together(tuple(turns))) if turns else entangle)
    return [
        Workload("Rabi, 51 points", _job(rabi, q1), (10, 25, 50)),
        Workload("DRAG, 41 x 2", _job(drag, q1), (0, 41, 81)),
        Workload("RB, 10 x 20", _job(rb, q1), (40, 100, 120), stride=20),
        Workload("ZZ tomography, 84", _job(zz, q1, q2), (6,), stride=17),
        Workload("GHZ tomography, 27", _job(ghz, q1, q2, q8), (4,), share_preparation=True),
    ]


def _job(rows: Iterable[Iterable[Item]], *qubits: Qubit) -> Job:
    readout = Together(tuple(qubit.measure() for qubit in qubits))
    return Job(tuple(qubit.name for qubit in qubits), tuple(Sequence((*row, readout)) for row in rows), 1000)
