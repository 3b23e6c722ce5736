"""Reads what an "if" tests: how a step went, a condition on values, or both."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal

from ...tools.errors import InputError
from .flags import SEARCH_STATE
from .gist import Gist
from .news import news_of
from .vocabulary import pattern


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
    about: str = field(default="", compare=False)
    """The value that a condition such as "it is above 50 us" will turn out to mean, if that is plain."""

    @property
    def news(self) -> str:
        return news_of(f"{self.about} {self.condition}", negated=self.negated)

    def opposite(self) -> "Test":
        verdict = "success" if self.verdict == "failure" else "failure" if self.verdict else ""
        return replace(self, verdict=verdict, negated=not self.negated)


def read_test(text: str, values: Collection[str]) -> Test:
    """`values` are the names of those that tools give. "It has converged" may be about one of them."""
    if test := _verdict(text, values):
        return test
    joints = list(re.finditer(r",? (and|or|but) ", text, re.I))
    splits = [(text[: j.start()], j[1], text[j.end() :]) for j in joints[:1]]
    splits += [(text[j.end() :], j[1], text[: j.start()]) for j in joints[-1:]]
    for words, joint, condition in splits:
        if test := _verdict(words, values):
            if (joint.lower() == "or") != (test.verdict == "failure"):
                raise InputError(f"Cannot test '{text}': a step that fails gives no values.")
            return replace(test, condition=condition)
    return Test(condition=text)


def _verdict(words: str, values: Collection[str]) -> Test | None:
    gist = Gist(words)
    is_flag = SEARCH_STATE.fullmatch(words) or words.rpartition(" ")[2].lower() in values
    if is_flag or not (found := gist.match("VERDICT $")):
        return None
    if pattern(r"(?:{COST}|{MERIT})\S* (?:is|was|looks) (?:not )?(?:good|bad|poor|fine|ok)").search(words):
        raise InputError(f"Say what counts as that in '{words}': compare the value with a number.")
    parts = found.parts
    failed = ("failure" in parts) != ("denied" in parts)
    count = parts.get("count") or parts.get("retries")
    if count and not failed:
        raise InputError(f"Cannot test '{words}': successes are not counted.")
    attempts = int(count) + bool(parts.keys() & {"over", "retries"}) if count else None
    subject = words[: gist.words[len(Gist(parts["subject"]).words)].start].strip()
    return Test("failure" if failed else "success", subject, attempts=attempts)
