import base64
import threading
import time

import pytest

from tunegraph.knowledge_base.examples import Examples
from tunegraph.tools.experiment import Experiment
from tunegraph.tools.experiments import BUILT_IN


def test_one_call_shows_the_plot_two_examples_and_the_fit(script, make_lab):
    lab = make_lab("inspector")
    run = lab.run("Rabi on Q1")
    (request,) = script.requests
    assert run.status == "complete" and len(request.images) == 3
    assert base64.b64decode(request.images[-1].partition(",")[2]) == lab.plot(run, 1)
    assert all(words in request.text for words in ("Good example: ", "Bad example: ", "Fit: pi_amplitude 0."))


def test_a_model_cannot_pass_what_the_checks_failed(script, make_lab):
    lab = make_lab("inspector", faults=["dead:Q1"])
    before = lab.parameters
    run = lab.run("Rabi on Q1. Do not retry.")
    assert (run.status, run.steps[0].diagnosis, lab.parameters) == ("failed", "no_signal", before)
    assert "Check failed: " in script.requests[0].text


def test_a_failed_plot_is_retried_with_the_changes_that_the_limits_allow(script, make_lab):
    script.answers["inspection"] = [
        script.inspection("fail", stop="0.2 ms", shots="300"),
        script.inspection("fail", shots="90000000"),
        script.inspection(),
    ]
    first, second, third = make_lab("inspector").run("T1 on Q1").steps
    assert (first.success, first.diagnosis, third.success) == (False, "odd_shape", True)
    assert (second.arguments["stop"], second.arguments["shots"], third.arguments["shots"]) == (2e-4, 300, 300)


@pytest.mark.parametrize(
    ("next_stage", "ran"), [("3", ["ramsey", "echo"]), ("by_verdict", ["ramsey", "t1", "echo"])]
)
def test_its_choice_of_stage_resolves_a_rule_in_words(script, make_lab, next_stage, ran):
    rule = script.branch("the fringes beat", 3, "any")
    stages = [
        script.stage(1, "Ramsey on Q1", branches=[rule]),
        script.stage(2, "T1"),
        script.stage(3, "Echo"),
    ]
    script.answers["plan"] = [script.plan(*stages)]
    script.answers["inspection"] = [script.inspection(next_stage=next_stage), script.inspection()]
    run = make_lab("planner", "inspector").run(
        "1. Ramsey on Q1. If the fringes beat, go to step 3.\n2. T1\n3. Echo"
    )
    assert [step.experiment for step in run.steps] == ran
    assert "if the fringes beat, next_stage is 3" in script.of("inspection")[0].text


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda s: s.inspection(next_stage="complete"), "invalid answer twice: next_stage"),
        (lambda s: s.inspection("fail", stop="300"), "invalid answer twice: stop = 300 needs a unit"),
        (lambda s: s.inspection("fail", shots="-5"), "invalid answer twice: t1: shots"),
        (lambda s: (400, {"error": {"message": "image_url is not supported"}}), "takes no images"),
        (lambda s: (500, {"error": {"message": "out of memory"}}), "server error"),
    ],
)
def test_with_no_verdict_nothing_is_stored_and_the_data_are_kept(script, make_lab, answer, said):
    script.answers["inspection"] = [answer(script)]
    lab = make_lab("inspector")
    before = lab.parameters
    run = lab.run("T1 on Q1")
    assert run.status == "failed" and said in run.outcome.error and lab.parameters == before

    script.answers["inspection"] = [script.inspection()]
    resumed = lab.resume(run)
    assert (resumed.status, resumed.usage["shots"]) == ("complete", run.usage["shots"])


def test_calls_run_side_by_side_up_to_the_limit(script, make_lab):
    pairs, under_way, most = threading.Barrier(2, timeout=20), [], []

    def answer(request):
        under_way.append(request)
        pairs.wait()  # a lone call would wait in vain
        time.sleep(0.05)
        most.append(len(under_way))
        under_way.pop()
        return script.inspection()

    script.answers["inspection"] = answer
    run = make_lab("inspector", models={"concurrency": 2}, device="lattice:2x2").run("T1 on all qubits")
    assert (run.status, run.usage["model_calls"], max(most)) == ("complete", 4, 2)


def test_every_built_in_has_a_good_and_a_bad_example(make_lab):
    lab = make_lab()
    examples = Examples(lab.knowledge_base, lab.home)
    for tool in BUILT_IN.values():
        if issubclass(tool, Experiment):
            assert {example.good for example in examples.shipped(tool)} == {True, False}, tool.name


def test_the_example_closest_to_the_fault_is_chosen_and_the_labs_own_go_first(make_lab):
    lab = make_lab()
    examples, rabi = Examples(lab.knowledge_base, lab.home), BUILT_IN["rabi"]
    plots = [example.path for example in examples.shipped(rabi)]
    examples.add("rabi", plots[0], good=False, caption="The amplifier saturates at high drive power.")
    examples.add("rabi", plots[1], good=False, caption="Only noise, as the cable was unplugged.")
    for topic, word in (
        ("no signal above the noise", "cable"),
        ("compression at large amplitude", "amplifier"),
    ):
        good, bad = examples.nearest(rabi, topic)
        assert good in examples.shipped(rabi) and word in bad.caption
