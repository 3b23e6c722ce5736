"""Plays jobs on a qibolab platform. It connects at the first acquisition, never when it is made."""

import itertools
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import qibolab as ql
from numpy.typing import NDArray
from qibolab.instruments.dummy import DummyInstrument
from qibolab.instruments.emulator import EmulatorController

from ..backend import Backend, Job
from ..chip import Chip, Parameters
from ..errors import BackendError, InputError
from ..pulses import Measure, Sequence
from ..units import show
from .natives import NANOSECOND, Natives, differences
from .sequences import Tuning, translate, tuning_of, untuned

CALL_SECONDS = 2.0
"""The device time of one call to qibolab, which cannot be interrupted. A pause waits for it."""
EMULATED_PER_CALL = 4
MAX_EMULATED = 200e-6
"""The emulator needs about a second of CPU for each microsecond that it plays."""


def open_platform(place: str | Path, create: Callable[[], Any] | None = None) -> ql.Platform:
    """A platform by its name, or by its folder and the `create` of the platform.py in it."""
    # A new platform installs signal handlers. They would turn Ctrl-C's pause into an error, and Python
    # refuses them outside the main thread, where LangGraph's server loads its graphs.
    with patch(f"{ql.Platform.__module__}.signal"):
        made = create() if create else ql.create_platform(str(place))
        return made if isinstance(made, ql.Platform) else ql.Platform.load(Path(place), **vars(made))


class Qibolab(Backend):
    def __init__(self, platform: ql.Platform) -> None:
        self.platform = platform
        controllers = [one for one in platform.instruments.values() if hasattr(one, "play")]
        self._is_emulated = any(isinstance(one, EmulatorController) for one in controllers)
        self.simulated = all(isinstance(one, EmulatorController | DummyInstrument) for one in controllers)
        self.name = f"{'simulated ' if self.simulated else ''}qibolab {platform.name}"
        self.reset_time = platform.settings.relaxation_time * NANOSECOND
        names = {id: f"Q{id}" if str(id).isdecimal() else str(id) for id in platform.qubits}
        self._qubits = {
            name: Natives(platform, id, 1 if self._is_emulated else -1) for id, name in names.items()
        }
        pairs = dict.fromkeys(frozenset(pair) for pair in platform.pairs if set(pair) <= names.keys())
        couplings = tuple((min(names[id] for id in pair), max(names[id] for id in pair)) for pair in pairs)
        self.chip = Chip(tuple(names.values()), couplings)
        weakref.finalize(self, platform.disconnect)

    def initial_parameters(self) -> Parameters:
        return self.news({})

    def news(self, parameters: Parameters) -> Parameters:
        """By qubit, the platform's values that differ from these."""
        found = {}
        for name, qubit in self._qubits.items():
            stored = parameters.get(name, {})
            found[name] = differences(qubit.parameters(stored), stored)
        return found

    def export(self, parameters: Parameters) -> tuple[str, list[str]]:
        """The text of a parameters.json with these values in it, and the paths of what has changed."""
        updates = {}
        for name, qubit in self._qubits.items():
            updates |= qubit.updates(parameters.get(name, {}))
        return self.platform.parameters.replace(updates).model_dump_json(indent=4), list(updates)

    def objection(self, job: Job) -> str | None:
        try:
            tunings = {tuning_of(sequence, self._qubits) for sequence in job.sequences}
            for channel, frequency in set(itertools.chain(*tunings)):
                self._check_reach(channel, frequency)
            if self._is_emulated:
                _check_emulated(job)
        except InputError as error:
            return str(error)
        return None

    def _check_reach(self, channel: str, frequency: float) -> None:
        """Oscillators are shared between lines, so they stay where the platform has them."""
        oscillator: Any = getattr(self.platform.channels.get(channel), "lo", None)
        centre = getattr(self.platform.parameters.configs.get(oscillator), "frequency", frequency)
        if abs(frequency - centre) > (reach := next(iter(self._qubits.values())).rate / 2):
            raise InputError(
                f"{show(frequency, 'Hz')} is over {show(reach, 'Hz')} from the oscillator of {channel}, at "
                f"{show(centre, 'Hz')}."
            )

    def acquire(self, jobs: list[Job], poll: Callable[[], None]) -> list[NDArray[np.complex128]]:
        results = []
        for job in jobs:
            rows = []
            for sequences in self._calls(job):
                poll()
                rows += self._play(job, sequences)
            results.append(np.array(rows))
        return results

    def _calls(self, job: Job) -> Iterator[tuple[Sequence, ...]]:
        longest = max(sequence.duration for sequence in job.sequences)
        fitting = max(int(CALL_SECONDS / (job.shots * (longest + self.reset_time))), 1)
        count = EMULATED_PER_CALL if self._is_emulated else fitting
        return (job.sequences[start : start + count] for start in range(0, len(job.sequences), count))

    def _play(self, job: Job, sequences: tuple[Sequence, ...]) -> list[NDArray[np.complex128]]:
        """Each sequence's row. A frequency sweep is left to the instrument, and the rest are unrolled."""
        tunings = [tuning_of(sequence, self._qubits) for sequence in sequences]
        if sweeper := _frequency_sweeper(sequences, tunings):
            (swept,) = self._execute(job, [sequences[0]], tunings[0], [[sweeper]])
            return list(np.moveaxis(swept, -2, 0))  # qibolab has shots before the sweep
        rows = {}
        for tuning in dict.fromkeys(tunings):
            places = [place for place, own in enumerate(tunings) if own == tuning]
            played = self._execute(job, [sequences[place] for place in places], tuning, [])
            rows |= dict(zip(places, played, strict=True))
        return [rows[place] for place in range(len(sequences))]

    def _execute(
        self, job: Job, sequences: list[Sequence], tuning: Tuning, sweepers: list[ql.ParallelSweepers]
    ) -> list[NDArray[np.complex128]]:
        translated = [translate(sequence, self._qubits) for sequence in sequences]
        try:
            self.platform.connect()
            results = self.platform.execute(
                [played for played, _ in translated],
                sweepers,
                nshots=job.shots,
                acquisition_type=ql.AcquisitionType.INTEGRATION,
                averaging_mode=ql.AveragingMode.SINGLESHOT if job.single_shots else ql.AveragingMode.CYCLIC,
                updates=[{channel: {"frequency": frequency} for channel, frequency in tuning}],
            )
        except Exception as error:  # each maker's driver has errors of its own
            raise BackendError(f"{self.name} did not play: {type(error).__name__}: {error}") from error
        by_qubit = [np.stack([results[ids[qubit]] for qubit in job.qubits], axis=-2) for _, ids in translated]
        return [pairs[..., 0] + 1j * pairs[..., 1] for pairs in by_qubit]


def _frequency_sweeper(sequences: tuple[Sequence, ...], tunings: list[Tuning]) -> ql.Sweeper | None:
    """If the sequences are one sequence, with one channel's frequency rising in even steps."""
    moving = {channel for tuning in tunings for channel, _ in set(tuning) ^ set(tunings[0])}
    if len(moving) != 1 or any(untuned(sequence) != untuned(sequences[0]) for sequence in sequences):
        return None
    (channel,) = moving
    values = np.array([dict(tuning)[channel] for tuning in tunings])
    steps = np.diff(values)
    if steps[0] <= 0 or not np.allclose(steps, steps[0]):
        return None
    return ql.Sweeper(parameter=ql.Parameter.frequency, values=values, channels=[channel])


def _check_emulated(job: Job) -> None:
    readouts = [[tone for tone in one.tones if isinstance(tone, Measure)] for one in job.sequences]
    if len(set(itertools.chain(*readouts))) > len(job.qubits):
        raise InputError("the emulator has no resonators, so a sweep of the readout would show nothing.")
    played = job.playing_time - sum(max(tone.duration for tone in tones) for tones in readouts)
    if played > MAX_EMULATED:
        raise InputError(
            f"its sequences last {show(played, 's')} in all, and the emulator is too slow for more than "
            f"{show(MAX_EMULATED, 's')}. Use fewer points or shorter delays."
        )
