"""The arguments that several of these experiments take."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ..errors import InputError
from ..experiment import Aliases
from ..spans import Reader
from ..sweeps import Shots
from ..units import Amplitude, Hertz, Radians
from .circuits import MAX_GATES, Gate
from .words import read_circuit, read_preparation


def _typed(circuit: Any) -> Any:
    """Text is read as an instruction's circuit would be, but nothing may be left over."""
    if not isinstance(circuit, str):
        return circuit
    span = read_circuit(circuit)
    if span is None or (circuit[: span.start] + circuit[span.end :]).strip(" .,;\n"):
        raise InputError("give gates in words, such as 'H on Q1, CNOT from Q1 to Q2', or OpenQASM")
    return span.value


_Gates = Annotated[list[Gate], Field(max_length=MAX_GATES), BeforeValidator(_typed)]
Circuit = Annotated[_Gates, Reader(read_circuit)]
Preparation = Annotated[_Gates, Reader(read_preparation)]
Mitigation = Annotated[
    bool,
    Aliases(
        "readout mitigation",
        "error mitigation",
        "readout correction",
        "correcting for readout errors",
        "measurement error correction",
        "SPAM correction",
        "readout unfolding",
        "mitigated",
    ),
    Field(description="whether the readout error is measured and corrected"),
]


class ToneArguments(Shots):
    frequency: Annotated[Hertz | None, Aliases("Stark frequency", "drive frequency")] = Field(
        None, gt=0, description="frequency of both Stark tones"
    )
    amplitude: Annotated[
        Amplitude | None, Aliases("Stark amplitude", "drive amplitude", "control amplitude", "amp control")
    ] = Field(None, description="Stark amplitude on the first qubit, the control")
    target_amplitude: Annotated[Amplitude | None, Aliases("amp target")] = Field(
        None, description="Stark amplitude on the second qubit; by default it is scaled by the pi amplitudes"
    )
    phase: Annotated[Radians | None, Aliases("phase difference", "relative phase", "phase diff")] = Field(
        None, description="phase of the second qubit's Stark tone, less that of the first"
    )
