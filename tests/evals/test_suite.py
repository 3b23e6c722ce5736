import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunegraph.evals import bench, calibration, suite
from tunegraph.evals.scores import median, share
from tunegraph.evals.workloads import workloads
from tunegraph.simulator import Simulator

SOUND = {
    "translation": {"accuracy": 1.0, "wrong_acceptances": 0},
    "inspection": {"accuracy": 1.0, "false_passes": []},
    "calibration": {"tune_up_misses": [{"status": "failed"}]},
}


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("translation", {"accuracy": 0.9}),
        ("translation", {"wrong_acceptances": 5}),
        ("inspection", {"accuracy": 0.95}),
        ("inspection", {"false_passes": ["noise"]}),
        ("calibration", {"tune_up_misses": [{"status": "complete"}]}),
    ],
)
def test_lost_accuracy_or_a_false_pass_is_a_regression(part, change):
    assert suite.regressions(SOUND) == []
    assert len(suite.regressions(SOUND | {part: SOUND[part] | change})) == 1


def test_wilsons_interval_for_100_of_100():
    assert share("", [True] * 100).interval == pytest.approx((100 / (100 + 1.96**2), 1), abs=1e-4)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(st.lists(st.floats(-1e6, 1e6), min_size=6, max_size=30))
def test_a_median_lies_within_its_interval(values):
    figure = median("", values)
    assert figure.interval[0] <= figure.value <= figure.interval[1]


def test_the_chip_suite_finds_the_drifted_qubit_and_leaves_the_rest():
    figures = {figure.name: figure.value for figure in calibration.evaluate(["chip"], count=2).figures}
    assert (
        figures["Daily check: drifted qubits recalibrated"] == figures["Daily check: others left alone"] == 1
    )
    assert figures["Chip of 4: device time saved by batches, factor"] == pytest.approx(2, rel=0.2)


def test_the_benchmark_compares_like_with_like():
    rabi = workloads(Simulator(start="tuned"))[0]
    *_, error = bench.beside_mesolve(rabi, check_errors=True)
    assert 0 < error.value < 1e-4
