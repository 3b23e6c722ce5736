import json
import signal
import sys

import pytest

from tunegraph.cli.app import run


@pytest.fixture
def tunegraph(tmp_path, monkeypatch, capsys):
    """Runs a command in this process. Gives its exit status and its output, parsed if it is JSON."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["tunegraph", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            run()
        out, err = capsys.readouterr()
        return ended.value.code, json.loads(out) if "--json" in words else out + err

    return command
