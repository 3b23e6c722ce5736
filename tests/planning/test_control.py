"""Control as people word it, against the plan that they mean. `sketch` explains the notation."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunegraph.graph.plan import ENDS
from tunegraph.tools.errors import InputError

UNTIL = "[abs(detuning)>=5000:1 x3] [abs(detuning)>=5000:failed]"

RETRIES = {
    "Run T1": "t1",
    "Run T1. Retry 3 times if failed.": "t1 r3",
    "Run T1. If failed, adjust the parameters and retry 3 times.": "t1 r3",
    "Run T1. If failed directly goto Failure.": "t1 r0",
    "Run T1 (at most 4 attempts)": "t1 r3",
    "Run T1, retrying up to five times": "t1 r5",
    "Run T1. Try up to 2 times.": "t1 r1",
    "Run T1. If the fit fails, try once more.": "t1 r1",
    "Run T1 with no retries": "t1 r0",
    "Run T1. If it fails, stop without retrying.": "t1 r0",
    "Run T1; give up after 4 attempts": "t1 r3",
    "Run T1 until it succeeds, at most 5 times": "t1 r4",
    "Run T1. If it fails twice in a row, abort.": "t1 r1",
    "Run T1. Retry up to 3 times on failure, otherwise fail.": "t1 r3",
    "Run T1 and echo. Do not retry.": "t1 r0 | echo r0",
    "Run T1, then run echo, retrying once": "t1 | echo r1",
    "1. Run T1. Retry 4 times.\n2. Run echo\n\nIf any step fails, retry once.": "t1 r4 | echo r1",
}
FAILURES = {
    "Run T1. If it fails, retry once, then go on.\nRun echo": "t1 r1 fail:2 | echo",
    "Run T1. Continue even if it fails.\nRun echo": "t1 fail:2 | echo",
    "Run T1. A failure here should not stop the procedure.": "t1 fail:complete",
    "Run T1 (optional)\nRun echo": "t1 fail:2 | echo",
    "Run T1. If it fails, that is fine. Go to step 3.\nRun echo\nRun Rabi": "t1 ok:3 fail:3 | echo | rabi",
    "1. Run T1\n2. Run echo\n\nIgnore any failures.": "t1 fail:2 | echo fail:complete",
    "Run T1. It should succeed.\nRun echo": "t1 | echo",
    "Run T1. If T1 is below 9 us, continue anyway; otherwise finish.\nRun echo": (
        "t1 [t1<9e-06:2] ok:complete | echo"
    ),
    "Run T1. Run echo even if T1 failed.": "t1 fail:2 | echo",
    "Run T1 and echo. If either fails, carry on.\nRun Rabi": "t1 fail:2 | echo fail:3 | rabi",
    "1. Run T1\n2. Run echo\n\nIf any step fails, continue.": "t1 fail:2 | echo fail:complete",
    "Run T1. If it fails, finish.\nRun echo": "t1 | echo",
    "Run T1. If it fails, continue.\nRun echo only if step 1 succeeded\nRun Rabi": "t1 fail:3 | echo | rabi",
    "Run Rabi\nRun DRAG. If it fails, go back to step 1, at most twice.": "rabi | drag [failure :1 x2]",
    "Run Rabi\nRun DRAG. Retry once. If it still fails, go back to the Rabi.": "rabi | drag r1 fail:1",
    "Run Ramsey. If it fails, run Rabi.\nRun DRAG": "ramsey ok:3 fail:2 | rabi | drag",
    "Run T1. If it fails, run Rabi and try again.": "t1 r0 ok:complete fail:2 | rabi [:1 x2] ok:failed",
    "Run T1. If successful, go to Complete. If not, go to Stage 2.\nRun echo": "t1 ok:complete fail:2 | echo",
}
BRANCHES = {
    "Run T1. If T1 is above 50 us, go to step 3.\nRun echo\nRun Rabi": "t1 [t1>5e-05:3] | echo | rabi",
    "Run T1\nIf T1 is below 50 us, run an echo\nRun Rabi": "t1 [t1<5e-05:2] ok:3 | echo | rabi",
    "1. Run T1\n2. If T1 < 9 us:\n   - Run echo\n   Otherwise:\n   - Run Rabi": (
        "t1 [t1<9e-06:2] ok:3 | echo ok:complete | rabi"
    ),
    "Run T1. If T1 < 9 us, skip the echo and run DRAG instead.\nRun echo\nRun Rabi": (
        "t1 [t1<9e-06:2] ok:3 | drag ok:4 | echo | rabi"
    ),
    "Run T1\nUnless T1 exceeds 50 µs, run an echo": "t1 [t1<=5e-05:2] ok:complete | echo",
    "Run T1\nRun echo. Skip this step if T1 is at least 50 us.\nRun Rabi": "t1 [t1>=5e-05:3] | echo | rabi",
    "Run T1. If T1 > 50 us skip steps 2 and 3.\nRun echo\nRun Rabi": "t1 [t1>5e-05:complete] | echo | rabi",
    "Run T1. If T1 is below 20 us, stop.\nRun echo": "t1 [t1<2e-05:failed] | echo",
    "Run T1. Stop here if T1 is above 20 us.\nRun echo": "t1 [t1>2e-05:complete] | echo",
    "Run T1. If T1 > 20 us, run echo; else run Rabi.": "t1 [t1>2e-05:2] ok:3 | echo ok:complete | rabi",
    "Run T1. Continue only if T1 is between 20 and 80 us.": "t1 [t1>=2e-05&t1<=8e-05:complete] ok:failed",
    "Run T1. If T1 is outside 20-200 us, go to Failure.": "t1 [t1<2e-05 or t1>0.0002:failed]",
    "Measure T1 and check that it is above 50 us": "t1 [t1<=5e-05:failed]",
    "Run T1 and echo. If T2 is less than half of T1, abort.": "t1 | echo [t2_echo<0.5*t1:failed]",
    "Run T1 and echo. If T1 and T2 are below 9 us, abort.": "t1 | echo [t1<9e-06&t2_echo<9e-06:failed]",
    "Run T1\nRun T1. If T1 is below 80% of the T1 from step 1, fail.": "t1 | t1 [t1<0.8*t1@1:failed]",
    "Run Rabi. If the stored T1 is below 50 us, abort.": "rabi [stored t1<5e-05:failed]",
    "Run Ramsey. If the frequency is above 5 GHz, abort.": "ramsey [frequency>5e+09:failed]",
    "Run Ramsey. If the detuning is above 1 MHz, abort.": "ramsey [abs(detuning)>1e+06:failed]",
    "Run Ramsey. If the detuning is above +1 MHz, abort.": "ramsey [detuning>1e+06:failed]",
    "Run Rabi. If pi_amplitude is above 0.9, abort.": "rabi [pi_amplitude>0.9:failed]",
    "Run readout. If the readout fidelity is below 90%, abort.": "readout [assignment_fidelity<0.9:failed]",
    "1. Run T1 and echo. If T1 > 9 us, go to step 3.\n2. Run Rabi and DRAG\n3. Run RB": (
        "t1 | echo [t1>9e-06:5] | rabi | drag | rb"
    ),
    "".join(f"{n}. Run T1\n" for n in range(1, 10))
    + "10. Run echo\n11. Run Rabi. On failure go to stage 10.": ("t1 | " * 9 + "echo | rabi fail:10"),
}
LOOPS = {
    "Run Ramsey until the detuning is below 5 kHz, at most 4 times": f"ramsey {UNTIL}",
    "Run Ramsey. Repeat until |detuning| < 5 kHz. Give up after 4 rounds.": f"ramsey {UNTIL}",
    "Run Ramsey\nRun Rabi\nRepeat steps 1-2 until detuning < 5 kHz (max 4 times)": f"ramsey | rabi {UNTIL}",
    "- Repeat up to 4 times until detuning < 5 kHz:\n  - Run Ramsey\n  - Run Rabi": f"ramsey | rabi {UNTIL}",
    "Run Ramsey. Repeat until detuning < 5 kHz, at most 4 times; otherwise continue.": (
        "ramsey [abs(detuning)>=5000:1 x3]"
    ),
    "Run T1. If T1 < 5 us, repeat this step, up to 3 times.": "t1 [t1<5e-06:1 x3] [t1<5e-06:failed]",
    "Loop at most 4 times: run Ramsey; stop when the detuning is below 5 kHz": f"ramsey {UNTIL}",
    "- Repeat 4 times:\n  - Run Ramsey\n  - If detuning < 5 kHz, exit the loop": f"ramsey {UNTIL}",
    "Run T1 three times": "t1 [:1 x2]",
    "Run Rabi\nRun DRAG\nRepeat steps 1 and 2 twice": "rabi | drag [:1 x2]",
    # A count that two stages would share is written out, so that it cannot be taken twice over.
    "Run RB. If it fails or the error is above 1%, go back to step 1, at most once.": (
        "rb [error_per_clifford>0.01:2] ok:complete fail:2 | rb [error_per_clifford>0.01:failed]"
    ),
}
APPROVALS = {
    "Run Rabi\nAsk me before running DRAG": "rabi | drag ask",
    "Run Rabi. Ask me before continuing.\nRun DRAG": "rabi | drag ask",
    "Run Rabi. Ask me first.\nRun DRAG": "rabi ask | drag",
    "Ask me before running DRAG\nRun DRAG": "drag ask",
}
REFUSED = {
    "Run T1\nRun echo. Go to step 10.": "line 2: There is no step 10",
    "Run T1. Go to step 1.": "never complete",
    "Run T1. Go to step 2 and run echo.\nRun Rabi": "line 1: 'run echo' can never run",
    "Run Rabi\nIf T1 is below 50 us, abort.": "line 2: No earlier step gives 'T1'",
    "Run T1. If T1 is below 50 MHz, abort.": "MHz cannot be converted",
    "Run T1. If T1 is below 50, abort.": "needs a unit",
    "Run T1. If the fringes beat, abort.": "the fringes beat",
    "Run T1. If 1 us < 2 us, abort.": "two numbers",
    "Run T1. Retry 3 times. Retry 5 times.": "both 3 and 5",
    "Run T1. Retry 2.5 times.": "2.5 times",
    "Run T1. Retry a few times.": "a few times",
    "Run T1. Retry 2 or 3 times.": "which count",
    "Run T1. If it fails, retry the Ramsey.": "no earlier step",
    "Run T1. Note: turn off the pump first.": "pump",
    "Run T1. Low T1: run Ramsey.": "Low",
    "Run T1\nThe Ramsey corrects the frequency.": "line 2: 'The Ramsey corrects the frequency.' only tells",
    "Run T1 and make coffee": "coffee",
    "Run Ramsey and readout amplitude 0.3": "0.3",
    "Run Rabi\nRun T1\nBefore the Rabi, run a Ramsey": "not the next step",
    "Run T1. If T1 is below 9 us, use 500 shots.": "depends on a condition",
    "Run T1. If T1 is good, finish.\nRun echo": "compare the value with a number",
    "Run Rabi until the pi amplitude changes by less than 1%": "two rounds of a loop",
    "Run T1. If T1 is below 9 us, do not store it.": "cannot depend on a rule",
    "Run T1 for each shade of grey": "list of qubits or of values",
    "Run T1. Otherwise run echo.": "does not follow an 'if'",
    "For each x in 1 to 99 by 1: for each y in 1 to 99 by 1: run T1": "more than 2000 stages",
}


@pytest.mark.parametrize(("text", "expected"), (RETRIES | FAILURES | BRANCHES | LOOPS | APPROVALS).items())
def test_control_is_read_as_meant(planned, sketch, text, expected):
    assert sketch(planned(text, dut="Q1")) == expected


@pytest.mark.parametrize(("text", "cause"), REFUSED.items())
def test_what_cannot_be_read_is_refused_with_its_cause(planned, text, cause):
    with pytest.raises(InputError) as error:
        planned(text, dut="Q1")
    assert cause in str(error.value)


PIECES = st.sampled_from(
    [
        *(
            "run T1",
            "run echo",
            "if it fails",
            "if T1 < 5 us",
            "unless T1 > 9 us",
            "otherwise",
            "retry",
            "twice",
        ),
        *(
            "at most 3 times",
            "go to step 1",
            "go to step 2",
            "continue",
            "stop",
            "finish",
            "repeat",
            "skip it",
        ),
        *("until T1 > 9 us", "until it succeeds", "while T1 < 2 us", "whatever the result", "ask me first"),
        *("if it succeeds", "do not retry", "for each qubit", "with 500 shots", "skip the next step", "then"),
    ]
)
JOINTS = st.sampled_from([" ", ", ", ". ", " and ", "\n- ", ":\n  - "])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(JOINTS, PIECES), max_size=7))
def test_any_mix_of_phrases_gives_a_sound_plan_or_a_refusal(planned, pieces):
    text = "- run T1" + "".join(joint + piece for joint, piece in pieces)
    try:
        plan = planned(text, dut="Q1")
    except InputError:
        return
    places = {stage.id for stage in plan.stages} | set(ENDS)
    for stage in plan.stages:
        assert {stage.on_success, stage.on_failure, *(branch.to for branch in stage.branches)} <= places
    assert ("echo" in text) == any(stage.experiment == "echo" for stage in plan.stages)
