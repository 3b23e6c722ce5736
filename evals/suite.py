"""Every suite in one table, with the floors below which a change has made tunegraph worse."""

from dataclasses import replace

from . import calibration, cost, inspection, translation
from .model_cassettes import SHIPPED
from .scores import Scores
from .trials import GOOD, scratch_lab

# The embedding model's last digits depend on the processor, so a few held-out cases may tip either way.
TRANSLATION_FLOOR, MAX_WRONG_ACCEPTANCES = 0.965, 2
INSPECTION_FLOOR = 0.99
TRACES = {True: 120, False: 600}  # by `quick`
QUICK_SEEDS = 6
PRICED_FOR = "gpt-4o"  # the model of k-agents' figures


def evaluate(*, quick: bool) -> Scores:
    with scratch_lab() as lab:
        parts = {
            "translation": translation.evaluate(lab),
            "inspection": inspection.evaluate(lab, limit=TRACES[quick]),
        }
    parts["calibration"] = (
        calibration.evaluate(["tune_up"], count=QUICK_SEEDS) if quick else calibration.evaluate()
    )
    parts["cost"] = cost.evaluate(sorted(SHIPPED.glob("*.yaml")), PRICED_FOR, {})
    figures = [replace(figure, suite=name) for name, part in parts.items() for figure in part.figures]
    details = {name: part.details for name, part in parts.items()}
    return Scores(figures, details | {"regressions": regressions(details)})


def regressions(details: dict[str, dict]) -> list[str]:
    words, verdicts = details["translation"], details["inspection"]
    mis_set = [miss for miss in details["calibration"]["tune_up_misses"] if miss["status"] == "complete"]
    faults = {
        f"Translation accuracy is below {TRANSLATION_FLOOR:.1%}.": words["accuracy"] < TRANSLATION_FLOOR,
        "More instructions than before are misread.": words["wrong_acceptances"] > MAX_WRONG_ACCEPTANCES,
        f"Inspection accuracy is below {INSPECTION_FLOOR:.0%}.": verdicts["accuracy"] < INSPECTION_FLOOR,
        "A bad trace passed inspection.": verdicts["false_passes"],
        f"A tune-up ended as complete beyond {GOOD} x its coherence limit.": mis_set,
    }
    return [fault for fault, found in faults.items() if found]
