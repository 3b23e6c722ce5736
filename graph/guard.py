"""The one gate before the instrument and the parameter store. It does not ask who proposed the action."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..tools.backend import Backend, Job
from ..tools.chip import Parameters
from ..tools.errors import InputError
from ..tools.experiment import Experiment, Tool
from ..tools.parameters import PARAMETERS
from ..tools.pulses import Item, Measure, Pulse, Sequence, Wait, tones_of
from ..tools.quantities import parse_quantity
from ..tools.targets import Target
from ..tools.units import FULL_SCALE, show
from .grouping import qubits_of
from .settings import Limits, QubitLimits


class OutsideLimits(InputError):
    """The guard refuses an action."""


class Guard:
    def __init__(self, limits: Limits, backend: Backend, tools: Mapping[str, type[Tool]]) -> None:
        self._backend = backend
        self._default = limits
        self._own: dict[str, QubitLimits] = {}
        self._ranges: dict[str, dict[str, tuple[float, float]]] = {}
        for name, own in limits.qubits.items():
            if not backend.chip.knows(name):
                raise InputError(f"limits.qubits.{name}: this device has no such qubit.")
            self._own[backend.chip.qubit(name)] = limits.model_copy(update=own.model_dump(exclude_unset=True))
        for tool, ranges in limits.arguments.items():
            self._ranges[tool] = {name: _range(tools, tool, name, ends) for name, ends in ranges.items()}

    def limits(self, qubit: str) -> QubitLimits:
        return self._own.get(qubit, self._default)

    def admit(self, experiment: Experiment) -> Job | None:
        """The experiment's job, if the call is within the limits and the backend can play it."""
        self.check_arguments(experiment)
        if (job := experiment.job()) is None:
            return None
        if not (job.qubits and job.sequences and job.shots >= 1):
            raise OutsideLimits(f"{experiment.name} needs at least one qubit, one sequence and one shot.")
        for item in _distinct_items(job):
            if isinstance(item, Wait):
                _check_duration(item.duration, "A wait")
            elif not isinstance(item, Sequence):
                self._check_tones(tones_of(item), experiment.target)
        for qubit in dict.fromkeys((*job.qubits, *experiment.target.names)):
            self._check_size(job, qubit)
        if objection := self._backend.objection(job):
            raise OutsideLimits(f"{self._backend.name} cannot play {experiment.name}: {objection}")
        return job

    def check_arguments(self, tool: Tool) -> None:
        for name, (low, high) in self._ranges.get(tool.name, {}).items():
            given, unit = getattr(tool.arguments, name), tool.inputs()[name].unit
            limit = f"{show(low, unit)} to {show(high, unit)} (limits.arguments.{tool.name}.{name})"
            for value in [] if given is None else np.ravel(given).tolist():
                if not isinstance(value, int | float):
                    raise OutsideLimits(f"{name} = {value!r} is not a number, but has the limits {limit}.")
                if not low <= value <= high:
                    raise OutsideLimits(f"{name} = {show(value, unit)} is outside the limits of {limit}.")

    def _check_size(self, job: Job, qubit: str) -> None:
        limits = self.limits(qubit)
        _at_most(job.shots, limits, "shots", f"The number of shots on {qubit}")
        _at_most(len(job.sequences), limits, "points", f"The number of points on {qubit}")
        longest = max(sequence.duration for sequence in job.sequences)
        _at_most(longest, limits, "sequence_duration", f"The longest sequence on {qubit}", "s")

    def _check_tones(self, tones: Iterable[Pulse | Measure], target: Target) -> None:
        """Tones that start together. On one line their amplitudes add up."""
        peaks: dict[tuple[str, str], float] = {}
        for tone in tones:
            _check_form(tone, target)
            line, amplitude, window, centre = _READOUT if isinstance(tone, Measure) else _DRIVE
            limits = self.limits(tone.qubit)
            peak = peaks[tone.qubit, line] = peaks.get((tone.qubit, line), 0) + _peak(tone)
            _at_most(peak, limits, amplitude, f"The amplitude of the {line} on {tone.qubit}")
            distance = abs(tone.frequency - target.parameters.get(tone.qubit, {}).get(centre, math.nan))
            what = f"The distance of the {line} at {show(tone.frequency, 'Hz')} from {tone.qubit}'s {centre}"
            _at_most(distance, limits, window, what, "Hz")

    def check_updates(self, tool: Tool, updates: Parameters, at_start: Parameters) -> None:
        """Refuse a write that the tool may not make, given the values from before the run."""
        for target, values in updates.items():
            if target not in (tool.target.key, *tool.target.names):
                raise OutsideLimits(f"{tool.name} on {tool.target.key} may not change {target}.")
            for name, value in values.items():
                if name not in tool.writes:
                    raise OutsideLimits(f"{tool.name} does not declare that it writes {name}.")
                self.check_edit(target, name, value, at_start)

    def check_edit(self, target: str, name: str, value: float, at_start: Parameters) -> None:
        self.check_value(target, name, value)
        if (old := at_start.get(target, {}).get(name)) is not None:
            self._check_change(target, name, old, value)

    def check_value(self, target: str, name: str, value: float) -> None:
        """Refuse a value that no qubit can have, or that could not be played."""
        if not math.isfinite(value):
            raise OutsideLimits(f"{target}'s {name} cannot be {value}.")
        if (known := PARAMETERS.get(name)) is None:
            return
        if not known.low <= value <= known.high:
            span = f"{show(known.low, known.unit)} to {show(known.high, known.unit)}"
            raise OutsideLimits(
                f"{target}'s {name} cannot be {show(value, known.unit)}: its range is {span}."
            )
        if known.unit == FULL_SCALE:
            limit = "readout_amplitude" if name == "readout_amplitude" else "amplitude"
            for qubit in qubits_of(target):
                _at_most(abs(value), self.limits(qubit), limit, f"{target}'s {name}")

    def _check_change(self, target: str, name: str, old: float, new: float) -> None:
        known = PARAMETERS.get(name)
        if known is None or not known.setting:
            return
        for limits in map(self.limits, qubits_of(target)):
            if known.unit == "Hz":
                _at_most(abs(new - old), limits, "frequency_change", f"The change of {target}'s {name}", "Hz")
            elif known.unit == FULL_SCALE and old and new:
                factor = max(abs(new / old), abs(old / new))
                _at_most(factor, limits, "amplitude_change", f"The factor by which {target}'s {name} changes")


_DRIVE = ("drive tone", "amplitude", "drive_window", "frequency")
_READOUT = ("readout tone", "readout_amplitude", "readout_window", "readout_frequency")


def _distinct_items(job: Job) -> set[Item]:
    """Everything in the job's sequences, at any depth. A block that is played often is opened once."""
    found: set[Item] = set()
    new: set[Item] = set(job.sequences)
    while new:
        found |= new
        new = set().union(*(item.items for item in new if isinstance(item, Sequence))) - found
    return found


def _check_form(tone: Pulse | Measure, target: Target) -> None:
    if tone.qubit not in target.names:
        raise OutsideLimits(f"The experiment plays on {tone.qubit}, which is not one of its qubits.")
    _check_duration(tone.duration, f"A tone on {tone.qubit}")
    if isinstance(tone, Pulse):
        _check_duration(tone.ramp, f"The ramp of a pulse on {tone.qubit}")
        if not math.isfinite(tone.phase + tone.drag):
            raise OutsideLimits(f"A pulse on {tone.qubit} has no finite phase or DRAG weight.")


def _check_duration(seconds: float, what: str) -> None:
    """A negative one would also hide others from the limit on a sequence's length, and from the budget."""
    if not 0 <= seconds < math.inf:
        raise OutsideLimits(f"{what} has a duration of {show(seconds, 's')}.")


def _peak(tone: Pulse | Measure) -> float:
    """The largest magnitude played. A strong DRAG quadrature can exceed the pulse's nominal amplitude."""
    if isinstance(tone, Measure) or tone.drag == 0 or tone.duration == 0:
        return abs(tone.amplitude)
    return abs(tone.amplitude) * _overshoot(replace(tone, qubit="", frequency=0, amplitude=1, phase=0))


@lru_cache(maxsize=1024)
def _overshoot(shape: Pulse) -> float:
    rising = np.linspace(0, shape.ramp or shape.duration / 2, 33)
    return round(float(np.abs(shape.envelope(rising)).max()), 9)


def _at_most(value: float, limits: QubitLimits, name: str, what: str, unit: str = "") -> None:
    limit = getattr(limits, name)
    if not value <= limit:  # written so that NaN is refused too
        raise OutsideLimits(
            f"{what} is {show(value, unit, 7)}, above the limit of {show(limit, unit, 7)} (limits.{name})."
        )


def _range(
    tools: Mapping[str, type[Tool]], tool: str, name: str, ends: tuple[str | float, str | float]
) -> tuple[float, float]:
    key = f"limits.arguments.{tool}.{name}"
    if tool not in tools or name not in tools[tool].inputs():
        raise InputError(f"{key}: there is no such {'argument' if tool in tools else 'experiment'}.")
    try:
        low, high = (parse_quantity(str(end), tools[tool].inputs()[name].unit) for end in ends)
    except InputError as error:
        raise InputError(f"{key}: {error}") from None
    if low > high:
        raise InputError(f"{key}: the lowest value comes first.")
    return low, high
