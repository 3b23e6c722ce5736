"""The same device in QuTiP's master-equation solver: what the engine is tested against, and timed beside.

It shares the device's parameters and the quadrature's nodes with the engine, and none of its numerics. As a
fair baseline it has sparse operators, array coefficients, a rotating frame, a constant Hamiltonian on flat
tops, and one solver for each distinct pulse.
"""

import math
from functools import cache
from itertools import pairwise, takewhile

import numpy as np
import qutip

from ..tools.backend import Job
from ..tools.pulses import Item, Pulse, Sequence, pulses_of
from .backend import Simulator
from .cluster import Cluster
from .matrices import Real
from .noise import static_detunings
from .score import read_job

TIGHT = 1e-9
_NS = 1e-9  # the solver's unit of time
_SAMPLES_PER_NS = 4
_NEGLIGIBLE = 1e-4  # of a jump operator's largest element


def reference_populations(
    simulator: Simulator,
    job: Job,
    *,
    tolerance: float | None = TIGHT,
    average_detunings: bool = True,
    share_preparation: bool = False,
) -> Real:
    """What `Simulator.populations` should give.

    `tolerance` is the solver's relative one. None is for timing: it takes QuTiP's default, and lets noise act
    on the bare levels, which is sparser than on the dressed ones and differs by up to 2e-4.
    Without `average_detunings` each sequence is solved once, as if T2 Ramsey were T2 echo.
    With `share_preparation`, the items that all sequences begin with are solved once.
    """
    score, _ = read_job(job)
    cluster = simulator.cluster(job.qubits, score, job.clock)
    nodes, weights = np.zeros((1, len(cluster.members))), np.ones(1)
    if average_detunings:
        nodes, weights = static_detunings(cluster, score.free_time)
    played = [list(sequence.flat()) for sequence in score.sequences]
    alike = takewhile(lambda items: len(set(items)) == 1, zip(*played, strict=False))
    shared = len(list(alike)) if share_preparation else 0
    preparation = Sequence(tuple(played[0][:shared]))
    total = np.zeros((len(played), cluster.size))
    for detunings, weight in zip(nodes, weights, strict=True):
        model = _Model(cluster, detunings, tolerance)
        prepared = model.play(model.initial_state, preparation, 0.0)
        for row, items in zip(total, played, strict=True):
            final = model.play(prepared, Sequence(tuple(items[shared:])), preparation.duration)
            row += weight * np.real((model.dressed.dag() @ final @ model.dressed).diag())
    return total.reshape(len(played), *cluster.shape[: len(job.qubits)], -1).sum(axis=-1)


class _Model:
    """The master equation in the bare basis. Between items, states are in the cluster's frame."""

    def __init__(self, cluster: Cluster, detunings: Real, tolerance: float | None) -> None:
        self._cluster = cluster
        self._options = {"nsteps": 10**8, "normalize_output": False}
        if tolerance is not None:
            self._options |= {"rtol": tolerance, "atol": tolerance / 100}
        shape = list(cluster.shape)
        self._lowering = [
            qutip.expand_operator(qutip.destroy(n), shape, i).to("csr") for i, n in enumerate(shape)
        ]
        self._number = self._static = qutip.qzero(shape).to("csr")
        self._collapse = []
        for member, a, detuning in zip(cluster.members, self._lowering, detunings, strict=True):
            qubit, n = member.transmon, a.dag() @ a
            self._number += n
            self._static += (qubit.frequency + detuning - cluster.frame) * n
            self._static += qubit.anharmonicity / 2 * n @ (n - 1)
            excited = qubit.thermal_population
            jumps = ((a, (1 - excited) / qubit.t1), (a.dag(), excited / qubit.t1), (n, 2 / qubit.t_phi))
            self._collapse += [math.sqrt(rate * _NS) * operator for operator, rate in jumps if rate]
        for (first, second), coupling in cluster.couplings.items():
            hop = self._lowering[first].dag() @ self._lowering[second]
            self._static += coupling * (hop + hop.dag())
        states = np.linalg.eigh((self._static + cluster.frame * self._number).full())[1]
        states = states[:, np.abs(states).argmax(axis=1)]
        self.dressed = qutip.Qobj(states / np.sign(states.diagonal()), dims=self._static.dims)
        if tolerance is not None:
            dressed = (self.dressed @ jump @ self.dressed.dag() for jump in self._collapse)
            self._collapse = [jump.to("csr").tidyup(_NEGLIGIBLE * jump.norm("max")) for jump in dressed]
        initial = qutip.Qobj(cluster.initial_state, dims=self._static.dims)
        self.initial_state = self.dressed @ initial @ self.dressed.dag()
        self._solvers = cache(self._build_solvers)

    def play(self, state: qutip.Qobj, sequence: Sequence, time: float) -> qutip.Qobj:
        frame = self._cluster.frame
        for item in sequence.flat():
            pulses = pulses_of(item)
            carrier = pulses[0].frequency if pulses else frame
            state, frame = self._reframed(state, carrier - frame, time), carrier
            start = time if any(pulse.frequency != frame for pulse in pulses) else 0.0
            for solver, length in self._solvers(item, frame, start):
                state = solver.run(state, [0, length / _NS]).final_state
            time += item.duration
        return self._reframed(state, self._cluster.frame - frame, time)

    def _reframed(self, state: qutip.Qobj, change: float, time: float) -> qutip.Qobj:
        if change == 0:
            return state
        turn = qutip.Qobj(
            np.diag(np.exp(1j * math.tau * change * time * self._number.diag())), dims=state.dims
        )
        return turn @ state @ turn.dag()

    def _build_solvers(self, item: Item, frame: float, start: float) -> list[tuple[qutip.MESolver, float]]:
        """One for each smooth stretch, since an adaptive solver can step over a corner."""
        pulses = pulses_of(item)
        ramps = [(min(pulse.ramp, pulse.duration / 2), pulse.duration) for pulse in pulses]
        corners = {0.0, item.duration}.union(*((ramp, end - ramp, end) for ramp, end in ramps))
        solvers = []
        for begin, end in pairwise(sorted(corners)):
            hamiltonian = qutip.QobjEvo(self._static - (frame - self._cluster.frame) * self._number)
            for pulse in pulses:
                if pulse.duration >= end:
                    hamiltonian += self._drive(pulse, begin, end, frame, start)
            solver = qutip.MESolver(math.tau * _NS * hamiltonian, self._collapse, options=self._options)
            solvers.append((solver, end - begin))
        return solvers

    def _drive(self, pulse: Pulse, begin: float, end: float, frame: float, start: float) -> qutip.QobjEvo:
        index = self._cluster.index[pulse.qubit]
        strength = self._cluster.members[index].rabi_frequency(pulse) / 2 * np.exp(1j * pulse.phase)
        raising = strength * self._lowering[index].dag()
        on_top = pulse.shape == "flat_top" and pulse.ramp <= begin and end <= pulse.duration - pulse.ramp
        if on_top and pulse.frequency == frame:
            return qutip.QobjEvo(raising + raising.dag())
        times = np.linspace(begin, end, 4 + math.ceil((end - begin) / _NS * _SAMPLES_PER_NS))
        samples = pulse.envelope(times) * np.exp(-1j * math.tau * (pulse.frequency - frame) * (start + times))
        return qutip.QobjEvo(
            [[raising, samples], [raising.dag(), samples.conj()]], tlist=(times - begin) / _NS
        )
