from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypedDict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from matplotlib.figure import Figure
from scipy.optimize import OptimizeResult

from tunegraph.graph import Lab
from tunegraph.tools.chip import Chip
from tunegraph.tools.errors import InputError
from tunegraph.tools.no_backend import NoBackend
from tunegraph.tools.results import Trace, Value
from tunegraph.tools.targets import Target
from tunegraph.tools.wrapping import Unit, as_experiment, experiment

CHIP = Chip(("Q1", "Q2"), (("Q1", "Q2"),))


def analysed(code, qubits=(), **arguments):
    call = as_experiment(code).prepare(arguments, Target(qubits, CHIP, {}))
    return call.analyse(Trace.from_bytes(call.measure(None).to_bytes()))


def units(fields):
    return {name: field.unit for name, field in fields.items() if name != "qubits"}


@pytest.fixture
def lab_with(tmp_path):
    return lambda *tools: Lab(NoBackend(CHIP), home=tmp_path, tools=tools)


@pytest.mark.parametrize(
    ("wording", "unit", "default"),
    [
        ("the delay in us", "s", 2e-6),
        ("the delay, in microseconds.", "s", 2e-6),
        ("offset (MHz)", "Hz", 2e6),
        ("offset [kHz] from the qubit", "Hz", 2e3),
        ("Offset in MHz. Defaults to 2.", "Hz", 2e6),
        ("bias, mV", "V", 2e-3),
        ("pump power in dBm", "dBm", 2),
        ("turn in degrees", "rad", np.radians(2)),
        ("oven in degrees C", "degC", 2),
        ("share in percent", "", 0.02),
        ("points in a row", "", 2),
        ("point(s) to take in second pass", "", 2),
        ("speed in mm/s", "", 2),
        ("slope in mV per step", "", 2),
    ],
)
def test_units_come_from_the_wording(wording, unit, default):
    def scan(size=2.0):
        return {"got": size}

    scan.__doc__ = f"Scan.\n\nArgs:\n    size: {wording}\n"
    tool = as_experiment(scan)
    assert units(tool.inputs()) == {"size": unit}
    assert tool.validate({}).size == pytest.approx(default)
    assert analysed(scan).values["got"].value == pytest.approx(2)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 10**6))
def test_code_gets_its_own_units_and_types(nanoseconds):
    got = []

    def pulse(length_ns: int, gap: Annotated[float, Unit("us")], axis: Literal["x", "y"] = "x", points=11):
        got.extend([length_ns, gap, points])

    analysed(pulse, length=nanoseconds * 1e-9, gap=nanoseconds * 1e-6, points=21.0)
    assert got == [nanoseconds, nanoseconds, 21] and list(map(type, got)) == [int, float, int]
    with pytest.raises(InputError, match="length_ns"):
        analysed(pulse, length=(nanoseconds + 0.5) * 1e-9, gap=0)


@dataclass
class Record:
    power: Annotated[float, Unit("mW")]
    success: bool


class Row(NamedTuple):
    power_mw: float
    success: bool


class Typed(TypedDict):
    power: Annotated[float, "mW"]
    success: bool


def record() -> Record:
    return Record(2, True)


def row() -> Row:
    return Row(2, True)


def typed() -> tuple[Typed, Figure]:
    return Typed(power=2, success=True), Figure()


def numpy_style():
    """Read.

    Returns
    -------
    power : float
        What gets through, in mW.
    trace : ndarray
        The readings.
    good : bool
    """
    return {"power": 2, "trace": np.ones(3), "success": np.True_}


def sphinx_style():
    """Read.

    :return: a dict with 'power' (mW) and 'success'
    """
    return dict(power=2, success=True)  # noqa: C408


def undocumented():
    return {"power_mw": 2, "ok": True}


def measure_power() -> tuple[float, bool]:
    """Read the power, in mW."""
    return 2, True


@experiment(outputs={"power": "mW"}, passes=lambda values: values["power"] < 0.01)
def declared():
    return 2


@pytest.mark.parametrize(
    "code", [record, row, typed, numpy_style, sphinx_style, undocumented, measure_power, declared]
)
def test_outputs_are_known_before_running_and_come_in_si(code):
    assert units(as_experiment(code).outputs)["power"] == "W"
    analysis = analysed(code)
    assert analysis.success and analysis.values == {"power": Value(0.002)}


@pytest.mark.parametrize(
    "returned",
    [None, 1.0, {"x": 1}, {"success": "False"}, {"success": 1}, {"success": True, "ok": None}, "passed",
     OptimizeResult(success=True, nfev=3, fun=1.0)],
)  # fmt: skip
def test_without_a_plain_verdict_nothing_judges(returned):
    assert analysed(experiment(lambda: returned, name="read")).checks == []


@pytest.mark.parametrize(
    "returned",
    [False, ({"x": 1}, False), {"x": np.nan, "success": True}, {"y": 1, "success": True},
     {"x": 1, "success": True, "passed": False}],
)  # fmt: skip
def test_a_bad_result_fails(returned):
    assert analysed(experiment(lambda: returned, name="read", outputs={"x": ""}, writes="x")).failure


def test_a_constructor_that_measures_does_so_once_with_the_checked_arguments(lab_with):
    calls = []

    class Base:
        def __init__(self, *positional, **named):
            self.run(*positional, **named)

    class FluxScan(Base):
        """Sweep the flux.

        Attributes:
            sweet_spot: where the frequency peaks, in mV.
        """

        def run(self, dut, stop_mv=100):
            calls.append((dut, stop_mv))
            self.sweet_spot = 12

    class Eager:
        def __init__(self):
            self.run(999)

        def run(self, level=1):
            calls.append(level)
            return True

    lab = lab_with(FluxScan, Eager)
    plan = lab.plan("Run eager with level 3. Run a flux scan on q2 with stop 0.05 V.")
    assert calls == []
    waiting = lab.run(plan)
    assert waiting.status == "paused"
    done = lab.resume(waiting, "approve").to_json()
    assert done["status"] == "complete" and calls == [3, ("Q2", 50)]
    assert done["steps"][1]["values"]["sweet_spot"]["value"] == 0.012


@pytest.mark.parametrize("opening", ["", "\n    "])
def test_a_docstring_may_open_with_a_section(opening):
    def scan(span=1.0, timeout=np.inf):
        return {"waited": timeout == np.inf}

    scan.__doc__ = f"{opening}Args:\n        span: width, in mrad\n    "
    assert as_experiment(scan).inputs()["span"].unit == "rad"
    assert analysed(scan).values["waited"].value == 1


def test_a_parameter_is_stored_only_in_a_known_unit():
    with pytest.raises(InputError, match="which unit"):
        as_experiment(experiment(lambda dut: 0.5, name="decay", outputs={"t1": "the lifetime"}, writes="t1"))


def test_figures_and_examples_reach_the_inspector(tmp_path):
    import matplotlib.pyplot as plt

    plt.switch_backend("Agg")
    Figure().savefig(tmp_path / "good.png")

    @experiment(guidance="One peak.", examples=[(tmp_path / "good.png", True, "a peak")])
    def draw():
        plt.plot([1, 2])
        return plt.gca()

    assert len(analysed(draw).plot.panels) == 1 and not plt.get_fignums()
    assert as_experiment(draw).guidance == "One peak."
    assert as_experiment(draw).examples == ((tmp_path / "good.png", True, "a peak"),)


def test_an_agent_calls_built_in_and_wrapped_tools_under_the_guard(tmp_path):
    def set_pump(power_mw: float) -> dict:
        """Set the pump."""
        return {"gain": 2 * power_mw, "success": True}

    limits = {"arguments": {"set_pump": {"power": ["0 mW", "5 mW"]}}}
    tools = Lab.simulated(home=tmp_path, tools=[set_pump], limits=limits).as_tools()
    agent = StateGraph(MessagesState).add_node("tools", ToolNode(tools)).add_edge(START, "tools").compile()
    asked = [
        ("set_pump", {"power": 0.002}),
        ("set_pump", {"power": 1}),
        ("t1", {"qubits": ["q1"]}),
        ("t1", {}),
    ]
    calls = [{"name": name, "args": given, "id": str(n)} for n, (name, given) in enumerate(asked)]
    _, *answers = agent.invoke({"messages": [AIMessage("", tool_calls=calls)]})["messages"]
    assert [answer.status for answer in answers] == ["success", "error", "success", "error"]
    assert '"value": 4.0' in answers[0].content and "outside the limits" in answers[1].content
    assert '"complete"' in answers[2].content
    assert "qubits" not in next(tool for tool in tools if tool.name == "set_pump").args
