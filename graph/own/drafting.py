"""Makes draft procedures of a lab's notes, from the sentences that plan."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...knowledge_base import drafts
from ...knowledge_base.notes import Note, Sentence, read_notes, text_of
from ...knowledge_base.procedures import parse_procedures
from ...tools.errors import InputError
from ..plan import Plan
from .knowledge import folder_of, trial_plan

if TYPE_CHECKING:
    from ..lab import Lab

_RULE = re.compile(
    r"(?:if|unless|otherwise|else|when|while|until|retry|repeat|try again|do not|don't|go (?:back )?to"
    r"|at most|on (?:failure|success)|check that|continue|skip|report)\b",
    re.I,
)
"""Such a sentence is about the step before it."""
_ABOUT_OTHER_STEPS = re.compile(r"\b(?:steps?|earlier)\b", re.I)


@dataclass
class Imported:
    """What became of one note."""

    title: str
    file: Path | None = None
    """None if nothing in it could be a step."""
    runs: list[str] = field(default_factory=list)
    """What the steps were read as, in order. A remark can be mistaken for a step, so a person should look."""
    problem: str | None = None
    """Why the draft as a whole does not plan."""
    unplaced: list[Sentence] = field(default_factory=list)


def import_notes(lab: "Lab", path: Path) -> list[Imported]:
    notes = read_notes(path, lab.tools)
    if not notes:
        raise InputError(f"{path} holds nothing to import.")
    if drafts.STEPS_HEADING.search(text := text_of(path)) and (plan := _whole_plan(lab, text)):
        return [_saved(lab, path, text, plan, [])]
    return [_Drafting(lab, note).save(path) for note in notes]


def _whole_plan(lab: "Lab", text: str) -> Plan | None:
    """Notes that are a procedure already, with those that it names, stay together and as they are."""
    plan = trial_plan(lab, text)
    if isinstance(plan, str):
        return None
    return plan if {one.title for one in parse_procedures(text)} <= {plan.title, *_calls(plan)} else None


def _saved(lab: "Lab", source: Path, text: str, plan: Plan | str, unplaced: list[Sentence]) -> Imported:
    title = parse_procedures(text)[0].title
    problem, runs = (plan, []) if isinstance(plan, str) else (None, list(_calls(plan)))
    remarks = [f"Imported from {source.name}, and read as: {', '.join(runs) or problem}."]
    remarks += [f"Not placed, {one.place}: {one.text[:300]}\n  {one.problem}" for one in unplaced]
    return Imported(title, drafts.write_draft(folder_of(lab), title, text, remarks), runs, problem, unplaced)


class _Drafting:
    """Keeps each sentence with which the procedure still plans."""

    def __init__(self, lab: "Lab", note: Note) -> None:
        self._lab = lab
        self._title = note.title.replace("`", "")
        self._variable = " on `dut`" if lab.backend.chip.qubits else ""
        if "`dut`" in note.title:
            self._title, self._variable = note.title, ""
        self._sentences = _numbered(note.sentences)
        self._problems = {index: one.problem for index, one in enumerate(self._sentences) if one.problem}
        self._kept: list[int] = []

    def save(self, source: Path) -> Imported:
        self._choose()
        unplaced = [replace(self._sentences[i], problem=why) for i, why in sorted(self._problems.items())]
        if not self._steps(self._kept):
            return Imported(self._title, unplaced=unplaced)
        text = self._text(self._kept, "")
        if isinstance(plan := trial_plan(self._lab, text), str):
            text = self._text(self._kept, self._variable)
            plan = trial_plan(self._lab, text)
        return _saved(self._lab, source, text, plan, unplaced)

    def _choose(self) -> None:
        candidates = [index for index in range(len(self._sentences)) if index not in self._problems]
        if self._problem(candidates) is None:
            self._kept = candidates
            return
        for index in candidates:
            self._try(index)
        for index in candidates:  # a jump forward had nowhere to go the first time
            if index in self._problems and drafts.MENTIONS_STEP.search(self._sentences[index].text):
                self._try(index)

    def _try(self, index: int) -> None:
        sentence = self._sentences[index]
        action = self._action_before(index) if _RULE.match(sentence.text) else index
        if sentence.part != "steps":
            problem = self._problem([*self._kept, index]) if sentence.part == "results" else None
        elif action is None or action not in (index, *self._kept):
            problem = "The step before it was not placed."
        else:
            # Planning its own step alone keeps long notes quick. Only some sentences need the others.
            problem = self._problem([*(kept for kept in self._kept if action <= kept < index), index])
            if problem and _ABOUT_OTHER_STEPS.search(problem):
                problem = self._problem([*self._kept, index])
        if problem:
            self._problems[index] = problem
        else:
            self._problems.pop(index, None)
            self._kept.append(index)

    def _action_before(self, index: int) -> int | None:
        return next((i for i in reversed(range(index)) if not _RULE.match(self._sentences[i].text)), None)

    def _steps(self, chosen: list[int]) -> list[list[Sentence]]:
        steps: list[list[Sentence]] = []
        for sentence in (self._sentences[index] for index in sorted(chosen)):
            if sentence.part != "steps":
                continue
            is_rule = bool(_RULE.match(sentence.text))
            is_same = (
                steps and steps[-1][-1].item == sentence.item and (is_rule or sentence.number is not None)
            )
            if is_same or (steps and is_rule and sentence.number is None):
                steps[-1].append(sentence)
            else:
                steps.append([sentence])
        return steps

    def _text(self, chosen: list[int], variable: str) -> str:
        others = [self._sentences[index] for index in sorted(chosen)]
        return drafts.procedure_text(self._title + variable, self._steps(chosen), others)

    def _problem(self, chosen: list[int]) -> str | None:
        plan = trial_plan(self._lab, self._text(chosen, self._variable))
        return re.sub(r"^line \d+: (?:'.*?': )?", "", plan) if isinstance(plan, str) else None


def _calls(plan: Plan) -> Iterator[str]:
    for stage in plan.stages:
        if name := stage.procedure.title if stage.procedure else stage.experiment:
            yield name
        if stage.procedure:
            yield from _calls(stage.procedure)


def _numbered(sentences: list[Sentence]) -> list[Sentence]:
    """Number the items if a jump counts them, so that none shifts when another is left out."""
    has_jumps = any(drafts.MENTIONS_STEP.search(one.text) for one in sentences)
    if not has_jumps or any(one.number is not None for one in sentences):
        return sentences
    items = dict.fromkeys(one.item for one in sentences if one.part == "steps" and not _RULE.match(one.text))
    numbers = {item: number for number, item in enumerate(items, 1)}
    return [replace(one, number=numbers.get(one.item)) for one in sentences]
