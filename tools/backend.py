"""The interface between tunegraph and an instrument, real or simulated."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .chip import Chip, Parameters
from .pulses import Sequence


@dataclass(frozen=True, eq=False)
class Job:
    """One experiment on one target: sequences that each end by reading all of `qubits`."""

    qubits: tuple[str, ...]
    sequences: tuple[Sequence, ...]
    shots: int
    single_shots: bool = False
    key: str = ""
    """Names this acquisition: the run, stage, target and repeat. A simulator's noise follows from it."""
    clock: float = 0.0
    """Device seconds that the run has used so far. A simulator's drift follows from it."""

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of this job's result: sequences, then shots if they are kept apart, then qubits."""
        shots = (self.shots,) if self.single_shots else ()
        return (len(self.sequences), *shots, len(self.qubits))

    @cached_property
    def playing_time(self) -> float:
        """Seconds of pulses, waits and readout in one pass through the sequences."""
        return sum(sequence.duration for sequence in self.sequences)


class Backend(ABC):
    """Plays sequences and returns IQ points. It knows no experiment by name."""

    name: str
    """Names the device in the store, which keeps each device's parameters apart."""
    chip: Chip
    simulated: bool = False
    batches: bool = False
    """Whether one call can play several jobs at the same time, on qubits that do not disturb each other."""
    reset_time: float = 0.0
    """Seconds between the end of one shot and the start of the next."""

    @abstractmethod
    def initial_parameters(self) -> Parameters:
        """What is known before the first run, by qubit and pair. A home reads this once."""

    @abstractmethod
    def acquire(self, jobs: list[Job], poll: Callable[[], None]) -> list[NDArray[np.complex128]]:
        """Play the jobs and return I + iQ for each, in `Job.shape`.

        Call `poll` at least a few times a second where the instrument allows it: it raises when the
        run is paused or stopped. Raise `BackendError` when the instrument does not deliver.
        """

    def warm_up(self) -> None:  # noqa: B027
        """Load what is slow to load, before a run begins, so that no pause has to wait for it.

        The device is not held yet, so this must not touch the instrument.
        """

    def objection(self, job: Job) -> str | None:
        """Why this instrument cannot play the job, if it cannot. Asked when planning."""
        return None

    def duration(self, jobs: list[Job]) -> float:
        """Device seconds for one call. Its jobs play at the same time, so the longest one counts."""
        return max(job.shots * (job.playing_time + len(job.sequences) * self.reset_time) for job in jobs)
