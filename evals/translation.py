"""Whether instructions become the right call with the right values, and the rest are refused.

The shipped cases are model-labelled. The report gives only totals for those that are held out, so that
nobody tunes on them.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..graph import Lab
from ..graph.translation import Call, EmbeddedTranslator, Refusal, Scope
from ..knowledge_base import KnowledgeBase
from ..tools.errors import InputError, NoAnswer
from ..tools.text_files import read_text
from .scores import Figure, Scores, share
from .translation_crowd import CROWD, crowd
from .translation_labs import MadeUpLab

HELD_OUT = Path(__file__).parent / "translation_cases" / "held_out.jsonl"
TUNING = HELD_OUT.with_name("tuning.jsonl")
OTHER_LABS = HELD_OUT.with_name("labs")
MAX_FILE_BYTES = 10_000_000
# Labels give an angle such as pi/2 to about seven digits.
RELATIVE_TOLERANCE = 1e-6
REFUSED = "refused"


class Case(BaseModel):
    """One line of a cases file."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    text: str = Field(min_length=1)
    experiment: str | None = None
    procedure: str | None = None
    """Its title, or the words that it starts with."""
    refuse: bool = False
    arguments: dict[str, Any] = {}
    """All that the words set, in SI units. A procedure's qubits may be given together, as `qubits`."""
    causes: list[str] = []
    """The words for which it must be refused. Only the judge's training reads them."""

    @model_validator(mode="after")
    def _has_one_label(self) -> Self:
        if sum(map(bool, (self.experiment, self.procedure, self.refuse))) != 1:
            raise ValueError('needs exactly one of "experiment", "procedure" and "refuse": true')
        return self

    @property
    def label(self) -> str:
        return self.experiment or self.procedure or REFUSED


@dataclass(frozen=True)
class Outcome:
    case: Case
    answer: Call | Refusal

    @property
    def chosen(self) -> str:
        """What was called, in the label's own words if it is the same thing."""
        if isinstance(self.answer, Refusal):
            return REFUSED
        if not self.answer.procedure:
            return str(self.answer.experiment)
        title, label = self.answer.procedure.title, self.case.procedure
        return label if label and title.casefold().startswith(label.casefold()) else title

    @property
    def right_choice(self) -> bool:
        return self.chosen == self.case.label

    @property
    def exact(self) -> bool:
        if isinstance(self.answer, Refusal) or not self.right_choice:
            return self.right_choice
        arguments = self.answer.to_json()["arguments"]
        if self.answer.procedure and "qubits" in self.case.arguments:
            qubits = [qubit for group in self.answer.targets or [] for qubit in group]
            arguments = {k: v for k, v in arguments.items() if not isinstance(v, list)} | {"qubits": qubits}
        return same(self.case.arguments, arguments)

    @property
    def wrongly_accepted(self) -> bool:
        return isinstance(self.answer, Call) and not self.exact

    def to_json(self) -> dict[str, Any]:
        return {**self.case.model_dump(exclude_defaults=True), "got": self.answer.to_json()}


def evaluate(lab: Lab, cases: Path | None = None, limit: int | None = None) -> Scores:
    """Score the lab's translator on the shipped cases, or on a file of the lab's own.

    `accuracy` and the other totals are those of the held-out part, or of the whole of a lab's file.
    `limit` takes an even sample of that many cases from those alone, since a model's calls cost money.
    """
    if limit is not None and limit < 1:
        raise InputError(f"The limit must be at least 1, not {limit}.")
    scored = translate_all(lab.translate, _sample(read_cases(cases or HELD_OUT), limit))
    figures, details = _figures(scored), _totals(scored)
    if cases:
        return Scores(figures, details | _mistakes(scored))
    scores = Scores(figures, details)
    if isinstance(lab.roles.translator, EmbeddedTranslator) and not limit:
        return scores + _in_a_crowd(lab, scored) + _in_other_labs()
    return scores


def _in_other_labs() -> Scores:
    """Cases for labs whose classes and procedures the judge has never seen."""
    outcomes: list[Outcome] = []
    for path in sorted(OTHER_LABS.glob("*.jsonl")):
        lab = MadeUpLab.of(path)
        outcomes += translate_all(partial(lab.translator().translate, scope=lab.scope()), read_cases(path))
    wrong = [outcome.wrongly_accepted for outcome in outcomes]
    figures = [
        share("Exact, in labs with classes of their own", [outcome.exact for outcome in outcomes]),
        share("Accepted wrongly, in those labs", wrong),
    ]
    return Scores(figures, {"other_labs": {"accuracy": _accuracy(outcomes), "wrong_acceptances": sum(wrong)}})


def _in_a_crowd(lab: Lab, alone: list[Outcome]) -> Scores:
    """The valid cases again, among many more classes. Those might rightly serve the cases to be refused."""
    valid = [outcome for outcome in alone if not outcome.case.refuse]
    translator = EmbeddedTranslator(KnowledgeBase({**crowd(), **lab.knowledge_base.tools}), lab.backend.chip)
    among = translate_all(partial(translator.translate, scope=Scope()), [outcome.case for outcome in valid])
    figures = [
        share("Exact, on the valid cases", [outcome.exact for outcome in valid]),
        share(f"The same, with {CROWD} more experiment classes", [outcome.exact for outcome in among]),
    ]
    wrong = sum(outcome.wrongly_accepted for outcome in among)
    return Scores(
        figures, {"crowd": {"alone": _accuracy(valid), "among": _accuracy(among), "wrong_acceptances": wrong}}
    )


def translate_all(translate: Callable[[str], Call], cases: Sequence[Case]) -> list[Outcome]:
    outcomes = []
    for case in cases:
        try:
            outcomes.append(Outcome(case, translate(case.text)))
        except Refusal as refusal:
            outcomes.append(Outcome(case, refusal))
        except NoAnswer as error:
            outcomes.append(Outcome(case, Refusal(str(error))))
    return outcomes


def read_cases(path: Path) -> list[Case]:
    lines = read_text(path, MAX_FILE_BYTES).split("\n")
    cases = [_case(line, f"{path}, line {n}") for n, line in enumerate(lines, 1) if line.strip()]
    if not cases:
        raise InputError(f"{path} holds no cases.")
    return cases


def _case(line: str, place: str) -> Case:
    try:
        return Case.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"].removeprefix("Value error, ")])
        raise InputError(f"{place}: {cause}. Each line is one JSON object, for one case.") from None


def _sample(cases: list[Case], limit: int | None) -> list[Case]:
    count = min(limit or len(cases), len(cases))
    return [cases[(2 * n + 1) * len(cases) // (2 * count)] for n in range(count)]


def same(expected: Any, got: Any) -> bool:
    if isinstance(expected, dict) and isinstance(got, dict):
        return expected.keys() == got.keys() and all(same(expected[key], got[key]) for key in got)
    if isinstance(expected, list) and isinstance(got, list):
        return len(expected) == len(got) and all(map(same, expected, got))
    if isinstance(expected, str) and isinstance(got, str):
        return expected.casefold() == got.casefold()
    if isinstance(expected, float | int) and isinstance(got, float | int):
        return math.isclose(expected, got, rel_tol=RELATIVE_TOLERANCE)
    return expected == got


def _figures(outcomes: list[Outcome]) -> list[Figure]:
    valid = [outcome for outcome in outcomes if not outcome.case.refuse]
    return [
        share("Exact: the call and every value, or a due refusal", [o.exact for o in outcomes]),
        share(
            "Right experiment or procedure",
            [o.right_choice for o in valid],
            peer="97.1% with GPT-4o",
            caveat="its own 80 instructions, for 8 experiments",
        ),
        share("Exact arguments, where the choice was right", [o.exact for o in valid if o.right_choice]),
        share("Refused when it must be", [o.exact for o in outcomes if o.case.refuse]),
        share("Accepted with a wrong experiment or value", [o.wrongly_accepted for o in outcomes]),
    ]


def _totals(outcomes: list[Outcome]) -> dict[str, Any]:
    refused = [outcome for outcome in outcomes if outcome.chosen == REFUSED]
    confused = Counter((o.case.label, o.chosen) for o in outcomes if not o.right_choice)
    labels = sorted({outcome.case.label for outcome in outcomes})
    return {
        "cases": len(outcomes),
        "accuracy": _accuracy(outcomes),
        "by_experiment": {name: _accuracy([o for o in outcomes if o.case.label == name]) for name in labels},
        "argument_accuracy": _accuracy([o for o in outcomes if o.right_choice and not o.case.refuse]),
        "refusals": {
            "due": sum(outcome.case.refuse for outcome in outcomes),
            "right": sum(outcome.exact for outcome in refused),
            "needless": sum(not outcome.exact for outcome in refused),
        },
        "wrong_acceptances": sum(outcome.wrongly_accepted for outcome in outcomes),
        "confusions": [{"expected": a, "got": b, "count": n} for (a, b), n in confused.most_common()],
    }


def _mistakes(outcomes: list[Outcome]) -> dict[str, Any]:
    return {"mistakes": [outcome.to_json() for outcome in outcomes if not outcome.exact]}


def _accuracy(outcomes: list[Outcome]) -> float | None:
    return sum(outcome.exact for outcome in outcomes) / len(outcomes) if outcomes else None
