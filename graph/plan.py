"""A checked plan: plain data that says what each stage calls and where each outcome leads.

A run stores its plan as JSON and resumes from that, so everything that it needs is in here.
"""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel

from ..report.numbers import count

COMPLETE = "complete"
FAILED = "failed"
ENDS = (COMPLETE, FAILED)


class Reference(BaseModel):
    """scale * value + shift, for a value that an earlier step gave for the same target."""

    name: str
    stage: str | None = None
    """The path of the stage that gave it. None means the latest one, or else the stored parameter."""
    stored: bool = False
    """Whether it means the stored parameter as it was before this run, whatever has been measured since."""
    scale: float = 1.0
    shift: float = 0.0


class Comparison(BaseModel):
    left: Reference
    operator: Literal["<", "<=", ">", ">=", "==", "!="]
    right: float | Reference
    absolute: bool = False
    """Whether the magnitude of the left side is compared."""


class Condition(BaseModel):
    text: str
    """The words as written."""
    any_of: list[list[Comparison]] | None = None
    """True if all comparisons of any one list hold, so [[]] is always true. A comparison with a value
    that was not measured does not hold. None means that only an inspector with a model can judge it."""
    negated: bool = False


class Branch(BaseModel):
    when: Condition
    to: str
    after: Literal["success", "failure", "any"] = "success"
    """The verdict that it applies to. A failure counts once the retries are used up."""
    times: int | None = None
    """How often a target may take it. After that it is passed over."""

    @property
    def label(self) -> str:
        return self.when.text + ("" if self.times is None else f" (at most {count(self.times, 'time')})")


class Stage(BaseModel):
    id: str
    """Its number within its plan: "1", "2" and so on."""
    path: str
    """The ids from the outermost plan down to here, such as "2.1"."""
    instruction: str
    place: str = ""
    """The file and line that it came from."""
    experiment: str | None = None
    """The name of an experiment or a search. A stage with no procedure either only decides where to go."""
    procedure: "Plan | None" = None
    targets: list[list[str]]
    """The qubits of each target. [[]] if it acts on none. For a procedure, `Plan.targets`."""
    arguments: dict[str, Any] = {}
    """What the words set, as JSON in SI units. For a procedure, its variables."""
    references: dict[str, Reference] = {}
    """Arguments that earlier steps will supply."""
    retries: int
    on_success: str
    on_failure: str
    branches: list[Branch] = []
    """Tried in order. The first that holds goes before `on_success` and `on_failure`."""
    approval: bool = False
    """Whether a person is asked before it runs."""
    stores: bool = True
    """False for an experiment that only measures, and leaves the parameters as they are."""


class Plan(BaseModel):
    title: str
    request: str = ""
    """What was asked for, with the variables filled in. A run is listed under this."""
    stages: list[Stage]
    requires: Condition | None = None
    """From the Results section: what must hold for a target that reaches "complete" to count as such."""
    summary: str = ""
    """The Results section's words."""
    reports: list[str] = []
    """The names of the values that the Results section asks for."""
    by_model: bool = False
    """Whether a language model wrote any part of it."""

    @property
    def targets(self) -> list[list[str]]:
        """The targets that get an outcome of their own: those that no larger target contains."""
        found = {frozenset(target): target for stage in self.stages for target in stage.targets}
        containing: dict[str, list[frozenset[str]]] = {}
        for qubits in found:
            for qubit in qubits:
                containing.setdefault(qubit, []).append(qubits)
        largest = [t for qubits, t in found.items() if t and not any(qubits < o for o in containing[t[0]])]
        return largest or [[]]

    def walk(self) -> Iterator[Stage]:
        """Every stage that calls a tool, those of nested procedures included, in written order."""
        for stage in self.stages:
            if stage.procedure:
                yield from stage.procedure.walk()
            elif stage.experiment:
                yield stage

    def find(self, path: str) -> "tuple[Plan, Stage]":
        """The stage at a path, and the plan that it belongs to."""
        first, _, rest = path.partition(".")
        stage = self.stages[int(first) - 1]
        return stage.procedure.find(rest) if rest and stage.procedure else (self, stage)

    def __repr__(self) -> str:
        return f"<Plan {self.title!r}: {len(self.stages)} stages>"

    def _repr_html_(self) -> str:
        from ..report.pages import plan_cell

        return plan_cell(self.model_dump())

    def to_json(self) -> dict[str, Any]:
        """What `tunegraph plan --json` prints."""
        return {"stages": [_stage_json(stage) for stage in self.stages]}


def _stage_json(stage: Stage) -> dict[str, Any]:
    call = {"procedure": stage.procedure.title} if stage.procedure else {"experiment": stage.experiment}
    later = {
        name: reference.model_dump(exclude_defaults=True) for name, reference in stage.references.items()
    }
    return {
        "id": stage.id,
        "instruction": stage.instruction,
        **call,
        "arguments": stage.arguments | later,
        "retries": stage.retries,
        "on_success": stage.on_success,
        "on_failure": stage.on_failure,
        "branches": [{"when": branch.label, "to": branch.to} for branch in stage.branches],
    }
