import asyncio
import pickle
import threading
from pathlib import Path

import numpy as np
import pytest

from tunegraph.graph import Hooks, Lab
from tunegraph.graph.events import RunEnded, RunStarted, StageStarted, StepFinished
from tunegraph.tools.errors import InputError

TWO_STEPS = "# <img src=x> \x1b[2J\n\n## Steps\n1. Measure T1 on Q1.\n2. Run an echo experiment on Q1.\n"


@pytest.fixture
def lab(tmp_path):
    return Lab.simulated(start="tuned", home=tmp_path)


def test_a_stream_tells_the_whole_run_in_order(lab):
    events = list(lab.stream(TWO_STEPS))
    assert [type(event) for event in events] == [RunStarted, *[StageStarted, StepFinished] * 2, RunEnded]
    assert events[-1].run.status == "complete"
    assert events[2].step == events[-1].run.steps[0]
    assert events[2].changes[0].new == lab.parameters["Q1"]["t1"]


def test_a_refusal_reaches_the_reader(lab):
    with pytest.raises(InputError, match="Q7"):
        next(lab.stream("T1 on Q7"))
    with pytest.raises(InputError, match="Q7"):
        asyncio.run(lab.arun("T1 on Q7"))


@pytest.mark.parametrize(("last", "measured"), [(RunStarted, 0), (StageStarted, 0), (StepFinished, 1)])
def test_leaving_a_stream_pauses_before_another_pulse_and_frees_the_device(lab, last, measured):
    for event in lab.stream(TWO_STEPS):
        if isinstance(event, last):
            break
    paused = lab.show(event.run)
    assert (paused.status, len(paused.steps)) == ("paused", measured)
    assert [step.experiment for step in lab.resume(paused).steps] == ["t1", "echo"]


def test_a_run_whose_reader_has_stalled_can_still_be_stopped(lab):
    events = lab.stream(TWO_STEPS)
    run = next(events).run
    lab.store.stop(run)
    next(thread for thread in threading.enumerate() if thread.name == "tunegraph run").join(30)
    assert lab.show(run).status == "stopped"
    assert [type(event) for event in events] == [RunEnded]


def test_cancelling_a_task_pauses_its_run_even_in_mid_stage(tmp_path):
    measuring = threading.Event()

    class Slow(Hooks):
        def before_acquisition(self, acquisition):
            if not measuring.is_set():
                measuring.set()
                lab.executor.current.pause_requested.wait(30)

    async def cancel():
        task = asyncio.create_task(lab.arun(TWO_STEPS))
        await asyncio.to_thread(measuring.wait, 30)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return lab.show("1").status, (await lab.arun("T1 on Q2")).status

    lab = Lab.simulated(start="tuned", home=tmp_path, hooks=[Slow()])
    assert asyncio.run(cancel()) == ("paused", "complete")


def test_a_step_gives_its_data_with_units_and_its_fit(lab):
    (step,) = lab.run("T1 on Q1 from 0 to 300 us with 31 points").steps
    assert step.data["delay"].m_as("us") == pytest.approx(np.linspace(0, 300, 31))
    assert np.array_equal(step.data["signal"], step.trace.signal)
    assert [series.style for series in step.plot.panels[0].series] == ["points", "line"]


def test_records_print_briefly_show_markup_as_text_and_can_be_pickled(lab):
    plan = lab.plan(TWO_STEPS)
    run = lab.run(plan)
    for shown in (plan, run):
        assert "&lt;img src=x&gt;" in shown._repr_html_() and "<img" not in shown._repr_html_()
        assert "\x1b" not in repr(shown) and len(repr(shown)) < 100
    copy = pickle.loads(pickle.dumps(run))
    assert copy == run
    with pytest.raises(InputError, match="lab.show"):
        copy.report()


def test_the_tour_runs_in_a_real_kernel(tmp_path):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/tour.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    pages = [data["text/html"] for data in shown if "text/html" in data]
    assert "What changed" in pages[1] and "delay (µs)" in pages[2]
    assert {"text/plain": "'paused'"} in shown
    assert (tmp_path / "tune_up.html").exists()
