"""Other words for the same rule give the same plan, and a value can be named or pointed at."""

import pytest

from tunegraph.cli.language import warn_of_idle_steps
from tunegraph.graph.plan import Reference
from tunegraph.tools.errors import InputError

SAME = {
    "If it fails, continue.": [
        "If that doesn't work out, don't worry about it and keep going.",
        "Failures can be ignored.",
        "It does not matter whether this succeeds.",
        "However, if it happens to fail, that's okay.",
        "A failed T1 does not end the procedure.",
    ],
    "Do not retry.": [
        "This step should not be retried.",
        "Give it a single attempt.",
        "Don't bother retrying.",
    ],
    "Retry 4 times.": [
        "It can be retried up to four times.",
        "Use 4 retries for this step.",
        "On failure, re-run it (max. 4 retries).",
        "Five attempts are allowed.",
    ],
    "If T1 is below 20 us, fail.": [
        "Should T1 be below 20 us, the procedure should fail.",
        "If you measure a T1 of less than 20 us, treat the calibration as failed.",
        "If T1 is too short (below 20 us), there is no point in continuing, so abort.",
    ],
    "If it fails, go to step 3.": [
        "If none of the attempts succeeds, the procedure continues at step 3.",
        "If it fails for any reason, skip step 2 and go to step 3 (the Rabi).",
    ],
}


@pytest.mark.parametrize(("plain", "other"), [(plain, other) for plain in SAME for other in SAME[plain]])
def test_other_words_give_the_same_plan(planned, sketch, plain, other):
    plans = [planned(f"1. Run T1. {rule}\n2. Run echo\n3. Run Rabi", dut="Q1") for rule in (plain, other)]
    assert sketch(plans[0]) == sketch(plans[1])


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("Run T1 and call it `t`\nRun T1\nRun echo with stop at `t`", {"name": "t1", "stage": "1"}),
        ("Run T1. Store it as X.\nRun echo out to twice X", {"name": "t1", "stage": "1", "scale": 2}),
        ("Run T1\nUse twice that value as the stop time of an echo", {"name": "t1", "scale": 2}),
        ("Run Rabi\nRun time Rabi at that amplitude", {"name": "pi_amplitude"}),
        ("Run Rabi\nRun time Rabi using the resulting amplitude", {"name": "pi_amplitude"}),
        ("Run Rabi\nRun time Rabi with the amplitude from step 1", {"name": "pi_amplitude", "stage": "1"}),
    ],
)
def test_a_value_can_be_named_or_pointed_at(planned, text, reference):
    assert list(planned(text, dut="Q1").stages[-1].references.values()) == [Reference(**reference)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Run T1\nRun time Rabi at that amplitude", "line 2: No earlier step gives 'that amplitude'"),
        ("Run Ramsey\nRun echo out to twice that value", "line 2: 'that value' could be"),
        ("Run T1 and call it `dut`\nRun echo", "line 1: `dut` already has a value"),
        (
            "Run T1\nIf the weather is nice, finish",
            "line 2: Cannot read the condition 'the weather is nice'. Say",
        ),
    ],
)
def test_what_is_unclear_is_refused(planned, text, message):
    with pytest.raises(InputError, match=message):
        planned(text, dut="Q1")


def test_a_counted_jump_is_labelled_with_its_verdict(planned):
    plan = planned("Run Rabi\nRun T1. If it fails, go back to step 1, at most twice.", dut="Q1")
    assert plan.stages[1].branches[0].label == "it fails (at most 2 times)"


@pytest.mark.parametrize(("rule", "warns"), [("", True), (" Otherwise continue.", False)])
def test_a_step_that_never_runs_is_pointed_out(planned, capsys, rule, warns):
    warn_of_idle_steps(
        planned(f"1. Run Rabi. If it succeeds, finish early.{rule}\n2. Run time Rabi.", dut="Q1")
    )
    assert ("step 2 (line 2) never runs" in capsys.readouterr().err) == warns
