"""Recognises an instruction that holds nothing but a name, qubits and labelled values. It needs no model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product, takewhile

from ...tools.quantities import has_dimension
from .amounts import RANGE_LINKS, Amount, is_labelled, labels_of
from .english import KNOBS, LITTLE, PLAIN
from .profile import STARTS, STOPS, SYNONYM, Phrase, Profile, Slot
from .readings import Reading
from .tokens import Token, at, occurrences

_PUNCTUATION = set(",.;:=!?()[]")
_SILENT = (LITTLE | {"qubit"}) - {"and", "then"}
"""Where a phrasing has or lacks these makes no difference."""
_MAX_TRIALS = 1000

_Placement = tuple[Slot | None, frozenset[int]]
"""A field, and the tokens that point to it. They can serve one value only."""


@dataclass(frozen=True)
class Spelling:
    """A way to ask for a tool or procedure."""

    profile: Profile
    rank: tuple[int, int]
    """The lowest goes first."""
    words: Phrase = ()
    """Stems that may stand anywhere, once each."""
    phrasing: Phrase = ()
    """Stems that must stand in a row. Without them, the tool's names count."""


def plain_slots(reading: Reading, spelling: Spelling) -> list[Slot | None] | None:
    """The field of each amount, if there is one way to account for every token."""
    tokens, own = reading.instruction.tokens, _own_places(reading, spelling)
    if "apart" in reading.parts.values() or (spelling.phrasing and not own):
        return None
    options = (slot for slot in reading.profile.slots if slot.name in reading.values)
    # The name of a field that is set belongs to it, as "state" does in "a Bell state".
    for word in (*spelling.words, "again", *(part for slot in options for part in slot.parts)):
        own.update([i for i, token in enumerate(tokens) if token.stem == word and i not in own][:1])
    left = {index for index, token in enumerate(tokens) if not _is_plain(token)}
    left -= own | reading.parts.keys() | {amount.index for amount in reading.amounts}
    placements = (
        [(None, frozenset())] if a.index in own and a.may_be_idle else _placements(tokens, a)
        for a in reading.amounts
    )
    trials = list(islice(product(*placements), _MAX_TRIALS))
    found = set()
    for trial in trials if len(trials) < _MAX_TRIALS else ():
        cues = [index for _, cue in trial for index in cue]
        if len(set(cues)) == len(cues) and left.issubset(cues):
            found.add(tuple(slot for slot, _ in trial))
    return list(found.pop()) if len(found) == 1 else None


def _own_places(reading: Reading, spelling: Spelling) -> set[int]:
    instruction = reading.instruction
    if not spelling.phrasing:
        return {i for one in instruction.mentions if one.profile is reading.profile for i in one.place}
    tokens = instruction.tokens
    has_commas = "," in "".join(reading.profile.goals) and len(spelling.phrasing) > 3
    silent = _SILENT | {"", "-", "/"} | ({",", "(", ")"} if has_commas else set())
    spoken = [index for index, token in enumerate(tokens) if token.stem not in silent]
    wanted = [word for word in spelling.phrasing if word not in _SILENT]
    places = occurrences(wanted, [tokens[index] for index in spoken])
    little = {
        index for index, token in enumerate(tokens) if token.stem in _SILENT.intersection(spelling.phrasing)
    }
    return {spoken[index] for index in places[0]} | little if places else set()


def _is_plain(token: Token) -> bool:
    return token.text in _PUNCTUATION or (token.spelling in PLAIN and token.text != "A")  # "qubit A"


def _placements(tokens: Sequence[Token], amount: Amount) -> Iterator[_Placement]:
    for slot in amount.values:
        # "Repetitions" may be the alias of a count of pulses, but people also say it for the shots.
        others = [other.cues for other in amount.values if other is not slot]
        shared = {cue[0] for cues in others for cue, strength in cues.items() if strength == SYNONYM}
        places = [
            one for one in labels_of(tokens, amount.index, slot) if tokens[one.start].stem not in shared
        ]
        cues = [*map(frozenset, places), *(_with_modifiers(tokens, place, slot) for place in places)]
        cues += map(frozenset, _by_position(tokens, amount, slot))
        for cue in {first | second for first in cues for second in cues}:
            yield slot, cue


def _by_position(tokens: Sequence[Token], amount: Amount, slot: Slot) -> Iterator[list[int]]:
    """The tokens that give a value to a field without naming it, as in "1 to 5 us" and "at 5 GHz ± 1 MHz"."""
    index = amount.index
    before, after = at(tokens, index - 1).spelling, at(tokens, index + 1).spelling
    could_be_levels = after == "-" and amount.may_be_idle and at(tokens, index + 2).text in ("1", "2")
    if slot.parts <= STARTS and at(tokens, index + 2).is_amount and not could_be_levels:
        yield from [[]] if after in RANGE_LINKS else [[index - 1]] if before == "between" else []
    if slot.parts <= STOPS and at(tokens, index - 2).is_amount:
        is_between = before == "and" and at(tokens, index - 3).spelling == "between"
        yield from [[index - 1]] if before in RANGE_LINKS or is_between else []
    if slot.is_span and before == "±":
        yield [index - 1]
    is_the_knob = slot.parts <= KNOBS.keys() and has_dimension(slot.input.unit) and len(amount.values) == 1
    is_centre = slot.parts == {"center"} and after == "±"
    if is_labelled(amount.token, slot) or is_centre or (is_the_knob and before == "at"):
        yield []


def _with_modifiers(tokens: Sequence[Token], label: range, slot: Slot) -> frozenset[int]:
    before = range(label.start - 1, -1, -1)
    return frozenset(label).union(takewhile(lambda index: tokens[index].stem in slot.description, before))
