"""A small network that tells how likely a reading is to be what its instruction asks for.

It sees the words, and how they relate to the texts of one tool. It never writes a value: it picks among the
fields that could hold each number, and points at the words that ask for something else.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...knowledge_base.embedding import Embedder, Vector, open_session
from .amounts import why_not
from .features import Describer
from .profile import Slot
from .readings import Reading

WEIGHTS = Path(__file__).with_name("weights")
WORDS = "words.txt"
UNKNOWN_WORD = 0
_HOPELESS = 0.03
"""If the first network gives less, the others are not asked, as they could hardly save the reading."""


@dataclass(frozen=True)
class Judgement:
    """All figures are probabilities."""

    reading: Reading
    meant: float
    """That this is the tool which the instruction is about."""
    strays: Vector
    """For each token, that it asks for something which the call would not do."""
    slots: list[Slot | None]
    """For each amount, its likeliest field. None if it sets nothing."""
    placed: list[float]
    """For each amount, that this is its place."""

    @cached_property
    def right(self) -> float:
        return float(self.meant * np.prod(1 - self.strays) * np.prod(self.placed))

    def objection(self) -> str:
        """Why it is not accepted, with the words that weigh most against it."""
        tokens, amounts = self.reading.instruction.tokens, self.reading.amounts
        doubts = self.strays.copy()
        for amount, chance in zip(amounts, self.placed, strict=True):
            doubts[amount.index] = max(doubts[amount.index], 1 - chance)
        if 1 - self.meant > doubts.max():
            return "Cannot tell whether this is what is meant. Name the experiment."
        places = np.flatnonzero(doubts >= doubts.max() / 2).tolist()
        if amount := next((amount for amount in amounts if amount.index in places), None):
            return why_not(tokens, amount, self.reading.profile)
        runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
        quoted = (f"'{' '.join(tokens[index].text for index in run):.60}'" for run in runs[:6])
        return f"Cannot place {', '.join(quoted)}."


class Judge:
    """The mean of a few networks. Their mistakes differ, so the mean doubts what one of them gets wrong."""

    def __init__(self, embedder: Embedder) -> None:
        self._describer = Describer(embedder)
        self._networks = [open_session(path.read_bytes()) for path in sorted(WEIGHTS.glob("*.onnx"))]
        words = (WEIGHTS / WORDS).read_text(encoding="utf-8").splitlines()
        self._vocabulary = {word: number for number, word in enumerate(words, UNKNOWN_WORD + 1)}

    def judge(self, reading: Reading) -> Judgement:
        features = self._describer.describe(reading)
        words = np.array([self._vocabulary.get(word, UNKNOWN_WORD) for word in features.words], np.int64)
        answers: list[Any] = []
        for network in self._networks:
            if len(answers) == 1 and _judgement(reading, answers).right < _HOPELESS:
                break
            answers.append(network.run(None, features.arrays | {"words": words}))
        return _judgement(reading, answers)


def _judgement(reading: Reading, answers: list[Any]) -> Judgement:
    meant, strays, choices = (np.add.reduce(parts) / len(parts) for parts in zip(*answers, strict=True))
    slots, placed = [], []
    # The columns are the numeric fields, then "it sets nothing", then "it is for something else".
    for amount, row in zip(reading.amounts, choices, strict=True):
        chances = dict(zip((*reading.profile.numeric_slots, None), row[:-1].tolist(), strict=True))
        slots.append(max(amount.options, key=chances.__getitem__))
        placed.append(chances[slots[-1]])
    return Judgement(reading, float(meant), strays, slots, placed)
