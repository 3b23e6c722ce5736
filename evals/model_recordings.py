"""What each shipped cassette holds. Recording one and replaying it run the same function."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..graph import Lab
from ..graph.models.settings import EMBEDDED, Model, Models
from ..store import Run
from ..tools.errors import InputError
from . import model_inspection, translation
from .model_cassettes import ROLES, SHIPPED, recording, use_models
from .scores import Scores
from .trials import scratch_lab

DEVICE = ("chain3", 0, "drifted")
# Few cases: the shipped cassettes prove the wiring, and were recorded on a fraction of one CPU core.
TRANSLATED = SHIPPED / "translation.jsonl"
INSPECTED = 8


def translate(lab: Lab) -> Scores:
    return translation.evaluate(lab, TRANSLATED)


def inspect(lab: Lab) -> Scores:
    return model_inspection.compare(lab, limit=INSPECTED)


def tune_up(lab: Lab) -> Run:
    return lab.run(SHIPPED / "tune_up.md", dut="Q1")


def search(lab: Lab) -> Run:
    return lab.run(SHIPPED / "search.md", duts="Q1-Q2")


SUITES: dict[str, tuple[Callable[[Lab], Any], tuple[str, ...]]] = {
    "translation": (translate, ("translator",)),
    "inspection": (inspect, ("inspector",)),
    "tune_up": (tune_up, ("planner", "translator")),
    "search": (search, ("adviser",)),
}
"""By the name of the cassette: what is run, and the roles that a model plays in it.

The tune-up has the embedded inspector, since a small vision model cannot be relied on to pass a good plot.
"""


def record(models: Models, override: str | None, folder: Path, names: Sequence[str] = ()) -> Iterator[Path]:
    """Record the named cassettes, or all, and give each file as it is done."""
    if unknown := set(names) - SUITES.keys():
        raise InputError(f"There is no cassette {min(unknown)}. There are {', '.join(SUITES)}.")
    for name in names or SUITES:
        suite, roles = SUITES[name]
        chosen = {role: models.of(role, override) if role in roles else None for role in ROLES.values()}
        if not any(chosen.values()):
            raise InputError(f"{name} needs a model as its {roles[0]}. Name one with --model or in lab.toml.")
        with scratch_lab(*DEVICE, models=models) as lab:
            use_models(lab, **{role: model or Model(name=EMBEDDED) for role, model in chosen.items()})
            with recording(lab, path := folder / f"{name}.yaml"):
                suite(lab)
        yield path
