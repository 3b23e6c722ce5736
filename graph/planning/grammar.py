"""Reads a procedure's steps and sub-bullets into statements."""

import re
from dataclasses import replace
from itertools import pairwise

from ...knowledge_base.procedures import Procedure, Step
from ...tools.errors import InputError
from . import actions, commands, conditionals
from .bullets import ARGUMENTS, is_argument, is_heading, is_step, plain, rearranged, split_at_otherwise
from .drafts import located
from .mentions import Experiments
from .names import settle_names
from .naming import definition_in, in_backticks, without_naming
from .phrases import JUMPS, opening_kind, sentences_of
from .remarks import without_label, without_note
from .scopes import settle_scopes
from .sentences import TESTS, Reader, Reading, Sentence
from .spans import Spans
from .statements import Do, Goto, Group, If, Mark, Statement, walk
from .vocabulary import pattern, rewritten

_COMMANDS = (*JUMPS, "fine", "retry", "retries", "no_retry", "repeat", "report", "ask", "no_store")
_READERS: dict[str, Reader] = {
    "text": actions.read_text,
    "remark": actions.read_remark,
    **dict.fromkeys(("before", "after"), actions.read_order),
    **dict.fromkeys(TESTS, conditionals.read_if),
    "otherwise": conditionals.read_otherwise,
    "require": conditionals.read_requirement,
    "anyway": conditionals.read_anyway,
    **dict.fromkeys(_COMMANDS, commands.read_command),
    **dict.fromkeys(("bound", "give_up"), commands.read_count),
    **dict.fromkeys(("until", "while"), commands.read_until),
    "each": commands.read_each,
}


def read_statements(procedure: Procedure, spans: Spans, experiments: Experiments) -> list[Statement]:
    statements: list[Statement] = []
    grammar = _Grammar(procedure, spans, experiments)
    for number, step in zip(_numbers(procedure.steps), procedure.steps, strict=True):
        grammar.reading.topic = ""
        grammar.step(step, Mark(line=step.line, words=step.text, number=number, is_outer=True), statements)
    for action in walk(statements):
        if isinstance(action, Do):
            action.words = spans.show(action.words)
    settle_names(statements, experiments, procedure)
    settle_scopes(statements)
    return statements


def _numbers(steps: tuple[Step, ...]) -> list[int | None]:
    """The numbers as written, or else by position: Markdown lets every item be "1."."""
    written = [step.number for step in steps if step.number is not None]
    if written and len(set(written)) == len(written):
        return [step.number for step in steps]
    return list(range(1, len(steps) + 1))


class _Grammar:
    def __init__(self, procedure: Procedure, spans: Spans, experiments: Experiments) -> None:
        self.procedure, self.spans = procedure, spans
        self.reading = Reading(_READERS, self._body, experiments)
        self.sentences = 0
        self.constants: dict[str, str] = {}
        self.names: set[str] = set()

    def step(self, step: Step, mark: Mark | None, out: list[Statement]) -> None:
        out.append(mark or Mark(line=step.line, words=step.text, number=None))
        start = len(out)
        self._item(rearranged(step), [], out)
        _move_guards(out, start)
        is_lost = len(out) == start and not pattern("{NOTE}").match(step.text)
        if is_lost and self.reading.experiments.named_in(step.text) - self._experiments_so_far():
            with located(self.procedure.place(step.line)):
                raise InputError(f"'{step.text}' only tells something. Say what to run.")

    def _experiments_so_far(self) -> set[str]:
        return {
            name
            for action in self.reading.actions
            for name in self.reading.experiments.named_in(action.words)
        }

    def _item(self, step: Step, own: list[Do], out: list[Statement]) -> None:
        """Read a step or a sub-bullet, with those below it. `own` are the step's actions so far."""
        bullets, outer = split_at_otherwise(step)
        with located(self.procedure.place(step.line)):
            texts = self._sentences(step)
            for index, text in enumerate(texts, 1):
                self.sentences += 1
                below = bullets if index == len(texts) else ()
                text, names = without_naming(
                    in_backticks(text, self.names), is_first=not self.reading.actions
                )
                sentence = Sentence(
                    plain(without_label(text)), self.sentences, step.line, self.reading, own, below
                )
                sentence.read(out)
                self._name(names, out)
                bullets = sentence.bullets if below else bullets
        if (
            bullets
            and isinstance(last := out[-1], Do)
            and is_heading(last.words, step, self.reading.experiments)
        ):
            out[-1], bullets = Group(line=step.line, words=last.words, body=self._body(bullets)), ()
        for bullet in (*bullets, *outer):
            if own and is_argument(bullet):
                text = bullet.text if ARGUMENTS.match(bullet.text) else f"with {bullet.text}"
                self._item(replace(bullet, text=text), own, out)
            elif is_step(bullet):
                self.step(bullet, None, out)
                own = [statement for statement in out[-1:] if isinstance(statement, Do)]
            else:
                self._item(bullet, own, out)

    def _sentences(self, step: Step) -> list[str]:
        """Those that are more than a note, a topic or the definition of a constant."""
        whole = rewritten(rewritten(self.spans.hide(step.text), "spelling"), "steps")
        kept, below = [], step.children[0].text if step.children else ""
        for text, following in pairwise([*sentences_of(whole), below]):
            constants, text = definition_in(text)
            self.constants |= constants
            if not constants:
                text = re.sub(r"`\w+`|\w+", lambda word: self.constants.get(word[0], word[0]), text)
            topic = pattern("{TOPIC}").match(text) if self.reading.actions else None
            rule = text[topic.end() :] or following if topic else ""
            if topic and (opening_kind(rule) in TESTS or " if " in rule):
                self.reading.topic, text = (topic["value"] or "").strip(), text[topic.end() :]
            kept += filter(None, [without_note(text)])
        return kept

    def _name(self, names: dict[str, str], out: list[Statement]) -> None:
        """Give names to values of the latest action."""
        if not names:
            return
        if not (own := [statement for statement in walk(out) if isinstance(statement, Do)]):
            raise InputError(f"No earlier step gives a value to call `{next(iter(names))}`.")
        own[-1].names |= names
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
