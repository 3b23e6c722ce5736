"""The simulator beside QuTiP's `mesolve`, timed in the same process, and where a run's time goes."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..graph.events import Event, StepFinished
from ..simulator import Simulator
from ..simulator.reference import reference_populations
from .scores import Figure, Scores
from .trials import scratch_lab
from .workloads import Workload, workloads

REPEATS = 3
TIGHT = 1e-8


def evaluate(*, check_errors: bool = True) -> Scores:
    figures = [figure for load in workloads(_device()) for figure in beside_mesolve(load, check_errors)]
    return Scores(figures + _parts_of_a_run())


def _device() -> Simulator:
    """A new one for each timing, so that none starts with anything cached."""
    return Simulator(start="tuned")


def _cpu_seconds(work: Callable[[], Any]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def beside_mesolve(load: Workload, check_errors: bool) -> list[Figure]:
    ours = statistics.median(_cpu_seconds(partial(_device().populations, load.job)) for _ in range(REPEATS))
    part = load.part(range(load.stride // 2, len(load.job.sequences), load.stride))
    options = {"tolerance": None, "average_detunings": False, "share_preparation": load.share_preparation}
    theirs = _cpu_seconds(partial(reference_populations, _device(), part, **options))
    theirs *= len(load.job.sequences) / len(part.sequences)
    figures = [
        Figure(f"{load.name}: simulator, s", ours, REPEATS),
        Figure(f"{load.name}: mesolve, s{', scaled up from a part' if load.stride > 1 else ''}", theirs),
        Figure(f"{load.name}: times faster", theirs / ours),
    ]
    if check_errors:
        checked = load.part(load.checked)
        exact = reference_populations(_device(), checked, tolerance=TIGHT)
        error = float(np.abs(_device().populations(checked) - exact).max())
        figures.append(Figure(f"{load.name}: largest error in population", error, len(load.checked)))
    return figures


def _parts_of_a_run() -> list[Figure]:
    """Wall time, with everything imported already."""
    with scratch_lab() as lab:
        lab.run("Fully calibrate Q2")
        playing: list[float] = []
        play, last_step = lab.backend.acquire, 0.0

        def timed(*arguments: Any) -> Any:
            began = time.perf_counter()
            results = play(*arguments)
            playing.append(time.perf_counter() - began)
            return results

        def note(event: Event) -> None:
            nonlocal last_step
            if isinstance(event, StepFinished):
                last_step = time.perf_counter()

        lab.backend.acquire = timed  # pyright: ignore[reportAttributeAccessIssue]
        began = time.perf_counter()
        plan = lab.plan("Fully calibrate Q1")
        planned = time.perf_counter()
        steps = len(lab.run(plan, listener=note).steps)
        ended = time.perf_counter()
    own = last_step - planned - sum(playing)
    return [
        Figure("Tune-up: planning and checking, s", planned - began),
        Figure("Tune-up: simulator, s", sum(playing)),
        Figure("Tune-up: guard, analysis, storage and graph, s", own),
        Figure("Tune-up: the same for each experiment, s", own / steps, steps),
        Figure("Tune-up: truth and report, s", ended - last_step),
    ]
