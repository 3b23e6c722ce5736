"""Puts a procedure's phrases together into statements: what each "if", "until" and count applies to."""

import re
from collections import deque
from dataclasses import replace

from ...knowledge_base.procedures import Procedure, Step
from ...tools.errors import InputError
from .bullets import (
    ARGUMENTS,
    FOLLOWING,
    is_argument,
    is_demand,
    is_heading,
    is_remark,
    is_step,
    without_label,
)
from .drafts import located
from .phrases import Phrase, phrases_of, sentences_of
from .statements import (
    Again,
    Ask,
    Bound,
    Do,
    Each,
    Goto,
    Group,
    If,
    Loop,
    Mark,
    Otherwise,
    Repeatable,
    Report,
    Retry,
    Statement,
    Test,
    read_bound,
    read_test,
    unmarked,
    walk,
)
from .vocabulary import VERB, count_of

MAX_CLAUSES = 60
"""In one sentence. This also bounds how deeply they nest."""

_JUMPS = ("goto", "skip", "fail", "complete", "finish", "stop")
_TESTS = ("if", "unless", "verdict", "failures")
_BODIES = (*_JUMPS, "text", "retry", "retries", "no_retry", "repeat", "ask", "anyway", "give_up")
_NOT_SO = re.compile(r"not|no|none|(?:there|it|they) (?:is|are|does|has)(?: not|n't| none)(?: one)?", re.I)
_AGAIN = Phrase("repeat", "", "", {})


def read_statements(procedure: Procedure) -> list[Statement]:
    statements: list[Statement] = []
    grammar = _Grammar(procedure)
    for number, step in zip(_numbers(procedure.steps), procedure.steps, strict=True):
        grammar.step(step, number, statements)
    return statements


def _numbers(steps: tuple[Step, ...]) -> list[int | None]:
    """The numbers as written, or else by position: Markdown lets every item be "1."."""
    written = [step.number for step in steps if step.number is not None]
    if written and len(set(written)) == len(written):
        return [step.number for step in steps]
    return list(range(1, len(steps) + 1))


class _Grammar:
    def __init__(self, procedure: Procedure) -> None:
        self.procedure = procedure
        self.sentence = 0
        self.line = 0
        self.conditions = 0
        """How many "if"s the phrase at hand is inside of."""
        self.phrases: deque[Phrase] = deque()
        self.bullets: tuple[Step, ...] = ()
        """The sub-bullets, while the step's last sentence is read and until it takes them as a body."""

        self.actions: list[Do] = []
        """Those of the step at hand."""

    def step(self, step: Step, number: int | None, out: list[Statement]) -> None:
        out.append(Mark(line=step.line, words=step.text, number=number))
        start, self.actions = len(out), []
        self._item(step, out)
        _move_guards(out, start)

    def _item(self, step: Step, out: list[Statement]) -> None:
        """Read a step or a sub-bullet, with those below it."""
        with located(self.procedure.place(step.line)):
            sentences = [sentence for sentence in sentences_of(step.text) if not is_remark(sentence)]
            self.bullets = step.children
            for index, sentence in enumerate(sentences, 1):
                self.bullets = step.children if index == len(sentences) else ()
                self._sentence(without_label(sentence), step.line, out)
        bullets, last, self.bullets = self.bullets, out[-1], ()
        if bullets and isinstance(last, Do) and is_heading(last.words, step):
            out[-1] = Group(line=step.line, words=last.words, body=self._steps(bullets))
            return
        for bullet in bullets:
            if self.actions and is_argument(bullet):
                self._item(
                    replace(bullet, text="with " * (not ARGUMENTS.match(bullet.text)) + bullet.text), out
                )
            elif is_step(bullet):
                self.step(bullet, None, out)
            else:
                self._item(bullet, out)

    def _steps(self, steps: tuple[Step, ...]) -> list[Statement]:
        """Sub-bullets as the body of a rule, a loop or a heading."""
        out: list[Statement] = []
        line, actions = self.line, self.actions
        for step in steps:
            self.step(step, None, out)
        self.line, self.actions = line, actions
        return out

    def _sentence(self, sentence: str, line: int, out: list[Statement]) -> None:
        phrases = phrases_of(sentence)
        if len(phrases) > MAX_CLAUSES:
            raise InputError(f"A sentence may have at most {MAX_CLAUSES} clauses.")
        self.sentence, self.line, self.phrases = self.sentence + 1, line, deque(_in_order(phrases))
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
                self._bound(phrase, out, start)
            elif phrase.kind == "each":
                body = self._body(phrase) if first else _take(out, start)
                out.append(Each(line=self.line, words=phrase.parts["text"], body=body))
            elif phrase.kind == "anyway":
                self._anyway(phrase, out, start)
            elif phrase.kind == "text":
                self._text(phrase, out, start)
            else:
                _add(self._simple(phrase), out, phrase)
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
            body = self._steps(bullets)
        if not body:
            raise InputError(f"'{head.words}' does not say what to do. Indent the steps that it covers.")
        return body

    def _conditional(self, phrase: Phrase, out: list[Statement], leads: bool) -> None:
        sentence, line = self.sentence, self.line
        self.conditions += 1
        body = self._body(phrase, inside_if=True) if leads else [out.pop()]
        self.conditions -= 1
        if _NOT_SO.fullmatch(phrase.parts.get("text", "")):
            out.append(Otherwise(line=line, words=phrase.words, body=body))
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
        before = (unmarked(out[-2:]) or [None])[-1]
        if isinstance(before, Loop | Again) and not before.until and _ends_loop(rule):
            before.until = test
        else:
            out.append(rule)

    def _until(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        test = read_test(phrase.parts["text"])
        test = test.opposite() if phrase.kind == "while" else test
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
            if (phrase := self.phrases.popleft()).kind != "repeat":
                (self._until if "text" in phrase.parts else self._bound)(phrase, [loop], 0)
        if self.phrases and self.phrases[-1].kind in ("bound", "give_up") and not loop.bound:
            loop.bound = read_bound(self.phrases.pop())
        loop.body = self._body(head)
        if not loop.until and isinstance(last := loop.body[-1], If) and _ends_loop(last):
            loop.until, loop.body = last.test, loop.body[:-1]
        return loop

    def _bound(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        bound, last = read_bound(phrase), (unmarked(out) or [None])[-1]
        while isinstance(last, If | Otherwise):
            last = last.body[-1]
        if isinstance(last, Repeatable) and not last.bound:
            total = isinstance(last, Retry) and re.fullmatch(
                r"(?:try|attempt)(?! .*again).*", last.words, re.I
            )
            last.bound = replace(bound, counts=bound.counts or "all") if total else bound
        elif isinstance(last, Repeatable) and not isinstance(last, Retry):
            raise InputError(f"'{phrase.words}' is a second count for '{last.words}'.")
        elif bound.exact and not re.search("attempt|tries", phrase.words, re.I):
            if len(out) == start:
                raise InputError(f"Cannot tell what is to be done '{phrase.words}'.")
            out.append(Loop(line=self.line, words=phrase.words, bound=bound, body=[out.pop()]))
        else:
            bound = replace(bound, counts=bound.counts or "all")
            out.append(Retry(line=self.line, words=phrase.words, bound=bound, sentence=self.sentence))

    def _anyway(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        if len(out) > start and isinstance(out[-1], Goto):
            out[-1].anyway = True
        elif self.phrases and self.phrases[0].kind in _JUMPS:
            out.append(Goto(line=self.line, words=phrase.words, phrase=self.phrases.popleft(), anyway=True))
        else:
            test = Test("failure", phrase.parts.get("subject", "").strip())
            go_on = Goto(line=self.line, words=phrase.words, phrase=Phrase("goto", "", "", {"on": "on"}))
            rule = If(line=self.line, words=phrase.words, test=test, body=[go_on], sentence=self.sentence)
            out.append(rule)

    def _text(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        words = phrase.words
        last = out[-1] if len(out) > start and not phrase.joiner else None
        if isinstance(last, Ask) and re.search(r"\bbefore\b", last.words, re.I):
            last.name = words
        elif isinstance(last, Again):
            name, *changes = re.split(r"(?:^| )(?=(?:with|using|on|at|for) )", words, maxsplit=1, flags=re.I)
            last.name, last.changes = re.sub(r"^(?:running|doing|measuring) ", "", name), "".join(changes)
        elif isinstance(last, Retry) and ARGUMENTS.match(words):
            out[-1] = Again(line=last.line, words=last.words, phrase=_AGAIN, bound=last.bound, changes=words)
        elif isinstance(last, Retry):
            last.subject = words
        elif isinstance(last, Goto):
            raise InputError(f"Cannot read '{last.words} {words}'.")
        elif ARGUMENTS.match(words) and self.actions and not re.search(rf"[,:] {VERB}", words, re.I):
            if self.conditions and not any(self.actions[-1] is s for s in walk(out)):
                raise InputError(f"'{words}' depends on a condition. Write the whole step out for that case.")
            self.actions[-1].words += ", " + re.sub(r"^(?:use|set) ", "with ", words, flags=re.I)
        elif is_demand(words):
            out.append(self._requirement(words, words))
        else:
            self.actions.append(Do(line=self.line, words=words, sentence=self.sentence))
            out.append(self.actions[-1])

    def _requirement(self, words: str, condition: str) -> If:
        fail = Goto(line=self.line, words=words, phrase=Phrase("fail", words, "", {}))
        test = read_test(condition).opposite()
        return If(line=self.line, words=words, test=test, body=[fail], sentence=self.sentence)

    def _simple(self, phrase: Phrase) -> Statement:
        line, words = self.line, phrase.words
        if phrase.kind in _JUMPS:
            return Goto(line=line, words=words, phrase=phrase)
        if phrase.kind == "otherwise":
            return Otherwise(line=line, words=words, body=self._body(phrase))
        if phrase.kind == "require":
            return self._requirement(words, phrase.parts["text"])
        if phrase.kind == "report":
            is_first = self.sentence == 1 and not self.actions  # then it is a request to measure
            return Do(line=line, words=words) if is_first else Report(line=line, words=phrase.parts["text"])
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
            line=line, words=words, bound=bound, subject=phrase.parts.get("every", ""), sentence=self.sentence
        )


def _add(statement: Statement, out: list[Statement], phrase: Phrase) -> None:
    """Append a statement, unless it belongs to the one before it."""
    last = (unmarked(out) or [None])[-1]
    first = statement.body[0] if isinstance(statement, Otherwise) else statement
    gives_up = isinstance(first, Goto) and first.phrase.kind in ("fail", "stop")
    if (
        gives_up
        and isinstance(last, Goto)
        and last.phrase.kind in ("fail", "complete")
        and phrase.kind == "stop"
    ):
        return  # "mark it as failed and stop"
    counts = isinstance(last, If) and isinstance(last.body[-1], Repeatable) and last.body[-1].bound
    if counts and isinstance(last, If) and ("then" in phrase.joiner or (gives_up and first is not statement)):
        last.body.append(first)  # "if ..., go back, at most twice; then give up"
    else:
        out.append(statement)


def _ends_loop(rule: If) -> bool:
    """At the end of a loop, "stop when ..." is its "until"."""
    jump, *more = rule.body
    if more or not isinstance(jump, Goto) or jump.phrase.kind != "stop":
        return False
    return "loop" in jump.phrase.parts or bool(re.match("when|once|as soon as", rule.words, re.I))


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


def _move_guards(out: list[Statement], start: int) -> None:
    """Test a "skip this step if" before the step, wherever in the step it stands."""
    for index in range(start, len(out)):
        rule = out[index]
        if isinstance(rule, If) and isinstance(jump := rule.body[0], Goto) and jump.phrase.kind == "skip":
            about_itself = rule.test.verdict and not re.search(r"previous|\d", rule.test.subject)
            if "this" in jump.phrase.parts and not about_itself:
                out.insert(start, out.pop(index))
