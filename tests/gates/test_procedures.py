"""Whole runs: what they store, what they refuse, and how their figures compare with the truth."""

import pytest

from tunegraph.graph import Lab
from tunegraph.tools.errors import InputError
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.results import Value
from tunegraph.tools.search import Observation
from tunegraph.tools.targets import Target

CZ = "Calibrate a CZ gate between Q1 and Q2"


def diagnoses(run, experiment):
    return [step["diagnosis"] for step in run.to_json()["steps"] if step["experiment"] == experiment]


def test_both_pairs_get_a_good_gate_in_few_steps(calibration):
    assert calibration["status"] == "complete"
    assert sum(step["experiment"] == "zz_tomography" for step in calibration["steps"]) <= 10
    for pair in ("Q1-Q2", "Q1-Q8"):
        true = calibration["truth"][pair]["cz_fidelity"]
        assert true > 0.98
        assert calibration["parameters"][pair]["cz_fidelity"] == pytest.approx(true, abs=0.007)


@pytest.mark.parametrize(
    ("words", "least"),
    [
        ("a Bell state on Q2 and Q1", 0.97),
        ("a Hadamard on Q8, a T gate on Q8, a CNOT from Q8 to Q1, an S gate on Q1", 0.97),
        ("a GHZ state on Q8, Q2 and Q1", 0.93),
    ],
)
def test_entangled_states_are_measured_as_they_truly_are(with_gates, words, least):
    run = with_gates.run(f"State tomography of {words}").to_json()
    assert run["truth"]["state_fidelity"] > least
    assert run["steps"][0]["values"]["fidelity"]["value"] == pytest.approx(
        run["truth"]["state_fidelity"], abs=0.015
    )


def test_process_tomography_of_a_reversed_cnot(with_gates):
    run = with_gates.run("Process tomography of a CNOT from Q2 to Q1").to_json()
    assert run["steps"][0]["values"]["fidelity"]["value"] == pytest.approx(0.988, abs=0.008)


def test_a_failed_benchmark_leaves_the_gate_that_worked(with_gates):
    before = with_gates.parameters
    run = with_gates.run(
        "Benchmark the CZ on Q1 and Q2 with duration 600 ns. Do not retry. If it fails, continue."
    )
    assert diagnoses(run, "cz_benchmark") == ["low_fidelity"]
    assert with_gates.parameters == before


def test_poor_pi_pulses_do_not_flatter_a_gate(with_gates):
    for qubit, factor in (("Q1", 0.9), ("Q2", 1.08)):
        with_gates.set_parameters(qubit, pi_amplitude=factor * with_gates.parameters[qubit]["pi_amplitude"])
    run = with_gates.run("Benchmark the CZ on Q1 and Q2. Do not retry.").to_json()
    assert run["steps"][0]["values"]["cz_fidelity"]["value"] < run["truth"]["Q1-Q2"]["cz_fidelity"] + 0.005


def test_a_search_that_finds_nothing_says_what_it_tried_and_stores_nothing(lab):
    run = lab.run(
        "1. Propose the next Stark point for Q1-Q2 with max_points=2, max_amplitude=0.05. If the search has "
        "ended, go to Complete.\n2. Run ZZ tomography on Q1-Q2 at the proposed `frequency`, `amplitude` and "
        "`phase`. Do not retry. Go back to step 1 whatever the result."
    )
    assert run.status == "failed" and run.outcome.summary.count("weak_rate") == 2
    assert "Q1-Q2" not in lab.parameters and "Q1-Q2" not in run.truth


def test_the_search_stops_when_the_qubits_are_at_fault(lab):
    lab.set_parameters("Q2", pi_amplitude=0.88 * lab.parameters["Q2"]["pi_amplitude"])
    run = lab.run(CZ)
    assert run.status == "failed" and diagnoses(run, "zz_tomography") == ["poor_pulses"] * 3


def test_the_search_backs_off_from_the_limits_of_the_lab(tmp_path):
    lab = Lab.simulated("chain3", 3, "tuned", home=tmp_path, limits={"amplitude": 0.36})
    run = lab.run(CZ)
    assert run.truth["Q1-Q2"]["cz_fidelity"] > 0.97 and lab.parameters["Q1-Q2"]["cz_amplitude_1"] <= 0.36


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("State tomography of a Bell state on Q1 and Q2", "no earlier step"),
        (f"{CZ}, then do state tomography of a GHZ state on Q2, Q1 and Q8", "Q1-Q8"),
        ("Benchmark the CZ on Q1 and Q2", "no earlier step"),
        ("Process tomography of a CNOT from Q2 to Q8", "not coupled"),
        ("State tomography of a Bell state on Q2, Q1 and Q8", "two qubits"),
        ("Process tomography on Q1", "which gate"),
    ],
)
def test_what_cannot_run_is_refused_when_planning(lab, words, message):
    with pytest.raises(InputError, match=message):
        lab.plan(words)


def test_the_ghz_procedure_takes_its_qubits_in_any_order(lab):
    _, pairs, state = lab.plan("Make a GHZ state on Q8, Q2 and Q1").stages
    assert sorted(map(sorted, pairs.targets)) == [["Q1", "Q2"], ["Q1", "Q8"]]
    assert state.arguments["state"] == "ghz"


def test_the_best_verified_point_is_kept_until_its_own_gate_fails(device):
    search = BUILT_IN["stark_search"].prepare(
        {}, Target(("Q1", "Q2"), device.chip, device.initial_parameters())
    )
    good, weaker = ({"frequency": 4726e6, "amplitude": amplitude, "phase": 0.0} for amplitude in (0.45, 0.3))
    history = [
        Observation(
            "zz_tomography", point, True, "ok", {"zz_rate": Value(rate, 3e3), "escape": Value(0, 2e-3)}
        )
        for point, rate in ((good, 860e3), (weaker, 570e3))
    ]
    history.append(Observation("zz_tomography", good | {"frequency": 4742e6}, False, "escape", {}))
    assert search.best(history) == good | {"zz_rate": 860e3}
    history.append(Observation("cz_benchmark", good, False, "low_fidelity", {}))
    assert search.best(history) == weaker | {"zz_rate": 570e3}
    assert {line.label: line.y for line in search.plot(history).panels[0].series}["best point"][0] == 0.3
    assert "Q8" in search.objection(good | {"frequency": 4827e6}, history)
