"""The steps that a plan takes when measurements come out a given way, against what its author means."""

from dataclasses import dataclass, field

import pytest

from tunegraph.graph import Lab
from tunegraph.graph.plan import ENDS, Reference
from tunegraph.graph.values import Values
from tunegraph.graph.walk import Result, Walk

STORED = {"t1": 60e-6, "pi_amplitude": 0.4, "beta": 0.5}
FAILS = "fails"
RAMSEY, RB = "Run Ramsey. ", "Run RB. "


@dataclass
class Measured(Values):
    latest: dict = field(default_factory=dict)

    def _unscaled(self, reference):
        return (STORED if reference.stored else self.latest).get(reference.name)


def path(plan, outcomes):
    """`outcomes` has the values that each experiment gives, every time. Any other value is missing."""
    walk, values, names = Walk(), Measured(None, ["Q1"], 0), []
    while walk.at not in ENDS and len(names) < 30:
        stage = plan.stages[int(walk.at) - 1]
        name = (stage.experiment or "").replace("randomized_benchmarking", "rb")
        outcome = outcomes.get(name, {})
        values.latest |= {} if outcome == FAILS else outcome
        names += ["ask"] * stage.approval + [name] * bool(name)
        walk.advance(plan, stage, [Result(t, outcome != FAILS, values.holds) for t in walk.active(stage)])
    return " ".join([*names, walk.at])


SHORT, LONG = {"t1": {"t1": 10e-6}}, {"t1": {"t1": 90e-6}}
DETUNED, POOR = {"ramsey": {"detuning": -1e6}}, {"rb": {"error_per_clifford": 0.01}}

MISSING_VALUES = [
    (RAMSEY + "If T2* is below 10 us, fail.", {}, "ramsey failed"),
    (RAMSEY + "Unless T2* is below 10 us, finish.\nRun echo", {}, "ramsey echo complete"),
    (RAMSEY + "If T2* is not below 10 us, finish. Otherwise fail.", {}, "ramsey failed"),
    (RAMSEY + "If T2* is below 10 us, run echo.", {}, "ramsey echo complete"),
    (RAMSEY + "If T2* is above 10 us, run echo.", {}, "ramsey complete"),
    (RAMSEY + "Repeat while T2* is below 10 us, at most twice.", {}, "ramsey ramsey failed"),
    ("Run Ramsey until T2* is above 10 us, at most twice", {}, "ramsey ramsey failed"),
    ("Run T1 (optional)\nIf T1 is below 20 us, abort.", {"t1": FAILS}, "t1 t1 t1 failed"),
    ("- Run Ramsey\n## Results\nIt succeeds unless T2* is below 10 us.", {}, "ramsey failed"),
    ("- Run T1 (optional)\n## Results\nSuccess if every step succeeds.", {"t1": FAILS}, "t1 t1 t1 failed"),
    ("- Run T1 (optional)\n## Results\nSuccess if every step succeeds.", LONG, "t1 complete"),
]
COUNTS_THAT_RUN_OUT = [
    (RB + "If the error is above 0.1%, go back to step 1, at most once.", POOR, "rb rb failed"),
    (RB + "If the error is above 0.1%, repeat, at most once, then continue.", POOR, "rb rb complete"),
    (RB + "If the error is above 0.1%, measure it again.", POOR, "rb rb complete"),
    (
        RB + "If the error is below 0.1%, finish.\nRun DRAG. Go to step 1, but only once.",
        POOR,
        "rb drag rb drag failed",
    ),
    ("Run T1. If T1 is above 1 us, go back to step 1, at most once.", LONG, "t1 t1 complete"),
    (
        "Run Ramsey\nWhile the detuning exceeds 9 kHz, repeat step 1 (max 1 repeat).",
        DETUNED,
        "ramsey ramsey failed",
    ),
    (
        "Run Ramsey until the detuning is below 9 kHz, at most twice. If it never gets there, run Rabi.",
        DETUNED,
        "ramsey ramsey rabi complete",
    ),
    (
        "Run Ramsey until the detuning is below 9 kHz, at most twice\nIf it is still too large, continue",
        DETUNED,
        "ramsey ramsey complete",
    ),
    (
        "Run Rabi\nRun T1. Do not retry. If it fails, go back to step 1 and try again, at most once.",
        {"t1": FAILS},
        "rabi t1 rabi t1 failed",
    ),
]
STORED_VALUES = [
    ("Run T1. If T1 is below half the stored T1, fail.", SHORT, "t1 failed"),
    ("Run T1. If T1 has dropped by more than 20%, fail.", SHORT, "t1 failed"),
    ("Run T1. If T1 has dropped by more than 20%, fail.", LONG, "t1 complete"),
    ("Run T1. If T1 changed by more than 20%, fail.", LONG, "t1 failed"),
    ("Run T1. If it is more than 30% below the stored value, fail.", SHORT, "t1 failed"),
    ("Run T1. If it is worse than yesterday, fail.", LONG, "t1 complete"),
    (
        "Run DRAG. If beta differs from the stored beta by over 0.08, fail.",
        {"drag": {"beta": 0.45}},
        "drag complete",
    ),
    (
        "Run pingpong. If the amplitude offset is above 1% of the stored pi amplitude, run Rabi.",
        {"pingpong": {"amplitude_offset": -0.01}},
        "pingpong rabi complete",
    ),
    ("If the stored T1 is above 40 us, go to step 3\nRun T1\nRun echo", {}, "echo complete"),
    ("If the stored T1 is above 70 us, go to step 3\nRun T1\nRun echo", {}, "t1 echo complete"),
]
WORDINGS = [
    ("1. **Frequency.** Run a Ramsey.\n2. **Amplitude.** Run a Rabi.", {}, "ramsey rabi complete"),
    ("1. Repeat twice:\n   a. Run Rabi\n   b. Run T1", {}, "rabi t1 rabi t1 complete"),
    ("Run T1. If it succeeds, go to step 3.\nRun Rabi\nRun echo", {}, "t1 echo complete"),
    ("Run T1. Retry once, then go to Failure.\nRun echo", {}, "t1 echo complete"),
    ("Run T1. Retry once, then move on.\nRun echo", {"t1": FAILS}, "t1 t1 echo complete"),
    ("Run T1. If T1 is below 20 us, measure T1 once more.", SHORT, "t1 t1 complete"),
    (RB + "If the error is below 0.1%, go to Complete.", POOR, "rb failed"),
    ("Run T1. Is it above 50 us? If yes, finish. If no, run Rabi.", SHORT, "t1 rabi complete"),
    ("Run T1\nRun an echo on each qubit whose T1 is below 40 us", LONG, "t1 complete"),
    ("Run T1. If T1 is above 99 us fail, if it is above 50 us run echo.", LONG, "t1 echo complete"),
    ("Run T1. If T1 is below 20 us, ask me before continuing.\nRun echo", SHORT, "t1 ask echo complete"),
    ("Run T1. If T1 is below 20 us, ask me before continuing.\nRun echo", LONG, "t1 echo complete"),
    ("- Run T1\n## Results\nA T1 under 20 us is a failure.", SHORT, "t1 failed"),
    ("Measure T1 after running a Rabi", {}, "rabi t1 complete"),
]
ONE_MEANING = [
    ("Run T1. If T1 is below 20 us, stop early.\nRun echo", SHORT, "t1 failed"),
    ("Run T1. If it fails, finish early.\nRun echo", {"t1": FAILS}, "t1 t1 t1 failed"),
    ("Run T1. If T1 is below 20 us, skip the remaining steps and fail.\nRun echo", SHORT, "t1 failed"),
    ("Run T1. Verify that T1 is above 50 us. If not, run Rabi.", SHORT, "t1 rabi complete"),
    ("Run T1. Verify that T1 is above 50 us. If not, run Rabi.", LONG, "t1 complete"),
    ("Run T1. If it is above 50 us, run echo; if it is below that, run Rabi.", LONG, "t1 echo complete"),
    ("Run Rabi\nRun T1\nRepeat both steps once more", {}, "rabi t1 rabi t1 complete"),
    ("Run Rabi. Whatever happens, go on to the T1 measurement.\nRun T1", {}, "rabi t1 complete"),
    ("Run Ramsey. This is needed to correct the qubit frequency.", {}, "ramsey complete"),
    ("Run T1. Record the T1 value for later use.", {}, "t1 complete"),
    ("Repeat up to 2 times: run Ramsey until the detuning is below 9 kHz", DETUNED, "ramsey ramsey failed"),
    ("Run T1. If it succeeds, finish early.\nRun echo", {"t1": FAILS}, "t1 t1 t1 failed"),
]


@pytest.mark.parametrize(
    ("text", "outcomes", "expected"),
    MISSING_VALUES + COUNTS_THAT_RUN_OUT + STORED_VALUES + WORDINGS + ONE_MEANING,
)
def test_the_path_is_the_one_meant(planned, text, outcomes, expected):
    assert path(planned(text, dut="Q1"), outcomes) == expected


@pytest.mark.parametrize(
    ("text", "stores"),
    [
        ("Run T1 without storing the result, then run echo", [False, True]),
        ("Run T1 and echo. Do not update the parameters.\nRun Rabi", [False, False, True]),
        ("Run T1 (only measure)\nRun echo", [False, True]),
        ("# Main\n- Quick look, without saving anything\n# Quick look\n- Run T1\n- Run echo", [False, False]),
    ],
)
def test_a_step_can_measure_without_storing(planned, text, stores):
    assert [stage.stores for stage in planned(text, dut="Q1").walk()] == stores


def test_a_stored_value_can_be_an_argument(planned):
    plan = planned("Run T1\nRun echo with stop at 4 times the stored T1", dut="Q1")
    assert plan.stages[1].references == {"stop": Reference(name="t1", stored=True, scale=4)}


def test_a_run_can_open_with_a_rule_and_keeps_a_circuit_whole(tmp_path):
    lab = Lab.simulated(start="tuned", home=tmp_path)
    lab.set_parameters("Q1", t1="60 us")
    run = lab.run(
        "1. If the stored T1 of Q1 is above 40 us, go to step 3.\n2. Measure T1 on Q1.\n"
        "3. Run state tomography after a Hadamard on Q1, then an X on Q2."
    )
    assert [step.experiment for step in run.steps] == ["state_tomography"]
