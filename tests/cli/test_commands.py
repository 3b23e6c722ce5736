import os
import sys

import pytest


def test_the_main_job_calibrates_a_drifted_qubit_and_can_be_read_back_and_undone(tunegraph):
    _, before = tunegraph("params", "--seed", 7, "--json")
    status, run = tunegraph("run", "Fully calibrate Q1", "--json")
    assert (status, run["status"]) == (0, "complete")
    assert list(run) == ["run", "status", "steps", "parameters", "usage", "truth"]
    assert list(run["steps"][0]) == ["experiment", "arguments", "success", "diagnosis", "reason", "values"]
    assert run["truth"]["Q1"]["clifford_error"] < 1.2 * run["truth"]["Q1"]["coherence_limit"]
    assert run["usage"]["model_calls"] == 0 < run["usage"]["device_seconds"]
    assert run["parameters"]["Q2"] == before["Q2"]

    assert tunegraph("show", run["run"], "--json") == (0, run)
    assert tunegraph("params", "--json") == (0, run["parameters"])
    assert [(row["run"], row["status"]) for row in tunegraph("runs", "--json")[1]] == [
        (run["run"], "complete")
    ]
    shown = tunegraph("show", run["run"])[1]
    assert "ramsey Q1: passed" in shown and "before" in shown and "GHz" in shown

    last = tunegraph("params", "history", "Q1", "beta", "--json")[1][-1]
    refitted = tunegraph("analyze", "drag", f"{last['run']}:{last['step']}", "--json")[1]
    assert refitted["values"]["beta"]["value"] == run["parameters"]["Q1"]["beta"]
    assert tunegraph("params", "rollback", run["run"], "--json") == (0, before)
    assert "Nothing was rolled back" in tunegraph("params", "rollback", run["run"])[1]


@pytest.mark.parametrize("qubit", ["Q1", "q2", "Q8"])
def test_another_labs_procedure_runs_unchanged(tunegraph, shared, qubit):
    status, run = tunegraph(
        "run", shared / "procedures/leeq_calibration.md", "--bind", f"dut={qubit}", "--json"
    )
    truth = run["truth"][qubit.upper()]
    assert status == 0
    assert truth["clifford_error"] < 1.2 * truth["coherence_limit"]


def test_noise_repeats_exactly_in_a_fresh_home_whatever_else_is_measured(tunegraph):
    def t1_of_q1(words, home):
        steps = tunegraph("run", words, "--home", home, "--json")[1]["steps"]
        return next(step["values"] for step in steps if step["arguments"]["qubits"] == ["Q1"])

    first = t1_of_q1("Measure T1 on Q1", "a")
    assert t1_of_q1("Measure T1 on Q8, Q2 and Q1", "b") == first
    assert t1_of_q1("Measure T1 on Q1", "a") != first


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["run", "Fully calibrate Q7"], "Q7"),
        (["run", "Run a flux sweep on Q1"], "flux"),
        (["run", "Ramsey on Q1 with offset 3 us"], "3 us"),
        (["run", "Rabi on Q1 at amplitude 50"], "50"),
        (["run", "missing.md"], "missing.md"),
        (["run", "T1 on Q1", "--device", "ring5"], "ring5"),
        (["run", "T1 on Q1", "--bind", "dut"], "NAME=VALUE"),
        (["plan", "T1 on Q1", "--lab", "absent.toml"], "absent.toml"),
        (["analyze", "t9", "data.csv"], "t9"),
        (["analyze", "t1", "data.csv"], "data.csv"),
        (["run", "T1 on Q1", "--seed", "many"], "--seed"),
        (["run", "T1 on Q1 \udcb5"], "xb5"),
        (["params", "history", "Q7"], "no history"),
        (["show", "12"], "no run 12"),
        (["params", "set", "Q1", "frequency=4.9"], "unit"),
    ],
)
def test_bad_input_gets_one_message_and_status_2_before_any_pulse(tunegraph, words, named):
    status, output = tunegraph(*words, "--json")
    assert (status, list(output)) == (2, ["error"])
    assert named in output["error"]
    assert tunegraph("runs", "--json") == (0, [])


def test_a_home_keeps_devices_apart_and_remembers_the_last_one_named(tunegraph):
    tunegraph("params", "set", "Q1", "beta=0.125", "--device", "lattice:2x2")
    assert tunegraph("params", "--json")[1]["Q1"]["beta"] == 0.125
    tunegraph("translate", "T1 on Q1", "--seed", 1)
    assert set(tunegraph("params", "--json")[1]) == {"Q1", "Q2", "Q8"}


def test_without_a_terminal_an_approval_pauses_with_status_3(tunegraph, tmp_path):
    (tmp_path / "lab.toml").write_text("[approval]\nwrites = true\n")
    status, output = tunegraph("run", "Rabi on Q1", "--lab", "lab.toml")
    assert status == 3 and "pi_amplitude" in output
    assert (tmp_path / ".tunegraph/plots/run-1-step-1.png").read_bytes().startswith(b"\x89PNG")
    status, run = tunegraph("resume", 1, "--edit", "pi_amplitude=0.3", "--json")
    assert (status, run["parameters"]["Q1"]["pi_amplitude"]) == (0, 0.3)


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("[limits]\namplitud = 0.5", "limits.amplitud"),
        ("[limits]\ndrive_window = 300", "limits.drive_window"),
        ("[limits.qubits.Q7]\nshots = 5", "limits.qubits.Q7"),
        ('[approval.changes_above]\nfrequency = "3 us"', "approval.changes_above.frequency"),
    ],
)
def test_a_mistake_in_lab_toml_is_named_with_its_key(tunegraph, tmp_path, content, key):
    (tmp_path / "lab.toml").write_text(content)
    status, output = tunegraph("run", "T1 on Q1", "--lab", "lab.toml")
    assert status == 2 and key in output
    assert tunegraph("runs", "--json") == (0, [])


@pytest.mark.parametrize("content", ["", "[]", '{"setup": null}', '{"setup": {"x": 1}, "name": "a"}'])
def test_a_damaged_memory_of_the_device_is_never_taken_for_the_default(tunegraph, tmp_path, content):
    tunegraph("params", "--seed", 3)
    (tmp_path / ".tunegraph/last.json").write_text(content)
    status, output = tunegraph("params")
    assert status == 2 and "last.json is damaged" in output
    assert tunegraph("params", "--seed", 3, "--json") == tunegraph("params", "--json")


@pytest.mark.parametrize("file", [".tunegraph/store.sqlite", ".tunegraph/last.json", "no/folder.json", "."])
def test_an_export_to_a_bad_place_is_refused(tunegraph, file):
    before = tunegraph("params", "--json")
    assert tunegraph("params", "export", "-o", file)[0] == 2
    assert tunegraph("params", "--json") == before


def test_naming_a_simulator_does_not_resume_a_run_without_its_labs_limits(tunegraph, tmp_path):
    (tmp_path / "lab.toml").write_text("[approval]\nplan = true\n")
    assert tunegraph("run", "Rabi on Q1", "--lab", "lab.toml", "--json")[0] == 3
    status, output = tunegraph("resume", 1, "--seed", 0)
    assert status == 2 and "lab.toml" in output


def test_a_run_goes_on_when_nobody_reads_its_output(tunegraph, monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with monkeypatch.context() as patch, os.fdopen(writing, "w") as pipe:
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "stdin", None)
        assert tunegraph("run", "Rabi on Q1")[0] == 0


def test_an_answer_that_comes_late_is_not_given_to_the_next_question(tunegraph, tmp_path, monkeypatch):
    def ask(lab, run, interactive):
        if run.outcome.question["kind"] == "plan":
            lab.resume(run, "approve")  # a colleague, while the prompt waits
            return "approve"
        return None

    monkeypatch.setattr("tunegraph.cli.runs.ask", ask)
    (tmp_path / "lab.toml").write_text("[approval]\nplan = true\nwrites = true\n")
    status, output = tunegraph("run", "Rabi on Q1", "--lab", "lab.toml")
    assert status == 3 and "your answer was not used" in output


def test_a_store_cut_to_nothing_is_not_taken_for_a_new_one(tunegraph, tmp_path):
    (tmp_path / ".tunegraph").mkdir()
    for name in ("store.sqlite", "checkpoints.sqlite"):
        (tmp_path / ".tunegraph" / name).touch()
    status, output = tunegraph("params")
    assert status == 2 and "damaged" in output


def test_runs_are_listed_without_loading_a_lab_that_names_no_store_server(tunegraph, tmp_path):
    file = tmp_path / "lab.toml"
    file.write_text("[device]\nseed = 1\n")
    assert tunegraph("params", "--lab", file)[0] == 0
    for text in ('# no url\n[code]\nhooks = "missing_url.py"\n', "[half edited"):
        file.write_text(text)
        assert tunegraph("runs", "--json") == (0, [])


def test_a_run_checks_its_plan_once(tunegraph, monkeypatch):
    checked = []
    monkeypatch.setattr("tunegraph.graph.lab.check_plan", lambda plan, _: checked.append(plan))
    assert tunegraph("run", "Measure T1 on Q1")[0] == 0 and len(checked) == 1
