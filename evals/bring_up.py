"""How often a cold qubit is brought up, and what runs do when the simulator's faults are on."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..simulator.faults import FAULTS
from .scores import Scores, median, share
from .trials import GOOD, grade, is_calibrated, is_false_success, scratch_lab

BRING_UP = "Bring up `dut` from scratch"
PROCEDURES: tuple[tuple[str | Path, str], ...] = (("Fully calibrate `dut`", "drifted"), (BRING_UP, "cold"))
"""Each with the start that it is meant for."""
PLACES = (("chain3", "Q1"), ("lattice:2x2", "Q1"), ("chain3", "Q2"), ("lattice:2x2", "Q2"), ("chain3", "Q8"),
          ("lattice:2x2", "Q4"))  # fmt: skip
SEEDS_PER_FAULT_RUN = 25
"""For this many cold qubits, each fault is run once with each procedure."""
RIGHT_DIAGNOSES = {
    "dead": {"no_signal"},
    "poor_readout": {"blobs_overlap", "imprecise", "no_signal"},
    "charge_beating": {"beating"},
    "t1_defect": {"too_few_oscillations", "sampling_too_coarse"},
    "drift": {"above_coherence_limit"},
}
"""What a run may fail with. It has to recover from the other faults."""


def evaluate(count: int, first_seed: int = 0) -> Scores:
    return cold(count, first_seed) + faulty(max(count // SEEDS_PER_FAULT_RUN, 1), first_seed)


def cold(count: int, first_seed: int = 0) -> Scores:
    trials = [trial(BRING_UP, "cold", seed) for seed in range(first_seed, first_seed + count)]
    return Scores(
        [
            share(
                f"Bring-up: complete, within {GOOD} x the coherence limit", list(map(is_calibrated, trials))
            ),
            median("Bring-up: error over the limit, median", [each["over_limit"] for each in trials]),
        ],
        {"bring_up_misses": [each for each in trials if not is_calibrated(each)]},
    )


def faulty(
    count: int, first_seed: int = 0, procedures: Iterable[tuple[str | Path, str]] = PROCEDURES
) -> Scores:
    """`count` seeds of each fault with each procedure."""
    trials = [
        trial(procedure, start, seed, fault)
        for procedure, start in procedures
        for fault in FAULTS
        for seed in range(first_seed, first_seed + count)
    ]
    right = [
        is_calibrated(each) or each["diagnosis"] in RIGHT_DIAGNOSES.get(each["fault"], ()) for each in trials
    ]
    fooled = [is_false_success(each) for each in trials]
    return Scores(
        [
            share("With a fault: recovered, or failed with the right diagnosis", right),
            share(f"With a fault: complete, but beyond {GOOD} x", fooled),
        ],
        {"fault_misses": [each for each, fine in zip(trials, right, strict=True) if not fine]},
    )


def trial(procedure: str | Path, start: str, seed: int, fault: str = "") -> dict[str, Any]:
    """One run. The seeds take turns among the qubits of chain3 and of a random lattice."""
    device, qubit = PLACES[seed % len(PLACES)]
    with scratch_lab(device, seed=seed, start=start, faults=[fault] if fault else []) as lab:
        run = lab.run(procedure, dut=qubit)
        failures = [f"{step.experiment}: {step.diagnosis}" for step in run.steps if not step.success]
        return {
            "procedure": str(procedure),
            "fault": fault,
            "device": device,
            "seed": seed,
            **grade(run, qubit),
            "diagnosis": run.steps[-1].diagnosis,
            "failed_steps": failures,
        }
