"""Reads a procedure's steps and sub-bullets into statements."""

import re
from dataclasses import replace

from ...knowledge_base.procedures import Procedure, Step
from ...tools.errors import InputError
from .bullets import ARGUMENTS, is_argument, is_heading, is_remark, is_step, without_label
from .drafts import located
from .idioms import plainly, with_answers_joined
from .naming import in_backticks, without_naming
from .phrases import sentences_of
from .sentences import Sentence
from .spans import Spans
from .statements import Do, Goto, Group, If, Mark, Statement, walk
from .synonyms import simply


def read_statements(procedure: Procedure, spans: Spans) -> list[Statement]:
    statements: list[Statement] = []
    grammar = _Grammar(procedure, spans)
    for number, step in zip(_numbers(procedure.steps), procedure.steps, strict=True):
        grammar.step(step, number, statements)
    for action in walk(statements):
        if isinstance(action, Do):
            action.words = spans.show(action.words)
    return statements


def _numbers(steps: tuple[Step, ...]) -> list[int | None]:
    """The numbers as written, or else by position: Markdown lets every item be "1."."""
    written = [step.number for step in steps if step.number is not None]
    if written and len(set(written)) == len(written):
        return [step.number for step in steps]
    return list(range(1, len(steps) + 1))


class _Grammar:
    def __init__(self, procedure: Procedure, spans: Spans) -> None:
        self.procedure, self.spans = procedure, spans
        self.sentences = 0
        self.names: set[str] = set()

    def step(self, step: Step, number: int | None, out: list[Statement]) -> None:
        out.append(Mark(line=step.line, words=step.text, number=number))
        start = len(out)
        self._item(step, [], out)
        _move_guards(out, start)

    def _item(self, step: Step, actions: list[Do], out: list[Statement]) -> None:
        """Read a step or a sub-bullet, with those below it. `actions` are the step's so far."""
        bullets = step.children
        with located(self.procedure.place(step.line)):
            texts = [
                text
                for text in sentences_of(with_answers_joined(simply(self.spans.hide(step.text))))
                if not is_remark(text)
            ]
            for index, text in enumerate(texts, 1):
                self.sentences += 1
                below = step.children if index == len(texts) else ()
                sentence = Sentence(self.sentences, step.line, actions, below, self._body)
                text, names = without_naming(in_backticks(text, self.names))
                sentence.read(plainly(without_label(text)), out)
                self._name(names, out)
                bullets = sentence.bullets
        if bullets and isinstance(last := out[-1], Do) and is_heading(last.words, step):
            out[-1] = Group(line=step.line, words=last.words, body=self._body(bullets))
            return
        for bullet in bullets:
            if actions and is_argument(bullet):
                text = bullet.text if ARGUMENTS.match(bullet.text) else f"with {bullet.text}"
                self._item(replace(bullet, text=text), actions, out)
            elif is_step(bullet):
                self.step(bullet, None, out)
                actions = [statement for statement in out[-1:] if isinstance(statement, Do)]
            else:
                self._item(bullet, actions, out)

    def _name(self, names: dict[str, str], out: list[Statement]) -> None:
        """Give names to values of the latest action."""
        if not names:
            return
        if not (actions := [statement for statement in walk(out) if isinstance(statement, Do)]):
            raise InputError(f"No earlier step gives a value to call `{next(iter(names))}`.")
        actions[-1].names |= names
        self.names |= names.keys()

    def _body(self, bullets: tuple[Step, ...]) -> list[Statement]:
        """Sub-bullets as the body of a rule, a loop or a heading."""
        out: list[Statement] = []
        for bullet in bullets:
            self.step(bullet, None, out)
        return out


def _move_guards(out: list[Statement], start: int) -> None:
    """Test a "skip this step if" before the step, wherever in the step it stands."""
    for index in range(start, len(out)):
        rule = out[index]
        if isinstance(rule, If) and isinstance(jump := rule.body[0], Goto) and jump.phrase.kind == "skip":
            about_itself = rule.test.verdict and not re.search(r"previous|\d", rule.test.subject)
            if "this" in jump.phrase.parts and not about_itself:
                out.insert(start, out.pop(index))
