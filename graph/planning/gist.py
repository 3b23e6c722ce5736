"""A text reduced to the few words in which rules are matched.

"The operator shall then hop straight back to #2" has the gist "then go directly back step 2".
"""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

import Stemmer

from ..translation.tokens import NUMBER_WORDS
from .vocabulary import PHRASES, WORDS

_TOKEN = re.compile(
    r"""⟦\w+⟧ | `\w+` | -> | <= | (?P<nth>\d+)(?:st|nd|rd|th)\b
    | (?:(?<![\w.])(?<!\d\ )[-−])?\d+(?:,\d{3}\b)*(?:\.\d+)?(?:e[-+]?\d+|[a-z]\b)?  # "-1,000.5" or "2a"
    | \w[\w*]*(?:[-/'][^\W\d][\w*]*)*  # "T2*" or "ping-pong"
    | (?P<range>(?<=\b\d)\ ?[-–]\ ?(?=\d+\b)|(?<=\d)[-–](?=\d))
    | (?P<comma>,|—|(?<=\ )[-–]+(?=\ )) | \S""",
    re.X | re.I,
)
_OPEN_END = re.compile(r"\b(?:on|the|of|an?|=) $", re.I)
_ENDINGS = ("s", "ed", "ing")


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    return Stemmer.Stemmer("english", 0).stemWord(word)  # One may not be shared between threads.


def _entries(listed: str) -> list[tuple[str, ...]]:
    return [tuple(entry.split()) for entry in listed.split(",")]


_ASIDES = frozenset(_entries(WORDS["asides"]))
_MEANINGS = (
    {(word,): str(value) for word, value in NUMBER_WORDS.items()}
    | {(word,): f"{value} th" for value, word in enumerate(WORDS["ordinals"].split())}
    | dict.fromkeys([*_entries(WORDS["idle"]), *_ASIDES], "")
    | {entry: meaning for meaning, listed in WORDS["meanings"].items() for entry in _entries(listed)}
)
_BY_STEM = {  # Of the forms with one stem the shortest counts, as "repeat" does before "repeatedly".
    (stem(first), *rest): _MEANINGS[first, *rest]
    for first, *rest in sorted(_MEANINGS, key=lambda entry: -len(entry[0]))
    if not (rest and first.endswith((*_ENDINGS, "ly")))
}
_LONGEST = {stem(entry[0]): len(entry) for entry in sorted(_MEANINGS, key=len)}
_KNOWN = {"comma", *" ".join(_MEANINGS.values()).split()}


@dataclass(frozen=True)
class Word:
    meaning: str
    """A word on the left in words.toml, a whole number, or any other word after a "_"."""
    start: int
    end: int


@dataclass(frozen=True)
class Match:
    end: int
    """The index of the word after it."""
    parts: dict[str, str]
    """The marked parts that matched: a count in digits, and anything else as it was written."""


class Gist:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = [Word(word, s, e) for meaning, s, e, _ in _read(text) for word in meaning.split()]
        self.meanings = [word.meaning for word in self.words]
        self._line = "".join(f"{meaning} " for meaning in self.meanings)
        self._offsets = [0, *accumulate(len(meaning) + 1 for meaning in self.meanings)]

    def match(self, source: str, at: int = 0) -> Match | None:
        """Of a pattern as phrases.toml describes them, from the word with this index on."""
        if not (found := _compiled(source).match(self._line, self._offsets[at])):
            return None
        parts = {}
        for name, part in found.groupdict().items():
            if part is not None:
                first, end = (bisect_left(self._offsets, offset) for offset in found.span(name))
                parts[name.rstrip("_")] = (
                    part.strip() if part.strip().isdecimal() else self.written(first, end)
                )
        return Match(bisect_left(self._offsets, found.end()), parts)

    def has(self, source: str) -> bool:
        return self.match(f"ANY*? ({source})") is not None

    def written(self, first: int, end: int) -> str:
        return self.text[self.words[first].start : self.words[end - 1].end] if end > first else ""

    def around(self, first: int, end: int) -> str:
        """The same, with the idle words on both sides."""
        start = self.words[first - 1].end if first else 0
        return self.text[start : self.words[end].start if end < len(self.words) else None].strip()


def without_asides(text: str) -> str:
    """An instruction without the "could you" before it and the "please" after it."""
    kept = [
        (start, end)
        for _, start, end, is_aside in _read(text)
        if text[start] != "," and (not is_aside or _OPEN_END.search(text, max(start - 5, 0), start))
    ]
    return text[kept[0][0] : kept[-1][1]] if kept else ""


@lru_cache(maxsize=1_000)
def _read(text: str) -> list[tuple[str, int, int, bool]]:
    """Each stretch's meaning, start and end, and whether it is an aside. The longest entry wins."""
    tokens = list(_TOKEN.finditer(text))
    words, found, at = [token[0].lower() for token in tokens], [], 0
    while at < len(tokens):
        longest = _LONGEST.get(stem(words[at]), 1)
        entries = (tuple(words[at:end]) for end in range(min(at + longest, len(words)), at, -1))
        known = ((entry, meaning) for entry in entries if (meaning := _meaning(entry)) is not None)
        entry, meaning = next(known, None) or ((words[at],), _unlisted(tokens[at]))
        found.append((meaning, tokens[at].start(), tokens[at + len(entry) - 1].end(), entry in _ASIDES))
        at += len(entry)
    return found


def _meaning(entry: tuple[str, ...]) -> str | None:
    if entry in _MEANINGS or not entry[0].endswith(_ENDINGS):
        return _MEANINGS.get(entry)
    return _BY_STEM.get((stem(entry[0]), *entry[1:]))


def _unlisted(token: re.Match[str]) -> str:
    if token.lastgroup:
        return {"nth": f"{token['nth']} th", "range": "", "comma": "comma"}[token.lastgroup]
    return token[0] if re.fullmatch(r"[0-9]{1,6}", token[0]) else f"_{token[0].lower()}"


_ANY_WORDS = {"N": r"\d+", "NUMBER": r"_?\d\S*", "WORD": r"_(?:[^\W\d]|[`⟦])\S*", "ANY": r"\S+"}
_SYNTAX = {"(": "(?:", "*": "{0,12}", "+": "{1,12}"}  # bounded, so that no input takes long to refuse


@cache
def _compiled(source: str) -> re.Pattern[str]:
    marked: list[str] = []

    def translated(piece: re.Match[str]) -> str:
        name, word = piece["name"], piece["word"]
        if name:  # a regular expression may use a name only once
            marked.append(name)
            return f"(?P<{name}{'_' * (marked.count(name) - 1)}>"
        if word in PHRASES["parts"]:
            return f"(?:{pieces.sub(translated, PHRASES['parts'][word])})"
        if word:
            assert word in _KNOWN or word in _ANY_WORDS or word[0] == "_", f"'{word}' is not in words.toml"
            return f"(?:{_ANY_WORDS.get(word, word)} )"
        return _SYNTAX.get(piece[0], piece[0].strip())

    pieces = re.compile(r"\((?P<name>\w+):|\(\?[=!]|\(|\{[\d,]+\}|(?P<word>\w+)|\*\??|\+|\s+")
    return re.compile(pieces.sub(translated, source))
