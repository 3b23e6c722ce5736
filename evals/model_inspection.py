"""What a model adds to inspection: the comparison of arXiv:2412.07978, on traces whose verdict is known."""

from dataclasses import replace
from pathlib import Path

from ..graph import Lab
from ..graph.inspection import EmbeddedInspector, Finding, vetoed
from ..graph.models.forms import InvalidAnswer
from ..graph.models.inspector import ModelInspector
from ..graph.plan import Stage
from ..tools.errors import NoAnswer
from ..tools.experiment import Experiment
from ..tools.results import Analysis
from .inspection import Judge, score_judge
from .scores import Scores

CASES = 60
"""Each takes three calls."""
_CAVEAT = "the paper's figures are for GPT-4o on its own plots, and its fit alone has no checks."


def compare(lab: Lab, traces: Path | None = None, limit: int | None = None) -> Scores:
    """`accuracy` is that of all together, which is how a run inspects: the checks keep their veto."""
    inspector = lab.roles.inspector
    assert isinstance(inspector, ModelInspector)
    together = _answering(inspector)
    ways: dict[str, tuple[Judge, str]] = {
        "checks alone": (EmbeddedInspector().inspect, "54.4%"),
        "plot alone": (_answering(replace(inspector, sees_report=False, examples=None)), "80.0%"),
        "plot with examples": (_answering(replace(inspector, sees_report=False)), "96.9%"),
        "all together": (lambda e, analysis, stage: vetoed(together(e, analysis, stage), analysis), ""),
    }
    figures, details = [], {}
    for way, (judge, peer) in ways.items():
        scores = score_judge(lab, judge, traces, limit or (None if traces else CASES))
        right, *wrong = scores.figures
        figures.append(replace(right, name=f"Right verdicts, {way}", peer=peer, caveat=peer and _CAVEAT))
        figures += [replace(figure, name=f"{figure.name}, {way}") for figure in wrong]
        details[way.replace(" ", "_")] = scores.details
    return Scores(figures, details["all_together"] | {"comparison": details})


def _answering(inspector: ModelInspector) -> Judge:
    """Without a valid answer a run would end with nothing stored, so here the trace counts as failed."""

    def judge(experiment: Experiment, analysis: Analysis, stage: Stage) -> Finding:
        try:
            return inspector.inspect(experiment, analysis, stage)
        except (InvalidAnswer, NoAnswer) as error:
            return Finding(False, "invalid_answer", str(error))

    return judge
