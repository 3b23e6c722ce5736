"""A procedure whose variables may still be open. A plan made with stand-ins for them gives it its shape."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import SkipValidation

from ...tools.chip import Chip, natural_order
from ...tools.errors import InputError
from ..builder import shape_of
from ..plan import Plan
from ..translation import Refusal
from ..translation.titles import is_for_qubits
from .form import Field

if TYPE_CHECKING:
    from ..lab import Lab, Source

MAX_TRIALS = 200  # plans tried with stand-ins: a few seconds' worth
_QUANTITIES = ("0.1", "1 MHz", "10 us", "100", "2")

Text = Annotated[str, SkipValidation()]  # pyright: ignore[reportCallIssue]
"""A text box in a form. Programs may give numbers and lists too, which planning reads and checks."""

_QUBITS = "Qubits, as in Q1 or Q1, Q2; pairs, as in Q1-Q2; or all qubits."
_VALUE = "A value with its unit, as in 2 MHz."


class Template:
    def __init__(self, lab: "Lab", source: "Source", bindings: Mapping[str, Any], qubits: int = 1) -> None:
        """A stand-in for qubits has at least `qubits` of them, if the device allows."""
        self._source = source
        if isinstance(source, Plan):
            self.shape, self._values = source, {}
        else:
            self.shape, self._values = _StandIns(lab, source, qubits).plan(dict(bindings))
        self.name = self.shape.title.replace("`", "")
        self.fields = {
            name: _field(lab, name, value, bound=name in bindings) for name, value in self._values.items()
        }

    def plan(self, lab: "Lab", values: Mapping[str, Any]) -> Plan:
        """The checked plan of one run."""
        # Asked again, a model would cost as much, and might give another shape.
        if isinstance(self._source, Plan) or (self.shape.by_model and values == self._values):
            return lab.plan(self.shape)
        plan = lab.read(self._source, values)
        if shape_of(plan) != shape_of(self.shape):
            raise InputError(
                f'With this input, or since its file was edited, "{plan.title}" has other stages than this '
                "graph. Compile it again, with these values."
            )
        return lab.plan(plan)


def _field(lab: "Lab", name: str, value: Any, *, bound: bool) -> Field:
    """A stand-in becomes a default only if it names simulated qubits."""
    holds_qubits = isinstance(value, str) and lab.backend.chip.knows(re.split("[-,]", value)[0])
    if holds_qubits or (bound and is_for_qubits(name)):
        return Field(Text, _QUBITS, value if bound or lab.backend.simulated else None)
    return Field(Text, _VALUE, value if bound else None)


class _StandIns:
    """Gives each variable that planning asks for a value of one kind after another, until a plan results."""

    def __init__(self, lab: "Lab", source: Any, qubits: int) -> None:
        self._lab, self._source, self._qubits = lab, source, qubits
        self._trials = 0

    def plan(self, values: dict[str, Any]) -> tuple[Plan, dict[str, Any]]:
        self._trials += 1
        try:
            return self._lab.read(self._source, values), values
        except Refusal as refusal:
            if not refusal.unbound or refusal.unbound in values:
                raise
            name, problems = refusal.unbound, []
        for candidate in _candidates(name, values, self._lab.backend.chip, self._qubits):
            try:
                return self.plan(values | {name: candidate})
            except InputError as error:
                problems.append((candidate in str(error), error))
            if self._trials > MAX_TRIALS:
                break
        # A complaint that does not quote the stand-in is about the procedure itself.
        raise min(problems, key=lambda problem: problem[0])[1]


def _candidates(name: str, taken: Mapping[str, Any], chip: Chip, fewest: int) -> list[str]:
    near = _first_neighbourhood(chip)
    qubits = [qubit for qubit in near if qubit not in taken.values()]
    if len(near) > 1:
        qubits.append(f"{near[0]}-{near[1]}")
    if len(near) > 2:
        qubits.append(f"{near[1]}, {near[0]}, {near[2]}")
    qubits.sort(key=lambda names: len(re.split("[-,]", names)) < fewest)
    return qubits if qubits and is_for_qubits(name) else [*_QUANTITIES, *qubits]


def _first_neighbourhood(chip: Chip) -> list[str]:
    """The first qubit and those that it is coupled to, and then a few others."""
    names = sorted(chip.qubits, key=natural_order)
    return sorted(names, key=lambda name: name != names[0] and name not in chip.neighbours[names[0]])[:4]
