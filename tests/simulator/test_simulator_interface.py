"""Devices, starts, repeatable noise and refusals."""

import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from unittest.mock import Mock

import numpy as np
import pytest

from tunegraph.simulator import Simulator
from tunegraph.tools.backend import Job
from tunegraph.tools.errors import InputError
from tunegraph.tools.parameters import PARAMETERS
from tunegraph.tools.pulses import Pulse, Sequence, Wait


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"device": "ring5"}, "ring5"),
        ({"device": "lattice:0x3"}, "4096"),
        ({"device": "lattice:1000x1000"}, "4096"),
        ({"start": "warm"}, "warm"),
        ({"seed": -1}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"faults": ["gremlin"]}, "gremlin"),
        ({"faults": ["dead:Q3"]}, "Q3"),
        ({"faults": ["dead:"]}, "dead:"),
    ],
)
def test_bad_options_are_named(options, named):
    with pytest.raises(InputError, match=named):
        Simulator(**options)


def test_one_device_has_one_name():
    assert Simulator(seed=7).name == "chain3 seed=7 start=drifted"
    spelt_oddly = Simulator(" Lattice:02X3", 1, "Cold", ["ripple", "Dead:q3", "ripple"])
    assert spelt_oddly.name == "lattice:2x3 seed=1 start=cold faults=dead:Q3,ripple"


def test_starting_parameters_need_no_solver():
    code = (
        "import sys; from tunegraph.simulator import Simulator; Simulator().initial_parameters();"
        "sys.exit(bool({'qutip', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("start", "qubit_off", "resonator_off"),
    [("tuned", 1e3, 1e6), ("drifted", 3e6, 1e6), ("cold", 100e6, 20e6)],
)
def test_starts_are_as_wrong_as_stated(start, qubit_off, resonator_off):
    simulator = Simulator("lattice:10x10", 3, start)
    assert simulator.true_device == Simulator("lattice:10x10", 3, "tuned").true_device
    errors = []
    for name, stored in simulator.initial_parameters().items():
        true = simulator.true_device.dressed(name)
        errors.append(abs(stored["frequency"] - true.frequency))
        assert abs(stored["readout_frequency"] - true.resonator.frequency) <= resonator_off
        assert all(PARAMETERS[key].low <= value <= PARAMETERS[key].high for key, value in stored.items())
        assert ("readout_threshold" in stored) == (start != "cold")
    assert 0.9 * qubit_off < max(errors) <= qubit_off


def test_a_large_lattice_avoids_collisions():
    device = Simulator("lattice:32x32").true_device
    assert len(device.chip.couplings) == 2 * 32 * 31
    assert device.chip.neighbours["Q33"] == {"Q1", "Q34", "Q65"}
    for name, qubit in device.transmons.items():
        around = [device.transmons[other].frequency for other in device.chip.neighbours[name]]
        assert all(abs(abs(qubit.frequency - f) + qubit.anharmonicity / 2) >= 4e6 for f in around)
        assert all(abs(first - second) >= 2e6 for first, second in combinations(around, 2))


@pytest.mark.parametrize("single_shots", [False, True])
def test_noise_follows_from_the_seed_and_key_alone(bench, make_bench, single_shots):
    job = bench.job("Q1", [[bench["Q1"].x90()]] * 3, key="a", single_shots=single_shots)
    other = bench.job("Q2", [[]], key="b")
    alone = bench.acquire(job)
    assert alone.shape == job.shape
    assert np.array_equal(alone, make_bench(start="cold").simulator.acquire([other, job], lambda: None)[1])
    assert not np.any(alone == bench.acquire(replace(job, key="retry")))


def test_unplayable_jobs_are_refused(bench, make_bench):
    qubit, lattice = bench["Q1"], make_bench("lattice:2x2")
    for reason, owner, job in [
        ("after the readout", bench, bench.job("Q1", [[qubit.measure(), qubit.x180()]])),
        ("must end with one readout", bench, Job(("Q1",), (Sequence((qubit.x180(),)),), 10)),
        ("duration", bench, bench.job("Q1", [[Wait(-1e-9)]])),
        ("amplitude", bench, bench.job("Q1", [[qubit.x180(amplitude=float("nan"))]])),
        ("frequency", bench, bench.job("Q1", [[qubit.x180(frequency=5e18)]])),
        ("no qubit Q5", bench, bench.job("Q1", [[Pulse("Q5", 5e9, 0.1, 32e-9)]])),
        ("several qubits", bench, bench.job("Q1 Q2", [[Wait(1e-3)]])),
        ("at most 3", lattice, lattice.job("Q1 Q2 Q3 Q4", [[]])),
    ]:
        assert reason in owner.simulator.objection(job)
        with pytest.raises(InputError, match=reason):
            owner.acquire(job)
    assert bench.simulator.objection(bench.job("Q1", [[qubit.x90()]])) is None


@pytest.mark.parametrize("names", ["Q1", "Q1 Q2"])
def test_a_pause_interrupts_a_job_midway(bench, names):
    poll = Mock(side_effect=[None] * 20 + [InterruptedError])
    job = bench.job(names, [[bench["Q1"].x180(amplitude=a)] for a in np.linspace(0, 1, 50)])
    with pytest.raises(InterruptedError):
        bench.simulator.acquire([job], poll)
