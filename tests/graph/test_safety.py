import numpy as np
import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from tunegraph.graph import Hooks, Veto
from tunegraph.store import DeviceBusy
from tunegraph.tools.errors import InputError

TWO_STEPS = "- Run probe on Q1\n- Run trim on Q1"


class Log(Hooks):
    def __init__(self, before=lambda acquisition: None):
        self.calls, self.before = [], before

    def before_acquisition(self, acquisition):
        self.calls.append(f"before {acquisition.experiment}")
        return self.before(acquisition)

    def after_acquisition(self, acquisition):
        self.calls.append(f"after {acquisition.experiment}")

    def on_abort(self, reason):
        self.calls.append("abort")


@pytest.mark.parametrize("level", [4.27, 0.001, -0.2])
def test_an_absurd_value_is_not_stored(lab, script, level):
    script.levels["trim", "Q1"] = [level]
    run = lab.run("Run trim on Q1")
    assert (run.status, run.steps[0].diagnosis, run.changes) == ("failed", "outside_limits", [])


def test_a_value_from_an_earlier_step_passes_the_guard_too(make_lab, script):
    script.levels["probe", "Q1"] = [0.9]
    lab = make_lab(limits={"qubits": {"q1": {"amplitude": 0.5}}})
    run = lab.run("- Run probe on Q1\n- Run grade on Q1 with amplitude = `level`")
    assert (run.status, script.measured["grade", "Q1"]) == ("failed", 0)
    assert "limits.amplitude" in run.outcome.summary


def test_a_frequency_with_its_unit_applied_twice_is_refused(lab):
    with pytest.raises(InputError, match="range"):
        lab.set_parameters("Q1", frequency=5.04e18)


@pytest.mark.parametrize("budget", [{"experiments": 5}, {"device_time": "20 ms"}, {"wall_time": "1 us"}])
def test_a_budget_ends_an_endless_loop(make_lab, budget):
    run = make_lab(budget=budget).run("1. Run probe on Q1. If the level is above 0.1, go back to step 1.")
    assert run.status == "failed"
    assert f"budget.{next(iter(budget))}" in run.outcome.error


def test_ask_me_before_waits_and_takes_an_edit(lab, script):
    run = lab.run("- Run probe on Q1\n- Ask me before running trim on Q1")
    assert (run.status, run.outcome.question["kind"], len(run.steps)) == ("paused", "stage", 1)
    assert lab.resume(run).status == "paused"
    with pytest.raises(InputError, match="amplitude"):
        lab.resume(run, {"edit": {"amplitude": "50"}})
    run = lab.resume(run, {"edit": {"amplitude": "30%"}})
    assert (run.status, run.steps[1].arguments["amplitude"]) == ("complete", 0.3)
    assert script.measured["probe", "Q1"] == 1


@pytest.mark.parametrize(
    ("answer", "stored"), [("approve", 0.25), ({"edit": {"pi_amplitude": "0.3"}}, 0.3), ("reject", None)]
)
def test_a_write_waits_for_approval(make_lab, script, answer, stored):
    lab = make_lab(approval={"writes": True})
    run = lab.run("Run trim on Q1")
    assert (run.status, run.changes, run.outcome.question["changes"][0]["new"]) == ("paused", [], 0.25)
    run = lab.resume(run, answer)
    assert [change.new for change in run.changes] == ([stored] if stored else [])
    assert (run.status, script.measured["trim", "Q1"]) == ("complete" if stored else "failed", 1)


def test_only_the_large_change_waits(make_lab, script):
    lab = make_lab(approval={"changes_above": {"pi_amplitude": "20%"}})
    for qubit, factor in (("Q1", 1.1), ("Q2", 1.3)):
        script.levels["trim", qubit] = [factor * lab.parameters[qubit]["pi_amplitude"]]
    run = lab.run("Run trim on Q1 and Q2")
    assert [change.target for change in run.changes] == ["Q1"]
    assert [change["target"] for change in run.outcome.question["changes"]] == ["Q2"]


def test_one_approval_never_answers_the_next_question(make_lab):
    lab = make_lab(approval={"plan": True, "writes": True})
    graph = lab.compile("Ask me before running trim on Q1", checkpointer=InMemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    asked = [graph.invoke({}, config)["__interrupt__"][0].value["kind"]]
    for reply in ("approve", "what?", "approve"):
        asked.append(graph.invoke(Command(resume=reply), config)["__interrupt__"][0].value["kind"])
    assert asked == ["plan", "stage", "stage", "write"]
    assert lab.show("1").changes == []
    assert graph.invoke(Command(resume="approve"), config)["status"] == "complete"


def test_a_result_that_nothing_can_judge_goes_to_a_person(lab):
    run = lab.run("Run glance on Q1. Do not retry.")
    assert (run.status, run.steps[0].success) == ("paused", False)
    assert lab.resume(run, "reject").status == "failed"


def test_a_resumed_run_keeps_its_plan_and_asks_about_changed_parameters(lab, script, tmp_path):
    file = tmp_path / "two.md"
    file.write_text(TWO_STEPS)
    script.levels["trim", "Q1"] = [KeyboardInterrupt(), 0.25]
    run = lab.run(file)
    file.write_text("- Run grade on Q2")
    lab.set_parameters("q1", beta=0.123)
    question = lab.resume(run).outcome.question
    assert (question["kind"], question["changes"][0]["new"]) == ("changed", 0.123)
    assert [step.experiment for step in lab.resume(run, "approve").steps] == ["probe", "trim"]


def test_a_hook_can_veto(make_lab, script):
    def interlock(acquisition):
        if acquisition.experiment == "trim" and "abort" not in hooks.calls:
            raise Veto("the fridge is warm")

    hooks = Log(interlock)
    lab = make_lab(hooks=[hooks])
    run = lab.run(TWO_STEPS)
    assert (run.status, script.measured["trim", "Q1"]) == ("paused", 0)
    assert "the fridge is warm" in run.outcome.summary
    assert lab.resume(run).status == "complete"
    assert hooks.calls == ["before probe", "after probe", "before trim", "abort", "before trim", "after trim"]


def test_a_second_run_is_refused_with_the_holders_name_while_reading_works(make_lab):
    other, seen = make_lab(), []

    def meddle(acquisition):
        with pytest.raises(DeviceBusy, match="run 1"):
            other.run("Run probe on Q2")
        seen.append(other.show("1").status)

    assert make_lab(hooks=[Log(meddle)]).run("Run probe on Q1").status == "complete"
    assert seen == ["running"]
    assert other.run("Run probe on Q2").status == "complete"


def test_a_backend_timeout_is_a_clear_error_and_the_run_can_go_on(lab, monkeypatch):
    def silent(jobs, poll):
        raise TimeoutError("no reply in 30 s")

    with monkeypatch.context() as patch:
        patch.setattr(lab.backend, "acquire", silent)
        run = lab.run(TWO_STEPS)
    assert (run.status, run.outcome.traceback) == ("failed", "")
    assert "no reply in 30 s" in run.outcome.error
    assert lab.resume(run).status == "complete"


def test_a_full_disk_loses_nothing(make_lab, script):
    def fill(acquisition):
        if acquisition.experiment == "t1":
            ((pages,),) = lab.store.db.query("PRAGMA page_count")
            lab.store.db.query(f"PRAGMA max_page_count = {pages}")

    lab = make_lab(hooks=[Log(fill)])
    run = lab.run("- Run trim on Q1\n- Measure T1 on Q1 with 1000 points")
    assert "disk is full" in run.outcome.error
    run = make_lab().resume(run)
    assert (run.status, script.measured["trim", "Q1"]) == ("complete", 1)


def test_a_false_from_numpy_is_a_veto_too(make_lab, script):
    run = make_lab(hooks=[Log(lambda acquisition: np.float64(80) < 50)]).run(TWO_STEPS)
    assert (run.status, script.measured) == ("paused", {})
