"""The first half of a stage: guard, acquire, store the raw data."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..store import Step, Verdict
from ..tools.backend import Job
from ..tools.chip import Parameters, key_of
from ..tools.errors import BackendError, InputError
from ..tools.experiment import Experiment, Tool
from ..tools.results import Trace
from .execution import Execution
from .grouping import batches, target_of
from .hooks import Acquisition, Veto
from .inspection import UNUSABLE
from .plan import Stage
from .values import Values


@dataclass(frozen=True)
class Attempt:
    """A step that is about to be taken. Its number is the same however often its node is run again."""

    number: int
    stage: Stage
    target: list[str]
    count: int
    adjusted: dict[str, Any]

    def step(self, kind: str, arguments: dict[str, Any], **rest: Any) -> Step:
        stage, key = self.stage, key_of(self.target)
        return Step(
            self.number, kind, stage.path, stage.instruction, stage.experiment or "", key, self.count,
            arguments, self.adjusted, **rest,
        )  # fmt: skip

    def prepare(self, execution: Execution, parameters: Parameters) -> Tool:
        """The call: the words' arguments, values from earlier steps, then what a retry changes."""
        values = Values(execution, self.target, self.number - 1)
        arguments = dict(self.stage.arguments)
        for name, reference in self.stage.references.items():
            arguments[name] = values.of(reference)
            if arguments[name] is None:
                raise InputError(f"No earlier step gave {reference.name}, which {name} was to come from.")
        lab = execution.lab
        target = target_of(self.target, lab.backend.chip, parameters)
        return lab.tools[self.stage.experiment or ""].prepare(arguments | self.adjusted, target)

    def admit(self, execution: Execution, parameters: Parameters) -> tuple[Experiment, Job | None]:
        """The experiment and its job, or `InputError` if the guard refuses them."""
        experiment = self.prepare(execution, parameters)
        assert isinstance(experiment, Experiment)
        # Building and checking the longest sweeps takes seconds.
        return experiment, execution.minding_requests(lambda: execution.lab.guard.admit(experiment))


def arguments_of(tool: Tool) -> dict[str, Any]:
    arguments = tool.arguments.model_dump(mode="json", exclude_none=True)
    if not tool.target.names:
        del arguments["qubits"]
    return arguments


def record_without_data(execution: Execution, step: Step, verdict: Verdict, plot: str | None = None) -> None:
    store = execution.lab.store

    def record() -> None:
        store.steps.add(execution.run, [(step, {}, b"")])
        store.steps.judge(execution.run, step.number, verdict, plot, settled=True)

    store.db.transaction(record)


def refuse(execution: Execution, attempt: Attempt, diagnosis: str, reason: str) -> None:
    step = attempt.step("refusal", attempt.stage.arguments | {"qubits": attempt.target})
    record_without_data(execution, step, Verdict(False, diagnosis, reason, final=True))


def acquire(execution: Execution, attempts: list[Attempt]) -> None:
    """Measure and store each attempt, in as few calls to the instrument as it allows."""
    backend, parameters = execution.lab.backend, execution.lab.parameters
    if backend.batches:
        groups = batches([attempt.target for attempt in attempts], backend.chip)
    else:
        groups = [[index] for index in range(len(attempts))]
    for group in groups:
        calls = [call for index in group if (call := _admit(execution, attempts[index], parameters))]
        if played := [call for call in calls if call.job]:
            _measure(execution, played)
        for call in calls:
            if call.job is None:
                _measure(execution, [call])


@dataclass(frozen=True)
class _Call:
    attempt: Attempt
    experiment: Experiment
    job: Job | None


def _admit(execution: Execution, attempt: Attempt, parameters: Parameters) -> _Call | None:
    try:
        return _Call(attempt, *attempt.admit(execution, parameters))
    except InputError as error:
        refuse(execution, attempt, "refused", str(error))
        return None


def _measure(execution: Execution, calls: list[_Call]) -> None:
    lab = execution.lab
    clock = lab.store.runs.usage(execution.run)["device_seconds"]
    jobs = [replace(call.job, key=_key(execution, call.attempt), clock=clock) for call in calls if call.job]
    seconds = lab.backend.duration(jobs) if jobs else 0.0
    execution.afford_device_time(clock + seconds)
    arguments = [arguments_of(call.experiment) for call in calls]
    acquisition = Acquisition(execution.run, calls[0].experiment.name, arguments, jobs)
    for hooks in lab.hooks:
        if (allowed := hooks.before_acquisition(acquisition)) is not None and not allowed:
            raise Veto(f"{hooks} said no.")
    results = _play(execution, jobs) if jobs else [None]
    rows = []
    for call, given, result in zip(calls, arguments, results, strict=True):
        shots = call.job.shots * len(call.job.sequences) if call.job else 0
        step = call.attempt.step("experiment", given, shots=shots, device_seconds=seconds / len(calls))
        rows.append((step, call.experiment.target.parameters, _trace(call.experiment, result).to_bytes()))
    lab.store.steps.add(execution.run, rows)
    for hooks in lab.hooks:
        hooks.after_acquisition(acquisition)


def _trace(experiment: Experiment, result: Any) -> Trace:
    """Data with gaps are kept as they came: a threshold on them would count each NaN as a good shot."""
    if result is not None and (gaps := np.count_nonzero(~np.isfinite(result))):
        reason = f"{gaps} of the {np.size(result)} points from the instrument are not numbers."
        return Trace({}, np.ravel(result), notes={UNUSABLE: reason})
    return experiment.measure(result)


def _key(execution: Execution, attempt: Attempt) -> str:
    """Names an acquisition by what it is, never by when it came."""
    path, target = attempt.stage.path, key_of(attempt.target)
    earlier = execution.lab.store.steps.of_targets(execution.run, [target], attempt.number - 1)
    return f"{execution.number}/{path}/{target}/{sum(step.path == path for step in earlier)}"


def _play(execution: Execution, jobs: list[Job]) -> list[Any]:
    backend = execution.lab.backend
    try:
        results = backend.acquire(jobs, execution.poll)
    except OSError as error:  # timeouts and lost connections
        raise BackendError(f"{backend.name} did not answer: {str(error) or type(error).__name__}") from error
    shapes = [np.shape(result) for result in results]
    if shapes != [job.shape for job in jobs]:
        raise BackendError(f"{backend.name} returned data of shape {shapes[:3]}, not {jobs[0].shape}.")
    return results
