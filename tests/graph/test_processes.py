"""Runs in real processes: killed, interrupted, and paused or stopped from outside."""

import json
import signal
import subprocess
import sys
import time

import pytest

from tunegraph.evals import kills
from tunegraph.graph import Lab
from tunegraph.store import DeviceBusy


def test_killed_runs_resume_to_the_identical_result():
    (figure,) = kills.evaluate(4).figures
    assert figure.value == 1 and figure.samples >= 4


@pytest.mark.parametrize(
    ("request_", "status", "code"), [("pause", "paused", 3), ("stop", "stopped", 1), ("ctrl-c", "paused", 3)]
)
def test_a_long_sweep_is_cut_short_from_outside(tmp_path, request_, status, code):
    (tmp_path / "long.md").write_text(
        "1. Rabi on Q1 with 2000 points. If pi_amplitude is above 0.01, go to step 1."
    )
    command = [sys.executable, "-m", "tunegraph.cli", "run", "long.md", "--json"]
    lab = Lab.simulated(home=tmp_path / ".tunegraph")
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            while process.poll() is None and not lab.store.headings():
                time.sleep(0.05)
            with pytest.raises(DeviceBusy, match=f"process {process.pid}"):
                lab.set_parameters("Q1", beta=0.5)
            if request_ == "ctrl-c":
                process.send_signal(signal.SIGINT)
            else:
                getattr(lab.store, request_)("1")
            output, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, json.loads(output)["status"]) == (code, status)
    assert b"Traceback" not in errors
    lab.set_parameters("Q1", beta=0.5)
    assert lab.show("1").status == status
