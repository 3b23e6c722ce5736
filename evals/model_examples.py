"""Draws the shipped example plots from the simulator: `python -m tunegraph.evals.model_examples`."""

from collections.abc import Iterator

from ..knowledge_base.examples import SHIPPED, as_png, save_example
from ..simulator import Simulator
from ..tools.drawing import png
from ..tools.experiment import Experiment
from .inspection_cases import EXPERIMENTS, Case, cases
from .trials import scratch_lab

SEED = 500
"""No eval uses it, so no case is ever shown as its own example."""
ON_PAIRS = """
1. Calibrate a CZ gate between Q1 and Q2.
2. Run state tomography of a Bell state on Q1 and Q2.
3. Run process tomography of the CZ gate on Q1 and Q2.
"""


def draw() -> None:
    """A good plot of each built-in experiment, and one of each way in which it is known to fail."""
    drawn = {}
    for case in (*cases(first_seed=SEED), *_on_pairs()):
        if (name := f"{case.experiment.name}-{case.kind}") not in drawn:
            drawn[name] = case, as_png(png(case.experiment.analyse(case.trace).plot))
    for old in SHIPPED.glob("*.*"):
        old.unlink()
    for name, (case, image) in drawn.items():
        save_example(SHIPPED, name, case.experiment.name, case.good, case.caption, image)


def _on_pairs() -> Iterator[Case]:
    """The last good result of each experiment in a run, and the same pulses with one drive line dead."""
    broken = Simulator("chain3", SEED, "tuned", ("dead:Q2",))
    with scratch_lab("chain3", SEED, "tuned") as lab:
        run = lab.run(ON_PAIRS)
        assert run.status == "complete", run.outcome.summary
        latest = {step.experiment: step for step in run.steps if step.kind == "experiment" and step.success}
        for name in latest.keys() - set(EXPERIMENTS):
            experiment, trace = lab.stored(run, latest[name].number)
            yield Case(
                name, experiment, trace, True, "good", "A calibrated pair: this passes every check.", {}
            )
            yield _with_dead_line(experiment, broken)


def _with_dead_line(experiment: Experiment, broken: Simulator) -> Case:
    job = experiment.job()
    assert job
    (result,) = broken.acquire([job], lambda: None)
    caption = "The second qubit's drive line is dead, so that qubit never leaves 0."
    return Case(experiment.name, experiment, experiment.measure(result), False, "dead", caption, {})


if __name__ == "__main__":
    draw()
