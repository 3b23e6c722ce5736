"""Decides which of the words that set no argument are harmless, and which ask for something else."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from .clauses import Role
from .english import (
    BLOCKERS,
    DESCRIPTIVE,
    EVERYDAY,
    EXPLANATORY,
    FILLER,
    GRAMMAR,
    KNOBS,
    LITTLE,
    NEGATIONS,
    STORING,
    stems,
)
from .lexicon import Lexicon
from .profile import Profile
from .tokens import Token, at, occurrences

_VERSUS = stems("versus against")
_SWEEPING = stems("sweep scan vary different various")
_LINKS_IN_PURPOSE = stems("before after ahead following")
_EMBEDS_A_CLAUSE = stems("whether that sure how")
_PROPERTIES = stems("coherence error noise information memory drift")
_CONDITIONS = stems("excited superposition flipped driven off pi")
_ARTICLES = stems("the a an its our my some")
_OPERATORS = {"<", ">", "≤", "≥", "±", "*", "/", "^", "+", "|", "≠", "%"}


@dataclass(frozen=True)
class Wording:
    """An instruction's words, as seen from one tool or procedure."""

    tokens: Sequence[Token]
    roles: Sequence[Role]
    used: set[int]
    vocabulary: frozenset[str]
    word_pairs: frozenset[tuple[str, str]]
    lexicon: Lexicon
    tolerant: bool = False
    """Whether the tool is named, so that an everyday word here or there cannot change what is meant."""

    def unplaced(self) -> list[int]:
        return [
            index for index in range(len(self.tokens)) if index not in self.used and not self._fits(index)
        ]

    def is_own_usage(self, place: range) -> bool:
        """Whether the tool's own texts have these words beside the same neighbour."""
        before = [token.stem for token in self.tokens[: place.start] if _counts(token)][-1:]
        after = [token.stem for token in self.tokens[place.stop :] if _counts(token)][:1]
        first, last = self.tokens[place.start].stem, self.tokens[place.stop - 1].stem
        follows = (*before, first) in self.word_pairs and first not in NEGATIONS
        return follows or (last, *after) in self.word_pairs

    def _fits(self, index: int) -> bool:
        token, role = self.tokens[index], self.roles[index]
        if token.kind == "mark":
            near = [at(self.tokens, index + offset) for offset in (-1, 1)]
            beside = any(other.is_amount and other.stem not in ("pi/2", "π/2") for other in near)
            return not (beside and token.text in (*_OPERATORS, "-"))
        if token.kind != "word" or token.ticked:
            return False
        if token.stem in NEGATIONS and self._forbids_storing(index):
            return False
        if role is Role.REASON:
            return True
        if token.stem in BLOCKERS:
            return self.is_own_usage(range(index, index + 1)) or self._is_in_a_question(index)
        if role is Role.COMMAND and self._points_elsewhere(index):
            return False
        if token.stem in KNOBS and (self.is_own_usage(range(index, index + 1)) or self._qualifies(index)):
            return True
        if token.stem in FILLER or token.stem in self.vocabulary:
            return True
        if role is Role.PURPOSE:
            if token.stem in DESCRIPTIVE | EXPLANATORY | KNOBS.keys():
                return self.tolerant
            judge = self.lexicon.may_explain if self.tolerant else self.lexicon.is_everyday
            return token.stem in _LINKS_IN_PURPOSE or judge(token.text)
        if not (self.tolerant and self._is_incidental(index)):
            return False
        return token.stem in EXPLANATORY or self.lexicon.is_everyday(token.text)

    def _forbids_storing(self, index: int) -> bool:
        """As in "but don't update it", which counts even in a reason."""
        following = takewhile(lambda token: token.stem not in (",", "so"), self.tokens[index + 1 : index + 4])
        return any(token.stem in STORING for token in following)

    def _qualifies(self, index: int) -> bool:
        """As "phase" does in "phase coherence", where it is nothing to set or sweep."""
        noun = at(self.tokens, index + 1).stem
        return self.tolerant and noun in _PROPERTIES and noun in self.vocabulary

    def _points_elsewhere(self, index: int) -> bool:
        """As in "the best qubit", "qubit A" and "plot the last T1", which no call can stand for."""
        text, before, after = (at(self.tokens, index + offset) for offset in (0, -1, 1))
        if after.stem == "qubit" and at(self.tokens, index + 2).kind != "qubits":
            is_noun = not _counts(at(self.tokens, index + 2))
            return is_noun and text.text.lower() in GRAMMAR["selecting"]
        if before.stem == "qubit" and len(text.text) == 1 and text.text.isupper():
            return text.text != "I"
        is_setting = at(self.tokens, index - 2).text.lower() in GRAMMAR["conditions"] or self._updates(index)
        return text.text.lower() in GRAMMAR["on_record"] and before.text == "the" and not is_setting

    def _updates(self, index: int) -> bool:
        return at(self.tokens, index - 2).stem in stems("update correct fine check verify repeat redo")

    def _is_incidental(self, index: int) -> bool:
        """Whether a word stands where it can name no variant, no condition and no other action."""
        start = index
        while _counts(at(self.tokens, start - 1)) or at(self.tokens, start - 1).stem in _ARTICLES:
            start -= 1
        is_condition = at(self.tokens, start - 1).text.lower() in GRAMMAR["conditions"]
        is_action = start == index and not self.tokens[index].text.endswith(("ly", "ing"))
        beside_name = index + 1 in self.used or any(
            place in self.used and self.tokens[place].kind == "word" for place in range(start, index)
        )
        return not (
            is_condition or is_action or beside_name or self.tokens[index].stem in EVERYDAY | KNOBS.keys()
        )

    def _is_in_a_question(self, index: int) -> bool:
        """As in "to check that it has not drifted"."""
        start = index
        while start >= 0 and self.roles[start] is Role.PURPOSE:
            start -= 1
        embedded = any(token.stem in _EMBEDS_A_CLAUSE for token in self.tokens[start + 1 : index])
        return embedded and self.tokens[index].stem not in _VERSUS | stems("if unless until")


def check_axes(tokens: Sequence[Token], roles: Sequence[Role], profile: Profile) -> tuple[set[int], set[int]]:
    """The tokens that say rightly what is swept ("versus delay"), and those that say wrongly."""
    right: set[int] = set()
    wrong: set[int] = set()
    fields = {part for slot in profile.slots for part in slot.parts}
    for index, token in enumerate(tokens):
        over_time = token.stem == "over" and at(tokens, index + 1).stem == "time"
        if roles[index] is Role.REASON or not (token.stem in _VERSUS | _SWEEPING or over_time):
            continue
        axis = _noun_after(tokens, index)
        if token.stem in _SWEEPING and not axis:
            axis = [index - 1]
        knobs = [place for place in axis if at(tokens, place).stem in KNOBS]
        subject = [earlier.stem for earlier in tokens[:index] if _counts(earlier)][-1:]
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
        elif token.stem in _VERSUS:
            wrong.add(index)
    return right - wrong, wrong


def foreign_conditions(tokens: Sequence[Token], profile: Profile) -> set[int]:
    """What "with Q1 in the excited state" demands of a qubit, unless the tool does just that."""
    found = set()
    for index, token in enumerate(tokens):
        subject = index + 1 + (at(tokens, index + 1).stem in _ARTICLES)
        if token.stem == "with" and (
            at(tokens, subject).kind == "qubits" or at(tokens, subject).stem == "qubit"
        ):
            clause = takewhile(
                lambda i: at(tokens, i).kind in ("word", "qubits"), range(subject, subject + 5)
            )
            found |= {i for i in clause if tokens[i].stem in _CONDITIONS - profile.core}
    return found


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
    digits = [index for index, token in enumerate(tokens) if token.text in ("0", "1")]
    for first, second in zip(digits, digits[1:], strict=False):
        link = " ".join(token.text for token in tokens[first + 1 : second])
        both = tokens[first].text != tokens[second].text and {"0", "1"} <= profile.vocabulary
        could_be_range = profile.swept_units and tokens[first].text == "0" and link != "from"
        if both and re.fullmatch(r"and|from|to|or|vs|versus|/|\.\.|-", link) and not could_be_range:
            return set(range(first, second + 1))
    return set()


def quoted(tokens: Sequence[Token], places: Sequence[int]) -> str:
    """The tokens for a message, with neighbours kept together."""
    runs: list[list[str]] = []
    for index in sorted(places):
        if index - 1 not in places:
            runs.append([])
        runs[-1].append(tokens[index].text)
    return ", ".join(f"'{' '.join(run)[:60]}'" for run in runs[:6])


def _counts(token: Token) -> bool:
    return token.kind in ("word", "number") and token.stem not in LITTLE


def _noun_after(tokens: Sequence[Token], index: int) -> list[int]:
    start = index + 1
    while at(tokens, start).stem in stems("the a its of over in"):
        start += 1
    stop = start
    while at(tokens, stop).kind == "word" and at(tokens, stop).stem not in LITTLE:
        stop += 1
    # In "sweep offset 1 MHz" the last word belongs to the value.
    return list(range(start, stop - (at(tokens, stop).is_amount or at(tokens, stop).text == "=")))
