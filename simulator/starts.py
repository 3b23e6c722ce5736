"""What a lab knows of a qubit before its first run."""

import cmath
import math
from collections.abc import Callable
from random import Random

from .device import DESIGN_ANHARMONICITY, Transmon
from .resonator import READOUT_DURATION

PULSE_DURATION = 32e-9
_GAUSSIAN_AREA = (math.sqrt(math.tau) / 4 * math.erf(math.sqrt(2)) - math.exp(-2)) / (1 - math.exp(-2))
# Level 2 slows the rotation. This lies between the corrections that a pi and a pi/2 pulse need.
_LEVEL_2_CORRECTION = 0.036


def perfect_pulses(transmon: Transmon, duration: float = PULSE_DURATION) -> dict[str, float]:
    """The pulse parameters with the least Clifford error."""
    slowing = 1 + _LEVEL_2_CORRECTION / (transmon.anharmonicity * duration) ** 2
    amplitude = slowing / (2 * _GAUSSIAN_AREA * duration * transmon.line.gain)
    return {
        "frequency": transmon.frequency,
        "anharmonicity": transmon.anharmonicity,
        # Compression takes more from a pi pulse than from a pi/2 pulse, and the two count about equally.
        "pi_amplitude": amplitude * (1 + transmon.line.compression * amplitude**2 * (1 + 1 / 4) / 2),
        "beta": 0.501,
        "pulse_duration": duration,
    }


def _working(transmon: Transmon, random: Random) -> dict[str, float]:
    resonator = transmon.resonator
    tone = (resonator.working_frequency, resonator.working_amplitude)
    zero, one = complex(resonator.signal(0, *tone)), complex(resonator.signal(1, *tone))
    angle = cmath.phase(one - zero)
    return perfect_pulses(transmon) | {
        "anharmonicity": transmon.anharmonicity + random.uniform(-0.45e6, 0.45e6),
        "readout_frequency": resonator.working_frequency,
        "readout_amplitude": resonator.working_amplitude,
        "readout_duration": READOUT_DURATION,
        "readout_angle": angle,
        "readout_threshold": ((zero + one) / 2 * cmath.exp(-1j * angle)).real,
    }


def _tuned(transmon: Transmon, random: Random) -> dict[str, float]:
    known = _working(transmon, random)
    known["frequency"] += random.uniform(-1e3, 1e3)
    times = {"t1": transmon.t1, "t2_star": transmon.t2_star, "t2_echo": transmon.t2_echo}
    return known | {name: time * random.uniform(0.97, 1.03) for name, time in times.items()}


def _drifted(transmon: Transmon, random: Random) -> dict[str, float]:
    known = _working(transmon, random)
    known["frequency"] += random.uniform(-3e6, 3e6)
    known["pi_amplitude"] *= random.uniform(0.7, 1.3)
    known["beta"] = random.uniform(0, 1)
    return known


def _cold(transmon: Transmon, random: Random) -> dict[str, float]:
    return {
        "frequency": round(transmon.frequency + random.uniform(-99.5e6, 99.5e6), -6),
        "anharmonicity": DESIGN_ANHARMONICITY,
        "pi_amplitude": 0.25,
        "beta": 0.0,
        "pulse_duration": PULSE_DURATION,
        "readout_frequency": round(transmon.resonator.frequency + random.uniform(-19.5e6, 19.5e6), -6),
        "readout_amplitude": 0.1,
        "readout_duration": READOUT_DURATION,
    }


STARTS: dict[str, Callable[[Transmon, Random], dict[str, float]]] = {
    "tuned": _tuned,
    "drifted": _drifted,
    "cold": _cold,
}
