"""Resolves a procedure's conditions and reports against the values that its stages give."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from ..plan import Condition, Reference, Stage
from .conditions import Conditions
from .drafts import Clause, located
from .joining import requirement
from .logic import AnyOf, is_present
from .mentions import naming_words
from .values import Given, find_value, mentioned

_EVERYTHING = re.compile(
    r"it|them|(?:all )?(?:the |its )?(?:measured )?(?:results?|values?|outcome|parameters|data)", re.I
)


@dataclass
class Clauses:
    procedure: Procedure
    variables: Mapping[str, Any]
    given: list[Given]
    """It grows as the procedure's stages are made."""
    comparisons: dict[Clause, AnyOf | None] = field(default_factory=dict)
    topic: tuple[int, str] = (0, "")
    """How many values were given when the latest condition was read, and the one that it was about."""

    def read(self, clauses: Iterable[Clause]) -> None:
        """Resolve conditions against the values given up to here."""
        for clause in clauses:
            count, topic = self.topic
            topic = topic if count == len(self.given) or clause.keeps_topic else ""
            conditions = Conditions(self.given, self.variables, topic)
            with located(self.procedure.place(clause.line)):
                try:
                    self.comparisons[clause] = any_of = conditions.read(clause.text)
                except InputError:
                    if not clause.judged:
                        raise
                    self.comparisons[clause] = None
                    continue
            left = any_of[-1][-1].left
            self.topic = len(self.given), "stored " * left.stored + left.name

    def requirement(self, demands: tuple[Clause, ...], stages: list[Stage]) -> Condition | None:
        for demand in demands:
            if demand.text.endswith(" succeeds"):
                self.comparisons[demand] = self._succeeded(demand.text.removesuffix(" succeeds"), stages)
            else:
                self.read([demand])
        with located(self.procedure.place(self.procedure.results_line)):
            return requirement([d for d in demands if self.comparisons[d] != [[]]], self.comparisons)

    def _succeeded(self, subject: str, stages: list[Stage]) -> AnyOf:
        """Only steps that go on after a failure need a test. They gave a value just if they succeeded."""
        named = [s for s in stages if naming_words(subject) <= naming_words(f"{s.instruction} {s.id}")]
        lenient = [stage.path for stage in named or stages if stage.on_failure == stage.on_success]
        firsts = (next((v for v in self.given if f"{v.path}.".startswith(f"{p}.")), None) for p in lenient)
        return [[is_present(Reference(name=value.name, stage=value.path)) for value in firsts if value]]

    def reported(self, clauses: Iterable[Clause]) -> list[str]:
        """The names of the values that the steps and the Results section ask for."""
        names = [name for clause in clauses for name in self._named(clause)]
        return list(dict.fromkeys(names + mentioned(self.procedure.results, self.given)))

    def _named(self, clause: Clause) -> list[str]:
        if _EVERYTHING.fullmatch(clause.text):
            return [value.name for value in self.given]
        with located(self.procedure.place(clause.line)):
            return [
                find_value(words, self.given).reference.name for words in re.split(r",? and |, ", clause.text)
            ]
