import pytest

from tunegraph.graph import Hooks
from tunegraph.tools.errors import InputError


def taken(run):
    return [(step.experiment, step.target, step.success) for step in run.steps]


def test_retry_3_times_is_four_attempts_with_the_suggested_arguments(lab, script):
    script.levels["probe", "Q1"] = [None]
    run = lab.run("Run probe on Q1 with amplitude 0.8. Retry 3 times if failed.")
    assert run.status == "failed"
    assert [step.arguments["amplitude"] for step in run.steps] == [0.8, 0.4, 0.2, 0.1]
    assert "amplitude" in run.steps[1].reason


def test_only_a_written_rule_goes_on_after_a_failure(lab, script):
    script.levels["probe", "Q1"] = [None]
    assert {step.experiment for step in lab.run("- Run probe on Q1\n- Run trim on Q1").steps} == {"probe"}
    run = lab.run("- Run probe on Q1. If it fails, continue anyway.\n- Run trim on Q1")
    assert (run.status, taken(run)[-1]) == ("complete", ("trim", "Q1", True))


def test_a_jump_to_stage_10_lands_on_stage_10(lab):
    steps = [
        "Run probe on Q1. If the level is above 0.1, go to step 10.",
        *["Run trim on Q1"] * 8,
        "Run grade on Q1",
    ]
    run = lab.run("\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)))
    assert [step.path for step in run.steps] == ["1", "10"]


def test_one_bad_qubit_neither_blocks_nor_spoils_the_rest(lab, script):
    script.levels |= {("trim", "Q1"): [0.3], ("trim", "Q2"): [None], ("trim", "Q8"): [None, 0.5]}
    before = lab.parameters
    run = lab.run("- Run trim on Q1, Q2 and Q8\n- Run probe on Q1, Q2 and Q8")
    assert (run.status, run.outcome.failed) == ("failed", [["Q2"]])
    assert [run.parameters[q]["pi_amplitude"] for q in ("Q1", "Q8")] == [0.3, 0.5]
    assert run.parameters["Q2"] == before["Q2"]
    assert [step.target for step in run.steps if step.experiment == "probe"] == ["Q1", "Q8"]

    script.levels["trim", "Q2"] = [0.2]
    again = lab.retry(run)
    assert (again.status, {step.target for step in again.steps}) == ("complete", {"Q2"})
    lab.rollback(again)
    assert lab.rollback(run) == before


def test_targets_part_at_a_branch_and_meet_again(lab, script):
    script.levels |= {("probe", "Q1"): [0.9], ("probe", "Q2"): [0.1], ("probe", "Q8"): [0.4]}
    run = lab.run(
        "1. Run probe on `dut`. If the level is above 0.8, go to step 3. "
        "If the level is below 0.2, go to complete.\n"
        "2. Run trim on `dut`\n"
        "3. Run grade on `dut`",
        dut=["Q1", "Q2", "Q8"],
    )
    assert run.status == "complete"
    assert [(name, qubit) for name, qubit, _ in taken(run)[3:]] == [
        ("trim", "Q8"),
        ("grade", "Q1"),
        ("grade", "Q8"),
    ]


def test_each_target_gets_its_own_earlier_value(lab, script):
    script.levels |= {("probe", "Q1"): [0.6], ("probe", "Q2"): [0.7]}
    run = lab.run("- Run probe on `dut`\n- Run grade on `dut` with amplitude = `level`", dut=["Q1", "Q2"])
    assert [step.arguments["amplitude"] for step in run.steps[2:]] == [0.6, 0.7]


def test_a_loop_ends_for_each_target_on_its_own(lab, script):
    script.levels |= {("probe", "Q1"): [0.9, 0.8, 0.1], ("probe", "Q2"): [0.9]}
    run = lab.run("Run probe on Q1 and Q2. Repeat until the level is below 0.5, at most 4 times.")
    assert (script.measured["probe", "Q1"], run.outcome.failed) == (3, [["Q2"]])
    assert script.measured["probe", "Q2"] in (4, 5)


def test_a_failure_on_one_qubit_stops_a_later_step_on_another(lab, script):
    script.levels["probe", "Q1"] = [None]
    run = lab.run("- Run probe on Q1\n- Run trim on Q2")
    assert (run.outcome.failed, script.measured["trim", "Q2"]) == ([["Q1"], ["Q2"]], 0)


NESTED = """# Outer routine on `dut`
## Steps
- Inner polish of `dut`. Retry once if it fails.
- Run grade on `dut`

# Inner polish of `dut`
## Steps
- Run probe on `dut`. Do not retry.
- Run trim on `dut`. Do not retry.
"""


def test_a_nested_procedure_is_retried_only_for_the_target_that_failed(lab, script):
    script.levels["trim", "Q2"] = [None, 0.3]
    run = lab.run(NESTED, dut=["Q1", "Q2"])
    assert run.status == "complete"
    assert (script.measured["probe", "Q1"], script.measured["probe", "Q2"]) == (1, 2)


def test_a_compiled_graph_is_plain_langgraph_with_subgraphs(lab):
    graph = lab.compile(NESTED, dut="Q1")
    drawn = graph.get_graph(xray=True)
    assert any(node.endswith("Run trim on dut") for node in drawn.nodes)
    assert {"success", "failure", "retry"} <= {edge.data for edge in drawn.edges}
    result = graph.invoke({})
    assert result["status"] == "complete"
    assert len(lab.show(result["run"]).steps) == 3


def test_a_mistake_in_the_last_step_is_found_before_the_first_pulse(make_lab, script):
    lab = make_lab(limits={"shots": 5000})
    with pytest.raises(InputError, match="limits.shots"):
        lab.run("- Run probe on Q1\n- Measure T1 on Q1 with 6000 shots")
    assert not script.measured and not lab.store.headings()


def test_a_software_error_stops_the_run_and_nothing_is_measured_twice(lab, script):
    script.levels["probe", "Q1"] = ["bug"]
    run = lab.run("Run probe on Q1")
    assert run.status == "failed"
    assert "ZeroDivisionError" in run.outcome.error and "analyse" in run.outcome.traceback
    assert "ZeroDivisionError" in lab.resume(run).outcome.error
    assert script.measured["probe", "Q1"] == 1


def test_a_failed_closing_benchmark_brings_the_earlier_values_back(lab, script):
    script.levels["grade", "Q1"] = [None]
    before = lab.parameters
    run = lab.run("- Run trim on Q1 and Q2\n- Run grade on Q1 and Q2")
    assert run.parameters["Q1"] == before["Q1"]
    assert [(change.target, change.new) for change in run.changes] == [("Q2", 0.25)]
    assert "earlier values of Q1" in run.outcome.summary


def test_a_run_that_fails_by_a_rule_names_it(lab):
    run = lab.run(NESTED.replace("Do not retry.", "If the level is below 0.5, go to failed.", 1), dut="Q1")
    assert run.status == "failed"
    assert "step 1.1" in run.outcome.summary and "level is below 0.5" in run.outcome.summary


def test_a_stored_value_that_is_missing_is_found_when_planning(lab):
    with pytest.raises(InputError, match="Q1 has no stored t1"):
        lab.plan("Measure T1 on Q1. If T1 is below half the stored T1, go to failed.")


def test_the_daily_check_recalibrates_only_what_has_drifted(make_lab):
    lab = make_lab(start="tuned")
    lab.set_parameters("Q2", pi_amplitude=1.015 * lab.parameters["Q2"]["pi_amplitude"])
    run = lab.run("Run the daily check on all qubits")
    assert (run.status, {change.target for change in run.changes}) == ("complete", {"Q2"})
    assert run.truth["Q2"]["clifford_error"] < 1.2 * run.truth["Q2"]["coherence_limit"]


def test_qubits_that_do_not_disturb_each_other_share_a_call_and_its_time(make_lab):
    class Calls(Hooks, list):
        def before_acquisition(self, acquisition):
            self.append({qubit for job in acquisition.jobs for qubit in job.qubits})

    lab = make_lab(device="lattice:4x4", hooks=[calls := Calls()])
    whole = lab.run("Run probe on all qubits").usage
    assert [len(qubits) for qubits in calls] == [8, 8]
    assert not any(
        {first, second} <= qubits for qubits in calls for first, second in lab.backend.chip.couplings
    )
    one = lab.run("Run probe on Q1").usage
    assert (whole["shots"], whole["device_seconds"]) == pytest.approx(
        (16 * one["shots"], 2 * one["device_seconds"]), rel=1e-3
    )


def test_a_run_begun_by_a_compiled_graph_resumes_along_the_branches_that_it_took(lab, script):
    script.levels["trim", "Q1"] = [0.9]
    words = (
        "1. Run probe on Q1. If the pi amplitude is above 0.8, go to step 3.\n"
        "2. Run trim on Q1\n"
        "3. Ask me before running grade on Q1"
    )
    lab.compile(words).invoke({})
    assert [step.experiment for step in lab.resume("1", "approve").steps] == ["probe", "trim", "grade"]
