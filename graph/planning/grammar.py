"""Puts a procedure's phrases together into statements: what each "if", "until" and count applies to."""

import re
from collections import deque
from dataclasses import replace

from ...knowledge_base.procedures import Procedure, Step
from ...tools.errors import InputError
from .drafts import located
from .phrases import VERB, Phrase, count_of, phrases_of, sentences_of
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
    Retry,
    Statement,
    Test,
    read_bound,
    read_test,
    unmarked,
    walk,
)

MAX_CLAUSES = 60
"""In one sentence. This also bounds how deeply they nest."""

_JUMPS = ("goto", "skip", "fail", "complete", "finish", "stop")
_TESTS = ("if", "unless", "verdict", "failures")
_BODIES = (*_JUMPS, "text", "retry", "retries", "no_retry", "repeat", "ask", "anyway", "give_up")
_NOT_SO = re.compile(r"not|no|none|(?:there|it|they) (?:is|are|does|has)(?: not|n't| none)(?: one)?", re.I)
_ARGUMENTS = re.compile(r"(?:with|using|use|set|on|at|from|for|to|up to|in steps)\b|\w+ ?=|(?:stop|start) at\b", re.I)
_DEMAND = re.compile(r"\b(?:must|should|has to|have to|needs? to)\b", re.I)
_REMARK = re.compile(r"(?:note|nb|comment|reason|why):|this (?:gives|finds|sets|takes|ensures|measures|is to)\b", re.I)
_LABEL = re.compile(rf"[A-Za-z][A-Za-z -]{{0,40}}(?::| [-–—]) (?={VERB})", re.I)
_FOLLOWING = re.compile(r"(?:(?:do|run|perform) )?(?:the following|these)(?: steps| experiments)?(?: in order)?", re.I)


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
        self.phrases: deque[Phrase] = deque()
        self.bullets: tuple[Step, ...] = ()
        """The sub-bullets, while the step's last sentence is read and until it takes them as a body."""

    def step(self, step: Step, number: int | None, out: list[Statement]) -> None:
        out.append(Mark(line=step.line, words=step.text, number=number))
        start = len(out)
        with located(self.procedure.place(step.line)):
            self.bullets = step.children
            sentences = [sentence for sentence in sentences_of(step.text) if not _is_remark(sentence)]
            for index, sentence in enumerate(sentences, 1):
                self.bullets = step.children if index == len(sentences) else ()
                self._sentence(sentence, step.line, out, start)
            bullets, self.bullets = self.bullets, ()
            last = out[-1]
            if isinstance(last, Do) and _is_heading(last, step, bullets):
                out[-1] = Group(line=step.line, words=last.words, body=self._steps(bullets))
                return
        for bullet in bullets:
            if isinstance(last, Do) and _is_argument(bullet):
                bullet = replace(bullet, text=f"with {bullet.text}" if _needs_with(bullet.text) else bullet.text)
            if _is_step(bullet) and not (isinstance(last, Do) and _is_argument(bullet)):
                self.step(bullet, None, out)
                continue
            with located(self.procedure.place(bullet.line)):
                sentences = [sentence for sentence in sentences_of(bullet.text) if not _is_remark(sentence)]
                for index, sentence in enumerate(sentences, 1):
                    self.bullets = bullet.children if index == len(sentences) else ()
                    self._sentence(sentence, bullet.line, out, start)
                for child in self.bullets if sentences else bullet.children:
                    self.step(child, None, out)
        _move_guards(out, start)

    def _steps(self, steps: tuple[Step, ...]) -> list[Statement]:
        out: list[Statement] = []
        line, sentence = self.line, self.sentence
        for step in steps:
            self.step(step, None, out)
        self.line, self.sentence = line, max(sentence, self.sentence)
        return out

    def _sentence(self, sentence: str, line: int, out: list[Statement], step_start: int) -> None:
        label = _LABEL.match(sentence)
        if label and [phrase.kind for phrase in phrases_of(label[0])] == ["text"]:
            sentence = sentence[label.end() :]
        phrases = phrases_of(sentence)
        if len(phrases) > MAX_CLAUSES:
            raise InputError(f"A sentence may have at most {MAX_CLAUSES} clauses.")
        self.sentence, self.line, self.phrases = self.sentence + 1, line, deque(_in_order(phrases))
        self.step_actions = [s for s in walk(out[step_start:]) if isinstance(s, Do)]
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
            elif phrase.kind != "then":
                out.append(self._simple(phrase))
        return out

    def _leads(self, first: bool) -> bool:
        """Whether the condition that comes next governs what follows it, not what went before."""
        following = next((phrase for phrase in list(self.phrases)[1:] if phrase.kind != "then"), None)
        if first or following is None:
            return first or bool(self.bullets and self.phrases[0].joiner)
        return following.kind in _BODIES and bool(self.phrases[0].joiner or not self.phrases[1].joiner)

    def _body(self, head: Phrase, *, inside_if: bool = False) -> list[Statement]:
        line = self.line
        self.phrases = deque(phrase for phrase in self.phrases if not _FOLLOWING.fullmatch(phrase.words))
        body = self._sequence([], inside_if=inside_if)
        if not body and not self.phrases:
            bullets, self.bullets = self.bullets, ()
            body = self._steps(bullets)
        if not body:
            with located(self.procedure.place(line)):
                raise InputError(f"'{head.words}' does not say what to do. Indent the steps that it covers.")
        return body

    def _conditional(self, phrase: Phrase, out: list[Statement], leads: bool) -> None:
        sentence, line = self.sentence, self.line
        body = self._body(phrase, inside_if=True) if leads else [out.pop()]
        if _NOT_SO.fullmatch(phrase.parts.get("text", "")):
            out.append(Otherwise(line=line, words=phrase.words, body=body))
            return
        if phrase.kind == "verdict":
            test = Test("success" if phrase.parts["which"].lower() == "success" else "failure")
        elif phrase.kind == "failures":
            test = Test("failure", attempts=count_of(phrase.parts["count"]))
        elif re.fullmatch("necessary|needed|required", phrase.parts["text"], re.I) and isinstance(body[0], Retry):
            test = Test("failure")
        else:
            test = read_test(phrase.parts["text"])
        test = test.opposite() if phrase.kind == "unless" else test
        out.append(If(line=line, words=phrase.words, test=test, body=body, sentence=sentence))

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
        return loop

    def _bound(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        bound, last = read_bound(phrase), (unmarked(out) or [None])[-1]
        while isinstance(last, If | Otherwise):
            last = last.body[-1]
        if isinstance(last, Repeatable) and not last.bound:
            total = isinstance(last, Retry) and re.fullmatch(r"(?:try|attempt)(?! .*again).*", last.words, re.I)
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
            go_on = Goto(line=self.line, words=phrase.words, phrase=Phrase("goto", "", "", {"on": "on"}))
            rule = If(line=self.line, words=phrase.words, test=Test("failure"), body=[go_on], sentence=self.sentence)
            # In "run T1 whatever the result", as a step of its own, it is the step before that may fail.
            earlier = len(out) == start + 1 and not phrase.joiner and "previous" in phrase.words
            out.insert(start if earlier else len(out), rule)

    def _text(self, phrase: Phrase, out: list[Statement], start: int) -> None:
        words, last = phrase.words, out[-1] if len(out) > start else None
        actions = [*self.step_actions, *(s for s in walk(out[start:]) if isinstance(s, Do))]
        changed = _ARGUMENTS.match(words)
        if isinstance(last, Ask) and not phrase.joiner and re.search(r"\bbefore\b", last.words, re.I):
            last.name = words
        elif isinstance(last, Again) and not phrase.joiner and not (last.name or last.changes):
            name, *changes = re.split(r"(?:^| )(?=(?:with|using|on|at|for) )", words, maxsplit=1, flags=re.I)
            last.name, last.changes = name, "".join(changes)
        elif isinstance(last, Retry) and not phrase.joiner:
            if changed:
                out[-1] = Again(line=last.line, words=last.words, phrase=_AGAIN, bound=last.bound, changes=words)
            else:
                last.subject = words
        elif changed and actions:
            actions[-1].words += ", " + re.sub(r"^(?:use|set) ", "with ", words, flags=re.I)
        elif isinstance(last, Goto) and not phrase.joiner:
            raise InputError(f"Cannot read '{last.words} {words}'.")
        elif _DEMAND.search(words) and not re.match(VERB, words, re.I) and not re.match("(?:you|we) ", words, re.I):
            out.append(self._requirement(words, words))
        else:
            out.append(Do(line=self.line, words=words, sentence=self.sentence))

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
        if phrase.kind == "ask":
            return Ask(line=line, words=words, phrase=phrase)
        if phrase.kind == "repeat":
            rest = list(self.phrases)
            listed = self.bullets and _is_step(self.bullets[0]) and all(p.kind != "text" for p in rest)
            inline = any(p.kind == "text" and p.joiner in (":", ",") and not _ARGUMENTS.match(p.words) for p in rest[:3])
            if phrase.parts.keys() <= {"below", "follows"} and (listed or inline or phrase.parts):
                return self._loop_head(Loop(line=line, words=words), phrase)
            return Again(line=line, words=words, phrase=phrase)
        count = "0" if phrase.kind == "no_retry" else phrase.parts.get("count")
        bound = Bound(count_of(count), counts="further") if count else None
        return Retry(line=line, words=words, bound=bound, subject=phrase.parts.get("every", ""), sentence=self.sentence)


_AGAIN = Phrase("repeat", "", "", {})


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
    """ "Skip this step if ..." is tested before the step, wherever in the step it stands."""
    for index in range(start, len(out)):
        rule = out[index]
        if isinstance(rule, If) and isinstance(jump := rule.body[0], Goto) and jump.phrase.kind == "skip":
            about_itself = rule.test.verdict and not re.search(r"previous|\d", rule.test.subject)
            if "this" in jump.phrase.parts and not about_itself:
                out.insert(start, out.pop(index))


def _is_remark(sentence: str) -> bool:
    """An explanation, with no number or rule in it that would be lost."""
    if not _REMARK.match(sentence) or re.search(r"\b\d|\b(?:not|never|only)\b", sentence) or _DEMAND.search(sentence):
        return False
    return all(phrase.kind in ("text", "then") for phrase in phrases_of(sentence))


def _is_step(bullet: Step) -> bool:
    """Whether a sub-bullet is a step in its own right, not a rule for the step above it."""
    kinds = [phrase.kind for phrase in phrases_of(bullet.text[:80] + " x") if phrase.kind != "then"]
    return kinds[:1] in (["text"], ["each"], ["while"], ["require"]) and not _DEMAND.search(bullet.text)


def _is_argument(bullet: Step) -> bool:
    text = bullet.text
    valued = re.search(r"(?<![\w.])[-+.]?\d|[`=]|: ", text)
    return _is_step(bullet) and bool(_ARGUMENTS.match(text) or (valued and not re.match(VERB, text, re.I)))


def _needs_with(text: str) -> bool:
    return not _ARGUMENTS.match(text)


def _is_heading(action: Do, step: Step, bullets: tuple[Step, ...]) -> bool:
    """Whether words such as "Tune the frequency:" only introduce the steps below them."""
    if not any(_is_step(bullet) and not _is_argument(bullet) for bullet in bullets):
        return False
    if re.search(r"(?<![\w.])\d", action.words):
        return False
    if _FOLLOWING.match(action.words) or re.match(r"(?:on|for) ", action.words, re.I):
        return True
    runs = re.match(r"(?:run|perform|execute|do|conduct)\b", action.words, re.I)
    return not runs and (step.text.endswith(":") or not re.match(VERB, action.words, re.I))
