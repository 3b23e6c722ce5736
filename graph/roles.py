"""The four roles that a lab works with, and the count of what their models have used."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from queue import Empty, SimpleQueue
from threading import Semaphore
from typing import TYPE_CHECKING

from ..store.cache import Answers
from .advice import Adviser, EmbeddedAdviser
from .inspection import EmbeddedInspector, Inspector
from .models.settings import Role

if TYPE_CHECKING:
    from .lab import Lab
    from .models.forms import Asker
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
        if asker := self.asker("planner"):
            from .models.planner import ModelPlanner

            return ModelPlanner(asker, self.lab.tools)
        from .planning import EmbeddedPlanner

        return EmbeddedPlanner(self.lab.tools)

    @cached_property
    def translator(self) -> "Translator":
        lab = self.lab
        if asker := self.asker("translator"):
            from .models.shortlist import Shortlist
            from .models.translator import ModelTranslator

            writer = asker if lab.settings.models.write_phrasings else None
            return ModelTranslator(asker, Shortlist(lab.knowledge_base, writer), lab.backend.chip)
        from .translation import EmbeddedTranslator

        return EmbeddedTranslator(lab.knowledge_base, lab.backend.chip)

    @cached_property
    def inspector(self) -> Inspector:
        lab = self.lab
        if asker := self.asker("inspector"):
            from ..knowledge_base.examples import Examples
            from .models.inspector import ModelInspector

            return ModelInspector(
                asker, Examples(lab.knowledge_base, lab.home), lab.settings.models.concurrency
            )
        return EmbeddedInspector()

    @cached_property
    def adviser(self) -> Adviser:
        if asker := self.asker("adviser"):
            from .models.adviser import ModelAdviser

            return ModelAdviser(asker, self.lab.units)
        return EmbeddedAdviser()

    def asker(self, role: Role) -> "Asker | None":
        """The way to the role's model, or None if the role is the embedded one."""
        settings = self.lab.settings.models
        if (model := settings.of(role, self.lab.model)) is None:
            return None
        from .models.endpoint import Endpoint
        from .models.forms import Asker

        # What an inspector or adviser is shown is new each time.
        cached = settings.cache and role in ("planner", "translator")
        endpoint = Endpoint(role, model, settings, self._slots, self.calls.put)
        return Asker(endpoint, Answers(self.lab.store.db) if cached else None)

    @cached_property
    def _slots(self) -> Semaphore:
        return Semaphore(self.lab.settings.models.concurrency)
