"""The engine stays within 1e-4 in population of QuTiP's master-equation solver."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunegraph.simulator.reference import reference_populations
from tunegraph.tools.cliffords import clifford_blocks
from tunegraph.tools.pulses import Pulse, Sequence, Together, Wait


def assert_agrees(bench, names, sequences, **options):
    job = bench.job(names, sequences)
    reference = reference_populations(bench.simulator, job, tolerance=1e-8, **options)
    assert bench.simulator.populations(job) == pytest.approx(reference, abs=1e-4)


pulses = st.builds(
    Pulse,
    qubit=st.just("Q8"),
    frequency=st.sampled_from([4829e6, 4831e6, 4730.5e6, 4632e6, 5300e6]),
    amplitude=st.floats(-1, 1),
    duration=st.sampled_from([0, 5e-9, 32e-9, 47.3e-9, 300e-9]),
    phase=st.floats(-7, 7),
    shape=st.sampled_from(["gaussian", "flat_top"]),
    ramp=st.sampled_from([0, 10e-9, 30e-9]),
    drag=st.sampled_from([0, -4e-10]),
)
items = pulses | st.builds(Wait, st.floats(0, 1e-7))
blocks = st.builds(
    lambda parts, times: Sequence(tuple(parts)) * times, st.lists(items, max_size=2), st.integers(0, 2)
)


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(st.lists(items | blocks, max_size=3))
def test_any_sequence_on_one_qubit(bench, sequence):
    assert_agrees(bench, "Q8", [[bench["Q8"].x90(), *sequence, bench["Q8"].y90()]])


def test_random_cliffords(bench):
    cliffords = clifford_blocks(bench["Q8"])
    assert_agrees(bench, "Q8", [random.Random(0).choices(cliffords, k=100)])


def test_faulty_qubit(make_bench):
    bench = make_bench(faults=["thermal", "t1_defect", "charge_beating", "compression"])
    qubit = bench["Q8"]
    assert_agrees(bench, "Q8", [[qubit.x90(), Wait(1e-6), qubit.y90()]])
    assert_agrees(bench, "Q1 Q8", [[qubit.x90(), Wait(50e-9), qubit.y90()]])


@pytest.mark.parametrize(("frequency", "flats"), [(4730e6, [0, 301e-9]), (4829e6, [21e-9, 90e-9])])
def test_stark_driven_pair(bench, frequency, flats):
    both = Together((bench["Q1"].x90(), bench["Q2"].y90()))
    sequences = [[both, bench.echoed("Q1 Q2", frequency, flat), both] for flat in flats]
    assert_agrees(bench, "Q1 Q2", sequences, share_preparation=True, average_detunings=False)


def test_three_qubits_at_their_own_frequencies(bench):
    layer = Together((bench["Q1"].y90(), bench["Q2"].x180(), bench["Q8"].x90()))
    sequences = [[layer, Wait(103e-9), layer], [layer, bench["Q8"].y90()]]
    assert_agrees(bench, "Q8 Q1 Q2", sequences, share_preparation=True, average_detunings=False)
