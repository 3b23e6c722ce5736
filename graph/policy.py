"""Which plans and parameter writes need a person's approval."""

from collections.abc import Mapping

from ..store import Change
from ..tools.errors import InputError
from ..tools.quantities import parse_quantity
from .plan import Plan
from .settings import Approval


class Policy:
    def __init__(self, approval: Approval, units: Mapping[str, str], simulated: bool) -> None:
        self._approval = approval
        self._simulated = simulated
        self._sizes: dict[str, tuple[float, bool]] = {}
        for name, size in approval.changes_above.items():
            relative = str(size).strip().endswith("%")
            try:
                if name not in units:
                    raise InputError("no experiment stores such a parameter.")
                self._sizes[name] = (parse_quantity(str(size), "" if relative else units[name]), relative)
            except InputError as error:
                raise InputError(f"approval.changes_above.{name}: {error}") from None

    def asks_about_plan(self, plan: Plan) -> bool:
        if self._approval.plan is None:
            return plan.by_model and not self._simulated
        return self._approval.plan

    def asks_about(self, change: Change) -> bool:
        if self._approval.writes:
            return True
        if change.name not in self._sizes or change.old is None or change.new is None:
            return False
        size, relative = self._sizes[change.name]
        return abs(change.new - change.old) > (size * abs(change.old) if relative else size)
