"""Real runs of each kind that a report has to show, made once for all of these tests."""

from dataclasses import asdict, replace

import pytest

from tunegraph import report
from tunegraph.graph import Lab
from tunegraph.simulator import Simulator
from tunegraph.store import Outcome, Store

BRANCHING = """# <script>alert(1)</script> <b>Check</b> \x1b[31m `dut`

## Steps
1. Measure T1 on `dut`. If T1 is below 1 us, go to step 3.
2. Run a Rabi experiment on `dut`.
3. Run an echo experiment on `dut`.
"""
SEARCH = """1. Propose the next Stark point for `duts`.
2. Run ZZ tomography on `duts` at the proposed `frequency`, `amplitude` and `phase`.
3. Propose the next Stark point for `duts`.
4. Run state tomography on Q1.
"""


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def store(home):
    return Store(home)


@pytest.fixture(scope="session")
def good(home):
    return Lab.simulated(seed=7, home=home).run("Fully calibrate Q1")


@pytest.fixture(scope="session")
def failed(home):
    return Lab.simulated(start="tuned", faults=["dead:Q2"], home=home).run(BRANCHING, dut=["Q1", "Q2"])


@pytest.fixture(scope="session")
def search(home):
    return Lab.simulated(start="tuned", home=home).run(SEARCH, duts=["Q1", "Q2"])


@pytest.fixture(scope="session")
def chip(store, good):
    """The good run's benchmark on 100 qubits, with errors that rise with their numbers. Q37 fails."""
    device, step = Simulator("lattice:10x10", 0, "tuned", ()).chip, good.steps[-1]
    plan = Lab.simulated("lattice:10x10", home=store.home).plan("Run randomized benchmarking on all qubits")
    run = store.runs.add("chip", "Benchmark", "", plan.model_dump_json(), {"chip": asdict(device)})
    plot = step.plot.model_dump_json()

    def fill():
        for number, qubit in enumerate(device.qubits, 1):
            store.steps.add(run, [(replace(step, number=number, path="1", target=qubit), {}, b"")])
            values = {"error_per_clifford": {"value": 2e-4 + number * 1e-6, "stderr": 1e-6}}
            verdict = replace(step.verdict, success=qubit != "Q37", values=values, updates={})
            store.steps.judge(run, number, verdict, plot, settled=True)

    store.db.transaction(fill)
    store.runs.set_status(run, "failed", Outcome("Failed: Q37.", failed=[["Q37"]]))
    report.write(store, run)
    return store.run(run)
