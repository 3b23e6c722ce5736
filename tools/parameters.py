"""The parameters that the built-in experiments store, with the range in which each makes physical sense."""

import math
from dataclasses import dataclass

from .units import FULL_SCALE


@dataclass(frozen=True)
class Parameter:
    description: str
    unit: str = ""
    low: float = -math.inf
    high: float = math.inf
    setting: bool = True
    """True if pulses are built from it, False if it only records how good the qubit is."""


PARAMETERS: dict[str, Parameter] = {
    "frequency": Parameter("drive frequency of the 0-1 transition", "Hz", 1e7, 4e10),
    "anharmonicity": Parameter("1-2 frequency less 0-1 frequency", "Hz", -1e9, -1e7),
    "pi_amplitude": Parameter("peak amplitude of a pi pulse", FULL_SCALE, 1e-4, 1),
    "beta": Parameter("DRAG weight; 0.5 cancels the phase error of an ideal transmon", "", -10, 10),
    "pulse_duration": Parameter("length of a single-qubit pulse", "s", 1e-9, 1e-5),
    "pulse_area": Parameter(
        "mean of a single-qubit pulse's envelope, if the backend has its own shape",
        "",
        0.01,
        1,
        setting=False,
    ),
    "readout_frequency": Parameter("frequency of the readout tone", "Hz", 1e8, 4e10),
    "readout_amplitude": Parameter("amplitude of the readout tone", FULL_SCALE, 1e-5, 1),
    "readout_duration": Parameter("length of the readout tone", "s", 1e-8, 1e-4),
    "readout_angle": Parameter("direction from state 0 to state 1 in the IQ plane", "rad", -7, 7),
    "readout_threshold": Parameter("a shot z reads 1 when Re(z exp(-i angle)) exceeds this"),
    "assignment_fidelity": Parameter("1 - (P(1|0) + P(0|1)) / 2", "", 0, 1, setting=False),
    "t1": Parameter("energy relaxation time", "s", 1e-9, 1, setting=False),
    "t2_star": Parameter("Ramsey dephasing time", "s", 1e-9, 1, setting=False),
    "t2_echo": Parameter("echo dephasing time", "s", 1e-9, 1, setting=False),
    "error_per_clifford": Parameter("randomized benchmarking's (1 - p) / 2", "", 0, 0.5, setting=False),
    # A pair's. 1 is the qubit that comes first in its name, and 2 the other.
    "cz_frequency": Parameter("frequency of the CZ gate's Stark tones", "Hz", 1e7, 4e10),
    "cz_amplitude_1": Parameter("Stark amplitude on the pair's first qubit", FULL_SCALE, -1, 1),
    "cz_amplitude_2": Parameter("Stark amplitude on the pair's second qubit", FULL_SCALE, -1, 1),
    "cz_phase": Parameter("phase of the second qubit's Stark tone, less that of the first", "rad", -7, 7),
    "cz_duration": Parameter("length of each of the CZ gate's two Stark pulses", "s", 160e-9, 1e-4),
    "cz_correction_1": Parameter("virtual Z rotation of the first qubit after the CZ gate", "rad", -7, 7),
    "cz_correction_2": Parameter("virtual Z rotation of the second qubit after the CZ gate", "rad", -7, 7),
    "cz_fidelity": Parameter("average gate fidelity of the CZ, as measured", "", 0, 1, setting=False),
}
