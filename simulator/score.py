"""Reading sequences: which pulses they hold, how long they idle, and the readouts that end them."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..tools.backend import Job
from ..tools.errors import InputError
from ..tools.pulses import Item, Measure, Pulse, Sequence, Together, Wait

_LONGEST_ITEM = 1.0
_LONGEST_SHAPE = 100e-6  # an envelope is integrated in steps of 1 ns
_HIGHEST_FREQUENCY = 40e9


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
        longest_pulse = max((pulse.duration for pulse in self.pulses), default=0)
        self.free_time = max((each.waiting for each in contents), default=0) + longest_pulse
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
        _check(item)
        return (
            Contents(frozenset(), item.duration) if isinstance(item, Wait) else Contents(frozenset([item]), 0)
        )


def _check(item: Pulse | Wait | Measure) -> None:
    ranges = [("duration", item.duration, 0, _LONGEST_ITEM, " s")]
    if not isinstance(item, Wait):
        ranges.append(("frequency", item.frequency, 0, _HIGHEST_FREQUENCY, " Hz"))
        ranges.append(("amplitude", item.amplitude, -1, 1, " of full scale"))
    if isinstance(item, Pulse):
        shaped = item.duration if item.shape == "gaussian" else item.ramp
        ranges.append(("Gaussian or ramp length", shaped, 0, _LONGEST_SHAPE, " s"))
        if not math.isfinite(item.phase + item.drag):
            raise InputError(f"A pulse on {item.qubit} has no finite phase or DRAG weight.")
    for name, value, low, high, unit in ranges:
        if not low <= value <= high:
            raise InputError(
                f"The simulator needs the {name} to be {low:g} to {high:g}{unit}, not {value:g}."
            )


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
        for tone in tones:
            _check(tone)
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
