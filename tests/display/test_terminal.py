import io
import os
import subprocess
import sys

import pytest
from rich.console import Console
from typer.testing import CliRunner

from tunegraph.cli.app import app
from tunegraph.cli.live import Board
from tunegraph.graph import Lab
from tunegraph.graph.events import StepFinished

TITLE = "[red]Check[/] <b>it</b> \x1b]0;owned\x07"
PROCEDURE = f"# {TITLE}\n\n## Steps\n1. Run a Rabi experiment on Q1.\n"


@pytest.fixture
def tunegraph(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    (tmp_path / "check.md").write_text(PROCEDURE)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False).output


def test_piped_output_is_plain_lines_with_the_title_as_text(tunegraph):
    for words in (["plan", "check.md"], ["run", "check.md"], ["runs"], ["show", "1"]):
        output = tunegraph(*words)
        assert "[red]Check[/] <b>it</b>" in output and not {"\x1b", "\x07", "\r"} & set(output)
    assert "±" in output.split("before")[1]
    assert f"Report: {os.path.normpath('.tunegraph/reports/run-1.html')}" in output


def test_reports_and_history_plots_are_written_where_asked(tunegraph, tmp_path):
    tunegraph("run", "check.md")
    tunegraph("report", "1", "-o", "out/r.html")
    assert "What changed" in (tmp_path / "out/r.html").read_text()
    for name in ("h.html", "h.png"):
        tunegraph("params", "history", "q1", "pi_amplitude", "--plot", name)
    assert "pi_amplitude (full scale)" in (tmp_path / "h.html").read_text()
    assert (tmp_path / "h.png").read_bytes().startswith(b"\x89PNG")


def test_a_chips_stage_takes_one_entry_and_names_what_failed(tunegraph):
    output = tunegraph("run", "T1 on all qubits", "--device", "lattice:3x3", "--fault", "dead:Q5")
    assert output.splitlines()[1:3] == ["[1-9] t1: 8 of 9 passed", "      no_signal: Q5"]
    assert tunegraph("show", "1") == output
    assert tunegraph("show", "1", "--target", "q2").splitlines()[1] == "[2] t1 Q2: passed"


def test_the_live_view_shows_a_chip_at_a_glance_and_what_models_cost(tmp_path):
    lab = Lab.simulated("lattice:3x3", faults=["dead:Q2"], home=tmp_path)
    board = Board(lab)
    for event in lab.stream("T1 on all qubits"):
        if not lab.store.runs.usage(event.run)["model_calls"]:
            lab.store.runs.add_model_call(event.run, "planner", 1000, 200, 0.0125)
        board.note(event)
        if isinstance(event, StepFinished) and event.step.target == "Q4":
            break

    def frame(height):
        console = Console(file=io.StringIO(), width=140, height=height)
        console.print(board)
        return console.file.getvalue()

    assert "■ ✗ ■ \n  ■ ○ ○ \n  ○ ○ ○" in frame(24)
    assert "3/9 1 failed" in frame(24) and "1,200 tokens, $0.0125" in frame(24)
    assert all(len(frame(height).splitlines()) <= height for height in range(4, 10))

    board, frames = Board(lab), []
    lab.resume(event.run, listener=lambda event: (board.note(event), frames.append(frame(24))))
    assert "■ ✗ ■ \n  ■ ○ ○ \n  ○ ○ ○" in frames[1]
    assert "■ ✗ ■ \n  ■ ■ ■ \n  ■ ■ ■" in frames[-1]


def test_in_a_terminal_an_approval_is_asked_between_live_views(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    (tmp_path / "check.md").write_text(PROCEDURE)
    (tmp_path / "lab.toml").write_text("[approval]\nwrites = true\n")
    words = ["-m", "tunegraph.cli", "run", "check.md", "--lab", "lab.toml"]
    environment = os.environ | {"TERM": "xterm"}
    child = pexpect.spawn(sys.executable, words, cwd=tmp_path, env=environment, encoding="utf-8", timeout=120)
    child.expect_exact("[later]: ")
    assert "Ctrl-C pauses" in child.before and "[red]Check[/]" in child.before and "\x07" not in child.before
    child.sendline("pi_amplitude=0.3")
    child.expect(pexpect.EOF)
    assert "→ 0.3" in child.before and "Run 1 is complete." in child.before
    child.close()
    assert child.exitstatus == 0


def test_completion_works_and_short_commands_load_no_heavy_library():
    environment = {"_TUNEGRAPH_COMPLETE": "complete_bash", "COMP_WORDS": "tunegraph rep", "COMP_CWORD": "1"}
    command = [sys.executable, "-X", "importtime", "-m", "tunegraph.cli"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.stdout.split() == ["report"]
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded and not loaded & {"numpy", "jinja2", "rich", "langgraph"}
