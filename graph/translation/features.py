"""Describes a reading to the judge, in numbers that mean the same for any tool or procedure.

Training reads its cases through this module too. After a change here, train the judge again.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, get_args

import numpy as np

from ...knowledge_base.embedding import Embedder, Vector, normalised
from ...knowledge_base.index import kept_arrays
from ...tools.errors import InputError
from ...tools.quantities import convert
from ...tools.units import FULL_SCALE
from .amounts import is_labelled
from .english import FILLER, KNOBS, LITTLE
from .instruction import Instruction
from .profile import STARTS, STOPS, Profile, Slot, ToolProfile
from .readings import Part, Reading
from .titles import Title
from .tokens import Token, occurrences, split_names, tokenize

_UNITS = ("s", "Hz", "rad", FULL_SCALE, "")
_SWEEP = (STARTS, STOPS, {"step"}, {"point"}, {"center"}, {"span"}, {"shot"})
WINDOW = np.array([-7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5])
"""Where the tokens that can label a value stand, seen from it."""
SIGNS = 6
"""For each of those tokens and each field. They are the first features of a pair."""
_FORMAT = 1
"""Of the embeddings that are kept on disk. Raise it if they come to be made in another way."""
_TYPICAL = {"s": "80 us", "Hz": "0.5 MHz", "rad": "1.2 rad", FULL_SCALE: "0.4", "": "0.4"}
_NAMED_NUMBERS = ("0", "1", "2", "3", "pi/2")

Arrays = dict[str, Any]


@dataclass(frozen=True)
class Features:
    words: list[str]
    """A key for each token, by which the judge may know it."""
    arrays: Arrays


class Describer:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._seen = lru_cache(maxsize=16)(lambda instruction: _Seen(instruction, embedder))
        self._meanings = lru_cache(maxsize=1024)(self._embed_profile)

    def describe(self, reading: Reading) -> Features:
        seen, meanings = self._seen(reading.instruction), self._meanings(reading.profile)
        slots = reading.profile.numeric_slots
        cues = _cues(seen, slots, meanings)
        likeness = [_likeness(seen, meanings[kind]).T for kind in ("goals", "details", "ruled_out")]
        arrays = {
            "context": seen.context,
            "tokens": np.column_stack(
                [seen.shapes, _ties(reading), *likeness, cues.max(axis=0, initial=0)]
            ).astype(np.float32),
            "subject": normalised(meanings["sentences"].mean(axis=0)),
            "whole": _whole(reading, seen, meanings),
            "places": np.array([amount.index for amount in reading.amounts], dtype=np.int64),
            "pairs": _pairs(reading, cues),
            "slots": meanings["slots"],
        }
        return Features(seen.words, arrays)

    def _embed_profile(self, profile: Profile) -> Arrays:
        slots = [slot.text for slot in profile.numeric_slots]
        groups = {"goals": profile.goals, "details": profile.details, "ruled_out": profile.ruled_out}
        groups |= {f"slot {number}": [text] for number, text in enumerate(slots)}

        def embed() -> Arrays:
            texts = {kind: [self._embed_text(text) for text in group] for kind, group in groups.items()}
            nothing = np.zeros((Embedder.LAYERS, 1, Embedder.SIZE), np.float32)
            arrays = {kind: np.concatenate([nothing, *words], axis=1) for kind, words in texts.items()}
            fields = [texts[f"slot {number}"][0] for number in range(len(slots))]
            wholes = {"sentences": texts["goals"], "refused": [nothing, *texts["ruled_out"]], "slots": fields}
            return arrays | {kind: _meanings(group) for kind, group in wholes.items()}

        return kept_arrays(repr((_FORMAT, groups)), self._embedder, embed)

    def _embed_text(self, text: str) -> Vector:
        tokens = split_names(tokenize(text))
        return self._embedder.embed_in_context(list(map(_shown, tokens)))[:, _are_words(tokens)]


class _Seen:
    """What an instruction looks like, whichever tool it is for."""

    def __init__(self, instruction: Instruction, embedder: Embedder) -> None:
        self.tokens = tokens = list(map(_as_number, instruction.tokens))
        self.vectors = embedder.embed_in_context(list(map(_shown, tokens)))
        self.context = np.hstack(list(self.vectors))
        (self.meaning,) = _meanings([self.vectors[:, _are_words(tokens)]])
        self.words = [
            token.stem
            if token.kind in ("word", "mark") or token.stem in _NAMED_NUMBERS
            else f"<{token.kind}>"
            for token in tokens
        ]
        self.shapes = [_shape(token, embedder) for token in tokens]

    @cached_property
    def stems(self) -> set[str]:
        return {token.stem for token in self.tokens}


def _meanings(texts: Sequence[Vector]) -> Vector:
    """A row for each text, from its words in the last layer."""
    return normalised(
        np.array([words[0].sum(axis=0) for words in texts], np.float32).reshape(-1, Embedder.SIZE)
    )


def _likeness(seen: _Seen, words: Vector) -> Vector:
    """By layer and token, the cosine to the closest of these words."""
    return (seen.vectors @ words.transpose(0, 2, 1)).max(axis=2)


def _as_number(token: Token) -> Token:
    """An earlier step's value stands wherever a number could, so it is shown as a typical one."""
    if token.reference is None or token.unit not in _TYPICAL:
        return token
    is_carrier = token.unit == "Hz" and token.reference.name.endswith("frequency")
    return tokenize("4.8 GHz" if is_carrier else _TYPICAL[token.unit])[0]


def _shown(token: Token) -> str:
    """A token as the embedding model gets it. Which qubit or which value it stands for is not its concern."""
    if token.kind == "qubits":
        return token.text if " " in token.text else "Q1"
    return "that value" if token.kind == "reference" else token.spelling


def _are_words(tokens: Sequence[Token]) -> list[int]:
    return [index for index, token in enumerate(tokens) if token.kind == "word"]


def _shape(token: Token, embedder: Embedder) -> list[float]:
    is_word, text = token.kind == "word", token.text
    unit, size = _dimension(token)
    return [
        is_word,
        token.stem in LITTLE,
        token.stem in FILLER,
        is_word and token.spelling != text.lower(),
        is_word and embedder.is_word(token.spelling),
        is_word and text.endswith("s"),
        is_word and text.endswith("ing"),
        is_word and text.endswith("ed"),
        is_word and text.istitle(),
        token.is_amount,
        token.is_whole,
        size < 0,
        math.log10(abs(size)) / 5 if size else 0,
        *(token.is_amount and unit == known for known in _UNITS),
    ]


def _dimension(token: Token) -> tuple[str | None, float]:
    """A number's unit, if it is one of the usual ones, and its value in that."""
    if token.kind != "number" or not token.unit:
        return token.unit, token.value
    for unit in _UNITS:
        try:
            return unit, convert(token.value, token.unit, unit)
        except InputError:
            continue
    return None, 0


def _ties(reading: Reading) -> list[list[float]]:
    """For each token, how it is tied to the tool's texts and to the call."""
    profile, instruction = reading.profile, reading.instruction
    tokens = instruction.tokens
    named = profile.places_of_names(tokens)
    rivals = [mention for mention in instruction.mentions if mention.profile is not profile]
    kin = {i for one in rivals if one.profile.wordings[0] < profile.wordings[0] for i in one.place}
    foreign = {index for mention in rivals for index in mention.place}
    titled = frozenset().union(
        *(t.said_in(instruction.stems) for t in instruction.titles if t is not profile)
    )
    content = [index for index, token in enumerate(tokens) if token.is_content]
    known = [(a, b) for a, b in pairwise(content) if (tokens[a].stem, tokens[b].stem) in profile.word_pairs]
    leads, follows = {first for first, _ in known}, {second for _, second in known}
    swept = {slot.input.unit for slot in profile.slots if slot.parts & (STARTS | STOPS)}
    fixed = {slot.input.unit for slot in profile.slots if not any(slot.parts & part for part in _SWEEP)}
    options = frozenset().union(*(slot.words for slot in profile.slots if not slot.is_numeric))
    return [
        [
            index in named,
            index in kin,
            index in foreign,
            token.stem in titled,
            token.stem in instruction.lexicon.name_words,
            token.stem in instruction.lexicon.users,
            token.stem in profile.wordings[0],
            token.stem in profile.name_words,
            token.stem in profile.usage,
            profile.usage.get(token.stem, 0),
            token.stem in profile.results,
            token.stem in profile.detail_words,
            token.stem in profile.ruled_out_words,
            token.stem in options,
            index in leads,
            index in follows,
            token.stem in KNOBS,
            KNOBS.get(token.stem) in swept,
            KNOBS.get(token.stem) in fixed,
            *(reading.parts.get(index) == part for part in get_args(Part)),
        ]
        for index, token in enumerate(tokens)
    ]


def _whole(reading: Reading, seen: _Seen, meanings: Arrays) -> Vector:
    """How well the instruction as a whole matches."""
    profile, instruction = reading.profile, reading.instruction
    said = instruction.stems - FILLER
    cosines = np.sort(meanings["sentences"] @ seen.meaning)
    acts_on = profile.tool.acts_on if isinstance(profile, ToolProfile) else ""
    is_said = isinstance(profile, Title) and bool(profile.said_in(instruction.stems))
    mentioned = {mention.profile for mention in instruction.mentions}
    qubits = sum(map(len, reading.targets or ()))
    numbers = [
        cosines[-1],
        cosines[-3:].mean(),
        cosines.mean(),
        (meanings["refused"] @ seen.meaning).max(),
        max(len(words & seen.stems) / max(len(words), 1) for words in profile.wordings),
        max(2 * len(words & said) / max(len(words - FILLER) + len(said), 1) for words in profile.wordings),
        len(profile.wordings[0] & seen.stems) / max(len(profile.wordings[0]), 1),
        len(said & profile.topics) / max(len(said), 1),
        min(len(said & profile.topics), 6) / 6,
        math.log(len(profile.goals)) / 3,
        is_said or profile in mentioned,
        bool(mentioned - {profile}),
        "fine" in profile.name_words,
        isinstance(profile, Title) and profile.on_pairs,
        *(acts_on == kind for kind in ("qubit", "pair", "group", "nothing", "")),
        *(min(qubits, 3) == count for count in range(4)),
    ]
    return np.array(numbers, dtype=np.float32)


def _cues(seen: _Seen, slots: Sequence[Slot], meanings: Arrays) -> Vector:
    """By field and token, the signs that the token is about the field."""
    signs = np.zeros((len(slots), len(seen.tokens), SIGNS), np.float32)
    for number, slot in enumerate(slots):
        for cue, strength in slot.cues.items():
            for place in occurrences(cue, seen.tokens) if seen.stems.issuperset(cue) else ():
                is_exact = tuple(seen.tokens[index].spelling for index in place) in slot.labels
                found = signs[number, place.start : place.stop, :3]
                np.maximum(found, (strength, len(cue) > 1, is_exact), out=found)
        signs[number, :, 3:5] = [(one.stem in slot.parts, one.stem in slot.words) for one in seen.tokens]
        signs[number, :, 5] = _likeness(seen, meanings[f"slot {number}"]).mean(axis=0)
    return signs


def _pairs(reading: Reading, cues: Vector) -> Vector:
    """By amount and numeric field, the signs that the one is for the other."""
    slots, reach = reading.profile.numeric_slots, abs(WINDOW).max()
    kinds = np.array([_kind(slot) for slot in slots], np.float32).reshape(len(slots), _KINDS)
    padded = np.pad(cues, ((0, 0), (reach, reach), (0, 0)))
    rows = np.zeros((len(reading.amounts), len(slots), (len(WINDOW) + 1) * SIGNS + _KINDS + 2), np.float32)
    for row, amount in zip(rows, reading.amounts, strict=True) if slots else ():
        near = padded[:, amount.index + reach + WINDOW]
        # A variable's own name counts as a label that stands right before it.
        near[np.ix_([is_labelled(amount.token, slot) for slot in slots], WINDOW == -1, [0, 2, 3, 4])] = 1
        fits = np.array([slot in amount.values for slot in slots])
        rivals = np.full(len(slots), 1 / max(fits.sum(), 1))
        row[:] = np.column_stack([near.reshape(len(slots), -1), cues.max(axis=1), kinds, fits, rivals])
    return rows


_KINDS = len(_SWEEP) + len(_UNITS) + 3


def _kind(slot: Slot) -> list[float]:
    return [
        *(bool(slot.parts & part) for part in _SWEEP),
        *(slot.input.unit == unit for unit in _UNITS),
        slot.input.type is int,
        len(slot.parts) > 1,
        slot.input.required,
    ]
