"""What one node of the graph does. It may be run again after a pause or a crash, and then repeats nothing."""

from collections.abc import Callable
from dataclasses import replace

from ..store import Step
from ..store.parameters import net
from ..tools.chip import key_of
from ..tools.errors import InputError
from ..tools.experiment import Experiment
from .acquiring import Attempt, acquire, refuse
from .approvals import Answer, Dialogue, Question, approved
from .events import StageStarted
from .execution import Execution, Stopped
from .judging import announce, judge
from .plan import Stage
from .searching import advise
from .typed import typed_arguments
from .values import Values
from .walk import Result, Walk

RunNested = Callable[[int, Walk], tuple[int, Walk]]
"""Runs a nested procedure's graph, from a count of steps so far and a fresh walk to both as they end."""


def run_stage(execution: Execution, path: str, steps: int, walk: Walk, nested: RunNested | None) -> int:
    """Take one attempt for each target at this stage, and advance the walk. Gives the new count of steps."""
    plan, stage = execution.plan.find(path)
    dialogue = Dialogue(execution.lab.store, execution.run)
    execution.poll()
    _ask_before_going_on(execution, dialogue)
    attempts = [
        Attempt(number, stage, target, *walk.attempt(target))
        for number, target in enumerate(walk.active(stage), steps + 1)
    ]
    results: list[Result] = []
    if attempts:
        allowed = True
        if stage.approval and any(attempt.count == 1 for attempt in attempts):
            attempts, allowed = _ask_before_stage(execution, attempts, dialogue)
            walk.adjusted |= {key_of(attempt.target): attempt.adjusted for attempt in attempts}
        counts = {key_of(attempt.target): attempt.count for attempt in attempts}
        execution.listener(StageStarted(execution.run, stage, counts))
        if stage.experiment or not allowed:
            steps, results = attempts[-1].number, _run_tool(execution, stage, attempts, dialogue, allowed)
        else:
            steps, results = _run_procedure(execution, stage, attempts, steps, nested)
    walk.advance(plan, stage, results)
    return steps


def _run_procedure(
    execution: Execution, stage: Stage, attempts: list[Attempt], steps: int, nested: RunNested | None
) -> tuple[int, list[Result]]:
    """A stage that only decides where to go has no procedure, and always succeeds."""
    failed: dict[str, str] = {}
    if nested and stage.procedure:
        steps, inner = nested(steps, Walk(only=[attempt.target for attempt in attempts]))
        failed = {key: inner.rules.get(key, "") for key in map(key_of, inner.failed(stage.procedure))}
    results = []
    for target in (attempt.target for attempt in attempts):
        rule, values = failed.get(key_of(target)), Values(execution, target, steps)
        results.append(Result(target, rule is None, values.holds, rule=rule or ""))
    return steps, results


def _run_tool(
    execution: Execution, stage: Stage, attempts: list[Attempt], dialogue: Dialogue, allowed: bool
) -> list[Result]:
    lab, last = execution.lab, attempts[-1].number
    by_number = {attempt.number: attempt for attempt in attempts}
    stored = {step.number: step for step in lab.store.steps.between(execution.run, attempts[0].number, last)}
    for number, step in stored.items():
        if (step.path, step.target) != (stage.path, key_of(by_number[number].target)):
            raise InputError(f"Run {execution.run} cannot be resumed: step {number} does not fit its plan.")
    new = [attempt for attempt in attempts if attempt.number not in stored]
    execution.afford_steps(last)
    before = lab.parameters
    if not allowed:
        for attempt in new:
            refuse(execution, attempt, "rejected", "A person rejected this stage.")
    elif issubclass(lab.tools[stage.experiment or ""], Experiment):
        acquire(execution, new)
    else:
        advise(execution, new)
    steps = judge(execution, by_number, dialogue)
    for step in steps:
        if step.kind != "experiment" and step.verdict and step.number not in stored:
            announce(execution, step, step.verdict, before)
    return [_result(step, Values(execution, by_number[step.number].target, last)) for step in steps]


def _result(step: Step, values: Values) -> Result:
    assert step.verdict
    return Result(values.target, step.success, values.holds, step.verdict.final, step.verdict.suggestion)


def _ask_before_going_on(execution: Execution, dialogue: Dialogue) -> None:
    lab, run, plan = execution.lab, execution.run, execution.plan
    if lab.policy.asks_about_plan(plan):
        question = Question(id="plan", kind="plan", text=f'Run the plan "{plan.title}"?')
        if not dialogue.ask(question, approved):
            raise Stopped("A person rejected the plan.")
    if changes := net(history := lab.store.parameters.unseen(lab.backend.name, run)):
        text = "Parameters have changed since this run last worked. Go on with the new values?"
        question = Question(id=f"changed:{history[-1].time}", kind="changed", text=text).about(changes)
        if not dialogue.ask(question, approved):
            raise Stopped("Parameters had changed, and a person chose not to go on.")
        lab.store.runs.accept_changes(run)


def _ask_before_stage(
    execution: Execution, attempts: list[Attempt], dialogue: Dialogue
) -> tuple[list[Attempt], bool]:
    """The attempts with the person's edits, and whether they may be taken."""
    stage, lab = attempts[0].stage, execution.lab

    def read(answer: Answer) -> tuple[list[Attempt], bool]:
        if answer.decision == "reject" or not answer.edit or not stage.experiment:
            return attempts, answer.decision != "reject" and approved(answer)
        edit = typed_arguments(lab.tools[stage.experiment or ""], answer.edit)
        edited = [replace(attempt, adjusted=attempt.adjusted | edit) for attempt in attempts]
        parameters = lab.parameters
        for attempt in edited:
            if isinstance(call := attempt.prepare(execution, parameters), Experiment):
                lab.guard.admit(call)
            else:
                lab.guard.check_arguments(call)
        return edited, True

    number = attempts[0].number
    question = Question(
        id=f"stage:{stage.path}:{number}",
        kind="stage",
        text=f'Run step {stage.path}, "{stage.instruction}"?',
        steps=[number - 1] if number > 1 else [],
        arguments=stage.arguments,
    )
    return dialogue.ask(question, read)
