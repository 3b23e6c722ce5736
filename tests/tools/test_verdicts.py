"""Verdicts on traces whose truth is known, and whole runs from a cold start and with faults."""

import json

import pytest

from tunegraph.evals import bring_up, inspection
from tunegraph.evals.inspection_cases import cases
from tunegraph.evals.trials import scratch_lab
from tunegraph.simulator.faults import FAULTS
from tunegraph.tools.errors import InputError


@pytest.fixture(scope="module")
def lab():
    with scratch_lab() as lab:
        yield lab


def test_real_traces(lab, shared):
    details = inspection.evaluate(lab, shared / "traces").details
    assert details == {"accuracy": 1, "false_passes": [], "false_failures": []}


def test_every_kind_of_bad_simulated_trace_fails_with_a_playable_retry():
    for case in cases(good=False):
        call = case.experiment
        failure = call.analyse(case.trace).failure
        assert failure, case.name
        assert call.prepare(call.arguments.model_dump() | failure.suggestion, call.target)


def test_a_pass_with_a_wrong_value_is_a_false_pass(lab, tmp_path):
    (tmp_path / "t1.csv").write_text("delay_us,signal\n" + "".join(f"{t},{0.9**t}\n" for t in range(50)))
    entry = {"file": "t1.csv", "experiment": "t1", "verdict": "good"}
    index = [entry | {"expect": {"t1": {"value": t1, "tolerance": 1e-6}}} for t1 in (9.5e-6, 20e-6)]
    (tmp_path / "index.json").write_text(json.dumps(index))
    details = inspection.evaluate(lab, tmp_path).details
    assert details["accuracy"] == 0.5 and details["false_passes"] == ["t1.csv"]
    with pytest.raises(InputError, match=r"index\.json"):
        inspection.evaluate(lab, tmp_path / "elsewhere")


def test_cold_qubits_are_brought_up():
    assert bring_up.cold(2).details["bring_up_misses"] == []


@pytest.mark.parametrize("fault", FAULTS)
def test_tune_up_recovers_from_every_fault_but_a_dead_qubit(fault):
    outcome = bring_up.trial("Fully calibrate `dut`", "drifted", 0, fault)
    if fault == "dead":
        assert (outcome["status"], outcome["diagnosis"]) == ("failed", "no_signal")
    else:
        assert outcome["status"] == "complete" and outcome["over_limit"] < 1.2
