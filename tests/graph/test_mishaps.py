"""What a lab's own code, its instruments and its backups can do to a run."""

import shutil
import threading
from dataclasses import replace
from math import inf, nan

import pytest

from tunegraph.graph import Lab
from tunegraph.tools.backend import Job
from tunegraph.tools.errors import InputError
from tunegraph.tools.pulses import Pulse, Sequence, Together, Wait
from tunegraph.tools.results import Value


def tone(qubit, **changes):
    return replace(Pulse(qubit.name, qubit["frequency"], 0.6, 32e-9), **changes)


@pytest.mark.parametrize(
    ("body", "shots", "named"),
    [
        (lambda q: Wait(1.0) + Sequence((Wait(-1.0),)), 10, "A wait"),
        (lambda q: Wait(nan), 10, "A wait"),
        (lambda q: Together((tone(q), tone(q))), 10, "limits.amplitude"),
        (lambda q: tone(q, phase=nan), 10, "phase"),
        (lambda q: tone(q, shape="flat_top", ramp=-1e-9), 10, "ramp"),
        (tone, -10, "one shot"),
    ],
)
def test_the_guard_does_not_rely_on_the_backend_to_object(lab, monkeypatch, body, shots, named):
    def job(self):
        return Job(self.target.names, (body(self.target.qubit) + self.target.qubit.measure(),), shots)

    monkeypatch.setattr(lab.tools["probe"], "job", job)
    monkeypatch.setattr(lab.backend, "objection", lambda job: None)
    with pytest.raises(InputError, match=named):
        lab.plan("Run probe on Q1")


@pytest.mark.parametrize("words", ["Rabi on Q2 and Q8", "State tomography of Q2"])
def test_a_nan_from_the_instrument_fails_that_attempt_alone(lab, monkeypatch, words):
    acquire, gaps = lab.backend.acquire, [nan]

    def glitching(jobs, poll):
        results = acquire(jobs, poll)
        if gaps:
            results[0].flat[3] = gaps.pop()
        return results

    monkeypatch.setattr(lab.backend, "acquire", glitching)
    run = lab.run(words)
    assert run.status == "complete"
    assert [(step.number, step.diagnosis) for step in run.steps if not step.success] == [(1, "unusable_data")]


@pytest.mark.parametrize("stderr", [inf, nan])
def test_a_value_that_the_fit_left_undetermined_is_not_stored(lab, monkeypatch, stderr):
    trim = lab.tools["trim"]
    analyse, values = trim.analyse, {"level": Value(0.25), "pi_amplitude": Value(0.25, stderr)}
    monkeypatch.setattr(trim, "analyse", lambda *given: replace(analyse(*given), values=values))
    run = lab.run("Run trim on Q1")
    assert (run.status, run.changes) == ("failed", [])


def test_a_pause_does_not_wait_for_a_long_sweep_to_be_built(lab, script, monkeypatch):
    plan, released = lab.plan("Run probe on Q1"), threading.Event()

    def job(self):
        lab.store.pause("1")
        released.wait(30)
        built.append(self)

    built = []
    monkeypatch.setattr(lab, "plan", lambda _: plan)
    monkeypatch.setattr(lab.tools["probe"], "job", job)
    assert (lab.run(plan).status, built) == ("paused", [])
    released.set()


def test_a_target_that_joins_anothers_retry_is_asked_about(lab, script):
    script.levels |= {("trim", "Q1"): [None, 0.3], ("trim", "Q2"): [0.9, 0.3]}
    run = lab.run(
        "1. Run probe on Q1 and Q2\n"
        "2. Ask me before running trim on Q1 and Q2. If the level is above 0.8, go to step 1."
    )
    run = lab.resume(run, "approve")
    assert (run.status, script.measured["trim", "Q2"]) == ("paused", 1)


NESTED = """# Outer routine on `dut`
## Steps
- Run probe on `dut`
- Inner polish of `dut`

# Inner polish of `dut`
## Steps
- Run trim on `dut`
- Run grade on `dut`
"""


@pytest.mark.parametrize("ends", [True, False])
def test_a_store_from_a_backup_is_not_led_by_newer_checkpoints(make_lab, script, tmp_path, ends):
    store, backup = tmp_path / "home/store.sqlite", tmp_path / "backup"
    script.levels["trim", "Q1"] = [KeyboardInterrupt(), 0.25]
    script.levels["grade", "Q1"] = [0.25 if ends else KeyboardInterrupt(), 0.25]
    for work, copy in (
        (lambda lab: lab.run(NESTED, dut="Q1"), (store, backup)),
        (lambda lab: lab.resume("1"), (backup, store)),
    ):
        work(lab := make_lab())
        lab.store.close()
        shutil.copy(*copy)
    run = make_lab().resume("1")
    assert (run.status, [step.experiment for step in run.steps]) == ("complete", ["probe", "trim", "grade"])
    assert (run.parameters["Q1"]["pi_amplitude"], script.measured["probe", "Q1"]) == (0.25, 1)


def test_a_new_store_does_not_take_up_the_checkpoints_of_a_deleted_one(make_lab, tmp_path):
    for _ in range(2):
        run = (lab := make_lab()).run("Run probe on Q1")
        assert (run.id, run.status, len(run.steps)) == ("1", "complete", 1)
        lab.store.close()
        (tmp_path / "home/store.sqlite").unlink()


def test_a_run_outlives_its_checkpoints(lab, script):
    script.levels["grade", "Q1"] = [KeyboardInterrupt(), 0.25]
    run = lab.run(NESTED, dut="Q1")
    (lab.home / "checkpoints.sqlite").write_bytes(b"garbage" * 1000)
    assert "Delete that file" in lab.resume(run).outcome.error
    (lab.home / "checkpoints.sqlite").unlink()
    assert (lab.resume(run).status, script.measured["trim", "Q1"]) == ("complete", 1)


def test_a_home_under_a_tilde_is_one_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    lab = Lab.simulated(home="~/lab")
    assert lab.home == lab.store.home == tmp_path / "lab"
