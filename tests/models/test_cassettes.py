"""Real models' recorded answers, replayed with no server. docs/models.md gives the same figures."""

from contextlib import contextmanager

from tunegraph.evals import model_recordings as suites
from tunegraph.evals.model_cassettes import SHIPPED, replaying
from tunegraph.evals.trials import scratch_lab


@contextmanager
def replayed(name, knowledge_base):
    with scratch_lab(*suites.DEVICE) as lab, replaying(lab, SHIPPED / f"{name}.yaml"):
        lab.knowledge_base = knowledge_base
        yield lab


def test_a_whole_procedure_is_planned_and_translated_by_a_model(knowledge_base):
    with replayed("tune_up", knowledge_base) as lab:
        run = suites.tune_up(lab)
    assert run.status == "complete" and set(run.usage["roles"]) == {"planner", "translator"}
    ramsey, rabi, t1 = run.steps
    assert (ramsey.arguments["offset"], ramsey.arguments["stop"]) == (5e6, 1e-6)
    assert (rabi.arguments["shots"], t1.arguments["points"]) == (500, 41)
    assert abs(run.truth["Q1"]["frequency_error"]) < 1e5


def test_a_models_point_is_repaired_and_measured_and_a_useless_one_is_not_stored(knowledge_base):
    with replayed("search", knowledge_base) as lab:
        run = suites.search(lab)
    (measured,) = run.steps
    assert run.usage["roles"]["adviser"]["model_calls"] == 2
    assert (measured.experiment, measured.arguments["amplitude"]) == ("zz_tomography", 0)
    assert run.status == "failed" and "no usable point" in run.outcome.summary


def test_a_vision_models_verdicts_are_scored_in_each_way(knowledge_base):
    with replayed("inspection", knowledge_base) as lab:
        ways = suites.inspect(lab).details["comparison"]
    scores = {way: (found["accuracy"], len(found["false_passes"])) for way, found in ways.items()}
    assert scores == {
        "checks_alone": (1, 0),
        "plot_alone": (5 / 8, 2),
        "plot_with_examples": (2 / 8, 2),
        "all_together": (1, 0),
    }


def test_a_small_models_invented_arguments_are_all_refused(knowledge_base):
    with replayed("translation", knowledge_base) as lab:
        scores = suites.translate(lab).details
    assert (scores["accuracy"], scores["wrong_acceptances"]) == (0.2, 0)
