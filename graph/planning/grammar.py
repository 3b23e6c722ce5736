"""Reads a procedure's steps and sub-bullets into statements."""

import re
from dataclasses import replace
from itertools import zip_longest

from ...knowledge_base.procedures import Procedure, Step
from ...tools.errors import InputError
from .bullets import ARGUMENTS, is_argument, is_heading, is_step, kind_of, plain
from .drafts import located
from .mentions import Experiments
from .names import settle_names
from .naming import in_backticks, without_naming
from .phrases import opening_kind, sentences_of
from .remarks import without_label, without_note
from .sentences import Reading, Sentence
from .spans import Spans
from .statements import Do, Goto, Group, If, Mark, Statement, walk
from .vocabulary import pattern, rewritten

_TOPIC = (
    r"(?:then,? |now,? )?(?:look at|inspect|examine|review|consider|choose|pick|select|evaluate|assess|interpret|(?:\w+ ){0,4}?(?:depend(?:ing|s)|based) on"
    r"|(?:\w+ ){0,2}?according to|(?:branch|switch|act|decide(?: \w+){0,3}?) (?:on|from|by)|decide|decision|branch)\b"
    r" ?(?P<value>(?:[\w*`-]+ ?){0,6})(?:[,:] ?|$)"
)
"""Words that only say which value the rules after them are about."""
_CONSTANT = r"(?:(?:set|let|define|use|with) )?`(?P<name>\w+)` ?(?:to|be|as|:?=|equal) ?(?P<value>{QUANTITY})"


def read_statements(procedure: Procedure, spans: Spans, experiments: Experiments) -> list[Statement]:
    statements: list[Statement] = []
    grammar = _Grammar(procedure, spans, Reading(experiments))
    for number, step in zip(_numbers(procedure.steps), procedure.steps, strict=True):
        grammar.reading.topic = ""
        grammar.step(step, number, statements)
    for action in walk(statements):
        if isinstance(action, Do):
            action.words = spans.show(action.words)
    settle_names(statements, experiments, procedure)
    return statements


def _numbers(steps: tuple[Step, ...]) -> list[int | None]:
    """The numbers as written, or else by position: Markdown lets every item be "1."."""
    written = [step.number for step in steps if step.number is not None]
    if written and len(set(written)) == len(written):
        return [step.number for step in steps]
    return list(range(1, len(steps) + 1))


class _Grammar:
    def __init__(self, procedure: Procedure, spans: Spans, reading: Reading) -> None:
        self.procedure, self.spans, self.reading = procedure, spans, reading
        self.sentences = 0
        self.constants: dict[str, str] = {}
        self.names: set[str] = set()

    def step(self, step: Step, number: int | None, out: list[Statement]) -> None:
        out.append(Mark(line=step.line, words=step.text, number=number))
        start = len(out)
        self._item(step, [], out)
        _move_guards(out, start)

    def _item(self, step: Step, actions: list[Do], out: list[Statement]) -> None:
        """Read a step or a sub-bullet, with those below it. `actions` are the step's so far."""
        bullets, outer = _split_at_otherwise(step)
        with located(self.procedure.place(step.line)):
            texts = self._sentences(step)
            for index, text in enumerate(texts, 1):
                self.sentences += 1
                below = bullets if index == len(texts) else ()
                sentence = Sentence(self.sentences, step.line, self.reading, actions, below, self._body)
                text, names = without_naming(
                    in_backticks(text, self.names), is_first=not self.reading.actions
                )
                sentence.read(plain(without_label(text)), out)
                self._name(names, out)
                bullets = sentence.bullets if below else bullets
        if bullets and isinstance(last := out[-1], Do) and is_heading(last.words, step):
            out[-1], bullets = Group(line=step.line, words=last.words, body=self._body(bullets)), ()
        for bullet in (*bullets, *outer):
            if actions and is_argument(bullet):
                text = bullet.text if ARGUMENTS.match(bullet.text) else f"with {bullet.text}"
                self._item(replace(bullet, text=text), actions, out)
            elif is_step(bullet):
                self.step(bullet, None, out)
                actions = [statement for statement in out[-1:] if isinstance(statement, Do)]
            else:
                self._item(bullet, actions, out)

    def _sentences(self, step: Step) -> list[str]:
        """Those that are more than a note, a topic or the definition of a constant."""
        text = rewritten(rewritten(self.spans.hide(step.text), "spelling"), "steps")
        texts, kept = [*sentences_of(text), *(bullet.text for bullet in step.children[:1])], []
        for text, following in list(zip_longest(texts, texts[1:], fillvalue=""))[
            : -1 if step.children else None
        ]:
            if constant := pattern(_CONSTANT).fullmatch(text):
                self.constants[f"`{constant['name']}`"] = constant["value"]
                continue
            text = re.sub(r"`\w+`", lambda name: self.constants.get(name[0], name[0]), text)
            topic = pattern(_TOPIC).match(text) if self.reading.actions else None
            rule = text[topic.end() :] or following if topic else ""
            if topic and (opening_kind(rule) in ("if", "unless", "verdict") or " if " in rule):
                is_value = not re.match("choose|pick|select", text, re.I)
                self.reading.topic, text = topic["value"].strip() * is_value, text[topic.end() :]
            kept += filter(None, [without_note(text)])
        return kept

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


def _split_at_otherwise(step: Step) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """The sub-bullets that are a rule's body, and those from its "otherwise" or "until" on."""
    kinds = [kind_of(bullet) for bullet in step.children]
    for index, (bullet, kind) in enumerate(zip(step.children, kinds, strict=True)):
        if index and kind in ("otherwise", "until") and not {"if", "unless", "verdict"} & {*kinds[:index]}:
            rest = step.children[index + 1 :]
            takes_rest = bullet.text.endswith(":") and not bullet.children
            return step.children[:index], (replace(bullet, children=rest),) if takes_rest else (bullet, *rest)
    return step.children, ()


def _move_guards(out: list[Statement], start: int) -> None:
    """Test a "skip this step if" before the step, wherever in the step it stands."""
    for index in range(start, len(out)):
        rule = out[index]
        if isinstance(rule, If) and isinstance(jump := rule.body[0], Goto) and jump.phrase.kind == "skip":
            about_itself = rule.test.verdict and not re.search(r"previous|\d", rule.test.subject)
            if "this" in jump.phrase.parts and not about_itself:
                out.insert(start, out.pop(index))
