"""One transmon and its readout behave as the textbook says."""

from dataclasses import replace

import numpy as np
import pytest

from tunegraph.tools.backend import Job
from tunegraph.tools.cliffords import clifford_blocks, random_cliffords
from tunegraph.tools.pulses import Measure, Pulse, Sequence, Wait


def assignment_errors(bench, name, amplitude_scale=1.0):
    qubit = bench[name]
    readout = qubit.measure(amplitude=qubit["readout_amplitude"] * amplitude_scale)
    shots = bench.acquire(Job((name,), (Sequence((readout,)), qubit.x180() + readout), 40_000, True))[..., 0]
    ones = (shots * np.exp(-1j * qubit["readout_angle"])).real > qubit["readout_threshold"] * amplitude_scale
    return ones[0].mean(), 1 - ones[1].mean()


def test_coherence_times(bench):
    qubit = bench["Q8"]
    echo = [qubit.x90(), Wait(35.5e-6), qubit.x180(), Wait(35.5e-6), qubit.x90()]
    t1, t2_echo = bench.populations("Q8", [[qubit.x180(), Wait(63e-6)], echo])[:, 1]
    assert (t1, 1 - 2 * t2_echo) == pytest.approx((1 / np.e, 1 / np.e), abs=2e-3)


def test_ramsey_has_the_right_sign_and_envelope_and_never_revives(bench):
    qubit, delays = bench["Q8"], np.linspace(0, 600e-6, 301)
    drive = qubit["frequency"] - bench.truth("Q8")["frequency_error"] - 20e3
    sequences = [[qubit.x90(frequency=drive), Wait(t), qubit.y90(frequency=drive)] for t in delays]
    envelope = np.exp(-delays / 71e-6 - (1 - 32 / 71) * (delays / 32e-6) ** 2)
    expected = (1 + envelope * np.cos(2 * np.pi * 20e3 * (delays + 37e-9) + np.pi / 2)) / 2
    assert bench.populations("Q8", sequences)[:, 1] == pytest.approx(expected, abs=2e-3)


def test_spectroscopy_shows_the_two_photon_and_1_2_lines(bench):
    qubit, offsets = bench["Q1"], np.arange(-210e6, -50e6, 0.5e6)

    def probes(amplitude, duration):
        return [Pulse("Q1", qubit["frequency"] + f, amplitude, duration, shape="flat_top") for f in offsets]

    from_0 = bench.populations("Q1", [[probe] for probe in probes(0.1, 1e-6)])
    from_1 = bench.populations("Q1", [[qubit.x180(), probe] for probe in probes(0.01, 0.4e-6)])
    assert offsets[from_0[:, 2].argmax()] == pytest.approx(-98.5e6, abs=0.6e6)
    assert offsets[from_1[:, 2].argmax()] == pytest.approx(-197e6, abs=0.3e6)
    assert from_1[:, 2].max() > 0.95


@pytest.mark.parametrize(("name", "limit"), [("Q1", 2.4e-4), ("Q2", 3.4e-4), ("Q8", 4.3e-4)])
def test_tuned_qubits_are_at_the_coherence_limit(bench, name, limit):
    truth = bench.truth(name)
    assert truth["coherence_limit"] == pytest.approx(limit, rel=0.02)
    assert truth["clifford_error"] == pytest.approx(truth["coherence_limit"], rel=0.005)


def test_the_cost_of_each_miscalibration(bench):
    qubit = bench["Q1"]
    detuned = bench.truth("Q1", frequency=qubit["frequency"] - 200e3)
    assert detuned["frequency_error"] == pytest.approx(-200e3, abs=1e3)
    assert detuned["clifford_error"] == pytest.approx(7.2e-4, rel=0.02)
    too_strong = bench.truth("Q1", pi_amplitude=qubit["pi_amplitude"] * 1.02)
    assert too_strong["clifford_error"] == pytest.approx(7.1e-4, rel=0.02)
    assert bench.truth("Q1", beta=0)["clifford_error"] == pytest.approx(1.5e-3, rel=0.02)


def test_benchmarking_measures_the_true_error(bench):
    blocks, length = clifford_blocks(bench["Q8"]), 1000
    sequences = [[blocks[gate] for gate in random_cliffords(length, seed)] for seed in range(30)]
    survival = bench.populations("Q8", sequences)
    decay = (survival[:, 0] - survival[:, 1]).mean() ** (1 / length)
    assert (1 - decay) / 2 == pytest.approx(bench.truth("Q8")["clifford_error"], rel=0.03)


@pytest.mark.parametrize(("name", "missed"), [("Q1", 0.022), ("Q2", 0.027), ("Q8", 0.034)])
def test_assignment_errors(bench, name, missed):
    assert assignment_errors(bench, name) == pytest.approx((0.01, missed), abs=0.003)


def test_readout_has_a_best_amplitude(bench):
    weak, right, strong = (sum(assignment_errors(bench, "Q1", scale)) for scale in (0.4, 1, 2.5))
    assert min(weak, strong) > 3 * right


def test_each_level_has_its_own_resonator_dip(bench):
    qubit, frequencies = bench["Q1"], np.arange(9995e6, 9998e6, 20e3)
    to_2 = Pulse("Q1", qubit["frequency"] - 197e6, 0.01, 402e-9, shape="flat_top")
    for level, preparation in enumerate([(), (qubit.x180(),), (qubit.x180(), to_2)]):
        sequences = tuple(Sequence((*preparation, Measure("Q1", f, 0.05, 3e-6))) for f in frequencies)
        magnitude = np.abs(bench.acquire(Job(("Q1",), sequences, 10**9)))
        assert frequencies[magnitude.argmin()] == pytest.approx(9997e6 - level * 400e3, abs=40e3)


def test_averages_have_the_statistics_of_single_shots(make_bench):
    bench = make_bench(faults=["t1_defect"])
    job = bench.job("Q8", [[bench["Q8"].rotation(2.5)]] * 1500, shots=50)
    averaged, single = bench.acquire(job), bench.acquire(replace(job, single_shots=True)).mean(axis=1)
    assert abs(averaged.mean() - single.mean()) < 0.1 * single.std()
    assert averaged.std() == pytest.approx(single.std(), rel=0.06)


def test_a_fault_strikes_only_the_named_qubit(make_bench):
    bench = make_bench(faults=["dead:Q2"])
    assert bench.populations("Q2", [[bench["Q2"].x180()]])[0, 1] < 1e-9
    assert bench.truth("Q2")["clifford_error"] > 0.4
    assert bench.truth("Q1")["clifford_error"] < 3e-4


def test_drift_follows_the_clock(make_bench):
    bench = make_bench(faults=["drift"])
    qubit = bench["Q1"]
    error = bench.truth("Q1", clock=1000)["frequency_error"]
    ramsey = [[qubit.x90(), Wait(0.5 / abs(error)), qubit.x90()]]
    assert error == pytest.approx(-165e3, abs=2e3)
    assert bench.populations("Q1", ramsey)[0, 1] > 0.97
    assert bench.populations("Q1", ramsey, clock=1000)[0, 1] < 0.03


def test_charge_beating_has_a_node(make_bench):
    bench = make_bench(faults=["charge_beating"])
    qubit = bench["Q1"]
    node = [[qubit.x90(), Wait(0.25 / 150e3 - 40e-9), last] for last in (qubit.x90(), qubit.y90())]
    assert bench.populations("Q1", node)[:, 1] == pytest.approx(0.5, abs=0.01)


def test_defect_and_heat(make_bench):
    bench = make_bench(faults=["t1_defect:Q1", "thermal:Q2"])
    assert bench.populations("Q1", [[bench["Q1"].x180(), Wait(12.6e-6)]])[0, 1] == pytest.approx(
        1 / np.e, 0.01
    )
    warm = bench.populations("Q2", [[], [bench["Q2"].x180(), Wait(2e-3)]])
    assert warm[:, 1] == pytest.approx(0.05, abs=1e-3)


def test_compression_bends_the_rabi_curve(bench, make_bench):
    def excited(bench, amplitude):
        return bench.populations("Q1", [[bench["Q1"].x180(amplitude=amplitude)]])[0, 1]

    assert excited(make_bench(faults=["compression"]), 0.9) == pytest.approx(excited(bench, 0.9 / 1.1215))


def test_readout_faults(bench, make_bench):
    assert min(assignment_errors(make_bench(faults=["poor_readout"]), "Q1")) > 0.2
    sweep = tuple(Sequence((bench["Q1"].measure(frequency=f),)) for f in np.linspace(10.02e9, 10.06e9, 41))
    job = Job(("Q1",), sweep, 10**8)
    ripple = np.abs(make_bench(faults=["ripple"]).acquire(job) / bench.acquire(job))
    assert (ripple.min(), ripple.max()) == pytest.approx((0.8, 1.2), abs=0.005)
