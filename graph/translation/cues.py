"""Finds the words beside a number that say which field it is for."""

from collections.abc import Iterator, Sequence

from .english import CUES, DESCRIPTIVE, FILLER, GRAMMAR, KNOBS, LITTLE, stems
from .profile import HINT, NAMED, STOPS, Profile, Slot
from .tokens import Token, at, occurrences

_LINKS = stems("= : ( of at on is be by to a an the about around approximately roughly exactly")
_LINKS_AFTER_HINT = stems("a an the of about around approximately roughly")
_REACH = 6
"""Tokens between a cue and its value."""


def cues_for(
    tokens: Sequence[Token], index: int, slot: Slot, profile: Profile
) -> Iterator[tuple[float, frozenset[int]]]:
    """Each way in which words point the amount at `index` to a field: how surely, and with which tokens."""
    if _is_bound(tokens, index) and slot.input.type is int and not slot.parts & STOPS:
        return
    token = tokens[index]
    if token.label and (slot.parts <= set(token.label) or slot.cues.get(token.label, 0) > HINT + 0.1):
        yield HINT - 0.2, frozenset()
    counted = at(tokens, index + 1)
    if slot.parts == {"center"} and counted.text == "±":
        yield NAMED, frozenset()
    is_plural = counted.text.endswith("s") and counted.text != "times"
    if slot.parts == {"point"} and KNOBS.get(counted.stem) in profile.swept_units and is_plural:
        yield HINT, frozenset({index + 1})  # "40 delays"
    offset = max(index - _REACH - 3, 0)
    near = tokens[offset : index + _REACH]
    # In "pi amplitude 0.3" the word "amplitude" is part of a result's name.
    results = [set(place) for name in profile.results - slot.cues.keys() for place in occurrences(name, near)]
    for cue, strength in slot.cues.items():
        for place in occurrences(cue, near):
            distance = _distance(near, index - offset, place, slot, is_hint=strength <= HINT + 0.1)
            if distance is None or any(set(place) < result for result in results):
                continue
            if not _is_misleading(near, index - offset, place, slot):
                yield strength + 0.25 * (len(cue) - 1) - 0.1 * distance, frozenset(offset + i for i in place)


def _is_misleading(tokens: Sequence[Token], index: int, cue: range, slot: Slot) -> bool:
    """Whether the words around a cue show that the value is not the field's after all."""
    words = [token.text.lower() for token in tokens]
    last, between, after = words[cue.stop - 1], set(words[cue.stop : index]), at(tokens, index + 1).text
    changes = GRAMMAR["changing"].intersection(words[: cue.start]) and {"by", "of"} & {last, *between}
    counts_steps = (
        last == "steps" and tokens[index].is_whole and tokens[index].value > 1 and "of" not in between
    )
    is_singular = f"{last}s" in (slot.name, *slot.input.aliases) and cue.start < index and between <= {"="}
    follows_shots = (
        at(tokens, cue.start - 1).stem in CUES["shot"] - CUES["point"]
        and not at(tokens, cue.start - 2).is_amount
    )
    counts_knobs = cue.start > index and last.endswith("s") and tokens[cue.stop - 1].stem in KNOBS
    return bool(
        changes  # "raise the offset by 1 MHz"
        or ("is" in between and between & {"about", "around", "roughly"})  # "the detuning is about 2 MHz"
        or after in GRAMMAR["tolerances"]  # "to 0.1% accuracy"
        or (counts_steps and slot.name == "step")  # "in 50 steps"
        or (counts_knobs and slot.parts & STOPS)  # "10 lengths"
        or (is_singular and slot.input.type is int and after != "times")  # "seed 7", "step 2"
        or (follows_shots and slot.input.type is not int)  # "shot interval"
    )


def _distance(tokens: Sequence[Token], index: int, cue: range, slot: Slot, is_hint: bool) -> float | None:
    """How far a cue is from a value, or None if it cannot be about that value."""
    last = tokens[cue.stop - 1]
    if cue.start > index:
        between = [token.stem for token in tokens[index + 1 : cue.start]]
        is_preposition = tokens[cue.start].stem in LITTLE - {"apart"} or last.stem in stems("until every")
        if last.text.lower() == "step" and slot.input.type is int and "step" not in slot.parts:
            return None
        if is_preposition or at(tokens, cue.stop).text == "=":
            return None
        if between[:1] in (["as"], ["for"], ["of"]):
            between = [stem for stem in between[1:] if stem not in ("the", "a")]
        modifiers = (slot.words | DESCRIPTIVE | FILLER | KNOBS.keys() | stems("different distinct")) - LITTLE
        return 0.2 + 1.5 * len(between) if len(between) < 3 and modifiers.issuperset(between) else None
    between = [token.stem for token in tokens[cue.stop : index]]
    if not is_hint:
        passable = (
            _LINKS | KNOBS.keys() | ((FILLER | DESCRIPTIVE | slot.words) - LITTLE) | stems("should up it")
        )
        distance = sum(1 if stem in _LINKS | LITTLE else 2 for stem in between)
        return distance if len(between) < _REACH and passable.issuperset(between) else None
    assigns = last.stem == "to" and any(
        token.stem in stems("set equal improve raise") for token in tokens[: cue.start]
    )
    compares = at(tokens, cue.start - 1).text in ("is", "be", "are") and last.stem in ("over", "within")
    if compares or (assigns and len(cue) == 1) or (between and last.stem == "for"):
        return None
    return len(between) if (_LINKS_AFTER_HINT | KNOBS.keys() | {"="}).issuperset(between) else None


def qualifiers(tokens: Sequence[Token], index: int, slot: Slot, cue: frozenset[int]) -> int:
    """How many more words of a long field name stand by the value, as in "target drive amplitude"."""
    around = {at(tokens, place).stem for place in range(index - 4, index + 3) if place not in cue}
    return len(slot.parts & around) if len(slot.parts) > 1 else 0


def _is_bound(tokens: Sequence[Token], index: int) -> bool:
    """As in "up to 20 repetitions", which only a field for a largest count can hold."""
    return [at(tokens, index - back).stem for back in (2, 1)] == ["up", "to"]
