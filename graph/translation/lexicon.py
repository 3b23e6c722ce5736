"""The words that one lab knows: it mends typos and finds tools' names."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.catalogue import texts_of
from ...tools.quantities import has_dimension
from .english import SPELLINGS, stem
from .profile import Phrase, ToolProfile
from .tokens import NUMBER_WORDS, Token, at, word


@dataclass(frozen=True)
class Mention:
    profile: ToolProfile
    name: Phrase
    place: range


def _spelled_from(start: int, name: Phrase, tokens: Sequence[Token]) -> range | None:
    """An article may follow a name's first word, as "scan the mirror" does for `scan_mirror`."""
    rest = start + 1 + (len(name) > 1 and at(tokens, start + 1).stem in ("the", "a"))
    stop = rest + len(name) - 1
    return range(start, stop) if tuple(token.stem for token in tokens[rest:stop]) == name[1:] else None


class Lexicon:
    def __init__(self, knowledge_base: KnowledgeBase) -> None:
        self._knowledge_base = knowledge_base
        self.profiles = {tool: ToolProfile(tool) for tool in knowledge_base.tools.values()}
        self._names: dict[str, list[tuple[Phrase, ToolProfile]]] = {}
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

    def using(self, stems: Iterable[str]) -> list[ToolProfile]:
        """The tools whose texts have any of these words."""
        return list(dict.fromkeys(profile for word in sorted(stems) for profile in self.users.get(word, ())))

    def rarity(self, word: str) -> float:
        return math.log(1 + len(self.profiles) / (1 + len(self.users.get(word, ()))))

    @cached_property
    def users(self) -> dict[str, list[ToolProfile]]:
        """For each word, the tools that are looked up by it."""
        users: dict[str, list[ToolProfile]] = {}
        for profile in self.profiles.values():
            for topic in profile.topics:
                users.setdefault(topic, []).append(profile)
        return users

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
            elif mended := self._nearest(token.text.lower(), extra):
                result.append(replace(token, stem=stem(mended), mended=mended))
            else:
                result.append(token)
        return result

    def _nearest(self, text: str, extra: set[str]) -> str | None:
        if len(text) < 3 or not text.isalpha():
            return None
        if len(root := text.removeprefix("re")) > 2 and stem(root) in self._stems:
            return None if self._knowledge_base.embedder.is_word(text) else root  # "refit", but not "reset"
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
        found = {stem(other): other for other, distance in close if distance == close[0][1]}
        names = {root: other for root, other in found.items() if root in self._one_word_names}
        if len(names or found) != 1:
            return None
        # "World" is no typo for "would". But spelling checkers do turn "Rabi" into "Rabbi".
        is_word = not names and self._knowledge_base.embedder.is_word(text)
        return None if is_word else next(iter((names or found).values()))

    @cached_property
    def _one_word_names(self) -> set[str]:
        return {name[0] for profile in self.profiles.values() for name in profile.names if len(name) == 1}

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
