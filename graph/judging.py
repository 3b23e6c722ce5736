"""The second half of a stage: analyse the stored data, inspect, and commit or suggest a retry."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from ..store import Change, Step, Verdict
from ..tools.chip import Parameters
from ..tools.errors import InputError
from ..tools.experiment import Experiment, Tool
from ..tools.quantities import parse_quantity
from .acquiring import Attempt
from .approvals import Answer, Dialogue, Question, approved
from .events import StepFinished
from .execution import Execution
from .guard import OutsideLimits
from .inspection import analysed, values_json, vetoed


def judge(execution: Execution, attempts: dict[int, Attempt], dialogue: Dialogue) -> list[Step]:
    """Settle every step of a stage. Those that need no person do not wait for those that do."""
    lab, run = execution.lab, execution.run
    first, last = min(attempts), max(attempts)
    parameters = lab.parameters
    fresh = [step for step in lab.store.steps.between(run, first, last) if step.verdict is None]
    for step, verdict, plot in _inspected(execution, fresh, attempts):
        _offer(execution, step, verdict, plot, parameters)
        execution.afford_models()

    for step in lab.store.steps.between(run, first, last):
        if step.verdict and step.verdict.success is None:
            _offer(execution, step, _ask_verdict(step, step.verdict, dialogue), None, parameters)

    if waiting := [step for step in lab.store.steps.between(run, first, last) if not step.settled]:
        verdicts = _ask_writes(execution, waiting, f"write:{first}", dialogue)
        lab.store.db.transaction(
            lambda: [
                lab.store.steps.judge(run, number, v, None, settled=True) for number, v in verdicts.items()
            ]
        )
        for step in waiting:
            announce(execution, step, verdicts[step.number], parameters)
    return lab.store.steps.between(run, first, last)


def _inspected(
    execution: Execution, steps: list[Step], attempts: dict[int, Attempt]
) -> Iterator[tuple[Step, Verdict, str]]:
    def inspect(step: Step) -> tuple[Step, Verdict, str]:
        execution.poll()
        return step, *_inspect(execution, step, attempts[step.number])

    if (concurrency := execution.lab.roles.inspector.concurrency) == 1:
        yield from map(inspect, steps)
        return
    pool = ThreadPoolExecutor(concurrency)
    try:
        yield from pool.map(inspect, steps)
    finally:
        pool.shutdown(cancel_futures=True)


def _inspect(execution: Execution, step: Step, attempt: Attempt) -> tuple[Verdict, str]:
    lab = execution.lab
    experiment, trace = lab.stored(execution.run, step.number)
    analysis = analysed(experiment, trace)
    finding = vetoed(lab.roles.inspector.inspect(experiment, analysis, attempt.stage), analysis)
    reason = finding.reason
    if changed := [name for name in attempt.adjusted if name in attempt.stage.arguments]:
        reason += f" This attempt did not keep the written {', '.join(changed)}."
    verdict = Verdict(
        finding.success,
        finding.diagnosis,
        reason,
        values=values_json(analysis.values),
        units=units_of(experiment, lab.units),
        checks=[
            {name: getattr(check, name) for name in ("name", "reason", "diagnosis")}
            | {"passed": bool(check.passed)}
            for check in analysis.checks
        ],
        suggestion=_usable(execution, attempt, experiment, finding.suggestion)
        if finding.success is False
        else {},
        final=bool(analysis.failure and analysis.failure.final),
        rules=finding.rules,
    )
    if finding.success is not False and attempt.stage.stores:
        verdict = with_updates(execution, experiment, verdict, experiment.update(analysis))
    return verdict, analysis.plot.model_dump_json()


def units_of(tool: Tool, parameters: dict[str, str]) -> dict[str, str]:
    units = tool.input_units()
    units |= {name: parameters[name] for name in tool.writes}
    units |= {name: output.unit for name, output in tool.outputs.items()}
    return {name: unit for name, unit in units.items() if unit}


def with_updates(execution: Execution, tool: Tool, verdict: Verdict, updates: Parameters) -> Verdict:
    """The verdict with the values to store, or a failure if the guard refuses them."""
    updates = {target: {name: float(x) for name, x in values.items()} for target, values in updates.items()}
    try:
        execution.lab.guard.check_updates(tool, updates, execution.at_start)
    except OutsideLimits as error:
        return replace(verdict, success=False, diagnosis="outside_limits", reason=str(error))
    return replace(verdict, updates=updates)


def _usable(
    execution: Execution, attempt: Attempt, last: Experiment, suggestion: dict[str, Any]
) -> dict[str, Any]:
    """A suggestion that the guard would refuse is dropped, and the retry goes without it."""
    suggestion = {name: value for name, value in suggestion.items() if name != "qubits"}
    if not suggestion:
        return {}
    try:
        replace(attempt, adjusted=attempt.adjusted | suggestion).admit(execution, last.target.parameters)
    except InputError:
        return {}
    return suggestion


def changes_of(verdict: Verdict, parameters: Parameters) -> list[Change]:
    return [
        Change(target, name, old, new, verdict.units.get(name, ""))
        for target, values in verdict.updates.items()
        for name, new in values.items()
        if verdict.success is not False and (old := parameters.get(target, {}).get(name)) != new
    ]


def _offer(
    execution: Execution, step: Step, verdict: Verdict, plot: str | None, parameters: Parameters
) -> None:
    """Store a verdict, and settle it unless a person has to be asked first."""
    lab = execution.lab
    settled = verdict.success is not None and not any(
        map(lab.policy.asks_about, changes_of(verdict, parameters))
    )
    lab.store.steps.judge(execution.run, step.number, verdict, plot, settled=settled)
    if settled:
        announce(execution, step, verdict, parameters)


def announce(execution: Execution, step: Step, verdict: Verdict, parameters: Parameters) -> None:
    finished = replace(step, verdict=verdict, settled=True)
    execution.listener(StepFinished(execution.run, finished, changes_of(verdict, parameters)))


def _ask_verdict(step: Step, verdict: Verdict, dialogue: Dialogue) -> Verdict:
    text = f"Nothing can judge the result of {step.experiment} (step {step.number}). Is it good?"
    good = dialogue.ask(
        Question(id=f"verdict:{step.number}", kind="verdict", text=text, steps=[step.number]), approved
    )
    if good:
        return replace(verdict, success=True, diagnosis="ok", reason="A person passed it.")
    return replace(verdict, success=False, diagnosis="rejected", reason="A person failed it.")


def _ask_writes(execution: Execution, steps: list[Step], name: str, dialogue: Dialogue) -> dict[int, Verdict]:
    parameters = execution.lab.parameters
    verdicts = {step.number: step.verdict for step in steps if step.verdict}
    changes = [change for verdict in verdicts.values() for change in changes_of(verdict, parameters)]

    def read(answer: Answer) -> dict[int, Verdict]:
        if answer.decision == "reject":
            refusal = {"success": False, "diagnosis": "rejected", "reason": "A person rejected the change."}
            return {number: replace(verdict, final=True, **refusal) for number, verdict in verdicts.items()}
        edits = dict(_edit(key, typed, changes) for key, typed in answer.edit.items())
        for (target, parameter), value in edits.items():
            execution.lab.guard.check_edit(target, parameter, value, execution.at_start)
        return {number: _edited(verdict, edits) for number, verdict in verdicts.items()}

    text = f"Store what {steps[0].experiment} found?"
    return dialogue.ask(Question(id=name, kind="write", text=text, steps=list(verdicts)).about(changes), read)


def _edit(key: str, typed: Any, changes: list[Change]) -> tuple[tuple[str, str], float]:
    named = [c for c in changes if key.casefold() in (c.name, f"{c.target}.{c.name}".casefold())]
    if len(named) != 1:
        names = ", ".join(f"{change.target}.{change.name}" for change in changes[:8])
        raise InputError(f"{key} does not name exactly one of the proposed changes: {names}.")
    value = typed if isinstance(typed, int | float) else parse_quantity(str(typed), named[0].unit)
    return (named[0].target, named[0].name), float(value)


def _edited(verdict: Verdict, edits: dict[tuple[str, str], float]) -> Verdict:
    updates = {
        target: {name: edits.get((target, name), value) for name, value in values.items()}
        for target, values in verdict.updates.items()
    }
    if updates == verdict.updates:
        return verdict
    return replace(verdict, updates=updates, reason=f"{verdict.reason} A person edited the stored value.")
