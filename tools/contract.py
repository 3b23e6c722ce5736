"""The test that every backend must pass: shapes, order, pausing, and the units and signs of its pulses."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from .backend import Backend, Job
from .pulses import GAUSSIAN_AREA, Pulse, Sequence
from .targets import Qubit

TOLERANCE = 0.15
"""In population. A wrong unit or sign is off by 0.5 or more, and a fair calibration by far less."""
DETUNING = 2e6
"""Small beside a pulse's Rabi rate, yet a quarter turn takes only 125 ns."""


class _Pause(Exception):
    pass


def breaches(backend: Backend, name: str, parameters: Mapping[str, float], shots: int = 1000) -> list[str]:
    """What the backend gets wrong, if anything. It plays 12 short sequences on a calibrated qubit."""
    qubit = Qubit(name, parameters)
    cases = _cases(qubit)
    job = Job((name,), tuple(drive + qubit.measure() for drive, _ in cases.values()), shots, key="contract")
    ends = Job((name,), job.sequences[:2], shots, single_shots=True, key="contract shots")
    if objection := backend.objection(job) or backend.objection(ends):
        return [f"It objects to plain pulses: {objection}"]
    results = backend.acquire([job, ends], lambda: None)
    if [np.shape(result) for result in results] != [job.shape, ends.shape]:
        return [
            f"Its results have the shapes {[np.shape(r) for r in results]}, not {[job.shape, ends.shape]}."
        ]
    if not all(np.iscomplexobj(result) and np.isfinite(result).all() for result in results):
        return ["Its results are not finite complex numbers."]
    averaged, single = results[0][:, 0], results[1][:, :, 0]
    ground, contrast = averaged[0], averaged[1] - averaged[0]
    if abs(contrast) <= 5 * single.std(axis=1).max() / math.sqrt(shots):
        return ["A pi pulse makes no difference to the signal."]
    found = [
        f"{what} should leave a population of {expected:g}, but left {population:.2f}."
        for (what, (_, expected)), population in zip(
            cases.items(), ((averaged - ground) / contrast).real, strict=True
        )
        if abs(population - expected) > TOLERANCE
    ]
    if np.abs(single.mean(axis=1) - averaged[:2]).max() > TOLERANCE * abs(contrast):
        found.append("The mean of single shots is not the averaged result.")
    if backend.duration([job]) < shots * job.playing_time:
        found.append("Its `duration` is shorter than the pulses that it plays.")
    return found + ([] if _pauses(backend, ends) else ["It does not call `poll`, or hides what that raises."])


def _cases(qubit: Qubit) -> dict[str, tuple[Sequence, float]]:
    """Each sequence before its readout, and the population of state 1 that it must leave."""
    x90, quarter = qubit.x90(), 1 / (4 * DETUNING) - qubit["pulse_duration"]

    def precessed(detuning: float, wait: float, phase: float) -> Sequence:
        frequency = qubit["frequency"] + detuning
        last = qubit.rotation(math.pi / 2, phase, frequency=frequency)
        return Sequence((qubit.x90(frequency=frequency), qubit.wait(max(wait, 0)), last))

    square = Pulse(qubit.name, x90.frequency, 0, 2 * x90.duration, shape="flat_top")
    area = qubit.parameters.get("pulse_area", GAUSSIAN_AREA)
    return {
        "No pulse": (Sequence(), 0),
        "X180": (Sequence((qubit.x180(),)), 1),
        "X90": (Sequence((x90,)), 0.5),
        "X90 twice, as a nested sequence": (Sequence((x90,)) * 2, 1),
        "X90 and then its negative": (x90 + qubit.rotation(-math.pi / 2), 0),
        "X90 and then one of phase pi": (x90 + qubit.rotation(math.pi / 2, math.pi), 0),
        "A square pulse with X180's area": (Sequence((replace(square, amplitude=x90.amplitude * area),)), 1),
        "Half a turn of precession between two X90": (
            precessed(DETUNING, quarter + 1 / (4 * DETUNING), 0),
            0,
        ),
        "X90, a quarter turn with the drive above the qubit, Y90": (
            precessed(DETUNING, quarter, math.pi / 2),
            1,
        ),
        "X90, a quarter turn with the drive below the qubit, Y90": (
            precessed(-DETUNING, quarter, math.pi / 2),
            0,
        ),
    }


def _pauses(backend: Backend, job: Job) -> bool:
    def poll() -> None:
        raise _Pause

    try:
        backend.acquire([job], poll)
    except _Pause:
        return True
    return False
