"""The calls and tokens that cassettes hold, and what they would cost at a model's prices."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from ..graph.models.prices import priced
from ..graph.models.settings import Price
from ..graph.roles import ModelCall
from ..store.runs import model_usage
from .model_cassettes import read
from .scores import Figure, Scores

_LABELS = {
    "model_calls": "calls",
    "input_tokens": "input tokens",
    "output_tokens": "output tokens",
    "cost_usd": "cost in US dollars",
}
_K_AGENTS = {"Total: calls": "96", "Total: input tokens": "31,990"}
_CAVEAT = "theirs is one six-experiment tune-up; the manual's page on models counts ours in the same way"


def evaluate(cassettes: Sequence[Path], model: str | None, prices: Mapping[str, Price]) -> Scores:
    """Without a `model`, each call is priced for the model that answered it."""
    exchanges = [exchange for path in cassettes for exchange in read(path)]
    calls = [priced(e.role, model or e.request["model"], e.reply.get("usage"), prices) for e in exchanges]
    roles = {call.role: usage_of([other for other in calls if other.role == call.role]) for call in calls}
    total = usage_of(calls)
    figures = [f for name, usage in (roles | {"total": total}).items() for f in figures_of(name, usage)]
    figures = [
        replace(f, peer=_K_AGENTS[f.name], caveat=_CAVEAT) if f.name in _K_AGENTS else f for f in figures
    ]
    recorded = sorted({exchange.request["model"] for exchange in exchanges})
    return Scores(figures, total | {"roles": roles, "model": model, "recorded_from": recorded})


def usage_of(calls: Sequence[ModelCall]) -> dict[str, Any]:
    return model_usage([astuple(call) for call in calls])


def figures_of(part: str, usage: dict[str, Any]) -> list[Figure]:
    return [
        Figure(f"{part.capitalize()}: {label}", usage[name], usage["model_calls"])
        for name, label in _LABELS.items()
    ]
