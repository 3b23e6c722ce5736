"""The planner with a model: one call turns a procedure's prose into stages and rules."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from ...knowledge_base.procedures import Procedure, Step
from ...tools.errors import InputError
from ...tools.experiment import Tool
from ..plan import COMPLETE
from ..planning import Clause, Draft, Jump, Outline
from ..planning.drafts import MAX_STAGES, located
from ..planning.routes import find_routes
from .faithfulness import check_faithful, has_threshold, reports_in
from .forms import Asker, Form

Place = Literal["next", "complete", "failed"] | int

_ABOUT_RETRIES = re.compile(
    r"retr(?:y|ie)|fail|attempt|\btr(?:y|ies)\b|again|redo|succe|\bonce\b|whatever|whether", re.I
)
"""Where the words say nothing of the kind, the default holds whatever the model says."""
_CLOSING_RETRY = re.compile(r"[.,;] retry (?:once|twice|\w+ times)(?: if failed)?\.?$", re.I)


class Branch(Form):
    condition: str | None
    after: Literal["success", "failure", "any"]
    go_to: Place
    max_times: int | None


class Stage(Form):
    step: int
    instruction: str
    retries: int | None
    on_success: Place
    on_failure: Place
    branches: list[Branch]
    ask_person_first: bool
    do_not_store: bool


class Stages(Form):
    stages: list[Stage]
    success_requires: list[str]


@dataclass(frozen=True)
class ModelPlanner:
    asker: Asker
    tools: Mapping[str, type[Tool]]

    def outline(self, procedure: Procedure, variables: Mapping[str, Any]) -> Outline:
        """The model sees no variable's value, so its answer serves every qubit."""
        steps = {
            step.number if all(other.number for other in procedure.steps) else position: step
            for position, step in enumerate(procedure.steps, 1)
        }
        if len(steps) < len(procedure.steps):
            steps = dict(enumerate(procedure.steps, 1))
        lines = [f"{number}. {_with_children(step)}" for number, step in steps.items()]
        results = [f"Results: {' '.join(procedure.results.split())}"] if procedure.results else []
        with located(procedure.place(procedure.steps[0].line)):
            read = partial(self._read, procedure, steps)
            return self.asker.ask("plan", "\n".join(["Steps:", *lines, *results]), Stages, read)

    def _read(self, procedure: Procedure, steps: dict[Any, Step], answer: Stages) -> Outline:
        count = len(answer.stages)
        if not 0 < count <= MAX_STAGES:
            raise InputError(f"A plan has 1 to {MAX_STAGES} stages.")
        texts = {number: _with_children(step) for number, step in steps.items()}
        staged = {stage.step for stage in answer.stages}
        if unknown := staged - steps.keys():
            raise InputError(f"There is no written step {min(unknown)}.")
        rules = " ".join(text for number, text in texts.items() if number not in staged)
        drafts = [
            _draft(number, count, stage, steps[stage.step], rules)
            for number, stage in enumerate(answer.stages, 1)
        ]
        demands = answer.success_requires if procedure.results else []
        requires = tuple(Clause(text, procedure.results_line) for text in demands)
        reports = tuple(
            Clause(words, steps[n].line) for n, text in texts.items() for words in reports_in(text)
        )
        outline = Outline(drafts, requires, reports, by_model=True)
        check_faithful(outline, texts, procedure.results, self.tools)
        find_routes(drafts, lambda line: "")
        return outline


def _draft(number: int, count: int, stage: Stage, step: Step, rules: str) -> Draft:
    """`rules` are the steps that have no stage of their own, such as "If any step fails, retry once"."""

    def label(place: Place) -> str:
        if place == "next":
            return COMPLETE if number == count else str(number + 1)
        if isinstance(place, int) and not 1 <= place <= count:
            raise InputError(f"Stage {number} leads to stage {place}, but the stages are 1 to {count}.")
        return str(place)

    written = _with_children(step)
    if not (instruction := _tidied(stage.instruction, written)):
        raise InputError(f"Stage {number} has no instruction.")
    return Draft(
        label=str(number),
        line=step.line,
        on_success=label(stage.on_success),
        on_failure=label(stage.on_failure),
        jumps=[
            Jump(_clause(b.condition, step.line), label(b.go_to), b.after, b.max_times)
            for b in stage.branches
        ],
        instruction=instruction,
        words=instruction,
        step=stage.step,
        retries=stage.retries if _ABOUT_RETRIES.search(f"{written} {rules}") else None,
        approval=stage.ask_person_first,
        stores=not stage.do_not_store,
    )


def _tidied(instruction: str, written: str) -> str:
    """Models tend to keep a closing "Retry 3 times", and to lose the backticks that mark a variable."""
    instruction = _CLOSING_RETRY.sub("", " ".join(instruction.split())).rstrip(".")
    for name in set(re.findall(r"`(\w+)`", written)):
        bare = re.compile(rf"(?<![`\w]){name}(?![`\w])")
        if not bare.search(written):
            instruction = bare.sub(f"`{name}`", instruction)
    return instruction


def _clause(condition: str | None, line: int) -> Clause | None:
    """A threshold is never left to the inspector: if code cannot evaluate it, the plan is refused."""
    text = " ".join((condition or "").split())
    return Clause(text, line, judged=not has_threshold(text)) if text else None


def _with_children(step: Step, depth: int = 1) -> str:
    return step.text + "".join(
        f"\n{'  ' * depth}- {_with_children(child, depth + 1)}" for child in step.children
    )
