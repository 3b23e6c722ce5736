"""Runs a suite with a live model, a recorded one or none, and adds what the model used to its scores."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from ..graph import Lab
from .cost import figures_of, usage_of
from .model_cassettes import recording, replaying, use_models
from .scores import Figure, Scores


def scored(
    lab: Lab, suite: Callable[[Lab], Scores], record: Path | None = None, replay: Path | None = None
) -> Scores:
    use_models(lab, cache=False)  # the model is to be scored, not what it once said
    with replaying(lab, replay) if replay else recording(lab, record) if record else nullcontext() as tape:
        scores = suite(lab)
    if not (calls := lab.roles.take_calls()):
        return scores
    usage = usage_of(calls)
    scores += Scores(figures_of("model", usage), {"usage": usage})
    if tape:
        changed = Figure("Prompts changed since the recording", tape.changed, len(calls))
        scores += Scores([changed], {"changed_prompts": tape.changed})
    return scores
