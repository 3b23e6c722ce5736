"""Puts one sentence's phrases together into statements: what each "if", "until" and count applies to."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ...knowledge_base.procedures import Step
from ...tools.errors import InputError
from .attaching import add, attach_bound, attach_words, counts_jump, ends_loop, last_of
from .bullets import ARGUMENTS, FOLLOWING, is_demand, is_step
from .gist import Gist
from .mentions import Experiments, named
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
    read_bound,
    walk,
)
from .verdicts import Test, read_test
from .vocabulary import pattern

MAX_CLAUSES = 60
"""In one sentence. This also bounds how deeply they nest."""

_JUMPS = ("goto", "skip", "fail", "complete", "finish", "stop", "break")
_TESTS = ("if", "unless", "verdict", "failures")
_COUNTS = ("retry", "retries", "no_retry", "bound", "give_up", "anyway")
_GO_ON = Phrase("goto", parts={"on": ""})
_RAN_OUT = re.compile(
    r"(?:(?:it|that|this|the \w+) )?(?:still )?(?:never|does not|did not|has not|fails to) "
    r"(?:gets? there|converged?s?|helps?|settles?|improves?|happens?)"
    r"|(?:it|that|this) is (?:not enough|never reached)"
    r"|(?:it is|the [\w* ]{1,30} is) still (?:not(?: there| met| good enough)?|too \w+|bad|off"
    r"|(?:not )?(?:above|below)(?: that| the (?:limit|threshold))?|out of spec)(?: after that| afterwards)?"
    r"|(?:the (?:\w+ )?(?:limit|bound|maximum|cap) is (?:reached|hit|exceeded)|(?:you|we|it) runs? out of \w+)(?: without success)?"
    r"|the (?:target|goal|threshold|condition|criterion) is (?:still not|never|not) (?:met|reached)"
    r"|(?:the|all) \w+s (?:run out|are (?:used up|exhausted))",
    re.I,
)
"""A condition which says that a loop's count was used up."""
_BETWEEN_ROUNDS = re.compile(r"^(?!.*\bstored\b).*\b(?:chang|previous|mov(?:es|ed))", re.I)


@dataclass
class Reading:
    """What the sentences of a procedure share."""

    experiments: Experiments
    actions: list[Do] = field(default_factory=list)
    topic: str = ""
    """The value that the step at hand has said its rules are about."""


@dataclass
class Sentence:
    number: int
    line: int
    reading: Reading
    actions: list[Do]
    """Those of its step so far."""
    bullets: tuple[Step, ...]
    """The sub-bullets after it, until it takes them as a body."""
    read_bullets: Callable[[tuple[Step, ...]], list[Statement]]
    phrases: deque[Phrase] = field(default_factory=deque)
    conditions: int = 0
    """How many "if"s the phrase at hand is inside of."""
    is_otherwise: bool = False

    def read(self, text: str, out: list[Statement]) -> None:
        """Add its statements to those before it, which it may also change."""
        phrases = phrases_of(text)
        if len(phrases) > MAX_CLAUSES:
            raise InputError(f"A sentence may have at most {MAX_CLAUSES} clauses.")
        if [phrase.kind for phrase in phrases] == ["complete"] and not phrases[0].says(
            "procedure|run|stop|finish|go|mark|report"
        ):
            if is_demand(text) and phrases[0].says("complete"):  # "The qubit must be calibrated."
                raise InputError(f"Cannot test '{text}'. Compare a value with a number.")
            if is_demand(text) or phrases[0].says("qubit"):  # "It should succeed." is no order to stop
                return
        self.phrases = deque(_in_order(phrases))
        self._sequence(out, inside_if=False)

    def _sequence(self, out: list[Statement], *, inside_if: bool) -> list[Statement]:
        """Read phrases to the end of the sentence, or to the end of the "if" that they are part of."""
        start = len(out)
        while self.phrases:
            phrase, first = self.phrases[0], len(out) == start
            leads = phrase.kind in _TESTS and self._leads(first)
            if inside_if and not first and (leads or phrase.kind == "otherwise" or self._is_for_any_case()):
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
            elif phrase.kind in ("before", "after"):
                self._in_sequence(phrase, out, start)
            elif phrase.kind == "remark":
                self._remark(phrase, out, start)
            elif phrase.kind == "otherwise":
                self._otherwise(phrase, out, start)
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
        this, following = self.phrases[0], self.phrases[1]
        is_body = following.kind not in (*_TESTS, "otherwise", "until", "while", "bound", "each", "before")
        is_body |= following.kind == "bound" and following.says("more|try|run")
        goes_on = following.joiner.endswith(("then", "and")) and not this.joiner
        is_marked = this.joiner or following.joiner in ("", "arrow")
        is_own = this.joiner == "comma" and following.joiner == "comma then" and this.says("needed")
        return is_body and bool(is_marked) and not (goes_on or is_own)

    def _is_for_any_case(self) -> bool:
        """As the end of "if ..., run DRAG, then run RB in any case" is."""
        kinds = [phrase.kind for phrase in self.phrases][:2]
        return kinds == ["text", "anyway"] and "then" in self.phrases[0].joiner

    def _remark(self, remark: Phrase, out: list[Statement], start: int) -> None:
        """In "the Rabi is flaky, so retry 5 times" it also says what to run."""
        subject, is_ruled = remark.parts["subject"], self.phrases and self.phrases[0].kind in _COUNTS
        if is_ruled and self.reading.experiments.named_in(subject) and not self.conditions:
            if not named(subject, self.actions[-1:], lambda action: action.words):
                self._text(Phrase("text", subject, "comma"), out, start)

    def _in_sequence(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        """ "Before the RB, run DRAG", or "measure T1 after a Rabi"."""
        name, is_leading = re.sub(r"^(?:you|we)(?: have)? \w+ ", "", phrase.parts["text"]), len(out) == start
        if not self.reading.experiments.named_in(name):  # "tomography after a Hadamard"
            if is_leading or not isinstance(out[-1], Do):
                raise InputError(f"Cannot tell when '{phrase.words}' is.")
            out[-1].words += f" {phrase.words}"
        elif phrase.kind == "before":
            out += self._body(phrase) if is_leading else []
            self._action(name, out).is_implied = True
        else:
            earlier = self.reading.actions[: None if is_leading else -1]
            if not named(
                name,
                earlier if name.lower().startswith("the ") else earlier[-1:],
                lambda action: action.words,
            ):
                self._action(name if is_leading else f"{name} first", out).is_implied = True

    def _otherwise(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        is_trailing = len(out) > start and not (
            phrase.joiner or self.phrases or self.bullets
        )  # "fail otherwise"
        self.is_otherwise = True
        body = [out.pop()] if is_trailing else self._conditional_body(phrase)
        add(Otherwise(line=self.line, words=phrase.words, body=body), out, phrase)

    def _body(self, head: Phrase, *, inside_if: bool = False) -> list[Statement]:
        self.phrases = deque(phrase for phrase in self.phrases if not _points_below(phrase))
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
        sentence, line, earlier = self.number, self.line, bool(self.reading.actions)
        body = self._conditional_body(phrase, inside_if=True) if leads else [out.pop()]
        text = phrase.parts.get("text", phrase.words)
        before = last_of(out[-2:])
        is_answer = (
            not Gist(text).words and isinstance(before, If) and Gist(before.words).has("not")
        )  # "if it does"
        if is_answer or _RAN_OUT.fullmatch(text):
            add(Otherwise(line=line, words=phrase.words, body=body, ran_out=not is_answer), out, phrase)
            return
        if phrase.kind == "failures":
            test = Test("failure", attempts=int(phrase.parts["count"]))
        elif Gist(text).match("(needed|required) $") and isinstance(body[0], Retry):
            test = Test("failure")
        else:
            topic = self.reading.topic and pattern(r"^(?:it\b|(?={COMPARED}))").sub(
                f"{self.reading.topic} ", text
            )
            test = read_test(topic or text)
        test = test.opposite() if phrase.kind == "unless" else test
        if (
            re.match("an? ", test.subject, re.I)
            and self.reading.experiments.named_in(test.subject)
            and not earlier
        ):
            self._action(test.subject, out)  # "If a Rabi fails, ..." has it run
        body, after = _split_after_going_on(body, test, self.actions)
        rule = If(line=line, words=phrase.words, test=test, body=body, sentence=sentence)
        if isinstance(before, Loop | Again) and not before.until and ends_loop(rule):
            before.until = test
        elif _is_other_verdict(before, test):
            out.append(Otherwise(line=line, words=phrase.words, body=body))
        else:
            out.append(rule)
        out += after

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
        is_own = len(out) > start or not (self.bullets or any(p.kind != "bound" for p in self.phrases))
        if is_own and isinstance(last := last_of(out), Repeatable) and not last.until:
            last.until = test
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
        subject = phrase.parts.get("subject", "")
        if len(out) > start and isinstance(out[-1], Goto):
            out[-1] = replace(out[-1], anyway=True, subject=subject, sentence=self.number)
        elif self.phrases and self.phrases[0].kind in _JUMPS:
            jump = Goto(line=self.line, words=phrase.words, phrase=self.phrases.popleft())
            out.append(replace(jump, anyway=True, subject=subject, sentence=self.number))
        else:
            self._go_on_after_failure(phrase, out, start)

    def _go_on_after_failure(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        """ "Run echo (optional)" is about the echo, and "run echo in any case" about what came before it."""
        is_about_earlier = phrase.says("anyway|whatever") and not phrase.says(
            "fail|failure|succeed|work|pass"
        )
        place = len(out)
        if (
            is_about_earlier
            and len(out) > start
            and isinstance(out[-1], Do)
            and len(self.reading.actions) > 1
        ):
            place -= 1
        before = last_of(out[:place])
        if is_about_earlier and (
            isinstance(before, Otherwise | Goto) or (isinstance(before, If) and not before.test.verdict)
        ):
            return  # it only says that no condition holds here
        go_on = Goto(line=self.line, words=phrase.words, phrase=_GO_ON)
        test = Test("failure", phrase.parts.get("subject", ""))
        out.insert(
            place, If(line=self.line, words=phrase.words, test=test, body=[go_on], sentence=self.number)
        )

    def _text(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        words = phrase.words
        if len(out) > start and not phrase.joiner and attach_words(words, out):
            return
        is_action = pattern("[,:] {VERB}").search(words) or (
            self.conditions and re.fullmatch(r"use \D*", words)
        )
        named_in = self.reading.experiments.named_in
        if words.lower().startswith("take the") and self.actions:
            is_action = named_in(words) - named_in(self.actions[-1].words)
        if ARGUMENTS.match(words) and self.actions and not is_action:
            self._argument(phrase, out)
        elif is_demand(words):
            out.append(self._requirement(words, words))
        elif pattern(r"(?!{VERB})(?:[\w*|]+ ?){1,4}(?:[<>≤≥]=?|(?:is|are) {COMPARED}) ?{QUANTITY}").fullmatch(
            words
        ):
            raise InputError(f"'{words}' does not say what follows from it. Write 'if' or 'must'.")
        else:
            first, *rest = pattern(r"(?:, and|,? but) (?={VERB})").split(words, maxsplit=1)
            is_two = rest and named_in(first) and self.reading.experiments.led_by(rest[0]) - named_in(first)
            for part in (first, *rest) if is_two else (words,):
                self._action(part, out)

    def _argument(self, phrase: Phrase, out: list[Statement]) -> None:
        words = re.sub(
            r"^(?:(?:use|set|take(?: it)?|collect|acquire) (?!out|up)|(?=\d))",
            "with ",
            phrase.words,
            flags=re.I,
        )
        words = re.sub(r"^take (?:it )?", "", words, flags=re.I)
        is_next = "then" in phrase.joiner and re.match("(?:on|with|at|for) ", words)  # "on Q1, then on Q2"
        if is_next or (self.is_otherwise and not out):  # "echo up to 600 us, otherwise up to 200 us"
            out.append(Again(line=self.line, words=words, phrase=Phrase("repeat"), changes=words))
        elif self.conditions and not any(self.actions[-1] is s for s in walk(out)):
            raise InputError(f"'{words}' depends on a condition. Write the whole step out for that case.")
        else:
            self.actions[-1].words += f", {words}"

    def _action(self, words: str, out: list[Statement]) -> Do:
        words, is_earlier = re.subn(
            r",? (?:first|before (?:that|this|it)|beforehand)$", "", words.removesuffix(" only"), flags=re.I
        )
        action = Do(line=self.line, words=words, sentence=self.number)
        others = [other for other in self.actions if other in out] if is_earlier else []
        if others and others != out[-1:]:
            raise InputError(f"Cannot tell what '{words}' comes before. Write the actions in their order.")
        out.insert(len(out) - len(others), action)
        self.actions.append(action)
        self.reading.actions.append(action)
        return action

    def _requirement(self, words: str, condition: str) -> If:
        fail = Goto(line=self.line, words=words, phrase=Phrase("fail", words))
        test = read_test(condition).opposite()
        return If(line=self.line, words=words, test=test, body=[fail], sentence=self.number, is_demand=True)

    def _simple(self, phrase: Phrase) -> Statement:
        line, words = self.line, phrase.words
        if phrase.kind in _JUMPS:
            return Goto(line=line, words=words, phrase=phrase)
        if phrase.kind == "fine":
            return Goto(line=line, words=words, phrase=replace(_GO_ON, parts={"on": "", "fine": ""}))
        if phrase.kind == "require":
            return self._requirement(words, phrase.parts["text"])
        if phrase.kind == "report":
            is_first = self.number == 1 and not self.actions  # then it is a request to measure
            return Do(line=line, words=words) if is_first else Report(line=line, words=phrase.parts["text"])
        if phrase.kind == "no_store":
            return NoStore(line=line, words=words, sentence=self.number)
        if phrase.kind == "ask":
            return Ask(line=line, words=words, phrase=phrase)
        if (
            phrase.says("retry step N")
            and not self.conditions
            and [p.kind for p in self.phrases] == ["bound"]
        ):
            return Retry(line=line, words=words, subject=words, sentence=self.number)  # "Retry step 1 twice."
        if phrase.kind == "repeat":
            rest = list(self.phrases)
            listed = self.bullets and is_step(self.bullets[0]) and all(p.kind != "text" for p in rest)
            inline = any(
                p.kind == "text" and p.joiner in ("colon", "comma") and not ARGUMENTS.match(p.words)
                for p in rest[:3]
            )
            if phrase.parts.keys() <= {"below"} and (listed or inline or phrase.parts):
                return self._loop_head(Loop(line=line, words=words), phrase)
            return Again(line=line, words=words, phrase=phrase)
        count = "0" if phrase.kind == "no_retry" else phrase.parts.get("count")
        bound = Bound(int(count), counts="further") if count else None
        return Retry(
            line=line, words=words, bound=bound, subject=phrase.parts.get("every", ""), sentence=self.number
        )


def _in_order(phrases: list[Phrase]) -> list[Phrase]:
    """Put a loop's count after its condition, and let "then" join what follows it like a comma."""
    if [phrase.kind for phrase in phrases[1:2]] == ["text"] and phrases[0].kind in ("retries", "no_retry"):
        phrases[:2] = phrases[1], phrases[0]  # "Without retrying, run a Rabi"
    for index in range(len(phrases) - 1):
        this, following = phrases[index : index + 2]
        if this.kind == "bound" and following.kind in ("until", "while"):
            phrases[index : index + 2] = following, this
        elif this.kind in ("then", "chat"):
            phrases[index + 1] = replace(following, joiner=f"{following.joiner} {this.kind}".strip())
    return [phrase for phrase in phrases if phrase.kind not in ("then", "chat")]


def _is_other_verdict(before: Statement | None, test: Test) -> bool:
    """In "If it works, run DRAG. If it fails, ..." the second "it" is the first one, and not the DRAG."""
    is_first = isinstance(before, If) and before.test == Test("success", test.subject)
    return is_first and test == Test("failure", test.subject) and isinstance(before.body[-1], Do)


def _points_below(phrase: Phrase) -> bool:
    return phrase.kind == "text" and bool(Gist(phrase.words).match(FOLLOWING))


def _split_after_going_on(
    body: list[Statement], test: Test, actions: list[Do]
) -> tuple[list[Statement], list[Statement]]:
    """ "Go on and run RB" runs it where the condition holds, or after a failure as after a success."""
    first, *rest = body
    if not (isinstance(first, Goto) and "on" in first.phrase.parts and rest and isinstance(rest[0], Do)):
        return body, []
    if test.verdict != "failure":
        return rest, []
    rest[0].is_implied = True
    is_written = named(rest[0].words, [a for a in actions if a not in rest], lambda action: action.words)
    return [first], rest[1:] if is_written else rest


def _take(out: list[Statement], start: int) -> list[Statement]:
    taken = out[start:]
    del out[start:]
    return taken


def _goes_back(phrase: Phrase, following: Phrase | None = None) -> bool:
    names_step = following and following.kind == "text" and not following.joiner
    return phrase.kind == "goto" or (
        phrase.kind == "repeat" and bool(names_step or phrase.parts.keys() - {"below"})
    )
