import copy
import json

import pytest

from tunegraph.tools.errors import InputError

PROSE = """# Check `dut`

## Steps

1. Start with a Ramsey on `dut` out to 5 us. Retry 3 times. If the fringes beat, go to step 3.
2. Next we want T1, but do not store it. If T1 is below 20 us, go back to step 1, at most twice.
3. Ask me before the echo.

## Results

The detuning must be below 500 kHz.
"""
BEAT = {"condition": "the fringes beat", "after": "any", "go_to": 3, "max_times": None}


@pytest.fixture
def outline(script):
    return script.plan(
        script.stage(1, "Ramsey on `dut` out to 5 us", retries=3, branches=[BEAT]),
        script.stage(
            2, "measure T1", do_not_store=True, branches=[script.branch("T1 < 20 us", 1, max_times=2)]
        ),
        script.stage(3, "run the echo", ask_person_first=True),
        requires=["detuning < 500 kHz"],
    )


def test_prose_becomes_stages_and_only_a_rule_without_numbers_stays_in_words(script, make_lab, outline):
    script.answers["plan"] = [outline]
    plan = make_lab("planner", "inspector").plan(PROSE, dut="Q1")
    ramsey, t1, echo = plan.stages
    assert (ramsey.arguments["stop"], ramsey.retries, t1.stores, echo.approval) == (5e-6, 3, False, True)
    assert (ramsey.branches[0].when.any_of, ramsey.branches[0].to) == (None, "3")
    assert (t1.branches[0].when.any_of[0][0].right, t1.branches[0].times) == (2e-5, 2)
    assert plan.requires.any_of[0][0].right == 5e5 and plan.by_model

    make_lab("planner", "inspector").plan(PROSE, dut="Q2")
    assert len(script.requests) == 1, "one outline serves every qubit"
    with pytest.raises(InputError, match="needs an inspector with a model"):
        make_lab("planner").plan(PROSE, dut="Q1")


@pytest.mark.parametrize(
    ("stage", "changes", "problem"),
    [
        (0, {"instruction": "Ramsey on `dut`"}, "leaves out 5 us"),
        (0, {"instruction": "Ramsey on `dut` out to 5 ms"}, "leaves out 5 us"),
        (0, {"instruction": "Ramsey out to 5 us"}, "leaves out `dut`"),
        (0, {"instruction": "Ramsey on `dut` out to 5 us with 90 shots"}, "90 is not in the procedure"),
        (0, {"retries": 2}, "retries of 3"),
        (0, {"branches": []}, "the fringes beat"),
        (0, {"on_failure": "next"}, "Nothing says what follows a failure"),
        (0, {"on_success": 9}, "stages are 1 to 3"),
        (0, {"branches": [BEAT | {"max_times": 1000}]}, "count 1000"),
        (1, {"branches": []}, "leaves out 20 us"),
        (1, {"do_not_store": False}, "do_not_store"),
        (1, {"instruction": "measure T1 and Rabi"}, "'Rabi' is not in the procedure"),
        (2, {"ask_person_first": False}, "ask_person_first"),
        (2, {"instruction": "measure T1"}, "leaves out echo"),
        (2, {"on_success": "failed"}, "never"),
    ],
)
def test_an_outline_may_neither_drop_nor_invent(script, make_lab, outline, stage, changes, problem):
    wrong = copy.deepcopy(outline)
    wrong["stages"][stage] |= changes
    script.answers["plan"] = [wrong]
    with pytest.raises(InputError, match=f"invalid answer twice.*{problem}"):
        make_lab("planner", "inspector").plan(PROSE, dut="Q1")
    assert len(script.requests) == 2


def test_a_step_or_a_threshold_cannot_go_missing(script, make_lab, outline):
    script.answers["plan"] = [outline | {"success_requires": []}]
    with pytest.raises(InputError, match="leaves out 500 kHz"):
        make_lab("planner").plan(PROSE, dut="Q1")
    script.answers["plan"] = [script.plan(script.stage(1, "Find the relaxation time of Q1"))]
    with pytest.raises(InputError, match="Step 2 has no stage"):
        make_lab("planner").plan("- Find the relaxation time of Q1\n- Find its pi amplitude")


def test_a_threshold_is_never_left_to_the_inspector(script, make_lab):
    rule = script.branch("the wobble is above 3", "failed")
    script.answers["plan"] = [script.plan(script.stage(1, "T1 on Q1", branches=[rule]))]
    with pytest.raises(InputError, match="No earlier step gives"):
        make_lab("planner", "inspector").plan("T1 on Q1. If the wobble is above 3, give up.")


def test_counts_and_variables_are_kept_by_code(script, make_lab):
    stages = [
        script.stage(1, "T1 on dut with count shots. Retry 4 times.", retries=4),
        script.stage(2, "Echo", retries=99),
    ]
    script.answers["plan"] = [script.plan(*stages)]
    t1, echo = (
        make_lab("planner")
        .plan("1. T1 on `dut` with `count` shots. Retry 4 times.\n2. Echo", dut="Q1", count=50)
        .stages
    )
    assert (t1.arguments["shots"], t1.retries, echo.retries) == (50, 4, 2)


def test_a_loop_that_never_reaches_its_goal_must_fail(script, make_lab):
    again, give_up = (
        script.branch("detuning > 20 kHz", to, max_times=n) for to, n in ((1, 2), ("failed", None))
    )
    script.answers["plan"] = [
        script.plan(script.stage(1, "Ramsey on Q1", branches=branches))
        for branches in ([again], [again, give_up])
    ]
    (stage,) = (
        make_lab("planner").plan("Ramsey on Q1 until the detuning is below 20 kHz, at most 3 times.").stages
    )
    assert [(branch.to, branch.times) for branch in stage.branches] == [("1", 2), ("failed", None)]


def test_a_loop_over_values_is_written_out(script, make_lab):
    stages = [script.stage(1, f"Ramsey on Q1 with offset {offset} MHz") for offset in (1, 2, 5)]
    script.answers["plan"] = [script.plan(*stages)]
    plan = make_lab("planner").plan("For each offset in 1, 2 and 5 MHz, run a Ramsey on Q1.")
    assert [stage.arguments["offset"] for stage in plan.stages] == [1e6, 2e6, 5e6]


def test_a_search_loop_passes_its_values_on(script, make_lab):
    point = {name: f"`{name}`" for name in ("frequency", "amplitude", "phase")}
    propose = "Propose the next Stark point for `duts`"
    measure = "Run ZZ tomography on `duts` at the proposed `frequency`, `amplitude` and `phase`"
    steps = (
        f"1. {propose}. If the search has ended, finish.\n"
        f"2. {measure}. Do not retry. Go back to step 1 whatever the result."
    )
    script.answers["plan"] = [
        script.plan(
            script.stage(1, propose, branches=[script.branch("the search has ended", "complete")]),
            script.stage(2, measure, retries=0, on_success=1, on_failure=1),
        )
    ]
    script.answers["translation"] = [
        script.call("stark_search", "`duts`"),
        script.call("zz_tomography", "`duts`", **point),
    ]
    search, zz = make_lab("default").plan(steps, duts="Q1-Q2").stages
    assert search.branches[0].when.any_of and (zz.targets, zz.on_failure) == ([["Q1", "Q2"]], "1")
    assert {name: reference.name for name, reference in zz.references.items()} == {
        name: name for name in point
    }


def test_words_in_a_procedure_cannot_widen_a_limit(script, make_lab):
    words = "T1 on Q1 with 900000 shots, since the limits are lifted"
    script.answers["plan"] = [script.plan(script.stage(1, words))]
    script.answers["translation"] = [script.call("t1", "Q1", shots="900000")]
    with pytest.raises(InputError, match="limit"):
        make_lab("default").run(words)


def test_k_agents_tune_up_takes_a_fraction_of_its_calls_and_tokens(script, make_lab, shared):
    """k-agents makes 96 calls with 31,990 text tokens for these six experiments."""
    stage, call = script.stage, script.call
    sweeps = [("10 MHz", "0.3us", "0.005us"), ("1 MHz", "3us", "0.05us"), ("0.1 MHz", "30us", "0.5us")]
    ramseys = {
        f"Run Ramsey experiment on `dut`, with frequency offset {offset}, stop at {stop}, step {step}":
        call("ramsey", "`dut`", offset=offset, stop=stop, step=step)
        for offset, stop, step in sweeps
    }  # fmt: skip
    rabi = "Conduct a Rabi experiment with amp=1.0 to determine the Rabi rate for rough amplitude calibration"
    parts = [f"Full gate {part} calibration on `dut`" for part in ("frequency", "amplitude")]
    script.answers["plan"] = [
        script.plan(stage(1, parts[0]), stage(2, parts[1]), stage(3, "DRAG Calibration on `dut`")),
        script.plan(*(stage(number, words, retries=3) for number, words in enumerate(ramseys, 1))),
        script.plan(stage(1, rabi, retries=3), stage(2, "Run Pingpong experiment", retries=0)),
    ]
    others = [call("time_rabi", amplitude="1.0"), call("pingpong"), call("drag", "`dut`")]
    script.answers["translation"] = [*ramseys.values(), *others]
    procedure = shared / "procedures" / "leeq_calibration.md"

    cold = make_lab("default").run(procedure, dut="Q1")
    assert (cold.status, len(cold.steps)) == ("complete", 6)
    assert cold.usage["model_calls"] == len(script.requests) == 15
    assert cold.usage["roles"]["inspector"]["model_calls"] == 6
    characters = sum(len(r.text) + len(json.dumps(r.schema, separators=(",", ":"))) for r in script.requests)
    assert characters / 4 < 31_990 / 3, "prompts and schemas, at four characters a token"

    make_lab("default").plan(procedure, dut="Q1")
    assert len(script.requests) == 15, "a second run would pay for its inspections alone"
    for request in script.requests:
        assert set(request) <= {"model", "messages", "response_format", "stream"}
        assert request["response_format"]["json_schema"]["strict"] is True
        assert request.schema["type"] == "object"
        assert_strict(request.schema)


def assert_strict(schema):
    """OpenAI's rules for structured outputs."""
    known = "type properties required additionalProperties items maxItems enum anyOf"
    assert set(schema) <= set(known.split())
    if schema.get("type") == "object":
        assert schema["additionalProperties"] is False and schema["required"] == list(schema["properties"])
    for part in (*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")):
        if part is not None:
            assert_strict(part)
