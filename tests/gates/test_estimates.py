"""The analyses, against the simulator's truth, a reference table and noise."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest

from tunegraph.tools.gates import tomography
from tunegraph.tools.gates.circuits import CZ
from tunegraph.tools.gates.counts import Counts
from tunegraph.tools.gates.stark_model import StarkModel, rabi_per_amplitude
from tunegraph.tools.targets import Target

PAIR = ("Q1", "Q2")
CALLS = {
    "zz_tomography": (PAIR, {}),
    "cz_tune_up": (PAIR, {}),
    "cz_benchmark": (PAIR, {}),
    "state_tomography": (PAIR, {"state": "bell"}),
    "process_tomography": (("Q8",), {"gate": "h"}),
}


@pytest.fixture(scope="module")
def traces(measure):
    return {name: measure(name, qubits, **arguments) for name, (qubits, arguments) in CALLS.items()}


def test_the_model_matches_exact_diagonalisation(device, shared):
    for point in json.loads((shared / "sizzle_reference.json").read_text())["points"]:
        if point["status"] == "regular":
            names = tuple(point["pair"])
            model = StarkModel(
                Target(names, device.chip, device.initial_parameters()), device.true_device.coupling(*names)
            )
            rabis = (point["omega0_MHz"] * 1e6, point["omega1_MHz"] * 1e6)
            amplitudes = [
                rabi / rabi_per_amplitude(qubit) for rabi, qubit in zip(rabis, model.pair, strict=True)
            ]
            rate = model.zz_rate(point["drive_MHz"] * 1e6, amplitudes, point["phase_diff_rad"])
            assert rate == pytest.approx(point["zz_kHz"] * 1e3, rel=0.02, abs=1e3), point["id"]


def test_zz_tomography_finds_a_known_rate(device, measure):
    """Both qubits at 26.8 MHz and in phase, at 4726 MHz: exact diagonalisation gives +570.3 kHz."""
    first, second = (device.true_device.transmons[name].line.rabi_frequency(1, 1e8) for name in PAIR)
    tones = {"amplitude": 26.8e6 / abs(first), "target_amplitude": 26.8e6 / abs(second)}
    call, trace = measure("zz_tomography", PAIR, frequency=4726e6, phase=np.angle(first / second), **tones)
    analysis = call.analyse(trace)
    assert analysis.success and analysis.values["escape"].value < 0.01
    assert analysis.values["zz_rate"].value == pytest.approx(
        570.3e3, abs=3 * analysis.values["zz_rate"].stderr
    )


def test_the_static_rate_is_not_biased_by_relaxation(measure):
    call, trace = measure("zz_tomography", PAIR, static=True, shots=20_000, points=5)
    assert call.analyse(trace).values["zz_rate"].value == pytest.approx(15.09e3, rel=0.025)


@pytest.mark.parametrize(
    ("arguments", "diagnosis"),
    [
        ({"stop": 12e-6, "step": 2e-6}, "aliased"),
        ({"amplitude": 0.05}, "weak_rate"),
        ({"frequency": 4790e6}, "escape"),
        ({"frequency": 4692e6, "amplitude": 0.1}, "escape"),  # to level 2, which reads as 1
    ],
)
def test_zz_tomography_names_what_is_wrong(measure, arguments, diagnosis):
    call, trace = measure("zz_tomography", PAIR, **arguments)
    analysis = call.analyse(trace)
    assert analysis.failure.diagnosis == diagnosis
    assert diagnosis != "aliased" or "zz_rate" not in analysis.values


@pytest.mark.parametrize("name", CALLS)
def test_noise_never_passes(traces, name):
    call, trace = traces[name]
    assert call.analyse(trace).success
    random, size = np.random.default_rng(0), 2 ** len(call.target.names)
    rows = len(trace.signal) // size
    for signal in (
        random.multinomial(1000, [1 / size] * size, rows),
        random.multinomial(1000, random.dirichlet([1] * size, rows)),
        random.multinomial(3, [1 / size] * size, rows),
        random.normal(0.5, 0.01, (rows, size)),
        np.tile(np.eye(size)[0] * 1000, (rows, 1)),
        np.zeros((rows, size)),
    ):
        analysis = call.analyse(replace(trace, signal=signal.ravel()))
        assert analysis.failure.diagnosis and analysis.plot.panels
        assert all(math.isfinite(value.value + value.stderr) for value in analysis.values.values())


@pytest.mark.parametrize(
    ("name", "value"),
    [("zz_tomography", "zz_rate"), ("cz_tune_up", "duration"), ("state_tomography", "fidelity")],
)
def test_error_bars_match_the_scatter(traces, name, value):
    call, trace = traces[name]
    redrawn = Counts.of(trace).resamples
    found = [
        call.analyse(
            replace(trace, signal=bodies.ravel(), notes=trace.notes | {"references": references})
        ).values[value]
        for bodies, references in zip(redrawn.bodies[:20], redrawn.references, strict=False)
    ]
    assert 0.4 < np.std([each.value for each in found]) / np.mean([each.stderr for each in found]) < 1.5


def test_physical_estimates_are_a_state_and_a_channel(traces):
    state = tomography.estimate_state(Counts.of(traces["state_tomography"][1]), np.eye(4)[0]).physical
    choi = tomography.estimate_process(Counts.of(traces["cz_benchmark"][1]), CZ).physical
    for matrix in (state, choi):
        assert np.linalg.eigvalsh(matrix).min() > -1e-12 and matrix.trace() == pytest.approx(1)
    assert np.einsum("acbc->ab", choi.reshape(4, 4, 4, 4)) == pytest.approx(np.eye(4) / 4)
    assert (CZ.ravel() @ choi @ CZ.ravel()).real / 4 > 0.95


def test_mitigation_removes_the_readout_error(measure, traces):
    raw, corrected = (
        measure("state_tomography", PAIR, state="bell", mitigation=False),
        traces["state_tomography"],
    )
    fidelities = [call.analyse(trace).values["fidelity"].value for call, trace in (raw, corrected)]
    assert 0.9 < fidelities[0] < 0.95 and fidelities[1] > 0.975
