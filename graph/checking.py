"""The checks of a plan that need the lab: limits, missing calibrations and what the backend can do."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..tools.chip import Parameters, key_of
from ..tools.errors import InputError
from ..tools.experiment import Experiment
from .grouping import target_of
from .plan import COMPLETE, FAILED, Condition, Plan, Reference, Stage

if TYPE_CHECKING:
    from .lab import Lab

_ALWAYS_CHECKED = 4  # targets of each stage, whose jobs are built however alike they are


def check_plan(plan: Plan, lab: "Lab") -> None:
    """Raise `InputError`, with the place, for the first stage that could not run."""
    _ = lab.guard, lab.policy  # making them checks their settings
    parameters = lab.parameters
    promised: set[tuple[str, str]] = set()
    for owner, stage in _stages(plan):
        try:
            _check_stored(owner, stage, parameters)
            _check_conditions(stage, lab)
            if stage.experiment:
                _check_calls(stage, lab, parameters, promised)
                writes = lab.tools[stage.experiment].writes
                promised |= {(key_of(target), name) for target in stage.targets for name in writes}
        except InputError as error:
            raise InputError(
                f'{stage.place or "Step " + stage.path}: "{stage.instruction}": {error}'
            ) from None


def _stages(plan: Plan) -> Iterator[tuple[Plan, Stage]]:
    if plan.requires and plan.requires.any_of is None:
        raise InputError(f'The result of "{plan.title}" must be a measured value: "{plan.requires.text}".')
    for stage in plan.stages:
        yield plan, stage
        if stage.procedure:
            yield from _stages(stage.procedure)


def _check_stored(plan: Plan, stage: Stage, parameters: Parameters) -> None:
    """A stored value must exist if the stage cannot succeed without it. Other branches are just not taken."""
    vital = [branch.when for branch in stage.branches if branch.to == FAILED]
    if plan.requires and stage.on_success == COMPLETE:
        vital.append(plan.requires)
    comparisons = [one for condition in vital for all_of in condition.any_of or [] for one in all_of]
    for reference in (*stage.references.values(), *(side for c in comparisons for side in (c.left, c.right))):
        if isinstance(reference, Reference) and reference.stored:
            for key in map(key_of, stage.targets):
                if reference.name not in parameters.get(key, {}):
                    raise InputError(f"{key or 'The lab'} has no stored {reference.name} yet.")


def _check_conditions(stage: Stage, lab: "Lab") -> None:
    in_words: list[Condition] = [branch.when for branch in stage.branches if branch.when.any_of is None]
    if not in_words:
        return
    if not stage.experiment or not issubclass(lab.tools[stage.experiment], Experiment):
        raise InputError(f'"{in_words[0].text}" can only be judged on the plot of a single experiment.')
    if not lab.roles.inspector.reads_words:
        raise InputError(
            f'"{in_words[0].text}" needs an inspector with a model. Or compare a measured value.'
        )


def _check_calls(stage: Stage, lab: "Lab", parameters: Parameters, promised: set[tuple[str, str]]) -> None:
    tool = lab.tools[stage.experiment or ""]
    # With nothing but counts, defaults and common limits, the first targets stand for the rest of a chip.
    counts_only = all(isinstance(value, int) for name, value in stage.arguments.items() if name != "qubits")
    alike = counts_only and not lab.settings.limits.qubits
    for index, names in enumerate(stage.targets):
        target = target_of(names, lab.backend.chip, parameters)
        try:
            arguments = tool.validate({**stage.arguments, "qubits": names})
        except InputError:
            if stage.references:  # a required argument comes from an earlier step; the guard sees it then
                return
            raise
        arguments = arguments.model_copy(update=dict.fromkeys(stage.references))  # they count as given
        missing = [
            need for need in tool.needs(arguments, target) if need[1] not in parameters.get(need[0], {})
        ]
        for key, name in missing:
            if (key, name) not in promised:
                raise InputError(f"{key} has no stored {name}, and no earlier step calibrates it.")
        if missing or (index >= _ALWAYS_CHECKED and alike):
            continue
        try:
            call = tool.prepare(stage.arguments, target)
        except InputError:
            if stage.references:  # the defaults that stand in for them may not suit the other arguments
                return
            raise
        if isinstance(call, Experiment):
            lab.guard.admit(call)
