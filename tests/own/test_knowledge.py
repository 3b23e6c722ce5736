import json
from pathlib import Path

import pytest

from tunegraph.tools.errors import InputError

NOTES = """\
# Handover routine

Fridge at 9 mK.

1. Run a Ramsey experiment. If it fails, go to step 4.
2. Get coffee. If it fails, retry 5 times.
3. Run Rabi
4. Run pingpong with
   2000 shots
"""


def test_a_draft_runs_only_once_it_is_accepted(command):
    Path("notes.txt").write_text(NOTES)
    status, imported = command("kb", "import", "notes.txt")
    (draft,) = imported["drafts"]
    assert status == 0 and draft["runs"] == ["ramsey", "rabi", "pingpong"]
    assert [one["place"] for one in imported["unplaced"]] == ["line 3", "line 6", "line 6"]
    assert "not accepted" in command("plan", draft["file"], "--bind", "dut=Q1")[1]["error"]
    assert command("plan", "Handover routine on Q1")[0] == 2
    assert "Handover" not in json.dumps(command("kb", "search", "handover routine")[1])

    assert command("kb", "accept", "handover_routine")[0] == 0
    first, _, last = command("plan", "Handover routine on Q1")[1]["stages"]
    assert first["on_failure"] == last["id"] and last["arguments"]["shots"] == 2000
    assert command("kb", "list")[1]["drafts"] == []


def test_an_import_overwrites_nothing(command):
    Path("notes.md").write_text(NOTES)
    first = Path(command("kb", "import", "notes.md")[1]["drafts"][0]["file"])
    first.write_text(edited := first.read_text().replace("2000", "3000"))
    second = command("kb", "import", "notes.md")[1]["drafts"][0]["file"]
    assert first.read_text() == edited and command("kb", "accept", first)[0] == 0
    assert "already" in command("kb", "accept", second)[1]["error"]


def test_procedures_that_name_each_other_stay_together(command):
    text = "# Weekly on `dut`\n## Steps\n- Amplitude check on `dut`\n"
    text += "# Amplitude check on `dut`\n## Steps\n- Pingpong"
    Path("notes.md").write_text(text)
    (draft,) = command("kb", "import", "notes.md")[1]["drafts"]
    assert draft["runs"] == ["Amplitude check on `dut`", "pingpong"]
    assert command("plan", draft["file"], "--bind", "dut=Q1")[0] == 2


def test_a_notebook_is_parsed_and_never_run(command):
    cells = [
        ("markdown", "# Coherence\n## First T1"),
        ("code", "%matplotlib inline\nimport os\nos.mkdir('ran')\nq = 'Q2'\nstop = 200 * 1e-6"),
        (
            "code",
            "result = t1(q, stop=stop, shots=500)\nplot_t1(result)\nstop = result.tau\necho(q, stop=stop)",
        ),
        ("code", "SimpleRamsey(dut=q, offset=0.1)\nrun_echo(qubit=2, stop_us=80)"),
    ]
    notebook = {"cells": [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]}
    Path("day.ipynb").write_text(json.dumps(notebook))
    imported = command("kb", "import", "day.ipynb")[1]
    assert not Path("ran").exists() and len(imported["unplaced"]) == 5
    command("kb", "accept", "coherence")
    assert [
        (stage["experiment"], stage["arguments"]) for stage in command("plan", "Coherence")[1]["stages"]
    ] == [
        ("t1", {"qubits": ["Q2"], "stop": 200e-6, "shots": 500}),
        ("echo", {"qubits": ["Q2"], "stop": 80e-6}),
    ]


def test_calls_of_the_labs_own_code_keep_its_units(command):
    command("init")
    Path("log.py").write_text("find_resonance('Q2', 6.99, span=20)")
    command("kb", "import", "log.py", "--lab", "lab.toml")
    (stage,) = command("plan", command("kb", "accept", "log")[1]["file"])[1]["stages"]
    assert stage["arguments"] == {"qubits": ["Q2"], "center": 6.99e9, "span": 20e6}


@pytest.mark.parametrize(
    "content",
    [
        "# Fully calibrate `dut`\n\n- Run Rabi.\n<!-- never closed".encode("ascii"),
        "# Fully calibrate `qubit`\r\n\r\n- Run T1 to 5 µs.".encode("utf-16"),
        "Fully calibrate `dut`\n=====\n\n- Run T1 to 5 µs.".encode("cp1252"),
        None,
    ],
)
def test_a_shipped_procedure_does_not_run_in_the_place_of_a_broken_one(own_lab, tmp_path, content):
    (tmp_path / "lab/mine").mkdir(parents=True)
    file = tmp_path / "lab/mine/tune.md"
    file.write_bytes(content) if content else file.symlink_to("unmounted")
    lab = own_lab('[knowledge]\nprocedures = ["mine"]')
    with pytest.raises(InputError, match="tune.md"):
        lab.plan("Fully calibrate Q1")
    assert lab.plan("Run Rabi on Q1")
    file.unlink()
    assert lab.plan("Fully calibrate Q1")


def test_check_lists_what_could_not_run(command):
    command("init")
    assert command("kb", "check", "--lab", "lab.toml") == (0, {"problems": []})
    Path("procedures/copy.md").write_text(Path("procedures/check_resonator.md").read_text())
    Path("procedures/empty.md").write_text("# Nothing yet\n")
    Path("procedures/two.md").write_text(
        "# Narrow look at `dut`\n- Find the resonance.\n"
        "# Wide look at `dut`\n- Find the resonance with span 1 GHz."
    )
    status, found = command("kb", "check")
    problems = {Path(one["file"]).stem: one["problem"] for one in found["problems"]}
    assert status == 1 and problems.keys() == {"copy", "empty", "two"} and "limits" in problems["two"]
