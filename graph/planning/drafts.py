"""What a planner makes of a procedure's prose. Everything after that is shared by all planners."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from ..plan import FAILED
from ..translation import Refusal

MAX_STAGES = 2_000
"""In a whole plan, once loops over values are written out and procedures are nested."""
RETRIES = 2
"""Of an experiment, unless the words say otherwise."""
OPENING = "<opening>"
"""The label of the stage that a procedure gets if it begins with a rule."""


@dataclass(frozen=True, eq=False)
class Clause:
    """A condition in words, such as "T1 is below 50 us"."""

    text: str
    line: int
    negated: bool = False
    judged: bool = False
    """Whether it may be left to an inspector with a model if code cannot evaluate it."""
    keeps_topic: bool = False
    """Whether "it" is what the rule before was about, although that rule has run something since."""


@dataclass(frozen=True)
class Jump:
    when: Clause | None
    """With None it is always taken."""
    to: str
    after: Literal["success", "failure", "any"] = "success"
    times: int | None = None


@dataclass
class Draft:
    """A stage before translation. One with no instruction only decides where to go, or asks for approval."""

    label: str
    """Any unique name, for jumps to lead to. They may also lead to the two ends of a plan."""
    line: int
    on_success: str
    on_failure: str = FAILED
    jumps: list[Jump] = field(default_factory=list)
    instruction: str = ""
    """Without its control clauses."""
    changes: str = ""
    """Words that replace some of the instruction's arguments, as in "repeat it with 2000 shots"."""
    words: str = ""
    """What the author wrote for it. A draft with words that can never be reached is a mistake."""
    step: int = 0
    """The number of the written step that it belongs to."""
    retries: int | None = None
    approval: bool = False
    stores: bool = True
    """False if it only measures, and leaves the parameters as they are."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Variables that it gives to later steps, each with the words for its value, such as "it"."""
    variables: Mapping[str, str | float] = field(default_factory=dict)
    """The variables of the loops around it, as typed or as SI numbers."""
    heading: str = ""
    """Words above it, such as "for Q1 and Q2", whose qubits it takes if it names none."""

    @property
    def is_stage(self) -> bool:
        """If not, it becomes branches of the stages that lead to it."""
        return bool(self.instruction) or self.approval or self.label == OPENING


@dataclass(frozen=True)
class Outline:
    drafts: list[Draft]
    """In written order. The first is where the procedure starts."""
    requires: tuple[Clause, ...] = ()
    """What the Results section demands."""
    reports: tuple[Clause, ...] = ()
    """Words for the values that steps ask to have reported."""
    by_model: bool = False


class Planner(Protocol):
    def outline(self, procedure: Procedure, variables: Mapping[str, Any]) -> Outline:
        """Raises `InputError`, with the file and line, for words that it cannot read."""
        ...


class PlanningError(Refusal):
    """A refusal whose message begins with its place."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a place before the message of any bad input that does not have one yet."""
    try:
        yield
    except PlanningError:
        raise
    except InputError as error:
        nearest, unbound = (error.nearest, error.unbound) if isinstance(error, Refusal) else ([], "")
        message = f"{place}: {error}" if place else str(error)
        if not all(name in message for name in nearest[:1]):
            message += f" Nearest: {', '.join(nearest)}."
        raise PlanningError(message, nearest, unbound) from None
