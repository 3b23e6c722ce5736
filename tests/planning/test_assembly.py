"""Qubits, variables, nested procedures, searches and results."""

from pathlib import Path

import pytest

from tunegraph.graph.plan import Plan, Reference
from tunegraph.tools.chip import Chip
from tunegraph.tools.errors import InputError

GATE = """
# Tune the gate between `control` and `target`
- Run Rabi on `target`
- Run a chevron on `control` and `target`
"""


def targets(plan):
    return [" ".join("-".join(target) for target in stage.targets) for stage in plan.walk()]


def test_another_labs_file_is_planned_unchanged(planned, sketch, shared):
    plan = planned(shared / "procedures" / "leeq_calibration.md", dut="q2")
    assert sketch(plan) == "(ramsey r3 | ramsey r3 | ramsey r3) | (time_rabi r3 | pingpong r0) | drag"
    assert [stage.path for stage in plan.walk()] == ["1.1", "1.2", "1.3", "2.1", "2.2", "3"]
    assert targets(plan) == ["Q2"] * 6
    assert plan.stages[2].place.endswith("leeq_calibration.md, line 11")
    assert Plan.model_validate_json(plan.model_dump_json()) == plan


def test_naming_a_procedure_gives_its_own_plan_unless_there_is_a_rule(planned):
    plan = planned("Fully calibrate Q1")
    assert plan.stages[-1].experiment == "randomized_benchmarking"
    assert plan.stages[-1].path == plan.stages[-1].id
    (stage,) = planned("Fully calibrate Q1. Retry once.").stages
    assert (stage.retries, len(stage.procedure.stages)) == (1, len(plan.stages))


def test_a_whole_chip_has_as_many_stages_as_one_qubit(planned):
    chip = Chip(tuple(f"Q{number}" for number in range(1, 1025)))
    plan = planned("Fully calibrate `dut`", chip=chip, dut="all")
    assert len(plan.stages) == len(planned("Fully calibrate Q1").stages)
    assert len(plan.targets) == 1024


@pytest.mark.parametrize(
    ("text", "bindings", "expected"),
    [
        ("Run T1", {"dut": "q1,q3"}, ["Q1 Q3"]),
        ("Run T1 on `dut`", {"dut": ["Q2", "q1"]}, ["Q2 Q1"]),
        ("Run T1 and echo on Q2", {}, ["Q2", "Q2"]),
        ("Run T1 on Q1, then echo; run Rabi on Q2", {}, ["Q1", "Q1", "Q2"]),
        ("Run T1 on Q2\nRun echo", {"dut": "Q1"}, ["Q2", "Q1"]),
        ("For each qubit in Q1, Q3: run T1, then echo", {}, ["Q1 Q3", "Q1 Q3"]),
        ("- Tune Q2:\n  - Run Rabi\n  - Run DRAG", {}, ["Q2", "Q2"]),
        ("Run T1 on Q1. Repeat on Q2.", {}, ["Q1", "Q2"]),
        ("Run a chevron\nRun T1", {"duts": "Q2-Q1"}, ["Q2-Q1", "Q2 Q1"]),
        ("Run a chevron", {"duts": "all pairs"}, ["Q1-Q2 Q2-Q3"]),
        ("Align the mirror", {}, [""]),
        (GATE, {"control": "Q2", "target": "Q1"}, ["Q1", "Q2-Q1"]),
        ("# Main\n- Tune the gate on all pairs" + GATE, {}, ["Q2 Q3", "Q1-Q2 Q2-Q3"]),
    ],
)
def test_each_stage_gets_its_qubits(planned, text, bindings, expected):
    assert targets(planned(text, **bindings)) == expected


@pytest.mark.parametrize(
    ("text", "bindings", "offsets"),
    [
        ("Run Ramsey with offset `f`", {"f": "2 MHz"}, [2e6]),
        ("Run Ramsey with offset `f`", {"f": 2e6}, [2e6]),
        ("- Run Ramsey\n  - offset: 2 MHz\n  - Retry once", {}, [2e6]),
        ("For offset = 1 MHz, 2 MHz run Ramsey", {}, [1e6, 2e6]),
        ("For each offset in 1, 2 and 5 MHz, run a Ramsey", {}, [1e6, 2e6, 5e6]),
        (
            "For each offset from 1 to 2 MHz in steps of 500 kHz, run Ramsey at that offset",
            {},
            [1e6, 1.5e6, 2e6],
        ),
        ("For each `f` in `offsets`, run Ramsey with offset `f`", {"offsets": [1e6, 2e6]}, [1e6, 2e6]),
        ("Run Ramsey with offset 1 MHz. If it fails, retry with offset 5 MHz.", {}, [1e6, 5e6]),
    ],
)
def test_values_reach_the_arguments(planned, text, bindings, offsets):
    assert [stage.arguments["offset"] for stage in planned(text, dut="Q1", **bindings).stages] == offsets


def test_a_value_can_come_from_a_numbered_step(planned):
    plan = planned("Run T1 and Rabi\nRun T1\nRun echo out to twice the T1 from step 1", dut="Q1")
    assert plan.stages[3].references == {"stop": Reference(name="t1", stage="1", scale=2)}


def test_a_search_is_a_written_loop(planned, sketch):
    text = """
    1. Propose the next bias point for `duts`. If the search has ended, go to step 3.
    2. Run a chevron at the proposed `frequency` and `amplitude`. Do not retry. Go back to step 1 whatever
       the result.
    3. Run T1
    """
    plan = planned(text, duts="Q1-Q2")
    assert sketch(plan) == "bias_search r0 [searching==0:3] | chevron r0 ok:1 fail:1 | t1"
    assert plan.stages[1].references == {name: Reference(name=name) for name in ("frequency", "amplitude")}


def test_a_search_that_has_converged_is_not_taken_for_a_verdict(planned, sketch):
    plan = planned(
        "Propose the next bias point. If the search has converged, finish.\nRun a chevron", duts="Q1-Q2"
    )
    assert sketch(plan) == "bias_search r0 [searching==0:complete] | chevron"


def test_a_nested_procedure_keeps_the_value_that_it_was_given(planned, sketch):
    text = """
# Find the gate of `duts`
- Run BiasSearch with `duts`. Proceed to the next stage if exp_continue. If not exp_continue, go to
  Complete stage if there is a best frequency and go to Failed state if there is not.
- Do an iterative test at the advised frequency on `duts`. Go back the Stage 1 whether the result is.
# Iterative test at `frequency` on `duts`
- Run a chevron with frequency=`frequency`
"""
    plan = planned(text, duts="Q1-Q2")
    assert sketch(plan) == (
        "bias_search r0 [searching!=0:2] [searching==0&frequency@1==frequency@1:complete]"
        " [searching==0:failed] | (chevron) ok:1 fail:1"
    )
    assert plan.stages[1].procedure.stages[0].references == {
        "frequency": Reference(name="frequency", stage="1")
    }


def test_a_labs_own_values_and_flags_decide_branches(planned, sketch):
    plan = planned(
        "Align the mirror. If the power is below 1 mW, repeat, at most 3 times. If it is not locked, fail."
    )
    assert sketch(plan) == "align_mirror [power<0.001:1 x3] [power<0.001:failed] [locked==0:failed]"


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ("Whether it worked, and if so, what T1 is.", "t1"),
        ("It succeeds if T1 is above 30 us. Report T1.", "t1 => t1>3e-05"),
        ("Fail if T1 < 30 us.", "t1 => t1>=3e-05"),
        ("Report T1, which must be at least 30 us.", "t1 => t1>=3e-05"),
        ("Success if:\n- T1 > 20 us\n- T1 < 900 us", "t1 => t1>2e-05&t1<0.0009"),
    ],
)
def test_results_decide_the_outcome(planned, sketch, results, expected):
    plan = planned(f"## Steps\n- Run T1 on Q1\n## Results\n{results}")
    assert (sketch(plan), plan.reports) == (expected, ["t1"])


@pytest.mark.parametrize(
    ("text", "bindings", "cause"),
    [
        ("# Check `dut`\n- Run T1", {}, "needs a value for `dut`"),
        ("Run T1", {}, "needs a qubit"),
        ("Run T1", {"dut": "Q7"}, "no qubit Q7"),
        ("Run a chevron", {"duts": "Q1-Q3"}, "not coupled"),
        ("Run T1 on Q1", {"dut": "Q2"}, "Nothing uses `dut`"),
        ("Run T1 on Q1", {"offset": "1 MHz"}, "Nothing uses `offset`"),
        ("- Run T1 on Q1\n## Results\nThe purity is about 0.9.", {}, "line 3"),
        (
            "# Morning check\n- Evening routine\n# Evening routine\n- Morning check",
            {},
            "line 4: This is an endless",
        ),
    ],
)
def test_mistakes_are_found_when_planning(planned, text, bindings, cause):
    with pytest.raises(InputError, match=cause):
        planned(text, **bindings)


def test_the_manuals_example_is_planned(planned):
    manual = (Path(__file__).parents[2] / "docs" / "procedures.md").read_text()
    plan = planned(manual.split("```markdown")[1].split("```")[0], dut="Q1")
    assert plan.stages[-1].experiment == "randomized_benchmarking"
    assert plan.reports == ["error_per_clifford", "t1"]
