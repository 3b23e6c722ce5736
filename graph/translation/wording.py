"""Decides which of the words that set no argument are harmless, and which ask for something else."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from .clauses import Role
from .descriptions import VERSUS
from .english import (
    BLOCKERS,
    DEEDS,
    DESCRIPTIVE,
    EVERYDAY,
    EXPLANATORY,
    FILLER,
    GRAMMAR,
    IMPROVING,
    KNOBS,
    NEGATIONS,
    OBSERVABLES,
    OUTCOMES,
    SIZES,
    STORING,
    TECHNICAL,
    stems,
)
from .lexicon import Lexicon
from .tokens import Token, at

_LINKS_IN_PURPOSE = stems("before after ahead following")
_EMBEDS_A_CLAUSE = stems("whether that sure how")
_ASKING = stems("measure find determine extract get obtain estimate characterize quantify calibrate map")
_SETTING = stems("with using at under in via")
_MERITS = stems("fidelity accuracy precision quality performance gate error")
_PROPERTIES = stems("coherence error noise information memory drift")
_BEFORE_IMPERATIVE, _BEFORE_GERUND = stems("and then , ; ."), stems("after before and then")
_BEFORE_VERB = stems("also please afterwards finally just")
_AGAIN = stems("repeat redo rerun")
_OWN_WORK = _AGAIN | stems("calibrate benchmark")
"""Verbs that ask for a run of their own, unless the tool's texts say that it does just that."""
_LIGHT_VERBS = stems(" ".join(GRAMMAR["light"]))
_IN_A_SEQUENCE = OBSERVABLES | stems("measure read readout variable tone microwave")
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
    background: Sequence[str] = ()
    """Words that may explain the tool, but not qualify it or say what to measure."""

    def unplaced(self) -> list[int]:
        return [
            index for index in range(len(self.tokens)) if index not in self.used and not self._fits(index)
        ]

    def is_own_usage(self, place: range) -> bool:
        """Whether the tool's own texts have these words beside the same neighbour."""
        before = [token.stem for token in self.tokens[: place.start] if token.is_content][-1:]
        after = [token.stem for token in self.tokens[place.stop :] if token.is_content][:1]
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
        if self._is_another_deed(index):
            return False
        if role is Role.REASON:
            return True
        if token.stem in BLOCKERS:
            return (
                self.is_own_usage(range(index, index + 1))
                or self._is_in_a_question(index)
                or self._only_compares(index)
            )
        if role is Role.COMMAND and self._points_elsewhere(index):
            return False
        if token.stem in KNOBS and (self.is_own_usage(range(index, index + 1)) or self._qualifies(index)):
            return True
        if token.stem in FILLER or token.stem in self.vocabulary:
            return True
        if token.stem in self.background and self._only_explains(index):
            return True
        if self.tolerant and token.stem in SIZES and at(self.tokens, index + 1).stem in _MERITS:
            return True
        if role is Role.PURPOSE:
            if token.stem in DESCRIPTIVE | EXPLANATORY | KNOBS.keys():
                return self.tolerant
            is_asked_for = at(self.tokens, self._phrase_start(index) - 1).stem in _ASKING
            judge = (
                self.lexicon.may_explain if self.tolerant and not is_asked_for else self.lexicon.is_everyday
            )
            return token.stem in _LINKS_IN_PURPOSE or judge(token.text)
        if not (self.tolerant and self._is_incidental(index)):
            return False
        return token.stem in EXPLANATORY or self.lexicon.is_everyday(token.text)

    def _only_explains(self, index: int) -> bool:
        """Not so in "thermal T1", "with reversed pulses" or "measure the Purcell rate"."""
        stem, start = self.tokens[index].stem, self._phrase_start(index)
        opener = at(self.tokens, start - 1)
        is_special = stem in TECHNICAL or stem in KNOBS
        if opener.stem in _ASKING and (is_special or not self.tolerant):
            return False
        is_subject = opener.stem in ("of", "on") and (
            start - 2 in self.used or at(self.tokens, start - 2).stem == "out"
        )
        is_listed = "and" in (opener.stem, at(self.tokens, index + 1).stem)
        is_demand = stem in TECHNICAL and (is_subject or is_listed or opener.stem in _SETTING)
        if self.roles[index] is Role.PURPOSE or (
            self.is_own_usage(range(index, index + 1)) and not is_demand
        ):
            return True
        return not (is_special or opener.stem in _SETTING or self._is_beside_name(start, index))

    def _phrase_start(self, index: int) -> int:
        """Where the noun phrase of this word begins."""
        before = at(self.tokens, index - 1)
        while before.stem not in _ASKING and (before.is_content or before.stem in _ARTICLES):
            index -= 1
            before = at(self.tokens, index - 1)
        return index

    def _is_beside_name(self, start: int, index: int) -> bool:
        return index + 1 in self.used or any(
            place in self.used and self.tokens[place].kind == "word" for place in range(start, index)
        )

    def _is_another_deed(self, index: int) -> bool:
        """As in "and wait for the fridge" or "after warming it up", which would be left undone."""
        start = index - 1 - (at(self.tokens, index - 1).stem in _BEFORE_VERB)
        link, verb, following = at(self.tokens, start), self.tokens[index], at(self.tokens, index + 1)
        is_gerund = verb.text.endswith("ing")
        if link.stem not in (_BEFORE_GERUND if is_gerund else _BEFORE_IMPERATIVE) or verb.text.endswith("ed"):
            return False
        if verb.stem in DEEDS:
            is_label = following.stem in KNOBS or (following.text, at(self.tokens, index + 2).text) == (
                "up",
                "to",
            )
            noun = next((token.stem for token in self.tokens[index + 1 :] if token.is_content), "")
            is_step = verb.stem in self.vocabulary and noun in _IN_A_SEQUENCE
            return not (is_label or is_step)
        if link.kind == "word" and self._follows_command(start) and self._strays(index):
            return True
        is_known = verb.stem in FILLER | DESCRIPTIVE | EXPLANATORY | IMPROVING | BLOCKERS | self.vocabulary
        return not is_known and link.kind == "word" and following.text.lower() in GRAMMAR["objects"]

    def _follows_command(self, index: int) -> bool:
        said = (i for i in range(index) if self.roles[i] is Role.COMMAND and self.tokens[i].kind == "word")
        return any(i in self.used for i in said)

    def _strays(self, index: int) -> bool:
        """As in "and go home" or "and then benchmark it", where the clause says nothing of this call."""
        verb = self.tokens[index]
        if self.roles[index] is not Role.COMMAND or verb.text.endswith("s"):
            return False
        clause = list(takewhile(self._continues_clause, range(index + 1, len(self.tokens))))
        if self.used.intersection(i for i in clause if self.tokens[i].kind != "qubits"):
            return False
        if verb.stem in _OWN_WORK:
            return verb.stem in _AGAIN or not any(verb.stem in pair for pair in self.word_pairs)
        if [self.tokens[i].stem for i in clause] == ["it"]:
            return False
        about = self.vocabulary - FILLER | OUTCOMES
        return verb.stem in _LIGHT_VERBS and not any(self.tokens[i].stem in about for i in clause)

    def _continues_clause(self, index: int) -> bool:
        return self.tokens[index].stem not in _BEFORE_IMPERATIVE

    def _forbids_storing(self, index: int) -> bool:
        """As in "but don't update it", which counts even in a reason."""
        following = takewhile(lambda token: token.stem not in (",", "so"), self.tokens[index + 1 : index + 4])
        return any(token.stem in STORING for token in following)

    def _qualifies(self, index: int) -> bool:
        """As "phase" does in "phase coherence", where it is nothing to set or sweep."""
        noun = at(self.tokens, index + 1).stem
        return self.tolerant and noun in _PROPERTIES and noun in self.vocabulary

    def _points_elsewhere(self, index: int) -> bool:
        """As in "the best qubit", "at that amplitude" and "plot the last T1", which no call can stand for."""
        text, before, after = (at(self.tokens, index + offset) for offset in (0, -1, 1))
        if after.stem == "qubit" and at(self.tokens, index + 2).kind != "qubits":
            is_noun = not at(self.tokens, index + 2).is_content
            return is_noun and text.text.lower() in GRAMMAR["selecting"]
        if before.stem == "qubit" and len(text.text) == 1 and text.text.isupper():
            return text.text != "I"
        is_condition = at(self.tokens, index - 1 - (before.text == "the")).stem in _SETTING
        if text.text.lower() in ("that", "resulting") and after.stem in KNOBS and is_condition:
            return True
        is_setting = at(self.tokens, index - 2).text.lower() in GRAMMAR["conditions"] or self._updates(index)
        return text.text.lower() in GRAMMAR["on_record"] and before.text == "the" and not is_setting

    def _updates(self, index: int) -> bool:
        return at(self.tokens, index - 2).stem in stems("update correct fine check verify repeat redo")

    def _is_incidental(self, index: int) -> bool:
        """Whether a word stands where it can name no variant, no condition and no other action."""
        start = index
        while at(self.tokens, start - 1).is_content or at(self.tokens, start - 1).stem in _ARTICLES:
            start -= 1
        is_condition = at(self.tokens, start - 1).text.lower() in GRAMMAR["conditions"]
        is_action = start == index and not self.tokens[index].text.endswith(("ly", "ing"))
        beside_name = self._is_beside_name(start, index)
        return not (
            is_condition or is_action or beside_name or self.tokens[index].stem in EVERYDAY | KNOBS.keys()
        )

    def _only_compares(self, index: int) -> bool:
        """As in ", which is more sensitive than Rabi" and "to average over all Cliffords"."""
        stem, following = self.tokens[index].stem, at(self.tokens, index + 1).stem
        grades = stem in ("more", "less", "most") and following in EXPLANATORY | _MERITS | stems("reliable")
        is_harmless = grades or stem == "than" or (stem == "all" and following in self.vocabulary - FILLER)
        return self.tolerant and self.roles[index] is Role.PURPOSE and is_harmless

    def _is_in_a_question(self, index: int) -> bool:
        """As in "to check that it has not drifted"."""
        start = index
        while start >= 0 and self.roles[start] is Role.PURPOSE:
            start -= 1
        embedded = any(token.stem in _EMBEDS_A_CLAUSE for token in self.tokens[start + 1 : index])
        return embedded and self.tokens[index].stem not in VERSUS | stems("if unless until")


def quoted(tokens: Sequence[Token], places: Sequence[int]) -> str:
    """The tokens for a message, with neighbours kept together."""
    runs: list[list[str]] = []
    for index in sorted(places):
        if index - 1 not in places:
            runs.append([])
        runs[-1].append(tokens[index].text)
    return ", ".join(f"'{' '.join(run)[:60]}'" for run in runs[:6])
