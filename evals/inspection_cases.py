"""Simulated traces, good and bad, for every single-qubit experiment.

A trace's label follows from how it was made and from the true device, never from an analysis of it.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count as counting
from itertools import islice
from random import Random

import numpy as np

from ..simulator import Simulator
from ..simulator.device import Transmon
from ..simulator.starts import perfect_pulses
from ..tools.experiment import Experiment
from ..tools.experiments import BUILT_IN
from ..tools.results import Trace
from ..tools.targets import Target
from .inspection_scenes import SCENES, Scene

EXPERIMENTS = tuple(SCENES)


@dataclass(frozen=True)
class Case:
    name: str
    """Such as "rabi/dead/17": the experiment, the kind and the seed."""
    experiment: Experiment
    trace: Trace
    good: bool
    kind: str
    """"good", or what is wrong, such as "dead" or "window_too_short"."""
    caption: str
    """What the plot shows and why that is good or bad, in a sentence."""
    truth: dict[str, float]
    """The true values, by the names of the experiment's outputs."""


def cases(
    limit: int | None = None,
    experiments: Iterable[str] = EXPERIMENTS,
    first_seed: int = 0,
    good: bool | None = None,
) -> Iterator[Case]:
    """Cases made one at a time. Any first part of them is balanced over experiments and labels.

    Without a `limit` there is one of every kind of failure, and as many good ones. `good` keeps one label.
    """
    names = list(experiments)
    labels = (True, False) if good is None else (good,)

    def rounds() -> Iterator[Case]:
        for turn in counting():
            due = [name for name in names if limit is not None or turn < len(SCENES[name]) - 1]
            if not due:
                return
            for shift in range(len(labels)):
                for place, name in enumerate(due):
                    healthy, *bad = SCENES[name]
                    scene = healthy if labels[(place + shift) % len(labels)] else bad[turn % len(bad)]
                    yield make_case(name, scene, first_seed + turn)

    return islice(rounds(), limit)


def make_case(name: str, scene: Scene, seed: int) -> Case:
    """One scene on the seed's own random qubit."""
    simulator = Simulator("lattice:1x1", seed, "tuned", scene.faults)
    parameters, random = simulator.initial_parameters(), Random(f"{name} {scene.kind} {seed}")
    stored, transmon = parameters["Q1"], simulator.true_device.dressed("Q1")
    stored |= scene.stored(stored, random)
    experiment = BUILT_IN[name].prepare(scene.arguments(stored), Target(("Q1",), simulator.chip, parameters))
    assert isinstance(experiment, Experiment) and (job := experiment.job())
    (result,) = simulator.acquire([replace(job, key=f"{name}/{scene.kind}")], lambda: None)
    truth = _truth(name, simulator.faults.apply("Q1", transmon, 0), stored)
    if name == "randomized_benchmarking":
        truth = {"error_per_clifford": simulator.truth(parameters, ["Q1"])["Q1"]["clifford_error"]}
    good = scene.kind == "good"
    label = f"{name}/{scene.kind}/{seed}"
    return Case(label, experiment, experiment.measure(result), good, scene.kind, scene.caption, truth)


def noise_cases(name: str, count: int) -> Iterator[Case]:
    """Pure noise in place of a good trace's signal: on a level or not, as IQ points or as one number."""
    case = make_case(name, SCENES[name][0], 0)
    for seed in range(count):
        noise = np.random.default_rng(seed).normal(0, 0.01, (len(case.trace.signal), 2)) @ [1, 1j]
        signal = (0.5 + noise.real, 0.5 + noise, noise)[seed % 3]
        trace = replace(case.trace, signal=signal)
        yield Case(f"{name}/noise/{seed}", case.experiment, trace, False, "noise", "Only noise.", {})


def _truth(name: str, transmon: Transmon, stored: dict[str, float]) -> dict[str, float]:
    resonator = transmon.resonator
    if name == "resonator_spectroscopy":
        return {"frequency": resonator.frequency, "linewidth": resonator.linewidth}
    if transmon.line.gain == 0:
        return {}
    pulses = perfect_pulses(transmon)
    amplitudes = resonator.working_amplitude * np.linspace(0.3, 2.5, 111)
    misread = [_misread(transmon, amplitude, stored["readout_duration"]) for amplitude in amplitudes]
    known = pulses | {
        "amplitude_offset": pulses["pi_amplitude"] - stored["pi_amplitude"],
        "detuning": transmon.frequency - stored["frequency"],
        "t1": transmon.t1,
        "t2_star": transmon.t2_star,
        "t2_echo": transmon.t2_echo,
        "readout_frequency": resonator.working_frequency,
        "readout_amplitude": float(amplitudes[np.argmin(misread)]),
        "assignment_fidelity": 1
        - _misread(transmon, stored["readout_amplitude"], stored["readout_duration"]),
    }
    return {output: known[output] for output in BUILT_IN[name].outputs if output in known}


def _misread(transmon: Transmon, amplitude: float, duration: float) -> float:
    """(P(1|0) + P(0|1)) / 2 for a threshold halfway between the blobs."""
    from scipy.special import ndtr

    resonator, frequency = transmon.resonator, transmon.resonator.working_frequency
    zero, one = (complex(resonator.signal(level, frequency, amplitude)) for level in (0, 1))
    separation = abs(one - zero) / float(resonator.noise(duration))
    overlap, flip = float(ndtr(-separation / 2)), float(resonator.flip_probability(frequency, amplitude))
    # A shot that decays at any moment of the tone lands on either side equally often.
    decayed = -math.expm1(-duration / transmon.t1)
    one_read_as_zero = (1 - decayed) * overlap + decayed / 2
    return (overlap + one_read_as_zero) / 2 * (1 - 2 * flip) + flip
