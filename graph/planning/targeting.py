"""Chooses the qubits that each stage of a procedure acts on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.experiment import Tool
from ..plan import Plan, Stage
from ..translation import Call
from ..translation.validation import targets_for
from .drafts import Draft
from .variables import Groups, distinct, qubits_in


@dataclass
class Targeting:
    """For one use of a procedure."""

    chip: Chip
    own: Groups
    """What a step that names no qubit acts on."""
    roles: tuple[str, ...] = ()
    """If it has a variable for each qubit of a pair: they hold the first pair, which stands for all."""
    took_own: bool = False
    last_named: tuple[int, Groups] = (-1, [])
    """The step that last named qubits, and those."""

    def of(self, call: Call, draft: Draft, drafts: list[Draft], variables: Mapping[str, Any]) -> Groups:
        """Those that the words name, else their heading's, step's or procedure's, else the last named."""
        if call.targets and call.targets != [[]]:
            self.last_named = draft.step, self._for_every_pair(call.targets)
            return self.last_named[1]
        for heading in draft.heading.splitlines():
            if found := qubits_in(heading, variables, self.chip):
                self.last_named = draft.step, found
                return found
            if (name := heading.strip("`")) in draft.variables:
                raise InputError(f"Cannot read '{draft.variables[name]}' as a list of qubits or of values.")
        step, named = self.last_named
        if step == draft.step:
            return named
        self.took_own = True
        later = (qubits_in(d.instruction, variables, self.chip) for d in drafts if d.step == draft.step)
        return self.own or next(filter(None, later), named)

    def grouped(self, tool: type[Tool], groups: Groups) -> Groups:
        """The qubits as a tool acts on them. To a tool for pairs, a whole chip is all its pairs."""
        if tool.acts_on == "pair" and all(len(group) == 1 for group in groups) and len(groups) > 2:
            if len(groups) < len(self.chip.qubits):
                raise InputError(f"{tool.name} acts on pairs. Name them, as in Q1-Q2.")
            groups = [list(pair) for pair in self.chip.couplings]
        if targets := targets_for(tool.acts_on, groups, self.chip):
            return targets
        example = (*self.chip.qubits, "Q1")[0]
        raise InputError(f"{tool.name} needs a qubit. Name one, as in 'on {example}', or bind one.")

    def _for_every_pair(self, targets: Groups) -> Groups:
        if not self.roles:
            return targets
        first = self.own[0]
        return distinct(
            [[pair[first.index(q)] if q in first else q for q in t] for pair in self.own for t in targets]
        )


def deciding_targets(deciding: Stage, stages: list[Stage], tools: Iterable[type[Tool]]) -> Groups:
    """Whom a stage that runs nothing routes: the plan's targets, or their qubits if it tests those."""
    targets = deciding.targets or Plan(title="", stages=stages).targets
    tested = {c.left.name for b in deciding.branches for group in b.when.any_of or [] for c in group}
    of_pairs = {name for tool in tools if tool.acts_on == "pair" for name in tool.writes}
    if tested and tested.isdisjoint(of_pairs):
        return distinct([[qubit] for target in targets for qubit in target]) or [[]]
    return targets
