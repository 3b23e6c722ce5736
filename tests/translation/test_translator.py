# ruff: noqa: E501
import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunegraph.graph import Lab
from tunegraph.graph.plan import Reference
from tunegraph.graph.translation import EmbeddedTranslator, Refusal, Scope
from tunegraph.graph.translation.validation import MAX_LENGTH
from tunegraph.knowledge_base import KnowledgeBase
from tunegraph.knowledge_base.procedures import parse_procedures, read_procedures
from tunegraph.tools.errors import InputError
from tunegraph.tools.experiment import Output
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.wrapping import as_experiment

CASES = [
    line.split(" | ")
    for line in """
randomized_benchmarking | randomised benchmarking
ramsey | Ramsy
t1 Q1 | how long does Q1 stay excited?
ramsey Q1 | calibrate the frequency of Q1
rabi | apply pulses of increasing amplitude and fit the sinusoid to get the pi pulse
echo | echo, not Ramsey
rabi | skip the T1 and run a Rabi
time_rabi start=0 stop=2e-7 | Rabi from 0 to 200 ns
t1 stop=1.5e-4 shots=2000 | T1 stop_us=150, 2k shots
t1 Q1 start=1e-6 stop=2e-4 points=80 | please measure T1 on Q1 from 1 to 200 us with eighty points
rabi start=0.1 stop=0.6 | Rabi between 10% and 60%
pingpong start=-0.02 stop=0.02 | pingpong over ±0.02
qubit_spectroscopy center=5e9 span=1e8 | qubit spectroscopy 5 GHz ± 50 MHz
qubit_spectroscopy center=4.8e9 span=4e7 | qubit spectroscopy, 20 MHz either side of 4.8 GHz
ramsey Q1 offset=2.5e5 | Ramsey on Q1 with a 250 kHz detuning, to check that it hasn't drifted
ramsey Q8 points=81 | Q8 T2* 81 pts
t1 Q2 stop=2.5e-4 | T1 on qubit two out to two hundred and fifty microseconds
time_rabi Q1 amplitude=0.75 | time Rabi on Q1 at three quarters of full scale
echo stop=7.5e-6 | echo up to 7½ us
t1 Q2 | measure qubit 2's T1
t1 Q1 step=5e-6 points=41 | T1 on Q1, 41 points, step 5 us
t1 Q1,Q2,Q3,Q4 | T1 on Q1-Q4
t1 Q1,Q3,Q5 | relaxation times for Q1/Q3/Q5
t1 Q1,Q2,Q8 | T1 on qubits 1, 2 and 8
t1 Q2 | T1 on Q2, not Q1
zz_tomography Q2,Q1 amplitude=0.05 target_amplitude=0.25 | ZZ tomography on Q2, Q1, target amplitude 25%, control amplitude 5%
full Q1,Q2,Q3 | Fully calibrate Q1 through Q3
refuse | CPMG
refuse | interleaved RB
refuse | T1 versus flux
refuse | T1 at 20 mK
refuse | Rabi, but don't update
refuse | T1 on Q1 tomorrow
refuse | T1 up to 100
refuse | echo in steps of 3
refuse | Ramsey with offset 1 MHz or 2 MHz
refuse | Rabi and wait for the fridge
refuse | DRAG and then benchmark it
refuse | Rabi, pingpong
refuse | fine DRAG and DRAG
refuse | T1 for 30 seconds
refuse | T1 looks low
refuse | nice fringes
refuse | Ramsey, because it moved by 2 MHz
refuse | T1 on Q99
refuse | Check the T1 of Q2, using the T1 of Q1 as the stop of the sweep
refuse | T1 on Q1 and not on Q2 or Q3
refuse | state tomography with and without mitigation
refuse | state tomography with mitigation=true mitigation=false
""".strip().splitlines()
]
SCOPE = Scope(
    variables={"dut": ["Q2"], "duts": [["Q1", "Q2"]], "f": "4.7 GHz", "wait": Reference(name="t1", scale=2)},
    values={
        "t1": Output("relaxation time", "s", ("T1",)),
        "pi_amplitude": Output("amplitude of a pi pulse", "full_scale"),
        "frequency": Output("the next frequency to try", "Hz"),
    },
)
PROCEDURES = parse_procedures(
    "# Calibrate a CZ gate between `control` and `target`\n- Stark map\n"
    "# Iterative two-qubit amplitude test at `frequency` on `duts`\n- Stark map\n"
    "# Evening check of `dut`\n- T1\n"
)


@pytest.mark.parametrize(("expected", "text"), CASES, ids=[text for _, text in CASES])
def test_instruction(translator, expected, text):
    name, *parts = expected.split()
    if name == "refuse":
        with pytest.raises(Refusal):
            translator.translate(text, Scope())
        return
    arguments = {part.split("=")[0]: float(part.split("=")[1]) for part in parts if "=" in part}
    qubits = next((part.split(",") for part in parts if "=" not in part), None)
    if name == "full":
        wanted = {"procedure": "Fully calibrate `dut`", "arguments": {"dut": qubits}}
    else:
        wanted = {"experiment": name, "arguments": arguments | ({"qubits": qubits} if qubits else {})}
    assert translator.translate(text, Scope()).to_json() == wanted


@pytest.mark.parametrize("tool", BUILT_IN.values())
def test_a_tool_is_found_by_its_own_words(translator, tool):
    for text in (tool.name, *tool.aliases, *tool.phrasings):
        assert translator.translate(text, Scope()).experiment == tool.name, text


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("line scan around 5.1 GHz, 20 MHz wide", {"center": 5.1e9, "span": 2e7}),
        ("Look for the absorption line at 5 GHz ± 50 MHz", {"center": 5e9, "span": 1e8}),
        ("LineScan 4.9-5.1 GHz in 1 MHz steps at 5% amplitude", {"start": 4.9e9, "stop": 5.1e9, "step": 1e6, "amplitude": 0.05}),
        ("Stark map of Q1-Q2 at 4.7 GHz, phase pi/2", {"qubits": ["Q1", "Q2"], "frequency": 4.7e9, "phase": math.pi / 2}),
        ("Stark map on Q1 and Q2 with a relative phase of pi", {"qubits": ["Q1", "Q2"], "phase": math.pi}),
        ("Stark map with target Q1 and control Q2, phase 180°", {"qubits": ["Q2", "Q1"], "phase": math.pi}),
        ("Stark map, amplitude 0.2, target amplitude 0.3", {"amplitude": 0.2, "target_amplitude": 0.3}),
        ("Stark map on `duts` at `f`", {"qubits": ["Q1", "Q2"], "frequency": 4.7e9}),
        ("portrait of a three-qubit GHZ state on Q2, Q1, Q3", {"qubits": ["Q2", "Q1", "Q3"], "state": "ghz"}),
        ("Bell state portrait without readout error mitigation", {"state": "bell", "mitigation": False}),
        ("portrait, mitigation off", {"mitigation": False}),
        ("portrait with mitigation on Q1", {"qubits": ["Q1"], "mitigation": True}),
        ("portrait, don't use mitigation", {"mitigation": False}),
        ("unmitigated portrait", {"mitigation": False}),
        ("portrait(mitigation=False, state='bell')", {"mitigation": False, "state": "bell"}),
        ("portrait after a Hadamard on Q1 and a Hadamard on `dut`", {"qubits": ["Q1", "Q2"], "circuit": ["h Q1", "h Q2"]}),
        ("Align the mirror along the y axis with 500 um of travel", {"axis": "y", "travel": 0.5}),
        ("Steer the beam into the fibre at 0.002 W, settle time 50 ms", {"laser_power": 2, "settle_time": 0.05}),
        ('align mirror, label "T1 run 3"', {"label": "T1 run 3"}),
    ],
)  # fmt: skip
def test_a_new_class_is_understood(own_lab, text, arguments):
    assert own_lab.translate(text, SCOPE).arguments == arguments


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Stark map on Q1 and Q3", "not coupled"),
        ("Stark map on Q1", "pairs"),
        ("Stark map with phase 90", "needs a unit"),
        ("portrait of a Bell state or a GHZ state", "two values"),
        ("portrait of a three-qubit GHZ state on Q1 and Q2", "three"),
        ("portrait of Q2 after a Hadamard on Q1", "Q1"),
        ("align the mirror on Q1", "no qubit"),
        ("T1 on `qubit_b`", "not bound"),
        ("T1 up to `pi_amplitude`", "pi_amplitude"),
        ("T1 " + "please " * MAX_LENGTH, "at most"),
    ],
    ids=lambda text: text[:50],
)
def test_a_refusal_names_its_cause(own_lab, text, cause):
    with pytest.raises(Refusal, match=cause):
        own_lab.translate(text, SCOPE)


def test_plain_words_need_no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("TUNEGRAPH_EMBEDDINGS", str(tmp_path))
    lab = Lab.simulated(home=tmp_path / "home")
    for text in (
        "Bring up Q1 from scratch",
        "Make a GHZ state on Q2, Q1 and Q8",
        "Run the daily check on Q2",
    ):
        assert lab.read(text, {}).stages
    assert lab.translate("Ramsey on Q1, offset 1 MHz, up to 3 us").arguments["stop"] == 3e-6
    with pytest.raises(InputError, match="embedding folder"):
        lab.translate("how quickly does Q1 forget that it was flipped?")


def test_a_files_own_title_goes_before_a_tool_that_it_resembles(translator):
    scope = Scope(procedures=parse_procedures("# Decay pair on `qubit` with `window`\n- T1\n"))
    call = translator.translate("Run the decay pair on Q2 with `window` = 150 us", scope)
    assert (call.procedure, call.arguments) == (scope.procedures[0], {"qubit": ["Q2"], "window": "150 us"})


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.sampled_from(["T1 on Q1", "how long does it stay excited", "Ramsey", "take an echo for the paper"]),
    st.sampled_from(["", "at", "with", "because of the", "as in", "up to", "every", "(", "thanks,"]),
    st.integers(17, 89),
    st.sampled_from(["", "us", "kHz", "mK", "%", "times", "points", "qubits"]),
)
def test_no_number_is_dropped(translator, command, lead, number, unit):
    with suppress(Refusal):
        values = translator.translate(f"{command} {lead} {number} {unit}", Scope()).arguments.values()
        assert {number, number / 1e6, number * 1e3} & {
            value for value in values if not isinstance(value, list)
        }


def test_a_refusal_gives_the_words_and_the_nearest_names(translator):
    with pytest.raises(Refusal, match="'interleaved'") as refusal:
        translator.translate("interleaved RB on Q1", Scope())
    assert refusal.value.nearest[0] == "randomized_benchmarking"


@pytest.mark.parametrize(
    ("text", "field", "reference"),
    [
        ("echo, stop at 5 times the measured T1", "stop", Reference(name="t1", scale=5)),
        ("T1 up to 3*T1", "stop", Reference(name="t1", scale=3)),
        ("echo up to `wait`/4", "stop", Reference(name="t1", scale=0.5)),
        ("Rabi with amplitude = `pi_amplitude`", "amplitude", Reference(name="pi_amplitude")),
        ("time Rabi at half the pi amplitude", "amplitude", Reference(name="pi_amplitude", scale=0.5)),
        ("Stark map at the advised frequency", "frequency", Reference(name="frequency")),
        (
            "Stark map with frequency=`frequency` - 5 MHz",
            "frequency",
            Reference(name="frequency", shift=-5e6),
        ),
        ("line scan around the measured frequency", "center", Reference(name="frequency")),
    ],
)
def test_earlier_values_become_references(own_lab, text, field, reference):
    call = own_lab.translate(text, SCOPE)
    assert (call.arguments, call.references) == ({}, {field: reference})


@pytest.mark.parametrize(
    "text", ["Measure T1 again", "Refine the pi amplitude", "Ramsey with frequency offset 1 MHz"]
)
def test_naming_an_earlier_value_need_not_pass_it(own_lab, text):
    assert own_lab.translate(text, SCOPE).references == {}


def test_a_value_can_be_passed_as_a_field_or_as_it_was_stored(own_lab):
    call = own_lab.translate("time Rabi using the pi amplitude as the amplitude", SCOPE)
    assert call.references == {"amplitude": Reference(name="pi_amplitude")}
    call = own_lab.translate("echo up to 3 times the stored T1", SCOPE)
    assert call.references == {"stop": Reference(name="t1", scale=3, stored=True)}


def measure_power(channel: int = 1, wavelength_nm: float = 780.0):
    """Read the optical power behind the fibre, and find the brightest fringe.

    Args:
        channel: which detector to read
        wavelength_nm: wavelength of the light, in nm
    """


def set_bias(voltage: float):
    """Set the bias of the modulator.

    Args:
        voltage: the bias, in V
    """


@pytest.mark.parametrize(
    ("text", "name", "arguments"),
    [
        ("Set the bias to 2 V", "set_bias", {"voltage": 2}),
        ("Bias the modulator at 300 mV", "set_bias", {"voltage": 0.3}),
        ("Run MeasurePower with wavelength_nm=1550", "measure_power", {"wavelength": 1.55e-6}),
        ("Read the optical power on detector 2", "measure_power", {"channel": 2}),
        ("Find the brightest fringe", "measure_power", {}),
    ],
)
def test_a_plain_function_is_understood(chip, text, name, arguments):
    tools = {tool.name: tool for tool in map(as_experiment, (measure_power, set_bias))}
    call = EmbeddedTranslator(KnowledgeBase(tools), chip).translate(text, Scope())
    assert (call.experiment, call.arguments) == (name, arguments)


def test_qubits_are_grouped(own_lab, chip):
    def targets(text):
        return own_lab.translate(text, Scope(procedures=PROCEDURES)).targets

    assert targets("T1") is None
    assert targets("Fully calibrate all qubits") == [[qubit] for qubit in chip.qubits]
    assert targets("T1 on every qubit except Q1 through Q14") == [["Q15"], ["Q16"]]
    assert targets("Stark map on (Q1, Q2) and (Q4, Q3)") == [["Q1", "Q2"], ["Q4", "Q3"]]
    assert targets("Calibrate a CZ gate on all pairs") == [list(pair) for pair in chip.couplings]
    assert targets("Stark map on all pairs among Q3, Q1, Q2 and Q9") == [["Q1", "Q2"], ["Q2", "Q3"]]
    assert targets("tune up the CZ for Q2-Q1") == [["Q2", "Q1"]]


def test_a_title_takes_its_variables(own_lab):
    scope = Scope(SCOPE.variables, SCOPE.values, PROCEDURES)
    call = own_lab.translate("Calibrate a CZ gate between Q1 and Q2", scope)
    assert call.arguments == {"control": ["Q1"], "target": ["Q2"]}
    call = own_lab.translate(
        "Do an Iterative two-qubit amplitude test at the advised frequency on `duts`", scope
    )
    assert (call.arguments, call.references) == (
        {"duts": ["Q1", "Q2"]},
        {"frequency": Reference(name="frequency")},
    )
    call = own_lab.translate("iterative two-qubit amplitude test on Q1, Q2 at 4.65GHz", scope)
    assert call.arguments == {"duts": ["Q1", "Q2"], "frequency": "4.65 GHz"}
    assert own_lab.translate("Do the evening check on `dut`", scope).procedure == PROCEDURES[2]
    with pytest.raises(Refusal):
        own_lab.translate("Do the evening check", Scope(procedures=PROCEDURES, excluded=PROCEDURES[2:]))


def test_another_labs_steps_find_its_own_procedures(translator, shared):
    full, frequency, amplitude = procedures = read_procedures(shared / "procedures/leeq_calibration.md")
    scope = Scope({"dut": ["Q1"]}, procedures=procedures, excluded=[full])
    calls = [translator.translate(step.text, scope) for step in full.steps]
    assert [call.procedure or call.experiment for call in calls] == [frequency, amplitude, "drag"]
    assert (
        translator.translate("calibrate the frequency of Q1", Scope(procedures=procedures)).procedure
        == frequency
    )


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.permutations(["on Q3", "offset {} kHz", "stop at {} us", "{} shots"]),
    st.integers(2, 999),
    st.sampled_from([" ", ", ", " and "]),
)
def test_the_order_of_arguments_does_not_matter(translator, parts, number, link):
    call = translator.translate("Ramsey " + link.join(part.format(number) for part in parts), Scope())
    assert call.arguments == {"qubits": ["Q3"], "offset": number * 1e3, "stop": number / 1e6, "shots": number}


WORDS = 'T1 Rabi portrait mitigation on Q1 Q2 qubit all to from - ± = , 0 5 1e999 pi/0 us `dut` `t1` ` " * / not half hundred é'


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8))
def test_any_words_give_a_call_or_a_refusal(own_lab, words):
    try:
        call = own_lab.translate(" ".join(words), SCOPE)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert {"Q1", "Q2"} & set(words) <= {qubit for target in call.targets or () for qubit in target}
