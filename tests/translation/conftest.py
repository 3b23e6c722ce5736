"""Tools of the tests' own making, which the translator must understand from their classes alone."""

import re
from typing import Annotated, Literal

import pytest
from pydantic import Field

from tunegraph.graph.translation import EmbeddedTranslator
from tunegraph.knowledge_base import KnowledgeBase
from tunegraph.tools.chip import Chip
from tunegraph.tools.experiment import Aliases, Arguments, Output, Tool
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.spans import Reader, Span
from tunegraph.tools.units import Amplitude, Hertz, Radians, Seconds, Unit


class LineScan(Tool):
    """Find an absorption line by sweeping a weak tone."""

    aliases = ("absorption scan",)
    phrasings = ("look for the absorption line",)

    class Arguments(Arguments):
        start: Hertz | None = None
        stop: Hertz | None = None
        step: Hertz | None = None
        center: Hertz | None = None
        span: Hertz | None = None
        amplitude: Amplitude | None = None


class StarkMap(Tool):
    """Measure the conditional Stark shift of a pair."""

    acts_on = "pair"
    outputs = {"stark_rate": Output("the conditional shift", "Hz")}

    class Arguments(Arguments):
        frequency: Hertz | None = Field(None, description="frequency of the Stark drive")
        amplitude: Amplitude | None = Field(None, description="drive amplitude of the control qubit")
        target_amplitude: Amplitude | None = Field(None, description="drive amplitude of the target qubit")
        phase: Radians | None = Field(None, description="relative phase of the drives")


def read_gates(text):
    found = re.search(r"(?:a Hadamard on Q\d+(?:, | and )?)+", text)
    qubits = tuple(re.findall(r"Q\d+", found[0])) if found else ()
    return found and Span(*found.span(), [f"h {qubit}" for qubit in qubits], qubits)


class Portrait(Tool):
    """Reconstruct the state that a circuit prepares."""

    acts_on = "group"

    class Arguments(Arguments):
        circuit: Annotated[list[str], Reader(read_gates)] | None = None
        state: Literal["bell", "ghz"] | None = None
        mitigation: Annotated[bool, Aliases("readout mitigation")] = Field(
            True, description="correct the readout error"
        )


class AlignMirror(Tool):
    """Steer the laser beam into the fibre by scanning a mirror."""

    acts_on = "nothing"
    phrasings = ("maximise the light that is coupled into the fibre",)

    class Arguments(Arguments):
        axis: Literal["x", "y"] = "x"
        travel: Annotated[float, Unit("mm")] = Field(1, description="how far the mirror moves")
        laser_power: Annotated[float, Unit("mW")] = 1
        settle_time: Seconds = 0.1
        label: str = ""


@pytest.fixture(scope="session")
def chip():
    return Chip(tuple(f"Q{n}" for n in range(1, 17)), tuple((f"Q{n}", f"Q{n + 1}") for n in range(1, 16)))


@pytest.fixture(scope="session")
def translator(chip):
    return EmbeddedTranslator(KnowledgeBase(BUILT_IN), chip)


@pytest.fixture(scope="session")
def own_lab(chip):
    tools = {tool.name: tool for tool in (LineScan, StarkMap, Portrait, AlignMirror)}
    return EmbeddedTranslator(KnowledgeBase({**BUILT_IN, **tools}), chip)
