"""What a procedure says, as a tree: the embedded planner's reading before it is laid out as drafts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from ...tools.errors import InputError
from .news import COST, MERIT
from .phrases import Phrase
from .vocabulary import N, count_of

_FAILS = (
    r"fail(?:s|ed)?|(?:is|was|are) (?:unsuccessful|bad|poor|rejected|not successful|a failure)|unsuccessful"
    r"|not successful"
    r"|(?:does|did|do) not (?:succeed|pass|work)|keeps failing|goes wrong|failure"
)
_SUCCEEDS = (
    r"succeed(?:s|ed)?|pass(?:es|ed)?|work(?:s|ed)|(?:(?:is|was|are) )?successful|success"
    r"|(?:is|was|looks) (?:good|ok|okay|fine)"
)
_VERDICT = re.compile(
    rf"(?P<subject>(?:[\w`*'/-]+ ){{0,6}}?)(?:(?:has|have|still|also|too) )*"
    rf"(?:(?P<failure>{_FAILS})|{_SUCCEEDS})"
    rf"(?: again| too| as well)?(?: (?P<over>more than )?(?P<count>once|twice|{N}(?= times))(?: times)?"
    r"(?: in a row)?"
    rf"| after (?:(?P<tries>{N}) (?:attempts|tries)|(?P<retries>{N}) retries|that|(?:the |all )?retries"
    r"|retrying))?",
    re.I,
)
_NO_STEP = re.compile(r"\b(?:and|or|but|not|never|above \d|below|under|over|than|within)\b", re.I)


@dataclass(frozen=True)
class Test:
    """Either "failure or condition" or "success and condition", or one half alone."""

    verdict: Literal["", "success", "failure"] = ""
    subject: str = ""
    """The words for the step whose verdict it is."""
    condition: str = ""
    negated: bool = False
    """Of the condition alone."""
    attempts: int | None = None
    """As in "if it fails three times"."""

    def opposite(self) -> "Test":
        verdict = "success" if self.verdict == "failure" else "failure" if self.verdict else ""
        return replace(self, verdict=verdict, negated=not self.negated)


def read_test(text: str) -> Test:
    """Tell a step's verdict from a condition on values."""
    joints = list(re.finditer(r",? (and|or|but) ", text, re.I))
    splits = [(text, "", "")]
    if joints:
        splits.append((text[: joints[0].start()], joints[0][1], text[joints[0].end() :]))
        splits.append((text[joints[-1].end() :], joints[-1][1], text[: joints[-1].start()]))
    for words, joint, condition in splits:
        found = _VERDICT.fullmatch(words)
        if not found or _NO_STEP.search(found["subject"]):
            continue
        if re.search(rf"(?:{COST}|{MERIT})\S* (?:is|was|looks) (?:good|bad|poor|fine|ok)", words, re.I):
            raise InputError(f"Say what counts as that in '{text}': compare the value with a number.")
        if joint and (joint.lower() == "or") != bool(found["failure"]):
            raise InputError(f"Cannot test '{text}': a step that fails gives no values.")
        count = found["count"] or found["tries"] or found["retries"]
        attempts = count_of(count) + bool(found["over"] or found["retries"]) if count else None
        if count and not found["failure"]:
            raise InputError(f"Cannot test '{text}': successes are not counted.")
        return Test(
            "failure" if found["failure"] else "success", found["subject"].strip(), condition, False, attempts
        )
    return Test(condition=text)


@dataclass(frozen=True)
class Bound:
    count: int
    exact: bool = False
    """As in "3 times", and not in "at most 3 times"."""
    counts: Literal["", "all", "further"] = ""
    """Whether the first pass is part of the count, where the words say so."""

    def further(self, *, default_counts_all: bool) -> int:
        """How many passes follow the first."""
        if self.counts == "further" or not (self.counts or default_counts_all):
            return self.count
        if self.count == 0:
            raise InputError("A step cannot be run 0 times.")
        return self.count - 1


def read_bound(phrase: Phrase) -> Bound:
    parts = phrase.parts.keys()
    count = count_of(phrase.parts.get("count") or phrase.parts.get("factor") or phrase.parts["word"])
    exact = phrase.kind == "bound" and not parts & {"limit", "limited", "or"}
    only_repeats = phrase.parts.get("tries", "").lower().startswith("repe") and not exact
    if parts & {"more", "again"} or only_repeats:
        return Bound(count, exact, "further")
    return Bound(count, exact, "all" if parts & {"tries", "total", "all"} or phrase.kind != "bound" else "")


@dataclass(kw_only=True, eq=False)
class Statement:
    line: int
    words: str = ""


@dataclass(kw_only=True, eq=False)
class Mark(Statement):
    """The start of a written step. Sub-bullets have no number."""

    number: int | None


@dataclass(kw_only=True, eq=False)
class Do(Statement):
    sentence: int = 0
    approval: bool = False
    stores: bool = True
    names: dict[str, str] = field(default_factory=dict)


@dataclass(kw_only=True, eq=False)
class NoStore(Statement):
    """As in "without storing the result"."""

    sentence: int = 0


@dataclass(kw_only=True, eq=False)
class To(Statement):
    """A jump that the words imply, to a draft's label."""

    label: str
    times: int | None = None


@dataclass(kw_only=True, eq=False)
class Report(Statement):
    """`words` are those after "report"."""


@dataclass(kw_only=True, eq=False)
class Ask(Statement):
    phrase: Phrase
    name: str = ""
    """The words after "ask me before"."""


@dataclass(kw_only=True, eq=False)
class Repeatable(Statement):
    bound: Bound | None = None
    until: Test | None = None


@dataclass(kw_only=True, eq=False)
class Retry(Repeatable):
    subject: str = ""
    sentence: int = 0


@dataclass(kw_only=True, eq=False)
class Goto(Repeatable):
    phrase: Phrase
    anyway: bool = False


@dataclass(kw_only=True, eq=False)
class Again(Repeatable):
    """Repeats what was written before it."""

    phrase: Phrase
    name: str = ""
    changes: str = ""


@dataclass(kw_only=True, eq=False)
class Block(Statement):
    body: list[Statement] = field(default_factory=list)


@dataclass(kw_only=True, eq=False)
class Loop(Repeatable, Block):
    tests_first: bool = False


@dataclass(kw_only=True, eq=False)
class If(Block):
    test: Test
    sentence: int = 0
    is_demand: bool = False
    """Whether it stands for "check that ...", and fails only for want of an "otherwise"."""


@dataclass(kw_only=True, eq=False)
class Otherwise(Block):
    ran_out: bool = False
    """Whether it is about a loop whose count is used up, as "if it never gets there" is."""


@dataclass(kw_only=True, eq=False)
class Each(Block):
    """`words` are those after "for each"."""


@dataclass(kw_only=True, eq=False)
class Group(Block):
    """Sub-bullets under a heading."""


def walk(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        if isinstance(statement, Block):
            yield from walk(statement.body)


def unmarked(statements: list[Statement]) -> list[Statement]:
    return [statement for statement in statements if not isinstance(statement, Mark)]


_GENERAL_WORDS = """
the a an this that it its these they them there is was any either each every all both of one step steps
stage experiment measurement fit fitting calibration procedure run scan sweep result results attempt
attempts retry retries check test inspection analysis previous last above again qubit data still anything
"""
_GENERAL = frozenset(_GENERAL_WORDS.split())


def naming_words(text: str) -> set[str]:
    """The words that tell one step from another: "ramsey" in "the Ramsey experiment"."""
    text = re.sub(r"\brb\b", "randomized benchmarking", text.lower()).replace("randomised", "randomized")
    return set(re.findall(r"[^\W_]+", text.replace("-", ""))) - _GENERAL
