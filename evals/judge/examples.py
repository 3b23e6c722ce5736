"""Turns a labelled case into what the judge should say of each reading that the translator would try."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...graph.plan import Reference
from ...graph.translation import candidates
from ...graph.translation.features import Describer
from ...graph.translation.instruction import Instruction
from ...graph.translation.profile import Profile
from ...graph.translation.readings import Reading, read
from ...graph.translation.tokens import Token, occurrences
from ...tools.errors import InputError
from ..translation import Case, Outcome, read_cases, same
from ..translation_labs import MadeUpLab

_AS_REFERENCE = 0.06
"""The share of cases in which one number is shown as a variable of unknown unit, since no case has those."""


@dataclass(frozen=True)
class Example:
    words: list[str]
    arrays: dict[str, Any]
    is_right: bool
    is_meant: bool | None
    """None if the label does not tell."""
    choices: Any
    """By amount and column: the right ones if the reading is right, else all that would give a call."""
    causes: Any
    """For each token, whether it is among the words that the label blames for a refusal."""


def examples_of(path: Path) -> Iterator[Example]:
    lab, chance = MadeUpLab.of(path), random.Random(path.name)
    translator, scope = lab.translator(), lab.scope()
    describer = Describer(translator.knowledge_base.embedder)
    for case in read_cases(path):
        with suppress(InputError):
            instruction = translator.instruction(case.text, scope)
            shortlist = candidates.by_words(instruction)
            shortlist += candidates.by_meaning(instruction, translator.knowledge_base)
            shortlist += (
                one
                for one in (*instruction.lexicon.profiles.values(), *instruction.titles)
                if _is_label(one, case)
            )
            hidden = _some_number(instruction, chance)
            for profile in dict.fromkeys(shortlist):
                with suppress(InputError):
                    yield _example(case, read(instruction, profile), describer, hidden)


def _is_label(profile: Profile, case: Case) -> bool:
    return profile.name == case.experiment or bool(case.procedure and profile.name.startswith(case.procedure))


def _some_number(instruction: Instruction, chance: random.Random) -> Token | None:
    numbers = [token for token in instruction.tokens if token.kind == "number" and not token.is_whole]
    return chance.choice(numbers) if numbers and chance.random() < _AS_REFERENCE else None


def _example(case: Case, reading: Reading, describer: Describer, hidden: Token | None) -> Example:
    instruction, profile = reading.instruction, reading.profile
    causes = np.zeros(len(instruction.tokens), bool)
    for words in case.causes:
        stems = [token.stem for token in instruction.reworded(words).tokens]
        places = [index for place in occurrences(stems, instruction.tokens) for index in place]
        causes[places or [i for i, token in enumerate(instruction.tokens) if token.stem in stems]] = True
    is_meant = _is_label(profile, case)
    right = _right_choices(case, reading) if is_meant else None
    if case.refuse:
        named = {one.profile for one in instruction.mentions if not causes[one.place].any()}
        is_meant = True if causes.any() and named == {profile} else None
    possible = _columns(reading, [amount.options for amount in reading.amounts])
    if hidden and not case.refuse:
        stand_in = Token("reference", "", unit=None, reference=Reference(name=""))
        tokens = [stand_in if token == hidden else token for token in instruction.tokens]
        reading = replace(reading, instruction=replace(instruction, tokens=tokens))
    features = describer.describe(reading)
    choices = possible if right is None else right
    return Example(features.words, features.arrays, right is not None, is_meant, choices, causes)


def _right_choices(case: Case, reading: Reading) -> Any:
    """None if no choice of fields gives the labelled call."""
    fields = [
        [slot for slot, value in amount.values.items() if same(case.arguments.get(slot.name), value)]
        for amount in reading.amounts
    ]
    options: list[list[Any]] = []
    for amount, slots in zip(reading.amounts, fields, strict=True):
        # In "the 0-1 line, from 0 to 1" either 0 could be the start, as far as the label tells.
        is_spare = amount.may_be_idle and all(sum(slot in other for other in fields) > 1 for slot in slots)
        options.append([*slots, *[None] * is_spare])
    taken: list[Any] = []
    for slots in options:
        taken += [slot for slot in slots if slot is None or slot not in taken][:1] or slots[:1]
    with suppress(InputError):
        if all(options) and Outcome(case, reading.call(taken)).exact:
            return _columns(reading, options)
    return None


def _columns(reading: Reading, options: list[list[Any]]) -> Any:
    columns = (*reading.profile.numeric_slots, None)
    rows = [[column in slots for column in columns] for slots in options]
    return np.array(rows, bool).reshape(len(options), len(columns))
