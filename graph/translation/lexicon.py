"""The words that one lab knows: it mends typos, finds tools' names and judges unknown words."""

import heapq
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.catalogue import texts_of
from ...knowledge_base.index import word_vectors
from ...tools.quantities import has_dimension
from .english import (
    EVERYDAY,
    EVERYDAY_EXAMPLES,
    FILLER,
    SPELLINGS,
    TECHNICAL,
    TECHNICAL_EXAMPLES,
    VERBS,
    plain,
    stem,
    stems,
)
from .profile import Phrase, Profile
from .tokens import NUMBER_WORDS, Token, at, phrase, word

_MARGIN = 0.02
"""By how much a word must be closer to an everyday word than to a technical one, in cosine."""
_DOUBT = 0.12
"""By how much it may be closer to a technical one, where a mistake changes little."""
_NEAREST = 3
_LOOKING_BACK = stems("compare comparison beyond than unlike earlier previous")


@dataclass(frozen=True)
class Mention:
    profile: Profile
    name: Phrase
    place: range

    def is_looked_back_on(self, tokens: Sequence[Token]) -> bool:
        """As in "to compare with the Ramsey result", which asks for no Ramsey."""
        before = {token.stem for token in tokens[max(self.place.start - 4, 0) : self.place.start]}
        return bool(before & _LOOKING_BACK)


def _spelled_from(start: int, name: Phrase, tokens: Sequence[Token]) -> range | None:
    """An article may follow a name's first word, as "scan the mirror" does for `scan_mirror`."""
    rest = start + 1 + (len(name) > 1 and name[0] in VERBS and at(tokens, start + 1).stem in ("the", "a"))
    stop = rest + len(name) - 1
    return range(start, stop) if tuple(token.stem for token in tokens[rest:stop]) == name[1:] else None


class Lexicon:
    def __init__(self, knowledge_base: KnowledgeBase) -> None:
        self._knowledge_base = knowledge_base
        self.profiles = {tool: Profile(tool) for tool in knowledge_base.tools.values()}
        self._leaning = lru_cache(maxsize=4096)(self._judge)
        self._names: dict[str, list[tuple[Phrase, Profile]]] = {}
        for profile in self.profiles.values():
            for name in filter(None, profile.names):
                self._names.setdefault(name[0], []).append((name, profile))

    @cached_property
    def units(self) -> frozenset[str]:
        fields = (field for tool in self.profiles for field in tool.inputs().values())
        return frozenset(field.unit.lower() for field in fields if has_dimension(field.unit))

    def mentions(self, tokens: Sequence[Token]) -> list[Mention]:
        """The tools' names in a text, but not "T2" where it says "T2 star"."""
        found = [
            Mention(profile, name, place)
            for start, token in enumerate(tokens)
            for name, profile in self._names.get(token.stem, ())
            if (place := _spelled_from(start, name, tokens))
            # A "flipping" experiment is not named by "flip the qubit".
            and (
                len(name) > 1 or not profile.names[name].endswith("ing") or token.text.lower().endswith("ing")
            )
        ]
        inner = {
            range(start, stop)
            for place in {mention.place for mention in found}
            for start in place
            for stop in range(start + 1, place.stop + 1)
            if stop - start < len(place)
        }
        return [mention for mention in found if mention.place not in inner]

    def nearest_by_words(self, text: str) -> list[str]:
        """The tools that a text names, if any, and after them those with the most words in common."""
        tokens = [word(part) for part in re.findall(r"[^\W_]+", plain(text))]
        named = list(dict.fromkeys(mention.profile for mention in self.mentions(tokens)))
        if not named:
            return []
        said = {token.stem for token in tokens} - FILLER
        others = heapq.nlargest(
            _NEAREST,
            (profile for profile in self.profiles.values() if profile not in named),
            key=lambda profile: (profile.overlap(said), profile.likeness(named[0])),
        )
        return [profile.tool.name for profile in (*named, *others)]

    def corrected(self, tokens: Sequence[Token], titles: Sequence[str]) -> list[Token]:
        """With typos mended, and "read out" joined if a tool is called "readout"."""
        extra = {part for title in titles for part in re.findall(r"\w+", title.lower())}
        known = {stem(part) for part in extra}
        result: list[Token] = []
        for token in tokens:
            last = at(result, len(result) - 1)
            is_verb = at(result, len(result) - 2).text in ("and", "then") and token.text == "out"
            if token.kind != "word" or token.ticked:
                result.append(token)
            elif last.kind == "word" and (last.text + token.text).lower() in self._compounds and not is_verb:
                result[-1] = word(last.text + token.text)
            elif token.stem in self._stems or token.stem in known:
                result.append(token)
            else:
                result.append(replace(token, stem=self._nearest(token.text.lower(), extra) or token.stem))
        return result

    def _nearest(self, text: str, extra: set[str]) -> str | None:
        if len(text) < 3 or not text.isalpha():
            return None
        if (
            len(root := re.sub("^(?:re|mis)", "", text)) > 2
            and stem(root) in self._stems
            and stem(root) not in TECHNICAL
        ):
            return stem(root)  # "refit", "misassign"
        close = process.extract(
            text,
            [*self._spellings, *extra],
            scorer=OSA.distance,
            score_cutoff=1 + (len(text) > 8),
            limit=None,
        )
        # Short words are one letter from many others, so only swapped letters count there. And a change
        # at the start makes another word, as in "unmitigated".
        close = [
            (other, distance)
            for other, distance, _ in close
            if other[0] == text[0]
            and (len(text) > 4 or sorted(other) == sorted(text) or self._is_short_typo(text, other))
        ]
        found = {stem(other) for other, distance in close if distance == close[0][1]}
        names = found & self._names.keys()
        if len(names or found) != 1:
            return None
        # "World" is no typo for "would". But spelling checkers do turn "Rabi" into "Rabbi".
        return None if not names and self._knowledge_base.embedder.is_word(text) else (names or found).pop()

    def _is_short_typo(self, text: str, other: str) -> bool:
        if len(text) < 4 or len(other) > len(text):
            return len(text) == 4
        is_name = len(other) == 4 and stem(other) in self._names
        return is_name and not self._knowledge_base.embedder.is_word(text)

    @cached_property
    def _compounds(self) -> set[str]:
        names = (text for tool in self.profiles for text in (tool.name, *tool.aliases))
        return {part for name in names for part in re.findall(r"[a-z]{7,}", name.lower())} | {"stepsize"}

    @cached_property
    def _spellings(self) -> list[str]:
        texts = [*NUMBER_WORDS, *SPELLINGS]
        for tool in self.profiles:
            texts += [*texts_of(tool), tool.__doc__ or ""]
            for name, field in (*tool.inputs().items(), *tool.outputs.items()):
                texts += [name, field.description, *field.aliases, str(getattr(field, "type", ""))]
        return sorted(set(re.findall(r"[^\W_]+", " ".join(texts).lower())))

    @cached_property
    def _stems(self) -> set[str]:
        return {stem(spelling) for spelling in self._spellings}

    @cached_property
    def name_words(self) -> set[str]:
        return {word for profile in self.profiles.values() for name in profile.names for word in name}

    def is_everyday(self, text: str) -> bool:
        """Whether a word is plain English, which names no variant, apparatus or condition."""
        return self._leaning(text) > _MARGIN

    def may_explain(self, text: str) -> bool:
        """The same, with the benefit of the doubt, for a word that tells why a named tool is run."""
        is_jargon = self._leaning(text) <= -_DOUBT
        is_verb = text.endswith(("s", "ed", "ing", "ly", "ize", "ise", "ate")) and text.islower()
        is_english = is_verb or self._knowledge_base.embedder.is_word(text.lower())
        return self.is_everyday(text) or (is_english and not is_jargon)

    def _judge(self, text: str) -> float:
        """How much closer it is to an everyday word than to a technical one, from -1 to 1."""
        if stem(text) in EVERYDAY or stem(text) in FILLER:
            return 1
        is_symbol = not text.isalpha() or not text.isascii() or len(text) < 4 or text.isupper()
        if is_symbol or (TECHNICAL | self.name_words).intersection(phrase(text)):
            return -1
        vector = self._knowledge_base.embedder.embed(text.lower())
        everyday, technical = ((vectors @ vector).max() for vectors in self._examples)
        return float(everyday - technical)

    @cached_property
    def _examples(self) -> list[Any]:
        embedder = self._knowledge_base.embedder
        return [word_vectors(words, embedder) for words in (EVERYDAY_EXAMPLES, TECHNICAL_EXAMPLES)]
