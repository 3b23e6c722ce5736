"""The end of a run: values that failed their benchmark are taken back, and the outcome is put in words."""

import statistics

from ..report.numbers import number
from ..report.summary import FEW_TARGETS
from ..store import Outcome, Step
from ..store.parameters import undo
from ..tools.chip import key_of
from ..tools.parameters import PARAMETERS
from .execution import Execution
from .grouping import Targets, qubits_of
from .plan import FAILED, Reference
from .values import Values
from .walk import Walk

RESTORED = "restored after a failed benchmark"


def finish(execution: Execution, steps: int, walk: Walk) -> Outcome:
    failed = walk.failed(execution.plan)
    last = {step.target: step for step in execution.lab.store.steps.between(execution.run)}
    lines = _reported(execution, steps)
    if failed:
        lost = Targets(failed)
        ends = [step for key, step in last.items() if lost.any_around(qubits_of(key))]
        restored = _restore(
            execution, [step.target for step in ends if _failed_benchmark(execution, step, walk)]
        )
        lines = [*_causes(failed, ends, walk.rules), *lines]
        if restored:
            lines.append(
                f"The closing benchmark failed, so the earlier values of {', '.join(restored)} are back."
            )
    return Outcome("\n".join(lines), failed=failed)


def _failed_benchmark(execution: Execution, step: Step, walk: Walk) -> bool:
    """Whether a target's last step was a benchmark that failed, by its checks or by the procedure's rule."""
    graded = step.kind == "experiment" and getattr(execution.lab.tools[step.experiment], "benchmark", False)
    return graded and (not step.success or walk.waiting.get(step.target) == FAILED)


def _restore(execution: Execution, targets: list[str]) -> list[str]:
    """Take back the targets' settings. What was measured about them, such as T1, stays true."""
    store, wanted = execution.lab.store, set(targets)
    changes = [
        change
        for change in undo(store.parameters.of_run(execution.run))
        if change.target in wanted and (change.name not in PARAMETERS or PARAMETERS[change.name].setting)
    ]
    store.parameters.apply(execution.lab.backend.name, changes, RESTORED, execution.run)
    return list(
        dict.fromkeys(c.target for c in store.parameters.of_run(execution.run) if c.cause == RESTORED)
    )


def _causes(failed: list[list[str]], ends: list[Step], rules: dict[str, str]) -> list[str]:
    names = [key_of(target) for target in failed if target]
    lines = [f"Failed: {', '.join(names)}."] if names else []
    bad = sorted((step for step in ends if not step.success), key=lambda step: step.number)
    for step in bad[:FEW_TARGETS]:
        where = f"{step.target}, step {step.path}" if step.target else f"Step {step.path}"
        lines.append(f"{where} ({step.experiment or 'procedure'}): {step.diagnosis}. {step.reason}")
    ruled = [f"{key or 'The run'} failed as {rule}." for key, rule in rules.items()]
    if not bad and not ruled:
        lines.append("The procedure's own steps lead to failure.")
    return lines + ruled[:FEW_TARGETS]


def _reported(execution: Execution, steps: int) -> list[str]:
    """The values that the procedure's Results section asks for, or else its words."""
    plan, lab = execution.plan, execution.lab
    if not plan.reports:
        return [plan.summary] if plan.summary else []
    values = {key_of(target): Values(execution, target, steps) for target in plan.targets}
    lines = []
    for name in plan.reports:
        unit = lab.units.get(name, "")
        found = {key: x for key, own in values.items() if (x := own.of(Reference(name=name))) is not None}
        if len(found) > FEW_TARGETS:
            shown = f"median {number(statistics.median(found.values()), unit)} of {len(found)} targets"
        else:
            shown = ", ".join(number(x, unit) + (key and f" ({key})") for key, x in found.items())
        lines.append(f"{name}: {shown or 'not measured'}")
    return lines
