import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tunegraph.graph.translation import Refusal
from tunegraph.tools.experiments import BUILT_IN

RAMSEY = "Ramsey on q1 with offset 2 MHz, stop at 3us, 500 shots and 61 points"
RIGHT = {"offset": "2 MHz", "stop": "3 us", "shots": "500", "points": "61"}


@pytest.mark.parametrize(
    ("text", "name", "qubits", "typed", "expected"),
    [
        (RAMSEY, "ramsey", ["Q1"], RIGHT,
         {"qubits": ["Q1"], "offset": 2e6, "stop": 3e-6, "shots": 500, "points": 61}),
        ("T1 from 1 to 50 us", "t1", [], {"start": "1 us", "stop": 5e-5}, {"start": 1e-6, "stop": 5e-5}),
        ("T1 with two thousand shots", "t1", [], {"shots": "2000", "stop": None}, {"shots": 2000}),
        ("DRAG over ±0.5", "drag", [], {"start": "-0.5", "stop": "0.5"}, {"start": -0.5, "stop": 0.5}),
        ("Rabi up to 40%", "rabi", [], {"stop": "0.4"}, {"stop": 0.4}),
        ("echo on all qubits except Q8", "echo", ["Q1", "Q2"], {}, {"qubits": ["Q1", "Q2"]}),
        ("Ramsey: two pi/2 pulses on Q2", "ramsey", ["Q2"], {}, {"qubits": ["Q2"]}),
        ("ZZ tomography on Q1 and Q2 at 4.7 GHz", "zz_tomography", ["Q1-Q2"], {"frequency": "4700 MHz"},
         {"qubits": ["Q1", "Q2"], "frequency": 4.7e9}),
        ("state tomography of a Bell state on Q1, Q2 without mitigation", "state_tomography", ["Q1", "Q2"],
         {"state": "bell", "mitigation": "false"},
         {"qubits": ["Q1", "Q2"], "state": "bell", "mitigation": False}),
    ],
)  # fmt: skip
def test_a_faithful_answer_becomes_a_call_in_si_units(script, make_lab, text, name, qubits, typed, expected):
    script.answers["translation"] = [script.call(name, *qubits, **typed)]
    call = make_lab("translator").translate(text)
    assert call.to_json() == {"experiment": name, "arguments": expected}
    assert call.by_model and len(script.requests) == 1


@pytest.mark.parametrize(
    ("qubits", "changes", "problem"),
    [
        (["Q1"], {"shots": None}, "leaves out 500"),
        (["Q1"], {"offset": "2 kHz"}, "Not in the text: offset 2 kHz"),
        (["Q1"], {"offset": "2"}, "Not in the text"),
        (["Q1"], {"offset": "-2 MHz"}, "Not in the text"),
        (["Q1"], {"offset": "2 us"}, "cannot be converted"),
        (["Q1"], {"start": "1 us"}, "Not in the text: start 1 us"),
        (["Q1"], {"shots": "61", "points": "500"}, "500 is written as shots"),
        (["Q1"], {"stop": "__import__('os')"}, "takes one number"),
        (["Q1"], {"stop": "1e999 us"}, "finite"),
        (["Q2"], {}, "qubits must be"),
        (["Q1", "Q2"], {}, "qubits must be"),
        ([], {}, "qubits must be"),
    ],
)
def test_a_wrong_answer_gets_one_repair_and_then_a_refusal(script, make_lab, qubits, changes, problem):
    script.answers["translation"] = [script.call("ramsey", *qubits, **RIGHT | changes)]
    with pytest.raises(Refusal, match=problem) as refusal:
        make_lab("translator").translate(RAMSEY)
    assert refusal.value.nearest[0] == "ramsey"
    first, repair = script.requests
    assert problem in repair["messages"][-1]["content"] and repair["messages"][:2] == first["messages"]


@pytest.mark.parametrize(
    ("text", "name", "qubits", "problem"),
    [
        ("Don't run T1 on Q1", "t1", ["Q1"], "what not to do"),
        ("Measure T1 on Q1, then run an echo", "t1", ["Q1"], "leaves out echo"),
        ("state tomography on Q1 without mitigation", "state_tomography", ["Q1"], "leaves out mitigation"),
        ("state tomography of a Bell state on Q1, Q2", "state_tomography", ["Q1", "Q2"], "leaves out state"),
    ],
)
def test_words_cannot_be_dropped_either(script, make_lab, text, name, qubits, problem):
    script.answers["translation"] = [script.call(name, *qubits)]
    with pytest.raises(Refusal, match=problem):
        make_lab("translator").translate(text)


def test_a_model_cannot_supply_a_unit_that_the_words_lack(script, make_lab):
    script.answers["translation"] = [script.call("t1", stop="300 us"), script.call("t1", stop="300")]
    with pytest.raises(Refusal):
        make_lab("translator").translate("T1 out to 300")


def test_the_repaired_answer_is_what_the_cache_keeps(script, make_lab):
    script.answers["translation"] = ["not JSON", script.call("ramsey", "Q1", **RIGHT)]
    assert make_lab("translator").translate(RAMSEY) == make_lab("translator").translate(RAMSEY)
    assert len(script.requests) == 2
    make_lab("translator", name="another").translate(RAMSEY)
    make_lab("translator", models={"cache": False}).translate(RAMSEY)
    assert len(script.requests) == 4


def test_retrieval_widens_once_when_nothing_fits(script, make_lab):
    script.answers["translation"] = [script.call("none")]
    with pytest.raises(Refusal, match="No single experiment or procedure"):
        make_lab("translator").translate("warm up the fridge")
    narrow, wide = (set(r.schema["properties"]["experiment_or_procedure"]["enum"]) for r in script.requests)
    assert len(narrow) == 5 and narrow < wide and len(wide) > 15


def test_a_procedure_is_offered_with_its_background_and_gets_its_qubits(script, make_lab):
    script.answers["translation"] = [script.call("Fully calibrate `dut`", "Q2")]
    lab = make_lab("translator")
    assert lab.translate("fully calibrate Q2").to_json()["arguments"] == {"dut": ["Q2"]}
    assert "should not be used to calibrate only one aspect" in script.requests[0].text


def test_variables_and_earlier_values_reach_the_arguments(script, make_lab):
    script.answers["translation"] = [
        script.call("t1", "`dut`", shots="`count`"),
        script.call("echo", stop="2 * `t1`"),
    ]
    steps = "1. Measure T1 on `dut` with `count` shots.\n2. Run an echo out to twice the measured T1."
    t1, echo = make_lab("translator").plan(steps, dut="Q8", count=300).stages
    assert t1.arguments == {"qubits": ["Q8"], "shots": 300}
    assert (echo.references["stop"].name, echo.references["stop"].scale) == ("t1", 2)


def test_written_phrasings_are_asked_for_once_and_guide_retrieval(script, make_lab):
    class Gizmo(BUILT_IN["t1"]):
        """A thing."""

        aliases = phrasings = ()

    script.answers["phrasings"] = [{"instructions": ["see how long the coffee stays warm"]}]
    script.answers["translation"] = [script.call("gizmo")]
    for text in ("how long does my coffee stay warm", "is the coffee still warm"):
        lab = make_lab("translator", models={"write_phrasings": True}, tools=[Gizmo])
        assert lab.translate(text).experiment == "gizmo"
    assert len(script.of("phrasings")) == 1


@settings(derandomize=True, max_examples=10, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(1, 999), st.integers(1, 999), st.sampled_from(["ns", "us", "ms"]))
def test_only_the_written_value_is_ever_accepted(script, make_lab, written, answered, unit):
    lab = script.lab = getattr(script, "lab", None) or make_lab("translator", models={"cache": False})
    for value, its_unit in ((answered, unit), (written, unit)):
        script.answers["translation"] = [script.call("t1", stop=f"{value} {its_unit}")]
        if (value, its_unit) == (written, "us"):
            assert lab.translate(f"T1 up to {written} us").arguments["stop"] == pytest.approx(written * 1e-6)
        else:
            with pytest.raises(Refusal):
                lab.translate(f"T1 up to {written} us")
