"""The four roles that a lab works with, and the count of what their models have used."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from .advice import Adviser, EmbeddedAdviser
from .inspection import EmbeddedInspector, Inspector

if TYPE_CHECKING:
    from .lab import Lab
    from .planning import Planner
    from .translation import Translator


@dataclass(frozen=True)
class ModelCall:
    role: str
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    """None if the model's price is unknown."""


@dataclass
class Roles:
    """Each role is made when it is first needed. Assign to one to put your own in its place."""

    lab: "Lab"
    calls: SimpleQueue[ModelCall] = field(default_factory=SimpleQueue)
    """Model calls that no run has been charged for yet."""

    def take_calls(self) -> list[ModelCall]:
        taken = []
        with suppress(Empty):
            while True:
                taken.append(self.calls.get_nowait())
        return taken

    @cached_property
    def planner(self) -> "Planner":
        from .planning import EmbeddedPlanner

        return EmbeddedPlanner()

    @cached_property
    def translator(self) -> "Translator":
        from .translation import EmbeddedTranslator

        return EmbeddedTranslator(self.lab.knowledge_base, self.lab.backend.chip)

    @cached_property
    def inspector(self) -> Inspector:
        return EmbeddedInspector()

    @cached_property
    def adviser(self) -> Adviser:
        return EmbeddedAdviser()
