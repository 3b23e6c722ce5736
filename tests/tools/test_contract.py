"""What holds for every single-qubit sweep: against the simulator, against noise and on degenerate data."""

from dataclasses import replace

import numpy as np
import pytest

from tunegraph.simulator import Simulator
from tunegraph.tools.drawing import png
from tunegraph.tools.errors import InputError
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.langchain import as_tool
from tunegraph.tools.results import Trace
from tunegraph.tools.sweeps import SweepExperiment
from tunegraph.tools.targets import Target

SWEEPS = [name for name, cls in BUILT_IN.items() if issubclass(cls, SweepExperiment)]


def measured(name, arguments=None, start="tuned", **changes):
    device = Simulator("chain3", 1, start)
    parameters = device.initial_parameters()
    for parameter, change in changes.items():
        parameters["Q1"][parameter] += change
    call = BUILT_IN[name].prepare(arguments or {}, Target(("Q1",), device.chip, parameters))
    (result,) = device.acquire([call.job()], lambda: None)
    return call, Trace.from_bytes(call.measure(result).to_bytes())


@pytest.mark.parametrize("name", SWEEPS)
def test_passes_a_tuned_qubit_and_leaves_it_tuned(name):
    call, trace = measured(name)
    analysis = call.analyse(trace)
    assert analysis.success, analysis.failure
    assert set(analysis.values) <= set(call.outputs)
    stored = call.target.qubit.parameters
    for parameter, value in call.update(analysis)["Q1"].items():
        assert parameter in call.writes
        assert value == pytest.approx(
            stored.get(parameter, value), rel=0.15, abs=0.05 * ("readout" in parameter)
        )


@pytest.mark.parametrize("name", SWEEPS)
def test_fails_on_noise_with_a_plot_and_a_valid_retry(name):
    call, trace = measured(name)
    for seed in range(4):
        noise = np.random.default_rng(seed).normal(0.5, 0.01, (len(trace.signal), 2)) @ [1, 1j]
        analysis = call.analyse(replace(trace, signal=noise))
        assert analysis.failure.diagnosis == "no_signal"
        assert not analysis.values and analysis.plot.panels[0].series[0].x
    assert call.prepare(call.arguments.model_dump() | analysis.failure.suggestion, call.target).job()


@pytest.mark.parametrize("name", SWEEPS)
@pytest.mark.parametrize("rows", [1, 2, 4, None])
def test_degenerate_data_fail_with_a_diagnosis(name, rows):
    call, trace = measured(name)
    columns = {column: values[:rows] for column, values in trace.columns.items()}
    signal = trace.signal[:rows] if rows else np.ones_like(trace.signal)
    assert call.analyse(replace(trace, columns=columns, signal=signal)).failure.diagnosis


@pytest.mark.parametrize("detuning", [-2.9e6, 2.05e6, 1e5])
@pytest.mark.parametrize("arguments", [{}, {"offset": 1e5, "stop": 30e-6, "step": 0.5e-6}])
def test_ramsey_unfolds_a_detuning_beyond_its_sampling(detuning, arguments):
    call, trace = measured("ramsey", arguments, frequency=-detuning)
    assert call.analyse(trace).values["detuning"].value == pytest.approx(detuning, abs=3e3)


def test_time_rabi_refuses_a_weak_drive_off_resonance():
    call, trace = measured("time_rabi", {"amplitude": 0.03}, frequency=3e6)
    assert call.analyse(trace).failure.diagnosis == "off_resonance"


def test_time_rabi_refuses_an_alias():
    call, trace = measured("time_rabi", {"amplitude": 1, "stop": 400e-9, "step": 10e-9})
    assert call.analyse(trace).failure.diagnosis == "sampling_too_coarse"


def test_resonator_spectroscopy_keeps_a_tone_that_works():
    call, trace = measured("resonator_spectroscopy")
    assert call.update(call.analyse(trace)) == {
        "Q1": {"readout_frequency": call.target.qubit["readout_frequency"]}
    }


def test_benchmark_fails_far_above_the_coherence_limit():
    call, trace = measured("randomized_benchmarking", beta=0.4)
    assert call.analyse(trace).failure.diagnosis == "above_coherence_limit"


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("ramsey", {"offset": 15e6, "step": 50e-9}, "alias"),
        ("t1", {"stop": 5e-5, "step": 1e-6, "points": 11}, "not both"),
        ("t1", {"step": 1e-300}, "points"),
        ("t1", {"start": -1e-6}, "start"),
        ("rabi", {"start": 0.5, "stop": 0.2}, "above start"),
        ("qubit_spectroscopy", {"start": 4.8e9, "stop": 4.9e9, "span": 1e6}, "disagree"),
        ("optimal_readout_amplitude", {"shots": 100_000, "points": 1000}, "limit"),
        ("rabi", {"stop": 50}, "stop"),
        ("randomized_benchmarking", {"max_length": 100_000, "sequences": 1000}, "too many"),
    ],
)
def test_impossible_sweeps_are_refused(name, arguments, message):
    with pytest.raises(InputError, match=message):
        measured(name, arguments)


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("t1", 2e-6),
        ("ramsey", 5e-8),
        ("rabi", 0.02),
        ("qubit_spectroscopy", 1e6),
        ("randomized_benchmarking", 5),
    ],
)
def test_a_step_and_a_count_give_the_sweeps_width(name, step):
    call, _ = measured(name, {"step": step, "points": 21})
    assert np.diff(call.arguments.values()) == pytest.approx([step] * 20)


def test_drawing_repeats_and_keeps_text_as_text():
    call, trace = measured("t1")
    plot = call.analyse(trace).plot
    plot.panels[0].title = plot.panels[0].series[0].label = r"$\not math$"
    assert png(plot) == png(plot)


def test_langchain_tool_calls_the_lab_with_checked_arguments():
    tool = as_tool(BUILT_IN["t1"], lambda name, arguments: {name: arguments})
    assert tool.invoke({"qubits": ["Q1"], "stop": 1e-4}) == {"t1": {"qubits": ["Q1"], "stop": 1e-4}}
    assert "stop" in tool.invoke({"stop": -1})
    assert tool.args["stop"]["description"].endswith("in s")
