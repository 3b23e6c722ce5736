"""Goes through one sentence's phrases, and gives each to the reader for its kind."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ...knowledge_base.procedures import Step
from ...tools.errors import InputError
from .gist import Gist
from .mentions import Experiments
from .phrases import Phrase, phrases_of
from .statements import Do, Statement

MAX_CLAUSES = 60
"""In one sentence. This also bounds how deeply they nest."""
TESTS = ("if", "unless", "verdict", "failures")

Reader = Callable[["Sentence", Phrase, list[Statement], int], None]
"""Adds a phrase to a list of statements, in which those of the phrase's own clause start at the index."""


@dataclass
class Reading:
    """What the sentences of a procedure share."""

    readers: Mapping[str, Reader]
    read_bullets: Callable[[tuple[Step, ...]], list[Statement]]
    experiments: Experiments
    actions: list[Do] = field(default_factory=list)
    qubits: str = ""
    """Those that a remark has spoken of, for the action after it."""
    topic: str = ""
    """The value that the step at hand has said its rules are about."""


@dataclass
class Sentence:
    text: str
    number: int
    line: int
    reading: Reading
    actions: list[Do]
    """Those of its step so far."""
    bullets: tuple[Step, ...]
    """The sub-bullets after it, until it takes them as a body."""
    phrases: deque[Phrase] = field(default_factory=deque)
    conditions: list[Phrase] = field(default_factory=list)
    """The "if"s and "otherwise"s that the phrase at hand is inside of."""

    def read(self, out: list[Statement]) -> None:
        """Add its statements to those before it, which it may also change."""
        phrases = phrases_of(self.text)
        if len(phrases) > MAX_CLAUSES:
            raise InputError(f"A sentence may have at most {MAX_CLAUSES} clauses.")
        self.phrases = deque(_in_order(phrases))
        self._sequence(out, inside_if=False)

    def next_is(self, *kinds: str) -> bool:
        return bool(self.phrases) and self.phrases[0].kind in kinds

    def body(self, head: Phrase) -> list[Statement]:
        """What a condition or a loop's head governs: the rest of the sentence, or else the sub-bullets."""
        around = self.conditions
        self.conditions = [*around, head] if head.kind in (*TESTS, "otherwise") else around
        pairs = pairwise([*self.phrases, Phrase("end", joiner="colon")])
        self.phrases = deque(phrase for phrase, following in pairs if not _points_on(phrase, following))
        body = self._sequence([], inside_if=head.kind in TESTS)
        if not body and not self.phrases:
            bullets, self.bullets = self.bullets, ()
            body = self.reading.read_bullets(bullets)
        if not body:
            raise InputError(f"'{head.words}' does not say what to do. Indent the steps that it covers.")
        self.conditions = around
        return body

    def leads(self, test: Phrase) -> bool:
        """Whether a condition in the middle of the sentence governs what follows it, not what went before."""
        if not self.phrases:
            return bool(self.bullets and test.joiner)
        following = self.phrases[0]
        if following.kind in (*TESTS, "otherwise", "until", "while", "bound", "each", "before"):
            return following.kind == "bound" and bool(test.joiner) and following.says("more|try|run")
        is_aside = test.says("needed") and "then" in following.joiner  # "retry, if needed, then run DRAG"
        return not is_aside if test.joiner else following.joiner in ("", "arrow")

    def _sequence(self, out: list[Statement], *, inside_if: bool) -> list[Statement]:
        """Read phrases to the end of the sentence, or to the end of the "if" that they are part of."""
        start = len(out)
        while self.phrases:
            phrase = self.phrases.popleft()
            if inside_if and len(out) > start and self._ends_if(phrase):
                self.phrases.appendleft(phrase)
                break
            self.reading.readers[phrase.kind](self, phrase, out, start)
        return out

    def _ends_if(self, phrase: Phrase) -> bool:
        if phrase.kind == "text":  # "..., then run RB in any case"
            return "then" in phrase.joiner and self.next_is("anyway") and not self.phrases[0].joiner
        return phrase.kind == "otherwise" or (phrase.kind in TESTS and self.leads(phrase))


def take(out: list[Statement], start: int) -> list[Statement]:
    taken = out[start:]
    del out[start:]
    return taken


def _points_on(phrase: Phrase, following: Phrase) -> bool:
    """As "do the following" does, before a colon, a count or the sub-bullets."""
    is_last = following.joiner == "colon" or following.kind in ("bound", "until", "while")
    return phrase.kind == "text" and is_last and bool(Gist(phrase.words).match("FOLLOWING"))


def _in_order(phrases: list[Phrase]) -> list[Phrase]:
    """Put a count after its action or condition, and let "then" join what follows it like a comma."""
    if phrases[1:] and phrases[0].kind in ("retries", "no_retry") and phrases[1].kind == "text":
        phrases[:2] = phrases[1], phrases[0]  # "Without retrying, run a Rabi"
    for index in range(len(phrases) - 1):
        this, following = phrases[index : index + 2]
        if this.kind == "bound" and following.kind in ("until", "while"):
            phrases[index : index + 2] = following, this
        elif this.kind in ("then", "chat"):
            joiner = "comma" if this.says("1 th") else this.kind
            phrases[index + 1] = replace(following, joiner=f"{following.joiner} {joiner}".strip())
    return [phrase for phrase in phrases if phrase.kind not in ("then", "chat")]
