"""Reading sequences: which pulses they hold, how long they idle, and the readouts that end them."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..tools.backend import Job
from ..tools.errors import InputError
from ..tools.pulses import Item, Measure, Pulse, Sequence, Together, Wait


@dataclass(frozen=True)
class Contents:
    pulses: frozenset[Pulse]
    waiting: float


class Score:
    """Sequences without readouts. Each distinct block in them is looked at once."""

    def __init__(self, sequences: Iterable[Sequence]) -> None:
        self.sequences = tuple(sequences)
        self._contents: dict[Item, Contents] = {}
        contents = [self.contents(sequence) for sequence in self.sequences]
        self.pulses: frozenset[Pulse] = frozenset().union(*(each.pulses for each in contents))
        flat_tops = [pulse.duration for pulse in self.pulses if pulse.shape == "flat_top"]
        self.free_time = max((each.waiting for each in contents), default=0) + max(flat_tops, default=0)
        """How long a qubit may precess before a pulse turns it over."""

    def contents(self, item: Item) -> Contents:
        found = self._contents.get(item)
        if found is None:
            found = self._contents[item] = self._survey(item)
        return found

    def _survey(self, item: Item) -> Contents:
        if isinstance(item, Sequence | Together):
            counts = Counter(item.items if isinstance(item, Sequence) else item.parts)
            parts = [(self.contents(part), count) for part, count in counts.items()]
            pulses = frozenset().union(*(part.pulses for part, _ in parts))
            return Contents(pulses, sum(part.waiting * count for part, count in parts))
        if isinstance(item, Measure):
            raise InputError(f"The simulator cannot play anything after the readout of {item.qubit}.")
        if not 0 <= item.duration < math.inf:
            raise InputError(f"A pulse or wait cannot last {item.duration} s.")
        if isinstance(item, Wait):
            return Contents(frozenset(), item.duration)
        if not (math.isfinite(item.frequency + item.amplitude + item.phase + item.drag) and item.ramp >= 0):
            raise InputError(f"The simulator cannot play {item}.")
        return Contents(frozenset([item]), 0.0)


def read_job(job: Job) -> tuple[Score, list[tuple[Measure, ...]]]:
    """What the job plays, and for each of its qubits the readout of every sequence."""
    if job.shots < 1 or not job.sequences or not job.qubits:
        raise InputError("A job needs at least one qubit, one sequence and one shot.")
    bodies, readouts = [], []
    for sequence in job.sequences:
        body, tones = _split_readouts(sequence)
        by_qubit = {tone.qubit: tone for tone in tones if tone.duration > 0}
        if sorted(by_qubit) != sorted(job.qubits) or len(tones) != len(by_qubit):
            raise InputError(f"Each sequence must end with one readout of each of {', '.join(job.qubits)}.")
        bodies.append(body)
        readouts.append([by_qubit[qubit] for qubit in job.qubits])
    return Score(bodies), list(zip(*readouts, strict=True))


def _split_readouts(sequence: Sequence) -> tuple[Sequence, list[Measure]]:
    items, readouts = list(sequence.items), []
    while items:
        last = items[-1]
        parts = last.parts if isinstance(last, Together) else (last,)
        tones = [part for part in parts if isinstance(part, Measure)]
        if isinstance(last, Sequence):
            items[-1:] = last.items
        elif len(tones) == len(parts):
            readouts += tones
            items.pop()
        else:
            break
    return Sequence(tuple(items)), readouts
