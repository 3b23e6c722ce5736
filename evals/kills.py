"""Whether a run that is killed at a random moment resumes to exactly the result of an undisturbed one.

Each trial is a real process, ended by SIGKILL. Children are forked from a server that has done the imports,
so that the kills land in the run and not in start-up.
"""

import multiprocessing
import random
import signal
import tempfile
import time
from multiprocessing.context import BaseContext
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any

from ..graph import Acquisition, Hooks, Lab
from ..graph.plan import Plan
from .scores import Scores, share

# Two batches, a retry, a branch and a nested procedure, so that every kind of state is in play.
PROCEDURE = """# Survive on `dut`
## Steps
1. Coarse pass on `dut`.
2. Measure T1 on `dut` up to 20 us. If T1 is above 100 us, go to complete.
3. Run a DRAG calibration on `dut`.

# Coarse pass on `dut`
## Steps
- Run a Ramsey experiment on `dut`.
- Run a Rabi experiment on `dut`.
"""


class _Ledger(Hooks):
    """Writes down each acquisition whose data were stored."""

    def __init__(self, home: Path) -> None:
        self.path = home / "acquired.txt"

    def after_acquisition(self, acquisition: Acquisition) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            file.write("".join(f"{job.key}\n" for job in acquisition.jobs))


def _work(home: Path, plan: Plan, started: Event) -> None:
    started.set()
    lab = Lab.simulated(home=home, hooks=[_Ledger(home)])
    if lab.store.headings():
        lab.resume("1")
    else:
        lab.run(plan)


def _trial(context: Any, plan: Plan, lifetimes: list[float]) -> tuple[Any, float, int]:
    """Kill a run after each lifetime, then let it end. Gives its result, its time and the kills that hit."""
    with tempfile.TemporaryDirectory(prefix="tunegraph-") as folder:
        home, hits, began = Path(folder), 0, 0.0
        for lifetime in (*lifetimes, None):
            started = context.Event()
            process = context.Process(target=_work, args=(home, plan, started))
            process.start()
            started.wait()
            began = time.monotonic()
            process.join(lifetime)
            process.kill()
            process.join()
            if process.exitcode not in (0, -signal.SIGKILL):
                raise RuntimeError(f"A run crashed by itself, with the exit status {process.exitcode}.")
            hits += process.exitcode != 0
        seconds = time.monotonic() - began
        store = Lab.simulated(home=home).store
        writes = [(c.target, c.name, c.old, c.new, c.step) for c in store.parameters.of_run("1")]
        acquired = _Ledger(home).path.read_text(encoding="utf-8").split()
        result = (store.run("1").to_json(), writes, len(acquired) - len(set(acquired)))
        store.close()
        return result, seconds, hits


def evaluate(count: int, seed: int = 0) -> Scores:
    """`count` kills, two to a run, so that a resumed run is killed too."""
    with tempfile.TemporaryDirectory(prefix="tunegraph-") as home:
        plan = Lab.simulated(home=home).plan(PROCEDURE, dut="Q1, Q2")
    context = _forks()
    _trial(context, plan, [])  # starts the server
    undisturbed, seconds, _ = _trial(context, plan, [])
    moments = random.Random(seed)
    identical: list[bool] = []
    while len(identical) < count:
        result, _, hits = _trial(
            context, plan, [moments.uniform(0, seconds), moments.uniform(0, seconds / 2)]
        )
        identical += [result == undisturbed] * hits
    return Scores([share("Kills: resumed to the identical result", identical)])


def _forks() -> BaseContext:
    context = multiprocessing.get_context("forkserver")
    modules = ("evals.kills", "graph.driving", "tools.experiments", "simulator.engine", "simulator.truth")
    context.set_forkserver_preload([*(f"tunegraph.{name}" for name in modules), "scipy.optimize", "qutip"])
    return context
