import signal
import sys

import pytest

from tunegraph.cli.signals import pause_on_signals
from tunegraph.graph import Hooks, Lab

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@pytest.fixture
def run_with(tmp_path):
    """Runs a Rabi experiment with some hooks, under the command line's signal handlers."""
    before = [signal.signal(number, signal.SIG_DFL) for number in SIGNALS]

    def run(**methods):
        lab = Lab.simulated(home=tmp_path, hooks=[type("Own", (Hooks,), methods)()])
        pause_on_signals(lab.executor)
        return lab.run("Rabi on Q1")

    yield run
    for number, handler in zip(SIGNALS, before, strict=True):
        signal.signal(number, handler)


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_pauses_and_its_echo_lets_the_abort_hook_finish(run_with, number):
    def on_abort(self, reason):
        signal.raise_signal(number)
        outputs.append("off")

    outputs = []
    run = run_with(before_acquisition=lambda *_: signal.raise_signal(number), on_abort=on_abort)
    assert (run.status, run.steps, outputs) == ("paused", [], ["off"])


def test_a_driver_that_swallows_the_interrupt_does_not_keep_the_run_going(run_with):
    def careless(self, acquisition):
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    assert run_with(before_acquisition=careless).status == "paused"


def test_an_import_is_not_left_half_done(run_with, tmp_path, monkeypatch):
    (tmp_path / "slow_driver.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert run_with(before_acquisition=lambda *_: __import__("slow_driver")).status == "paused"
    assert sys.modules.pop("slow_driver")
