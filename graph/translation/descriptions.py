"""Checks what an instruction says about the experiment itself: its axis, its conditions and its states."""

import re
from collections.abc import Sequence
from itertools import takewhile

from .clauses import Role
from .english import KNOBS, LITTLE, stems
from .profile import Profile
from .tokens import Token, at, occurrences

VERSUS = stems("versus against")
_SWEEPING = stems("sweep scan modulate advance vary different various")
_BETTERING = stems("improve boost enhance increase extend prolong")
_CONDITIONS = stems("excited superposition flipped driven off pi")


def check_axes(tokens: Sequence[Token], roles: Sequence[Role], profile: Profile) -> tuple[set[int], set[int]]:
    """The tokens that say rightly what is swept ("versus delay"), and those that say wrongly."""
    right: set[int] = set()
    wrong: set[int] = set()
    fields = {part for slot in profile.slots for part in slot.parts}
    for index, token in enumerate(tokens):
        over_time = token.stem == "over" and at(tokens, index + 1).stem == "time"
        if roles[index] is Role.REASON or not (token.stem in VERSUS | _SWEEPING or over_time):
            continue
        axis = _noun_after(tokens, index)
        if token.stem in _SWEEPING and not axis:
            axis = [index - 1]
        knobs = [place for place in axis if at(tokens, place).stem in KNOBS]
        subject = [earlier.stem for earlier in tokens[:index] if earlier.is_content][-1:]
        monitors = token.stem not in _SWEEPING and tuple(subject) in profile.results
        for place in knobs[-1:]:
            knob = tokens[place].stem
            if profile.swept_units - {""}:
                swept = KNOBS[knob] in profile.swept_units
            else:
                swept = knob in profile.core and (bool(profile.swept_units) or knob not in fields)
            if not swept or (monitors and knob == "time"):
                wrong.update((index, place))
        named = {at(tokens, place).stem for place in axis}
        if knobs or named & (
            fields | stems("excited ground 0 1") | {r[0] for r in profile.results if len(r) == 1}
        ):
            right.add(index)
        elif token.stem in VERSUS:
            wrong.add(index)
    return right - wrong, wrong


def foreign_conditions(tokens: Sequence[Token], profile: Profile) -> set[int]:
    """What "with Q1 in the excited state" demands of a qubit, unless the tool does just that."""
    found = set()
    for index, token in enumerate(tokens):
        subject = index + 1 + (at(tokens, index + 1).stem in ("the", "a"))
        if token.stem == "with" and (
            at(tokens, subject).kind == "qubits" or at(tokens, subject).stem == "qubit"
        ):
            clause = takewhile(
                lambda i: at(tokens, i).kind in ("word", "qubits"), range(subject, subject + 5)
            )
            found |= {i for i in clause if tokens[i].stem in _CONDITIONS - profile.subject}
    return found


def vain_wishes(tokens: Sequence[Token], roles: Sequence[Role], profile: Profile) -> set[int]:
    """The verb of "improve the T1", which a tool that only measures cannot do."""
    if "calibr" in profile.core or profile.refines or profile.tool.acts_on == "nothing":
        return set()
    first = next((index for index, token in enumerate(tokens) if token.is_content), 0)
    return (
        {first}
        if at(tokens, first).stem in _BETTERING - profile.core and roles[first] is Role.COMMAND
        else set()
    )


def descriptive_numbers(tokens: Sequence[Token], profile: Profile) -> set[int]:
    """Numbers that describe the experiment as its own texts do, as in "two pulses", and set nothing."""
    takes_angle = any(slot.input.unit == "rad" for slot in profile.slots)
    in_names = (place for name in profile.names for place in occurrences(name, tokens))
    return _levels(tokens, profile).union(
        (index for place in in_names for index in place if tokens[index].is_amount),
        (
            index
            for index, token in enumerate(tokens)
            if (token.is_amount and (token.stem, at(tokens, index + 1).stem) in profile.word_pairs)
            or (token.stem in ("pi/2", "π/2") and "halfpi" in profile.vocabulary and not takes_angle)
        ),
    )


def _levels(tokens: Sequence[Token], profile: Profile) -> set[int]:
    """The 0 and 1 of "tell 0 from 1" or "decay from 1 to 0", which are states and not values."""
    for index, token in enumerate(tokens):
        second, noun = at(tokens, index + 2), at(tokens, index + 3)
        pairs = {(token.stem, second.stem), (second.stem, noun.stem)}
        if token.is_amount and at(tokens, index + 1).text == "-" and pairs <= profile.word_pairs:
            return {index, index + 1, index + 2}  # "the 1-2 transition"
    digits = [index for index, token in enumerate(tokens) if token.text in ("0", "1")]
    for first, second in zip(digits, digits[1:], strict=False):
        link = " ".join(token.text for token in tokens[first + 1 : second])
        both = tokens[first].text != tokens[second].text and {"0", "1"} <= profile.vocabulary
        could_be_range = profile.swept_units and tokens[first].text == "0" and link not in ("from", "and in")
        if both and re.fullmatch(r"and(?: in)?|from|to|or|vs|versus|/|\.\.|-", link) and not could_be_range:
            return set(range(first, second + 1))
    return set()


def _noun_after(tokens: Sequence[Token], index: int) -> list[int]:
    start = index + 1
    while at(tokens, start).stem in stems("the a its of over in"):
        start += 1
    stop = start
    while at(tokens, stop).kind == "word" and at(tokens, stop).stem not in LITTLE:
        stop += 1
    # In "sweep offset 1 MHz" the last word belongs to the value.
    return list(range(start, stop - (at(tokens, stop).is_amount or at(tokens, stop).text == "=")))
