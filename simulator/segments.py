"""Cutting pulses into segments whose propagators can be reused at any phase and start time.

The undriven Hamiltonian and the noise conserve the total number of excitations N. So a pulse's phase, its
start time and a change of frame are each a turn exp(i angle N), before or after one cached propagator.
"""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..tools.pulses import Pulse, Together, Wait, pulses_of

_LONGEST_SHAPED = 256e-9  # bounds the memory, and the time between polls, that one segment takes
_TIME_DIGITS = 16  # times and phases are rounded so that equal segments have equal keys
_PHASE_DIGITS = 9


class Segment(NamedTuple):
    """A stretch of time, seen from a frame that rotates at `frame`."""

    frame: float
    duration: float
    pulses: tuple[Pulse, ...]
    """Their phases hold at the segment's start, and the first one's is zero."""
    offsets: tuple[float, ...]
    """How far into each pulse the segment starts."""

    @property
    def constant(self) -> bool:
        return all(_is_square(pulse) and pulse.frequency == self.frame for pulse in self.pulses)


class Placement(NamedTuple):
    """A segment, between the turns that put it in its place."""

    before: float
    segment: Segment
    after: float


def placements(item: Pulse | Wait | Together, start: float, frame: float) -> list[Placement]:
    """How an item that starts at `start` acts on a state that is kept in `frame`."""
    if isinstance(item, Wait):
        return [Placement(0.0, Segment(frame, item.duration, (), ()), 0.0)]
    pulses = pulses_of(item)
    placed = []
    for begin, end in pairwise(sorted({0.0}.union(*map(_corners, pulses)))):
        playing = [pulse for pulse in pulses if pulse.duration >= end]
        whole = _place(playing, begin, end, start, frame)
        pieces = 1 if whole.segment.constant else math.ceil((end - begin) / _LONGEST_SHAPED)
        if pieces == 1:
            placed.append(whole)
        else:
            cuts = [begin + (end - begin) * piece / pieces for piece in range(pieces + 1)]
            placed += [_place(playing, *span, start, frame) for span in pairwise(cuts)]
    return [each for each in placed if each.segment.duration > 0]


def _is_square(pulse: Pulse) -> bool:
    return pulse.shape == "flat_top" and pulse.ramp == 0


def _corners(pulse: Pulse) -> tuple[float, ...]:
    if pulse.shape == "gaussian":
        return (pulse.duration,)
    ramp = min(pulse.ramp, pulse.duration / 2)
    return ramp, pulse.duration - ramp, pulse.duration


def _place(pulses: list[Pulse], begin: float, end: float, start: float, frame: float) -> Placement:
    carriers = [pulse.frequency for pulse in pulses]
    own_frame = (min(carriers) + max(carriers)) / 2
    phases = [pulse.phase - math.tau * (pulse.frequency - frame) * (start + begin) for pulse in pulses]
    parts = [
        _part(pulse, begin, end, round((phase - phases[0]) % math.tau, _PHASE_DIGITS))
        for pulse, phase in zip(pulses, phases, strict=True)
    ]
    segment = Segment(
        own_frame,
        round(end - begin, _TIME_DIGITS),
        tuple(pulse for pulse, _ in parts),
        tuple(round(offset, _TIME_DIGITS) for _, offset in parts),
    )
    return Placement(-phases[0], segment, phases[0] - math.tau * (own_frame - frame) * (end - begin))


def _part(pulse: Pulse, begin: float, end: float, phase: float) -> tuple[Pulse, float]:
    """A pulse and an offset into it with the same envelope, but free of the flat top's length."""
    flat = pulse.duration - 2 * pulse.ramp
    middle = (begin + end) / 2
    if pulse.shape == "gaussian" or flat < 0:
        return (pulse if pulse.phase == phase else replace(pulse, phase=phase)), begin
    if pulse.ramp <= middle <= pulse.ramp + flat:
        return replace(pulse, phase=phase, duration=0.0, ramp=0.0), 0.0
    offset = begin if middle < pulse.ramp else begin - flat
    return replace(pulse, phase=phase, duration=2 * pulse.ramp), offset
