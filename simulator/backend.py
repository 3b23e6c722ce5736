"""The simulator as an instrument. The engine is imported on first use, since QuTiP is slow to load."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from importlib import import_module
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..tools.backend import Backend, Job
from ..tools.chip import Parameters
from ..tools.errors import InputError
from ..tools.pulses import Sequence
from ..tools.targets import Qubit
from .device import Transmon, build_device
from .faults import Faults
from .score import Score, read_job
from .starts import STARTS, perfect_pulses

if TYPE_CHECKING:
    from .cluster import Cluster
    from .truth import Outcome

MAX_QUBITS_IN_A_JOB = 3
MAX_JOINT_DURATION = 100e-6  # the noise nodes of several qubits multiply, and each grows with the duration

Frequencies = Mapping[str, float] | list[float] | tuple[float, ...]
"""The stored drive frequencies that define the qubits' frames: by name, or in the qubits' order."""


class Simulator(Backend):
    """Pulse-level transmons. `device` and `seed` fix the truth, and `start` how well it is known."""

    simulated = True
    batches = True
    reset_time = 500e-6  # four to eight T1

    def __init__(
        self, device: str = "chain3", seed: int = 0, start: str = "drifted", faults: Iterable[str] = ()
    ) -> None:
        if isinstance(seed, bool) or not isinstance(seed, Integral) or seed < 0:
            raise InputError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
        self.seed, self.start = int(seed), str(start).strip().lower()
        if self.start not in STARTS:
            raise InputError(f"There is no start {start!r}. Use one of {', '.join(STARTS)}.")
        self.true_device = build_device(device, self.seed)
        self.chip = self.true_device.chip
        self.faults = Faults.parse(faults, self.chip)
        self.name = f"{self.true_device.name} seed={self.seed} start={self.start}"
        if self.faults.labels:
            self.name += f" faults={self.faults}"

    def warm_up(self) -> None:
        import_module(".engine", __package__)

    def initial_parameters(self) -> Parameters:
        """What was known before any fault set in."""
        random = Random(f"start {self.true_device.name} {self.seed}")
        return {name: STARTS[self.start](self.true_device.dressed(name), random) for name in self.chip.qubits}

    def objection(self, job: Job) -> str | None:
        try:
            self._in_play(job.qubits, read_job(job)[0])
        except InputError as error:
            return str(error)
        return None

    def acquire(self, jobs: list[Job], poll: Callable[[], None]) -> list[NDArray[np.complex128]]:
        return [self._acquire(job, poll) for job in jobs]

    def _acquire(self, job: Job, poll: Callable[[], None]) -> NDArray[np.complex128]:
        from .engine import populations
        from .shots import Readout, measure

        poll()
        score, tones = read_job(job)
        cluster = self.cluster(job.qubits, score, job.clock)
        readouts = [
            Readout(member.transmon, own, member.levels)
            for member, own in zip(cluster.members, tones, strict=False)
        ]
        digest = hashlib.sha256(f"{self.seed} {job.key}".encode()).digest()
        random = np.random.default_rng(int.from_bytes(digest))
        return measure(job, populations(cluster, score, len(job.qubits), poll), readouts, random, poll)

    # What follows reads the true device. It is for reports, tests and evals, never for an experiment.

    def populations(self, job: Job) -> NDArray[np.float64]:
        """The exact probabilities just before readout: by sequence, then by each qubit's level."""
        from .engine import populations

        score, _ = read_job(job)
        return populations(self.cluster(job.qubits, score, job.clock), score, len(job.qubits), lambda: None)

    def truth(self, parameters: Parameters, qubits: Iterable[str], clock: float = 0.0) -> Parameters:
        """How far each qubit's stored frequency is off, its Clifford error, and the least that could be."""
        return {
            name: self._truth(Qubit(name, parameters.get(name, {})), clock)
            for name in map(self.chip.qubit, qubits)
        }

    def _truth(self, qubit: Qubit, clock: float) -> dict[str, float]:
        from .cluster import Cluster, Member
        from .truth import clifford_error

        def error(transmon: Transmon, qubit: Qubit) -> float:
            return clifford_error(Cluster([Member(qubit.name, transmon, 3)], {}), qubit)

        healthy = self.true_device.dressed(qubit.name)
        actual = self.faults.apply(qubit.name, healthy, clock)
        # A dead line has no perfect amplitude, so its limit is that of the working line.
        drivable = replace(actual, line=replace(actual.line, gain=healthy.line.gain))
        perfect = Qubit(qubit.name, perfect_pulses(drivable, qubit["pulse_duration"]))
        return {
            "frequency_error": qubit["frequency"] - actual.frequency,
            "clifford_error": error(actual, qubit),
            "coherence_limit": error(drivable, perfect),
        }

    def state_fidelity(
        self,
        sequence: Sequence,
        qubits: Iterable[str],
        ideal: ArrayLike,
        frequencies: Frequencies,
        clock: float = 0.0,
    ) -> float:
        """<ideal|rho|ideal> after a sequence without readout. The first qubit is the left tensor factor."""
        return self._outcome(sequence, tuple(qubits), frequencies, clock).state_fidelity(ideal)

    def gate_fidelity(
        self,
        sequence: Sequence,
        qubits: Iterable[str],
        ideal: ArrayLike,
        frequencies: Frequencies,
        clock: float = 0.0,
    ) -> float:
        """The average gate fidelity to the unitary `ideal`, with leakage counted as error."""
        return self._outcome(sequence, tuple(qubits), frequencies, clock).gate_fidelity(ideal)

    def _outcome(
        self, sequence: Sequence, qubits: tuple[str, ...], frequencies: Frequencies, clock: float
    ) -> "Outcome":
        from .truth import Outcome

        frames = (
            [frequencies[name] for name in qubits] if isinstance(frequencies, Mapping) else list(frequencies)
        )
        if len(frames) != len(qubits):
            raise InputError(f"{len(qubits)} qubits need as many frequencies, not {len(frames)}.")
        score = Score([sequence])
        return Outcome(self.cluster(qubits, score, clock), score, frames)

    def cluster(self, qubits: tuple[str, ...], score: Score, clock: float = 0.0) -> "Cluster":
        """The part of the true device that is simulated when `score` is played, beginning with `qubits`."""
        from .selection import select_cluster

        return select_cluster(
            self.true_device,
            self._in_play(qubits, score),
            score,
            lambda name, transmon: self.faults.apply(name, transmon, clock),
        )

    def _in_play(self, qubits: tuple[str, ...], score: Score) -> tuple[str, ...]:
        names = (*qubits, *sorted({pulse.qubit for pulse in score.pulses}.difference(qubits)))
        for name in names:
            if self.chip.qubit(name) != name:
                raise InputError(f"This device spells {name} as {self.chip.qubit(name)}.")
        if len(names) > MAX_QUBITS_IN_A_JOB:
            raise InputError(
                f"The simulator plays at most {MAX_QUBITS_IN_A_JOB} qubits in a job, not {len(names)}."
            )
        if (
            len(names) > 1
            and (longest := max(each.duration for each in score.sequences)) > MAX_JOINT_DURATION
        ):
            raise InputError(
                f"The simulator plays several qubits for at most {MAX_JOINT_DURATION:g} s, not {longest:g} s."
            )
        return names
