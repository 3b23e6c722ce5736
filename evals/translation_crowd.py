"""Made-up experiment classes that share words with the built-in ones, as those of a large lab would."""

from itertools import product
from types import new_class

from ..tools.experiment import Arguments, Output, Tool
from ..tools.units import Amplitude, Hertz, Seconds

_SUBJECTS = [
    "coupler",
    "flux line",
    "Purcell filter",
    "parametric amplifier",
    "mixer",
    "storage mode",
    "bus",
    "pump",
    "junction",
    "spectator",
    "waveguide",
    "circulator",
    "attenuator",
    "digitizer",
    "local oscillator",
    "TLS defect",
    "package mode",
    "magnet",
    "membrane",
    "photodiode",
    "fluxonium",
    "SQUID",
    "isolator",
    "bias tee",
    "heater",
]
_PROPERTIES = [
    "frequency",
    "linewidth",
    "gain",
    "phase",
    "delay",
    "noise",
    "decay time",
    "amplitude",
    "drift",
    "crosstalk",
    "bandwidth",
    "saturation power",
    "loss",
    "impedance",
    "temperature",
    "nonlinearity",
    "stability",
    "leakage",
    "response",
    "error rate",
]
CROWD = len(_SUBJECTS) * len(_PROPERTIES)


class _Arguments(Arguments):
    shots: int = 1000
    start: Hertz | None = None
    stop: Hertz | None = None
    duration: Seconds | None = None
    amplitude: Amplitude | None = None


def crowd() -> dict[str, type[Tool]]:
    tools = (_tool(subject, measured) for subject, measured in product(_SUBJECTS, _PROPERTIES))
    return {tool.name: tool for tool in tools}


def _tool(subject: str, measured: str) -> type[Tool]:
    name = f"{subject} {measured}".lower().replace(" ", "_")
    members = {
        "__doc__": f"Measure the {measured} of the qubit's {subject} by sweeping a probe pulse.",
        "name": name,
        "phrasings": (f"calibrate the {subject} {measured}", f"what is the {measured} of the {subject}"),
        "outputs": {name: Output(f"the {measured} of the {subject}")},
        "Arguments": _Arguments,
    }
    return new_class(name, (Tool,), exec_body=lambda namespace: namespace.update(members))
