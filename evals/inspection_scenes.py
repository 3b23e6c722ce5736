"""How each simulated trace is made: the fault, the wrong stored values and the sweep."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

Stored = dict[str, float]


@dataclass(frozen=True)
class Scene:
    kind: str
    caption: str
    arguments: Callable[[Stored], dict[str, Any]] = lambda _: {}
    stored: Callable[[Stored, Random], Stored] = lambda *_: {}
    """What differs from a tuned qubit's parameters."""
    faults: tuple[str, ...] = ()


def _moved(name: str, least: float, most: float) -> Callable[[Stored, Random], Stored]:
    return lambda stored, random: {name: stored[name] + random.choice([-1, 1]) * random.uniform(least, most)}


def _scaled(name: str, low: float, high: float) -> Callable[[Stored, Random], Stored]:
    return lambda stored, random: {name: stored[name] * random.uniform(low, high)}


def _decays(time: str) -> list[Scene]:
    return [
        Scene("good", "One smooth decay that flattens within the window.", stored=_scaled(time, 0.7, 1.5)),
        _DEAD,
        Scene(
            "window_too_short",
            "An almost straight line: the window ends long before the decay does.",
            lambda stored: {"stop": stored[time] / 4},
        ),
        Scene(
            "sampling_too_coarse",
            "The decay is over by the second point.",
            lambda stored: {"stop": 36 * stored[time], "points": 11},
        ),
        _NOISY,
    ]


_DEAD = Scene("dead", "Only noise: no drive reaches the qubit.", faults=("dead",))
_NOISY = Scene(
    "too_noisy",
    "Whatever signal there is drowns in the noise of a few shots.",
    lambda _: {"shots": 2},
    faults=("poor_readout",),
)

SCENES: dict[str, list[Scene]] = {
    "resonator_spectroscopy": [
        Scene("good", "One narrow dip well inside the sweep.", stored=_moved("readout_frequency", 0, 20e6)),
        Scene(
            "no_line",
            "Flat noise: the resonator is elsewhere.",
            stored=_moved("readout_frequency", 60e6, 90e6),
        ),
        Scene(
            "ripple",
            "Only the broad ripple of the cables: the resonator is elsewhere.",
            stored=_moved("readout_frequency", 60e6, 90e6),
            faults=("ripple",),
        ),
        Scene(
            "edge",
            "Only the flank of a dip beyond an edge.",
            stored=_moved("readout_frequency", 30.6e6, 31.5e6),
        ),
    ],
    "qubit_spectroscopy": [
        Scene(
            "good", "One line, several points wide, on a flat floor.", stored=_moved("frequency", 0, 100e6)
        ),
        _DEAD,
        Scene("edge", "Only the tail of a line beyond an edge.", stored=_moved("frequency", 133e6, 138e6)),
        Scene(
            "two_photon_line",
            "The one line is far too narrow for so strong a drive: it is the two-photon line, not the qubit.",
            lambda stored: {
                "center": stored["frequency"] + stored["anharmonicity"] / 2,
                "span": 30e6,
                "amplitude": stored["pi_amplitude"] / 2,
            },
        ),
    ],
    "anharmonicity": [
        Scene(
            "good", "One line, several points wide, on a flat floor.", stored=_moved("anharmonicity", 0, 15e6)
        ),
        _DEAD,
        Scene(
            "no_line", "Flat noise: the 1-2 line is elsewhere.", stored=_moved("anharmonicity", 35e6, 50e6)
        ),
    ],
    "readout": [
        Scene("good", "Two round, separate blobs with the threshold between them."),
        Scene("dead", "Both states make the same blob: no drive reaches the qubit.", faults=("dead",)),
        Scene("blobs_overlap", "The two blobs overlap heavily.", faults=("poor_readout",)),
        Scene(
            "poor_preparation",
            "The blobs are apart, but half of the excited shots lie in the ground state's blob.",
            stored=_scaled("pi_amplitude", 0.4, 0.5),
        ),
    ],
    "optimal_readout_frequency": [
        Scene("good", "One smooth top inside the sweep.", stored=_moved("readout_frequency", 0, 0.5e6)),
        _DEAD,
        Scene(
            "range_too_narrow",
            "The curve still rises at an edge.",
            stored=_moved("readout_frequency", 2e6, 3e6),
        ),
    ],
    "optimal_readout_amplitude": [
        Scene(
            "good", "The curve rises to a top and falls again.", stored=_scaled("readout_amplitude", 0.8, 1.1)
        ),
        _DEAD,
        Scene(
            "range_too_narrow",
            "The curve still rises at the end.",
            stored=_scaled("readout_amplitude", 0.15, 0.22),
        ),
    ],
    "rabi": [
        Scene(
            "good", "A cosine that turns round at the pi amplitude.", stored=_scaled("pi_amplitude", 0.7, 1.3)
        ),
        _DEAD,
        Scene(
            "range_too_narrow",
            "The curve has not turned round when the sweep ends.",
            lambda stored: {"stop": 0.6 * stored["pi_amplitude"]},
        ),
        _NOISY,
    ],
    "time_rabi": [
        Scene("good", "Several even periods of one cosine.", stored=_scaled("pi_amplitude", 0.7, 1.2)),
        _DEAD,
        Scene("too_few_oscillations", "Less than half a period.", lambda _: {"stop": 12e-9, "points": 25}),
        Scene(
            "off_resonance",
            "A small, fast oscillation: the drive is far from the qubit.",
            lambda stored: {"amplitude": stored["pi_amplitude"] / 5},
            _moved("frequency", 6e6, 9e6),
        ),
    ],
    "ramsey": [
        Scene(
            "good", "Clear fringes under a smoothly falling envelope.", stored=_moved("frequency", 0, 100e3)
        ),
        _DEAD,
        Scene(
            "beating",
            "The envelope shrinks and grows again: the qubit has two frequencies.",
            lambda _: {"offset": 1e6, "stop": 10e-6},
            faults=("charge_beating",),
        ),
        Scene("too_few_oscillations", "Less than half a period.", lambda _: {"offset": 1e5, "stop": 3e-6}),
        _NOISY,
    ],
    "pingpong": [
        Scene(
            "good",
            "Every curve reaches the same extreme at one offset.",
            stored=_scaled("pi_amplitude", 0.92, 1.08),
        ),
        _DEAD,
        Scene(
            "range_too_narrow",
            "The curves share no extreme within the sweep.",
            stored=_scaled("pi_amplitude", 0.7, 0.8),
        ),
    ],
    "drag": [
        Scene("good", "Two lines that cross once, well inside the sweep.", stored=_moved("beta", 0, 0.5)),
        _DEAD,
        Scene("range_too_narrow", "The lines would cross outside the sweep.", stored=_moved("beta", 1.4, 2)),
        _NOISY,
    ],
    "fine_drag": [
        Scene("good", "Every curve reaches the same extreme at one beta.", stored=_moved("beta", 0, 0.5)),
        _DEAD,
        Scene(
            "range_too_narrow", "The curves share no extreme within the sweep.", stored=_moved("beta", 1, 1.6)
        ),
    ],
    "t1": _decays("t1"),
    "echo": _decays("t2_echo"),
    "randomized_benchmarking": [
        Scene("good", "A smooth decay with little scatter between sequences."),
        _DEAD,
        Scene(
            "window_too_short", "The sequences are too short to show a decay.", lambda _: {"max_length": 8}
        ),
        Scene(
            "above_coherence_limit",
            "A fast decay with wide scatter between sequences: the pulses are mis-set.",
            stored=_scaled("pi_amplitude", 1.04, 1.07),
        ),
    ],
}
"""By experiment. The first scene is the good one."""
