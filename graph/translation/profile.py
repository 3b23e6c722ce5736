"""What a tool's class teaches about the words that ask for it."""

import re
import typing
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ...knowledge_base.catalogue import texts_of
from ...tools.experiment import Input, Tool
from .english import (
    BLOCKERS,
    CUES,
    DESCRIPTIVE,
    EMPTY,
    FILLER,
    HINTS,
    IMPROVING,
    KNOBS,
    LITTLE,
    SPELLINGS,
    TECHNICAL,
    stems,
)
from .tokens import phrase

Phrase = tuple[str, ...]

# How surely a word beside a value says which field it is for.
NAMED, SYNONYM, PART, HINT = 3.0, 2.6, 1.8, 1.4

STARTS, STOPS = stems("start minimum from"), stems("stop maximum end to")


@dataclass(frozen=True)
class Slot:
    """A field, and the words that point to it."""

    name: str
    input: Input
    cues: dict[Phrase, float]
    parts: frozenset[str]
    """The stems of its name."""
    words: frozenset[str]
    """All that describe it."""

    @property
    def choices(self) -> tuple[typing.Any, ...]:
        kind = self.input.type
        if typing.get_origin(kind) is typing.Literal:
            return typing.get_args(kind)
        return tuple(member.value for member in getattr(kind, "__members__", {}).values())

    @property
    def is_numeric(self) -> bool:
        if self.choices:
            return not any(isinstance(choice, str) for choice in self.choices)
        return self.input.type in (int, float, int | float)


class Profile:
    def __init__(self, tool: type[Tool]) -> None:
        self.tool = tool
        long_names = (name.split() for name in tool.aliases if len(name.split()) > 2)
        initials = ("".join(word[0] for word in words).upper() for words in long_names)
        spelled = (*(name for name in initials if name.lower() not in SPELLINGS), *tool.aliases, tool.name)
        self.names = {phrase(name): name for name in spelled}

    @cached_property
    def slots(self) -> list[Slot]:
        inputs = self.tool.inputs()
        slots = [_slot(name, field, set(inputs)) for name, field in inputs.items() if name != "qubits"]
        for slot in slots if self.is_terse else ():
            # With no aliases to go by, "which detector to read" teaches that "detector 2" sets `channel`.
            others = (other.words for other in slots if other is not slot)
            for word in slot.words.difference(self.core, FILLER, DESCRIPTIVE, KNOBS, BLOCKERS, *others):
                slot.cues.setdefault((word,), HINT + 0.1)
        return slots

    @property
    def is_terse(self) -> bool:
        """Whether it has only a name and a docstring, as a lab's plain function does."""
        return not self.tool.phrasings

    @cached_property
    def results(self) -> set[Phrase]:
        """The names of what it measures."""
        return {
            phrase(text) for name, output in self.tool.outputs.items() for text in (name, *output.aliases)
        }

    @cached_property
    def core(self) -> frozenset[str]:
        """The words of the texts that say what it is for."""
        return frozenset(word for text in (*self._texts, *self.results) for word in text)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        # The details also tell what stays fixed ("it keeps its length"), so their knobs don't count.
        outputs = (word for output in self.tool.outputs.values() for word in phrase(output.description))
        swept = {word for word, unit in KNOBS.items() if unit in self.swept_units}
        units = {field.unit for field in (*self.tool.inputs().values(), *self.tool.outputs.values())}
        cues = {word for slot in self.slots for cue in slot.cues for word in cue}
        # "Amplitude damping" gives a decay no amplitude to speak of.
        foreign = {word for word, unit in KNOBS.items() if unit not in units} - cues - set(self._texts[0])
        return (self.core - foreign) | swept | ({*self._details, *outputs} - KNOBS.keys())

    @cached_property
    def word_pairs(self) -> frozenset[tuple[str, str]]:
        texts = (*self._texts, *self.results, self._details, self.background)
        return frozenset(pair for text in texts for pair in pairwise(w for w in text if w not in LITTLE))

    @cached_property
    def swept_units(self) -> set[str]:
        return {slot.input.unit for slot in self.slots if slot.parts & (STARTS | STOPS | {"span"})}

    @property
    def refines(self) -> bool:
        return any("fine" in name for name in self.names)

    @property
    def is_rough(self) -> bool:
        return "rough" in self._texts[-1]

    @cached_property
    def defining_words(self) -> set[str]:
        """Those that none of its many texts does without, so that a goal cannot either."""
        return (
            set.intersection(*map(set, self._texts)) - EMPTY - {"calibr"} if len(self._texts) > 3 else set()
        )

    @cached_property
    def subject(self) -> frozenset[str]:
        """The words of its name, its summary and its results, and those that its texts keep using."""
        counts = Counter(word for text in self._texts for word in set(text))
        frequent = (word for word, count in counts.items() if count > 1)
        return frozenset(frequent).union(self._texts[0], self._texts[-1], *self.results)

    @cached_property
    def nuisances(self) -> frozenset[str]:
        """What it gets rid of, as in "reduce leakage", but does not measure."""
        others = (text for text in self._texts if text[:1] and text[0] not in IMPROVING)
        return (self.core & TECHNICAL).difference(*others, *self.results)

    @cached_property
    def wordings(self) -> set[frozenset[str]]:
        """The words of each of its texts, the little ones aside. A single word is a name, and no wording."""
        return {words for text in self._texts if len(words := frozenset(text) - LITTLE) > 1}

    def stores(self, knob: str) -> bool:
        return any(phrase(name)[-1] == knob for name in self.tool.writes)

    def overlap(self, words: set[str]) -> float:
        """How much of these words and of its closest text is common to both, from 0 to 1."""
        if self.is_terse and len(words) > 1 and words <= self.core:
            return 1  # Its one sentence says several things, and a goal needs only one of them.
        return max((2 * len(words & text) / (len(words) + len(text)) for text in self._goals), default=0)

    def likeness(self, other: "Profile") -> tuple[bool, int]:
        """A sort key: whether they sweep the same thing, and how many words they share."""
        return self.swept_units == other.swept_units, len((self.core & other.core) - FILLER)

    def takes(self, qubits: int) -> bool:
        """Whether it could act on so many qubits. An instruction that names none suits any tool."""
        return not qubits or {"pair": qubits > 1, "nothing": False}.get(self.tool.acts_on, True)

    def is_variant_of(self, other: "Profile") -> bool:
        """Whether it bears the other's name and measures the same, as `time_rabi` does for `rabi`."""
        bears_name = set(other.tool.name.split("_")) < set(self.tool.name.split("_"))
        return bears_name and not self.tool.outputs.keys().isdisjoint(other.tool.outputs)

    @cached_property
    def _texts(self) -> list[Phrase]:
        return [phrase(text) for text in texts_of(self.tool)]

    @cached_property
    def _goals(self) -> list[set[str]]:
        stored = (phrase(f"calibrate {name}") for name in self.tool.writes)
        return [found for text in (*self._texts, *self.results, *stored) if (found := set(text) - EMPTY)]

    @cached_property
    def _details(self) -> Phrase:
        return phrase(" ".join(self._paragraphs[1:2]))

    @cached_property
    def background(self) -> Phrase:
        """The rest of its docstring, which may explain it but also speaks of things that it does not do."""
        return phrase(" ".join(self._paragraphs[2:]))

    @property
    def _paragraphs(self) -> list[str]:
        return re.split(r"\n\s*\n", (self.tool.__doc__ or "").strip())


def _slot(name: str, field: Input, all_names: set[str]) -> Slot:
    own = phrase(name)
    cues: dict[Phrase, float] = {}
    for part in own:
        cues |= {phrase(hint): HINT for hint in HINTS.get(part, ())}
        cues |= {(word,): SYNONYM if len(own) == 1 else PART for word in (part, *CUES.get(part, ()))}
    if name == "stop" and "span" in all_names:  # Then "over 400 MHz" is the span.
        cues = {
            cue: strength for cue, strength in cues.items() if cue[0] not in (*HINTS["span"], *CUES["span"])
        }
    for alias in map(phrase, field.aliases):
        # "Repetitions" may be an alias of a count of pulses, but people also say it for the shots.
        is_shared = len(alias) == 1 and name != "shots" and "shots" in all_names and alias[0] in CUES["shot"]
        cues[alias] = HINT + 0.1 if LITTLE.issuperset(alias) else SYNONYM if is_shared else NAMED
    if any(f"same as {other}" in field.description for other in all_names):
        cues = {cue: strength - 1 for cue, strength in cues.items()}
    cues[own] = NAMED + 0.1
    knobs = (word for word, unit in KNOBS.items() if unit == field.unit)
    words = frozenset((*phrase(field.description), *knobs, *(word for cue in cues for word in cue)))
    return Slot(name, field, cues, frozenset(own), words)
