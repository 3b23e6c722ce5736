"""The values that a target's earlier steps gave, for later arguments and for branches."""

import operator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..store import Step
from ..tools.chip import key_of
from .plan import Comparison, Condition, Reference

if TYPE_CHECKING:
    from .execution import Execution

_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


@dataclass
class Values:
    """Read from the store when they are asked for, so that the graph's state need not hold them."""

    execution: "Execution"
    target: list[str]
    last_step: int

    def of(self, reference: Reference) -> float | None:
        """None if the latest step that should have given the value did not."""
        value = self._unscaled(reference)
        return None if value is None else reference.scale * value + reference.shift

    def _unscaled(self, reference: Reference) -> float | None:
        key, name = key_of(self.target), reference.name
        before = self.execution.at_start.get(key, {}).get(name)
        if reference.stored:
            return before
        if step := self._source(reference, self._own_steps) or self._source(reference, self._lone_steps):
            return step.values.get(name, {}).get("value") if step.success else None
        if reference.stage:
            return None
        # Not the store's current value: a resumed run must take the branches that it took before.
        written = [
            step.verdict.updates.get(key, {}) for step in self._own_steps if step.success and step.verdict
        ]
        return next((values[name] for values in reversed(written) if name in values), before)

    def holds(self, condition: Condition) -> bool:
        if condition.any_of is None:
            verdict = self._own_steps[-1].verdict if self._own_steps else None
            found = verdict is not None and condition.text in verdict.rules
        else:
            found = any(all(map(self._compare, comparisons)) for comparisons in condition.any_of)
        return found != condition.negated

    def _compare(self, comparison: Comparison) -> bool:
        left = self.of(comparison.left)
        right = self.of(comparison.right) if isinstance(comparison.right, Reference) else comparison.right
        if left is None or right is None:
            return False
        return _OPERATORS[comparison.operator](abs(left) if comparison.absolute else left, right)

    def _source(self, reference: Reference, steps: list[Step]) -> Step | None:
        for step in reversed(steps):
            gives = (
                reference.name in step.values
                or reference.name in self.execution.lab.tools[step.experiment].outputs
            )
            if gives and (reference.stage is None or f"{step.path}.".startswith(f"{reference.stage}.")):
                return step
        return None

    @cached_property
    def _own_steps(self) -> list[Step]:
        """The target's own steps, and for stages that do not list it, those that share a qubit with it."""
        key = key_of(self.target)
        return self._steps(
            {
                path: [key] if key in targets.keys else targets.overlapping(self.target)
                for path, targets in self.execution.targets.items()
            }
        )

    @cached_property
    def _lone_steps(self) -> list[Step]:
        """Steps of stages with a single target, whose values can only have been meant for everyone."""
        stages = self.execution.targets.items()
        return self._steps({path: list(targets.keys) for path, targets in stages if len(targets.keys) == 1})

    def _steps(self, keys_by_stage: dict[str, list[str]]) -> list[Step]:
        keys = {key for keys in keys_by_stage.values() for key in keys}
        steps = self.execution.lab.store.steps.of_targets(self.execution.run, keys, self.last_step)
        return [step for step in steps if step.target in keys_by_stage.get(step.path, ())]
