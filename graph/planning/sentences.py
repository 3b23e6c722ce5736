"""Puts one sentence's phrases together into statements: what each "if", "until" and count applies to."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ...knowledge_base.procedures import Step
from ...tools.errors import InputError
from .attaching import add, attach_bound, attach_words, counts_jump, ends_loop, last_of
from .bullets import ARGUMENTS, FOLLOWING, is_demand, is_step
from .phrases import Phrase, phrases_of
from .statements import (
    Again,
    Ask,
    Bound,
    Do,
    Each,
    Goto,
    If,
    Loop,
    NoStore,
    Otherwise,
    Repeatable,
    Report,
    Retry,
    Statement,
    Test,
    read_bound,
    read_test,
    walk,
)
from .vocabulary import RAN_OUT, VERB, count_of

MAX_CLAUSES = 60
"""In one sentence. This also bounds how deeply they nest."""

_JUMPS = ("goto", "skip", "fail", "complete", "finish", "stop")
_TESTS = ("if", "unless", "verdict", "failures")
_BODIES = (*_JUMPS, "text", "retry", "retries", "no_retry", "repeat", "ask", "anyway", "give_up", "no_store")
_NOT_SO = re.compile(r"not|no|none|(?:there|it|they) (?:is|are|does|has)(?: not| none)(?: one)?", re.I)

_BETWEEN_ROUNDS = re.compile(r"^(?!.*\bstored\b).*\b(?:chang|previous|mov(?:es|ed))", re.I)


@dataclass
class Sentence:
    number: int
    line: int
    actions: list[Do]
    """Those of its step so far."""
    bullets: tuple[Step, ...]
    """The sub-bullets after it, until it takes them as a body."""
    read_bullets: Callable[[tuple[Step, ...]], list[Statement]]
    phrases: deque[Phrase] = field(default_factory=deque)
    conditions: int = 0
    """How many "if"s the phrase at hand is inside of."""

    def read(self, text: str, out: list[Statement]) -> None:
        """Add its statements to those before it, which it may also change."""
        phrases = phrases_of(text)
        if len(phrases) > MAX_CLAUSES:
            raise InputError(f"A sentence may have at most {MAX_CLAUSES} clauses.")
        self.phrases = deque(_in_order(phrases))
        self._sequence(out, inside_if=False)

    def _sequence(self, out: list[Statement], *, inside_if: bool) -> list[Statement]:
        """Read phrases to the end of the sentence, or to the end of the "if" that they are part of."""
        start = len(out)
        while self.phrases:
            phrase, first = self.phrases[0], len(out) == start
            leads = phrase.kind in _TESTS and self._leads(first)
            if inside_if and not first and (leads or phrase.kind == "otherwise"):
                break
            self.phrases.popleft()
            if phrase.kind in _TESTS:
                self._conditional(phrase, out, leads)
            elif phrase.kind in ("until", "while"):
                self._until(phrase, out, start)
            elif phrase.kind in ("bound", "give_up"):
                attach_bound(phrase, out, start, self.line, self.number)
            elif phrase.kind == "each":
                body = self._body(phrase) if first else _take(out, start)
                out.append(Each(line=self.line, words=phrase.parts["text"], body=body))
            elif phrase.kind == "anyway":
                self._anyway(phrase, out, start)
            elif phrase.kind == "text":
                self._text(phrase, out, start)
            elif "or_run" in phrase.parts and first and not (self.actions or self.conditions):
                self._text(replace(phrase, words=phrase.parts["name"]), out, start)  # "Proceed to the echo."
            elif not (first and counts_jump(phrase, self.phrases, out)):
                add(self._simple(phrase), out, phrase)
        return out

    def _leads(self, first: bool) -> bool:
        """Whether the condition that comes next governs what follows it, not what went before."""
        if first or len(self.phrases) == 1:
            return first or bool(self.bullets and self.phrases[0].joiner)
        return self.phrases[1].kind in _BODIES and bool(self.phrases[0].joiner or not self.phrases[1].joiner)

    def _body(self, head: Phrase, *, inside_if: bool = False) -> list[Statement]:
        self.phrases = deque(phrase for phrase in self.phrases if not FOLLOWING.fullmatch(phrase.words))
        body = self._sequence([], inside_if=inside_if)
        if not body and not self.phrases:
            bullets, self.bullets = self.bullets, ()
            body = self.read_bullets(bullets)
        if not body:
            raise InputError(f"'{head.words}' does not say what to do. Indent the steps that it covers.")
        return body

    def _conditional_body(self, head: Phrase, *, inside_if: bool = False) -> list[Statement]:
        self.conditions += 1
        body = self._body(head, inside_if=inside_if)
        self.conditions -= 1
        return body

    def _conditional(self, phrase: Phrase, out: list[Statement], leads: bool) -> None:
        sentence, line = self.number, self.line
        body = self._conditional_body(phrase, inside_if=True) if leads else [out.pop()]
        text = phrase.parts.get("text", "")
        if (ran_out := RAN_OUT.fullmatch(text)) or _NOT_SO.fullmatch(text):
            add(Otherwise(line=line, words=phrase.words, body=body, ran_out=bool(ran_out)), out, phrase)
            return
        if phrase.kind == "verdict":
            test = Test("success" if phrase.parts["which"].lower() == "success" else "failure")
        elif phrase.kind == "failures":
            test = Test("failure", attempts=count_of(phrase.parts["count"]))
        elif re.fullmatch("necessary|needed|required", phrase.parts["text"], re.I) and isinstance(
            body[0], Retry
        ):
            test = Test("failure")
        else:
            test = read_test(phrase.parts["text"])
        test = test.opposite() if phrase.kind == "unless" else test
        rule = If(line=line, words=phrase.words, test=test, body=body, sentence=sentence)
        before = last_of(out[-2:])
        if isinstance(before, Loop | Again) and not before.until and ends_loop(rule):
            before.until = test
        else:
            out.append(rule)

    def _until(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        test = read_test(phrase.parts["text"])
        test = test.opposite() if phrase.kind == "while" else test
        if _BETWEEN_ROUNDS.search(test.condition):
            raise InputError(
                f"'{phrase.words}' compares two rounds of a loop. Compare with a number instead."
            )
        if (
            len(out) == start and self.phrases and _goes_back(*list(self.phrases)[:2])
        ):  # "while ..., repeat step 1"
            out.append(self._simple(self.phrases.popleft()))
        if len(out) > start and isinstance(out[-1], Repeatable) and not out[-1].until:
            out[-1].until = test
            return
        loop = Loop(line=self.line, words=phrase.words, until=test, tests_first=len(out) == start)
        if loop.tests_first:
            self._loop_head(loop, phrase)
        else:
            loop.body = _take(out, start)
        out.append(loop)

    def _loop_head(self, loop: Loop, head: Phrase) -> Loop:
        """Read the count and the condition that stand before a loop's body, and then the body."""
        while self.phrases and self.phrases[0].kind in ("bound", "give_up", "until", "while", "repeat"):
            if "text" in (phrase := self.phrases.popleft()).parts:
                self._until(phrase, [loop], 0)
            elif phrase.kind != "repeat":
                attach_bound(phrase, [loop], 0, self.line, self.number)
        if self.phrases and self.phrases[-1].kind in ("bound", "give_up") and not loop.bound:
            loop.bound = read_bound(self.phrases.pop())
        loop.body = self._body(head)
        last = loop.body[-1]
        if not loop.until and isinstance(last, If) and ends_loop(last):
            loop.until, loop.body = last.test, loop.body[:-1]
        elif isinstance(last, Loop) and not (loop.until or last.bound or (loop.bound and loop.bound.exact)):
            loop.until, loop.body = (
                last.until,
                [*loop.body[:-1], *last.body],
            )  # "up to 3 times: ... until ..."
        return loop

    def _anyway(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        if len(out) > start and isinstance(out[-1], Goto):
            out[-1].anyway = True
        elif self.phrases and self.phrases[0].kind in _JUMPS:
            out.append(Goto(line=self.line, words=phrase.words, phrase=self.phrases.popleft(), anyway=True))
        else:
            test = Test("failure", phrase.parts.get("subject", "").strip())
            go_on = Goto(line=self.line, words=phrase.words, phrase=Phrase("goto", "", "", {"on": "on"}))
            rule = If(line=self.line, words=phrase.words, test=test, body=[go_on], sentence=self.number)
            out.append(rule)

    def _text(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        words = phrase.words
        if len(out) > start and not phrase.joiner and attach_words(words, out):
            return
        if ARGUMENTS.match(words) and self.actions and not re.search(rf"[,:] {VERB}", words, re.I):
            if self.conditions and not any(self.actions[-1] is s for s in walk(out)):
                raise InputError(f"'{words}' depends on a condition. Write the whole step out for that case.")
            self.actions[-1].words += ", " + re.sub(r"^(?:use|set) ", "with ", words, flags=re.I)
        elif is_demand(words):
            out.append(self._requirement(words, words))
        else:
            self.actions.append(Do(line=self.line, words=words, sentence=self.number))
            out.append(self.actions[-1])

    def _requirement(self, words: str, condition: str) -> If:
        fail = Goto(line=self.line, words=words, phrase=Phrase("fail", words, "", {}))
        test = read_test(condition).opposite()
        return If(line=self.line, words=words, test=test, body=[fail], sentence=self.number, is_demand=True)

    def _simple(self, phrase: Phrase) -> Statement:
        line, words = self.line, phrase.words
        if phrase.kind in _JUMPS:
            return Goto(line=line, words=words, phrase=phrase)
        if phrase.kind == "otherwise":
            return Otherwise(line=line, words=words, body=self._conditional_body(phrase))
        if phrase.kind == "require":
            return self._requirement(words, phrase.parts["text"])
        if phrase.kind == "report":
            is_first = self.number == 1 and not self.actions  # then it is a request to measure
            return Do(line=line, words=words) if is_first else Report(line=line, words=phrase.parts["text"])
        if phrase.kind == "no_store":
            return NoStore(line=line, words=words, sentence=self.number)
        if phrase.kind == "ask":
            return Ask(line=line, words=words, phrase=phrase)
        if phrase.kind == "repeat":
            rest = list(self.phrases)
            listed = self.bullets and is_step(self.bullets[0]) and all(p.kind != "text" for p in rest)
            inline = any(
                p.kind == "text" and p.joiner in (":", ",") and not ARGUMENTS.match(p.words) for p in rest[:3]
            )
            if phrase.parts.keys() <= {"below", "follows"} and (listed or inline or phrase.parts):
                return self._loop_head(Loop(line=line, words=words), phrase)
            return Again(line=line, words=words, phrase=phrase)
        count = "0" if phrase.kind == "no_retry" else phrase.parts.get("count")
        bound = Bound(count_of(count), counts="further") if count else None
        return Retry(
            line=line, words=words, bound=bound, subject=phrase.parts.get("every", ""), sentence=self.number
        )


def _in_order(phrases: list[Phrase]) -> list[Phrase]:
    """Put a loop's count after its condition, and let "then" join what follows it like a comma."""
    for index in range(len(phrases) - 1):
        this, following = phrases[index : index + 2]
        if this.kind == "bound" and following.kind in ("until", "while"):
            phrases[index : index + 2] = following, this
        elif this.kind == "then":
            phrases[index + 1] = replace(following, joiner=f"{following.joiner} then".strip())
    return [phrase for phrase in phrases if phrase.kind != "then"]


def _take(out: list[Statement], start: int) -> list[Statement]:
    taken = out[start:]
    del out[start:]
    return taken


def _goes_back(phrase: Phrase, following: Phrase | None = None) -> bool:
    names_step = following and following.kind == "text" and not following.joiner
    return phrase.kind == "goto" or (
        phrase.kind == "repeat" and bool(names_step or phrase.parts.keys() - {"below", "follows"})
    )
