"""How often a single-qubit procedure leaves a drifted qubit at its coherence limit."""

from pathlib import Path

from .scores import Scores, median, share
from .trials import GOOD, grade, is_calibrated, is_false_success, scratch_lab

MIS_SET = 2.0  # times the coherence limit


def evaluate(count: int, first_seed: int = 0, procedure: Path | None = None) -> Scores:
    """Each seed takes the next qubit of chain3, bound to `dut`."""
    with scratch_lab() as lab:
        qubits = lab.backend.chip.qubits
        plans = {qubit: lab.plan(procedure or "Fully calibrate `dut`", dut=qubit) for qubit in qubits}
    trials = []
    for seed in range(first_seed, first_seed + count):
        qubit = qubits[seed % len(qubits)]
        with scratch_lab(seed=seed) as lab:
            run = lab.run(plans[qubit])
        trials.append({"seed": seed, **grade(run, qubit)})
    good = [is_calibrated(trial) for trial in trials]
    fooled = [is_false_success(trial, MIS_SET) for trial in trials]
    return Scores(
        [
            share(f"Tune-up: complete, within {GOOD} x the coherence limit", good),
            share(f"Tune-up: complete, but beyond {MIS_SET:g} x", fooled),
            median("Tune-up: error over the limit, median", [trial["over_limit"] for trial in trials]),
        ],
        {"tune_up_misses": [trial for trial, fine in zip(trials, good, strict=True) if not fine]},
    )
