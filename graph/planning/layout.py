"""A list of drafts while it is being written, and the rules for failure that are attached to its actions."""

import re
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from ...tools.errors import InputError
from ..plan import FAILED
from .drafts import MAX_STAGES, Draft, Jump
from .gist import Gist
from .mentions import named, naming_words

_MAX_DRAFTS = 15 * MAX_STAGES  # most are labels and decisions, which become no stage
_SEVERAL = re.compile(
    r"\b(?:any|anything|each|every|everything|either|all|both|one of|them|they|these|those)\b", re.I
)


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
    def goes_on_after_failure(self) -> bool:
        return self.last_resort is not None and self.last_resort.on_success != FAILED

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
        self.ends_on_count = False
        """Whether the last thing written is a bounded jump, so that its end is reached when that runs out."""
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
        self.ends_on_count &= not (to or draft.instruction)
        return draft

    def aside(self, to: str, label: str = "") -> Draft:
        """A draft that the one before it does not lead to."""
        passing = self.add()
        draft = self.add(label, to)
        passing.on_success = self.add().label
        return draft

    def jump(self, to: str, times: int | None = None, words: str = "") -> None:
        if times is None:
            self.add(to=to, words=words)
        else:
            self.add(jumps=[Jump(None, to, times=times)] if times else [], words=words)
            self.ends_on_count = True

    def since(self, label: str) -> list[Draft]:
        """The drafts from a label on. None if it is yet to come."""
        return list(dropwhile(lambda draft: draft.label != label, self.drafts))

    def subjects(self, words: str, sentence: int) -> list[Action]:
        """The actions that a rule is about, given its words for them: "it", "step 2", "the Ramsey"."""
        if not self.actions:
            raise InputError("This rule has no step before it to apply to.")
        last, gist = self.actions[-1], Gist(words)
        if gist.has("step N"):
            numbers = [int(word) for word in gist.meanings if word.isdecimal()]
            numbers = numbers if gist.has("and|or|comma") else range(numbers[0], numbers[-1] + 1)
            found = [action for action in self.actions if action.draft.step in numbers]
        elif counted := gist.match("ANY*? (count: N) (previous|above)? step"):
            numbers = list(dict.fromkeys(a.draft.step for a in self.actions))[-int(counted.parts["count"]) :]
            found = [action for action in self.actions if action.draft.step in numbers]
        elif naming_words(words):
            names = filter(naming_words, re.split(r",? (?:and|or) |, ", words))
            each = [named(name, self.actions, lambda action: action.draft.instruction)[-1:] for name in names]
            found = [action for (action,) in each] if all(each) else []
        elif gist.has("previous") and last.draft.step == self.step:
            found = [action for action in self.actions if action.draft.step != self.step][-1:]
        elif gist.has("both") and len(self._of_last_step()) < 2:
            found = self.actions[-2:]
        elif _SEVERAL.search(words):
            found = self._of_last_step()
        elif sentence == last.sentence:
            found = [last]
        else:
            together = (last.sentence, last.start, last.conditional)
            found = [a for a in self.actions if (a.sentence, a.start, a.conditional) == together]
        if not found:
            raise InputError(f"Cannot read '{words}' here: no earlier step has those words.")
        return found

    def _of_last_step(self) -> list[Action]:
        return [action for action in self.actions if action.draft.step == self.actions[-1].draft.step]

    def is_about_every_step(self, words: str) -> bool:
        """As "any step" is, and "anything" in a step that does nothing itself."""
        acts_here = self.actions and self.actions[-1].draft.step == self.step
        gist = Gist(re.sub(r"^an? (?=step|exp|meas)", "any ", words, flags=re.I))
        is_general = (
            gist.has("any|all")
            and not gist.has("try|retry|N")
            and not re.search("them|th[eo]se(?! steps)", words)
        )
        return is_general and (not acts_here or gist.has("step")) and not naming_words(words)

    def after_failure(self, subject: Action, to: str) -> None:
        """Send a failure on in a way that a later rule can still change."""
        passage = self.aside(to)
        subject.fail_to(passage.label)
        subject.last_resort = passage
