"""Whether procedures are planned as their authors mean them, and the faulty ones are refused.

The shipped cases are model-labelled and written for the default device. The report gives only totals for
those that are held out, so that nobody tunes on them. docs/procedures.md has the format.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ..graph import Lab
from ..graph.plan import ENDS, Plan
from ..tools.errors import InputError, NoAnswer
from ..tools.quantities import parse_quantity
from ..tools.text_files import read_text
from .planning_scripts import Playback, Visit
from .scores import Scores, share

HELD_OUT = Path(__file__).parent / "planning_cases" / "held_out.txt"
TUNING = HELD_OUT.with_name("tuning.txt")
STILL_REFUSED = HELD_OUT.with_name("still_refused.txt")
"""The valid cases that were seen in tuning, and that are not read yet."""
MAX_FILE_BYTES = 10_000_000
QUBIT = "Q1"
"""What `dut` is bound to, and what a label means if it names no qubit."""

_VISITS = re.compile(r"(\w+)(?:@([\w-]+))?(?:\{(\w+=[^,=]+(?:,\w+=[^,=]+)*)\})?(?:\*(\d{1,3}))?")
_SCRIPTED = re.compile(r"(\w+!)([SF]+)|(\w+)=(\S+)")


@dataclass(frozen=True)
class Check:
    """A line such as "> rabi!F -> t1 rabi failed": how the device behaves, and what must then run."""

    words: str
    script: dict[str, list[Any]]
    visits: list[Visit]
    end: str

    def mistake(self, plan: Plan, lab: Lab) -> str:
        """What ran instead. Empty if the plan does as it must."""
        playback = Playback(lab.tools, {key: list(values) for key, values in self.script.items()})
        end, visits = playback.play(plan).at, playback.visits
        if (end, len(visits)) == (self.end, len(self.visits)) and all(map(_fits, self.visits, visits)):
            return ""
        checked = {key for visit in self.visits for key in visit.arguments}
        ran = [f"{v}{ {k: x for k, x in v.arguments.items() if k in checked} or '' }" for v in visits[:20]]
        return f"{self.words}, but ran: {' '.join(ran)} {end if end in ENDS else 'for ever'}"


@dataclass(frozen=True)
class Case:
    text: str
    checks: list[Check]
    """Empty if it must be refused."""


@dataclass(frozen=True)
class Outcome:
    case: Case
    kind: Literal["right", "refused", "wrong"]
    """A due refusal is right. A wrong plan is one that would have run."""
    reason: str = ""


def evaluate(lab: Lab, cases: Path | None = None, limit: int | None = None) -> Scores:
    """Score the lab's planner and translator on the shipped cases, or on a file of the lab's own.

    `limit` takes an even sample of that many cases, and leaves out those used in tuning.
    """
    listed = read_cases(cases or HELD_OUT)
    scored = [judge(lab, case) for case in listed[:: math.ceil(len(listed) / (limit or len(listed)))]]
    figures = [
        share("Right: every scripted path, or a due refusal", [o.kind == "right" for o in scored]),
        share("Refused needlessly", [o.kind == "refused" for o in scored]),
        share("Accepted with a wrong plan", [o.kind == "wrong" for o in scored]),
    ]
    if cases or limit:
        return Scores(figures, _totals(scored) | (_mistakes(scored) if cases else {}))
    tuning = [judge(lab, case) for case in read_cases(TUNING) + read_cases(STILL_REFUSED)]
    figures.append(share("Right, on the cases used in tuning", [o.kind == "right" for o in tuning]))
    return Scores(figures, _totals(scored) | {"tuning": _totals(tuning) | _mistakes(tuning)})


def judge(lab: Lab, case: Case) -> Outcome:
    """A valid case is not held to the device's limits, of which its author knew nothing."""
    bindings = {"dut": QUBIT} if "`dut`" in case.text.split("\n\n# ")[0] else {}
    try:
        plan = lab.read(case.text, bindings) if case.checks else lab.plan(case.text, **bindings)
    except (InputError, NoAnswer) as refusal:
        return Outcome(case, "refused" if case.checks else "right", str(refusal))
    mistakes = [check.mistake(plan, lab) for check in case.checks] or ["It must be refused."]
    return Outcome(case, "wrong" if any(mistakes) else "right", "\n".join(filter(None, mistakes)))


def read_cases(path: Path) -> list[Case]:
    blocks = re.split(r"^== *$", read_text(path, MAX_FILE_BYTES), flags=re.M)[1:]
    if not blocks:
        raise InputError(f"{path} holds no cases. Each starts with a line '=='.")
    cases = []
    for number, block in enumerate(blocks, 1):
        labels = [label.strip() for label in re.findall(r"^> (refuse *|.*->.*)$", block, flags=re.M)]
        text = re.sub(r"^> (?:refuse *|.*->.*)$", "", block, flags=re.M).strip("\n")
        try:
            if not labels:
                raise InputError("It needs a line '> SCRIPT -> EXPERIMENTS END', or '> refuse'.")
            cases.append(Case(text, [] if labels == ["refuse"] else list(map(_check, labels))))
        except InputError as error:
            raise InputError(f"{path}, case {number}: {error}") from None
    return cases


def _check(words: str) -> Check:
    given, _, expected = re.sub(r"\brb\b", "randomized_benchmarking", words).partition("->")
    *stages, end = expected.split() or [""]
    if end not in ENDS:
        raise InputError(f"'{words}' must end with {' or '.join(ENDS)}.")
    script: dict[str, list[Any]] = {}
    for word in given.split():
        failing, verdicts, name, values = _parts(_SCRIPTED, word)
        measured = [parse_quantity(value, "") for value in values.split(",") if name]
        script[failing or name] = measured or list(verdicts)
    visits = []
    for word in stages:
        experiment, target, arguments, count = _parts(_VISITS, word)
        checked = {key: parse_quantity(value, "") for key, value in re.findall(r"(\w+)=([^,]+)", arguments)}
        visits += [Visit(experiment, target or QUBIT, checked)] * int(count or 1)
    return Check(words, script, visits, end)


def _parts(pattern: re.Pattern[str], word: str) -> tuple[str, ...]:
    if not (found := pattern.fullmatch(word)):
        raise InputError(f"Cannot read '{word}'.")
    return found.groups("")


def _fits(expected: Visit, got: Visit) -> bool:
    values = [(value, got.arguments.get(key)) for key, value in expected.arguments.items()]
    return str(expected) == str(got) and all(
        isinstance(other, float | int) and math.isclose(value, other) for value, other in values
    )


def _totals(outcomes: list[Outcome]) -> dict[str, Any]:
    counts = Counter(outcome.kind for outcome in outcomes)
    return {
        "cases": len(outcomes),
        "accuracy": counts["right"] / len(outcomes),
        "needless_refusals": counts["refused"],
        "wrong_plans": counts["wrong"],
    }


def _mistakes(outcomes: list[Outcome]) -> dict[str, Any]:
    missed = [outcome for outcome in outcomes if outcome.kind != "right"]
    return {"mistakes": [{"text": o.case.text, "kind": o.kind, "reason": o.reason} for o in missed]}
