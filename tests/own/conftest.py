import json
import signal
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from tunegraph.cli.app import run
from tunegraph.graph import Lab

ROOT = Path(__file__).parents[2]


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def own_lab(tmp_path):
    """Writes a lab's files into a folder, and loads its lab.toml. All labs share one home."""

    def load(toml, folder="lab", **files):
        for name, text in {"lab.toml": toml, **{f"{k}.py": v for k, v in files.items()}}.items():
            (tmp_path / folder).mkdir(exist_ok=True)
            (tmp_path / folder / name).write_text(dedent(text))
        return Lab.load(tmp_path / folder / "lab.toml", home=tmp_path / "home")

    return load


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command with --json in this process, in an empty folder. Gives its exit status and output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def call(*words):
        monkeypatch.setattr(sys, "argv", ["tunegraph", *map(str, words), "--json"])
        with pytest.raises(SystemExit) as ended:
            run()
        return ended.value.code, json.loads(capsys.readouterr().out)

    return call
