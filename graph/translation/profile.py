"""What a tool's class, or a procedure's heading, teaches about the words that ask for it."""

import re
import typing
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from ...knowledge_base.catalogue import Entry, name_of, texts_of
from ...tools.experiment import Input, Tool
from .english import CUES, FILLER, KNOBS, LITTLE, SPELLINGS, stems
from .tokens import Token, occurrences, phrase

Phrase = tuple[str, ...]

# How surely a word beside a value says which field it is for.
NAMED, SYNONYM, PART = 1.0, 0.7, 0.4

STARTS, STOPS = stems("start minimum from"), stems("stop maximum end to")
_SPANS = stems("span bandwidth bw")


@dataclass(frozen=True, eq=False)
class Slot:
    """A field, and the words that point to it."""

    name: str
    input: Input
    hints: frozenset[str] = frozenset()
    """More words that point to it."""

    @cached_property
    def parts(self) -> frozenset[str]:
        """The stems of its name."""
        return frozenset(phrase(self.name))

    @cached_property
    def labels(self) -> set[Phrase]:
        """Its name and aliases, letter for letter."""
        return {tuple(re.findall(r"[^\W_]+", text.lower())) for text in (self.name, *self.input.aliases)}

    @cached_property
    def cues(self) -> dict[Phrase, float]:
        """The stems of its labels, and of what else people say for them."""
        strength = SYNONYM if len(self.parts) == 1 else PART
        cues = {(word,): strength for part in self.parts for word in (part, *CUES.get(part, ()))}
        cues |= {(word,): SYNONYM for word in self.hints}
        return cues | {phrase(label): NAMED for label in (self.name, *self.input.aliases)}

    @cached_property
    def description(self) -> frozenset[str]:
        """The words of its name and description, which may stand before its label: "relative phase"."""
        return self.parts.union(phrase(self.input.description)) - LITTLE

    @cached_property
    def words(self) -> frozenset[str]:
        """All that describe it."""
        knobs = (word for word, unit in KNOBS.items() if unit == self.input.unit)
        return frozenset((*phrase(self.input.description), *knobs)).union(*self.cues)

    @property
    def is_span(self) -> bool:
        return bool(self.parts & _SPANS) and self.input.unit != "s"

    @property
    def text(self) -> str:
        return ", ".join((self.name.replace("_", " "), *self.input.aliases, self.input.description))

    @cached_property
    def choices(self) -> tuple[typing.Any, ...]:
        kind = self.input.type
        if typing.get_origin(kind) is typing.Literal:
            return typing.get_args(kind)
        return tuple(member.value for member in getattr(kind, "__members__", {}).values())

    @cached_property
    def is_numeric(self) -> bool:
        if self.choices:
            return not any(isinstance(choice, str) for choice in self.choices)
        return self.input.type in (int, float, int | float)


class Profile:
    """The part that tools and procedures have in common."""

    slots: Sequence[Slot] = ()
    results: frozenset[str] = frozenset()
    """The words for what it measures or stores."""

    def __init__(
        self,
        entry: Entry,
        names: Sequence[str],
        goals: Sequence[str],
        details: Sequence[str],
        ruled_out: Sequence[str] = (),
    ) -> None:
        """`goals` say what it is for, its name first. `details` explain it, among other things."""
        self.entry, self.name = entry, name_of(entry)
        self.names = {phrase(name): name for name in names}
        self.goals, self.details, self.ruled_out = goals, details, ruled_out

    def places_of_names(self, tokens: Sequence[Token]) -> set[int]:
        said = {token.stem for token in tokens}
        places = (occurrences(name, tokens) for name in self.names if said.issuperset(name))
        return {index for found in places for place in found for index in place}

    @cached_property
    def wordings(self) -> list[frozenset[str]]:
        """The words of each of its goals, the little ones aside."""
        return [frozenset(phrase(text)) - LITTLE for text in self.goals]

    @cached_property
    def usage(self) -> dict[str, float]:
        """For each word of its goals, the share of them that have it."""
        counts = Counter(word for words in self.wordings for word in words)
        return {word: count / len(self.goals) for word, count in counts.items()}

    @cached_property
    def topics(self) -> frozenset[str]:
        """The words by which it is looked up."""
        return self.results.union(self.usage) - FILLER

    @property
    def has_a_telling_name(self) -> bool:
        """Whether its name says more than "calibrate" does, which is in half of all instructions."""
        return bool(self.wordings[0] - FILLER - stems("calibrate full"))

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset().union(*self.names)

    @cached_property
    def detail_words(self) -> frozenset[str]:
        return frozenset().union(*map(phrase, self.details))

    @cached_property
    def ruled_out_words(self) -> frozenset[str]:
        return frozenset().union(*map(phrase, self.ruled_out))

    @cached_property
    def word_pairs(self) -> frozenset[tuple[str, str]]:
        texts = map(phrase, (*self.goals, *self.details))
        return frozenset(pair for text in texts for pair in pairwise(w for w in text if w not in LITTLE))

    @cached_property
    def numeric_slots(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.is_numeric]


class ToolProfile(Profile):
    def __init__(self, tool: type[Tool]) -> None:
        self.tool = tool
        long_names = (name.split() for name in tool.aliases if len(name.split()) > 2)
        initials = ("".join(word[0] for word in words).upper() for words in long_names)
        names = (*(name for name in initials if name.lower() not in SPELLINGS), *tool.aliases, tool.name)
        paragraphs = re.split(r"\n\s*\n", (tool.__doc__ or "").strip())[1:]
        outputs = [f"{name}: {output.description}" for name, output in tool.outputs.items()]
        super().__init__(tool, names, texts_of(tool), [*paragraphs, *outputs])

    def has_variant(self, other: "ToolProfile") -> bool:
        """Whether the other's name has one word more and it measures the same, as with `time_rabi`."""
        own, others = self.wordings[0], other.wordings[0]
        is_longer = own < others and len(others - own) == 1
        return is_longer and not self.tool.outputs.keys().isdisjoint(other.tool.outputs)

    @cached_property
    def slots(self) -> Sequence[Slot]:  # pyright: ignore[reportIncompatibleVariableOverride]
        slots = [Slot(name, field) for name, field in self.tool.inputs().items() if name != "qubits"]
        if self.tool.phrasings:
            return slots
        # With no aliases to go by, "which detector to read" teaches that "detector 2" is `channel`.
        counts = Counter(word for slot in slots for word in slot.words)
        own = {word for word, count in counts.items() if count == 1} - FILLER - self.topics - KNOBS.keys()
        return [replace(slot, hints=slot.description & own) if slot.is_numeric else slot for slot in slots]

    @cached_property
    def results(self) -> frozenset[str]:  # pyright: ignore[reportIncompatibleVariableOverride]
        aliases = (alias for output in self.tool.outputs.values() for alias in output.aliases)
        return frozenset().union(*map(phrase, (*self.tool.outputs, *aliases, *self.tool.writes)))
