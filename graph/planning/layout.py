"""A list of drafts while it is being written, and the rules for failure that are attached to its actions."""

import re
from dataclasses import dataclass
from typing import Any

from ...tools.errors import InputError
from ..plan import COMPLETE, FAILED
from .drafts import MAX_STAGES, Draft, Jump
from .phrases import N, count_of
from .statements import naming_words

_MAX_DRAFTS = 10 * MAX_STAGES  # most are labels and decisions, which become no stage
_SEVERAL = re.compile(r"\b(?:any|anything|each|every|either|all|both|one of|them|they)\b", re.I)


@dataclass(eq=False)
class Action:
    draft: Draft
    sentence: int
    start: str
    """The label of its step or sub-step."""
    onward: str
    conditional: bool
    counted: bool = False
    """Whether words have given it a number of retries."""
    last_resort: Draft | None = None
    """Where a failure arrives that the rules so far have not dealt with."""

    @property
    def has_rule(self) -> bool:
        return self.last_resort is not None

    def fail_to(self, label: str) -> None:
        if self.last_resort:
            self.last_resort.on_success = label
        else:
            self.draft.on_failure = label


class Layout:
    """Each draft leads to the one added after it, unless it has been sent elsewhere."""

    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.actions: list[Action] = []
        self.line = 0
        self.step = 0
        self._labels = 0

    def label(self) -> str:
        self._labels += 1
        return str(self._labels)

    def add(self, label: str = "", to: str = "", **fields: Any) -> Draft:
        if len(self.drafts) >= _MAX_DRAFTS or len(self.actions) > MAX_STAGES:
            raise InputError(f"With its loops written out, the plan has more than {MAX_STAGES} stages.")
        draft = Draft(label or self.label(), self.line, to, step=self.step, **fields)
        if self.drafts and not self.drafts[-1].on_success:
            self.drafts[-1].on_success = draft.label
        self.drafts.append(draft)
        return draft

    def jump(self, to: str, times: int | None = None, words: str = "") -> None:
        if times is None:
            self.add(to=to, words=words)
        elif times:
            self.add(jumps=[Jump((), to, times=times)], words=words)

    def finish(self) -> list[Draft]:
        self.add(to=COMPLETE)
        return self.drafts

    def subjects(self, words: str, sentence: int) -> list[Action]:
        """The actions that a rule is about, given its words for them: "it", "step 2", "the Ramsey"."""
        if not self.actions:
            raise InputError("This rule has no step before it to apply to.")
        last = self.actions[-1]
        if numbered := re.search(rf"(?:step|stage) ({N})\b", words, re.I):
            found = [action for action in self.actions if action.draft.step == count_of(numbered[1])]
        elif wanted := naming_words(words):
            found = [action for action in self.actions if wanted <= naming_words(action.draft.instruction)][-1:]
        elif _SEVERAL.search(words):
            found = [action for action in self.actions if action.draft.step == last.draft.step]
        elif sentence == last.sentence:
            found = [last]
        else:
            found = [a for a in self.actions if (a.sentence, a.start, a.conditional) == (last.sentence, last.start, last.conditional)]
        if not found:
            raise InputError(f"No step before this one is '{words}'.")
        return found

    def catch(self, subjects: list[Action], label: str) -> None:
        for subject in subjects:
            subject.fail_to(label)

    def end_of_handler(self, subjects: list[Action], *, dealt_with: bool) -> None:
        """Only a written rule goes on after a failure."""
        rest = self.add(to="" if dealt_with else FAILED)
        for subject in subjects:
            subject.last_resort = rest

    def go_on_after_failure(self, subjects: list[Action], onward: str | None) -> None:
        for subject in subjects:
            behind = self.add(to="")
            passage = self.add(to=onward if onward and subject is self.actions[-1] else subject.onward)
            behind.on_success = self.add().label
            subject.fail_to(passage.label)
            subject.last_resort = passage


def is_about_every_step(words: str) -> bool:
    return bool(_SEVERAL.search(words)) and not naming_words(words) and not re.search("them|they|either|both", words)
