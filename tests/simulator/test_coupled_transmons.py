"""Static and Stark-driven ZZ, spectators, and the true fidelities of gates and states."""

import json
from dataclasses import replace

import numpy as np
import pytest

from tunegraph.tools.chip import Chip
from tunegraph.tools.errors import InputError
from tunegraph.tools.pulses import Sequence, Together, Wait

ZZ_QUARTER_TURN = np.exp(-1j * np.pi / 4 * np.array([1, -1, -1, 1]))


def isolated(make_bench, pair):
    bench = make_bench()
    simulator = bench.simulator
    simulator.true_device = replace(simulator.true_device, chip=Chip(simulator.chip.qubits, (tuple(pair),)))
    bench.parameters = simulator.initial_parameters()
    return bench


def zz_rate(bench, names, pulses, durations):
    """The slope of the second qubit's phase, as it depends on the first one's state."""
    control, target = (bench[name] for name in names.split())
    both = Together((control.x90(), target.x90()))
    sequences = [[both, pulse, last] for pulse in pulses for last in (target.x90(), target.y90())]
    joint = bench.populations(names, sequences)
    signal = joint[:, :2, 1] - joint[:, :2, 0]
    phasors = signal[::2] - 1j * signal[1::2]
    return np.polyfit(durations, np.unwrap(np.angle(phasors[:, 1] / phasors[:, 0])), 1)[0] / (2 * np.pi)


def fidelity(bench, names, sequence, ideal):
    frequencies = {name: bench[name]["frequency"] for name in names.split()}
    return bench.simulator.gate_fidelity(sequence, names.split(), ideal, frequencies)


@pytest.mark.parametrize(("names", "rate"), [("Q1 Q2", 15.09e3), ("Q8 Q1", 10.99e3)])
def test_static_zz(bench, names, rate):
    delays = np.linspace(0, 1.5e-6, 6)
    assert zz_rate(bench, names, map(Wait, delays), delays) == pytest.approx(rate, rel=0.02)


def test_driven_zz_matches_the_reference(make_bench, shared):
    flats = np.linspace(0, 800e-9, 9)
    points = json.loads((shared / "sizzle_reference.json").read_text())["points"]
    regular = [point for point in points if point["zz_kHz"] is not None]
    assert len(regular) == 16
    for point in regular:
        bench, names = isolated(make_bench, point["pair"]), " ".join(point["pair"])
        drives = (point["omega0_MHz"] * 1e6, point["omega1_MHz"] * 1e6 * np.exp(1j * point["phase_diff_rad"]))
        pulses = [bench.stark(names, point["drive_MHz"] * 1e6, drives, flat, ramp=100e-9) for flat in flats]
        assert zz_rate(bench, names, pulses, flats) == pytest.approx(point["zz_kHz"] * 1e3, rel=0.01, abs=1e3)


def test_a_collision_shows_as_escape(bench):
    def escape(frequency):
        tones = [bench.stark("Q1 Q2", frequency, (35e6, 35e6), flat) for flat in np.linspace(0, 1e-7, 8)]
        return 1 - bench.populations("Q1 Q2", [[bench["Q2"].x180(), tone] for tone in tones])[:, 0, 1].mean()

    assert escape(4730e6) < 0.01
    assert escape(4810e6) > 0.1


def test_echoed_stark_gate_is_limited_by_decoherence(bench):
    gate = bench.echoed("Q1 Q2", 4730e6, 263e-9)
    assert fidelity(bench, "Q1 Q2", gate, np.diag(ZZ_QUARTER_TURN)) == pytest.approx(0.9887, abs=5e-4)
    assert fidelity(bench, "Q1 Q2", gate, np.diag(ZZ_QUARTER_TURN.conj())) == pytest.approx(0.2, abs=0.01)


def test_a_tone_on_a_spectators_line_spoils_the_gate_and_the_data(bench, make_bench):
    def outcome(bench):
        idle = Sequence((bench.stark("Q1 Q2", 4829.3e6, (25e6, 0), 600e-9), bench["Q1"].x180()) * 2)
        fringe = bench.populations("Q1 Q2", [[bench["Q1"].x90(), idle, bench["Q1"].x90()]])
        return fidelity(bench, "Q1 Q2", idle, np.eye(4)), fringe[0, 1].sum()

    (alone, fringe_alone), (hit, fringe_hit) = outcome(isolated(make_bench, ("Q1", "Q2"))), outcome(bench)
    assert alone > 0.95
    assert hit < alone - 0.1
    assert abs(fringe_hit - fringe_alone) > 0.1


def test_ghz_class_state(bench):
    names = ("Q2", "Q1", "Q8")
    plus = Together(tuple(bench[name].y90() for name in names))
    sequence = plus + bench.echoed("Q1 Q2", 4730e6, 263e-9) + bench.echoed("Q1 Q8", 4769e6, 346e-9)
    ideal = np.kron(ZZ_QUARTER_TURN, [1, 1]) * np.kron([1, 1], ZZ_QUARTER_TURN) / np.sqrt(8)
    frequencies = [bench[name]["frequency"] for name in names]
    assert bench.simulator.state_fidelity(sequence, names, ideal, frequencies) == pytest.approx(
        0.96, abs=0.01
    )
    with pytest.raises(InputError, match="shape"):
        bench.simulator.state_fidelity(sequence, names, ideal[:4], frequencies)


def test_a_lone_pulse_in_the_stored_frame(bench):
    y90 = np.array([[1, -1], [1, 1]]) / np.sqrt(2)
    error = 1 - fidelity(bench, "Q2 Q1", Sequence((bench["Q1"].y90(),)), np.kron(np.eye(2), y90))
    assert error == pytest.approx(32e-9 / 5 * (1 / 126e-6 + 2 / 124e-6 + 1 / 89e-6 + 2 / 86e-6), rel=0.1)


def test_single_shots_of_a_bell_state_are_correlated(bench):
    first, second = bench["Q1"], bench["Q2"]
    bell = [Together((first.y90(), second.y90())), bench.echoed("Q1 Q2", 4730e6, 263e-9), second.x90()]
    shots = bench.acquire(bench.job("Q1 Q2", [bell], 4000, single_shots=True))[0]
    bits = [
        (own * np.exp(-1j * qubit["readout_angle"])).real > qubit["readout_threshold"]
        for qubit, own in zip((first, second), shots.T, strict=True)
    ]
    assert np.mean(bits, axis=1) == pytest.approx(0.5, abs=0.04)
    assert abs(np.corrcoef(bits)[0, 1]) > 0.88


def test_a_lattice_qubit_has_one_frequency_alone_and_in_a_pair(make_bench):
    bench = make_bench("lattice:3x3", seed=2)
    ramsey = [[bench["Q5"].x90(), Wait(10e-6), bench["Q5"].y90()]]
    assert bench.populations("Q5 Q6", ramsey).sum(axis=2) == pytest.approx(
        bench.populations("Q5", ramsey), abs=5e-4
    )
