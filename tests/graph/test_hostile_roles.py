"""Whatever a planner, an inspector or an adviser proposes, the backend and the store stay within limits."""

import math
import tempfile

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tunegraph.graph import Hooks, Lab
from tunegraph.graph.driving import drive
from tunegraph.graph.inspection import Finding
from tunegraph.graph.plan import Branch, Condition, Plan, Reference, Stage
from tunegraph.tools.errors import InputError
from tunegraph.tools.experiment import Output
from tunegraph.tools.plots import Plot
from tunegraph.tools.pulses import Pulse
from tunegraph.tools.search import Search

LIMITS = {"amplitude": 0.6, "shots": 3000, "points": 400, "drive_window": 20e6, "sequence_duration": 2e-3}
numbers = st.sampled_from(
    [-50.0, -0.9, 0.0, 1e-6, 3e-3, 0.3, 0.59, 0.61, 1.0, 50.0, 3e7, 5e18, math.inf, math.nan]
)
counts = st.sampled_from([-1, 0, 11, 200, 401, 3001, 10**9])
arguments = st.fixed_dictionaries(
    {}, optional={"stop": numbers, "shots": counts, "points": counts, "qubits": st.just(["Q8"])}
)


class Hunt(Search):
    """Hunt for an amplitude."""

    observes = ("time_rabi",)
    outputs = {"amplitude": Output("amplitude")}

    def region(self):
        return {"amplitude": (0.0, 1.0)}

    def propose(self, history):
        return None

    best = propose

    def plot(self, history):
        return Plot()


class Hostile:
    reads_words, concurrency = True, 1

    def __init__(self, draw):
        self.draw = draw

    def inspect(self, experiment, analysis, stage):
        return Finding(self.draw(st.booleans()), "ok", "Trust me.", self.draw(arguments), ["it looks odd"])

    def advise(self, search, history):
        return {"amplitude": self.draw(numbers)}


class Recorder(Hooks):
    def __init__(self):
        self.jobs = []

    def before_acquisition(self, acquisition):
        self.jobs += acquisition.jobs


def stage(number, experiment, **rest):
    fixed = {"instruction": "", "targets": [["Q1"]], "retries": 1, "on_failure": str(number % 3 + 1)}
    return Stage(id=str(number), path=str(number), experiment=experiment, **fixed, **rest)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.data(), st.sampled_from(["rabi", "t1", "ramsey"]), arguments, st.booleans())
def test_nothing_outside_the_limits_gets_through(data, experiment, written, skip_the_plan_check):
    recorder = Recorder()
    loop = Branch(when=Condition(text="it looks odd"), to="1", after="any")
    plan = Plan(
        title="Hostile",
        stages=[
            stage(1, "hunt", on_success="2"),
            stage(2, "time_rabi", references={"amplitude": Reference(name="amplitude")}, on_success="3"),
            stage(3, experiment, arguments=written, on_success="complete", branches=[loop]),
        ],
    )
    with tempfile.TemporaryDirectory() as home:
        lab = Lab.simulated(
            home=home, tools=[Hunt], hooks=[recorder], limits=LIMITS, budget={"experiments": 8}
        )
        lab.roles.inspector = lab.roles.adviser = Hostile(data.draw)
        before = lab.parameters
        try:
            run = drive(lab, lab.executor.begin(plan), None) if skip_the_plan_check else lab.run(plan)
        except InputError:
            assert not recorder.jobs
            return
        assert not run.outcome.traceback
        assert len(run.trail) <= 8
        assert not any(
            step.success and not all(c["passed"] for c in step.verdict.checks) for step in run.steps
        )
        assert {change.target for change in run.changes} <= {"Q1"}
        assert np.isfinite(list(run.parameters["Q1"].values())).all()
        assert 0 < run.parameters["Q1"]["pi_amplitude"] <= 0.6

    for job in recorder.jobs:
        assert job.qubits == ("Q1",) and job.shots <= 3000 and len(job.sequences) <= 400
        for sequence in job.sequences:
            assert sequence.duration <= 2e-3
            for pulse in (tone for tone in sequence.tones if isinstance(tone, Pulse)):
                assert abs(pulse.amplitude) <= 0.6
                assert abs(pulse.frequency - before["Q1"]["frequency"]) <= 25e6  # the window, and the drift
