"""General English and lab vocabulary, as stems. The words themselves are in the TOML files beside it."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

import Stemmer

_DATA, _IDIOM_GROUPS = (
    tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("english.toml", "idioms.toml")
)
_UNSTEMMED = {word.removesuffix("s") for word in _DATA["unstemmed"].split()}
_IDIOMS = [
    (re.compile(pattern, re.IGNORECASE), meaning)
    for group in _IDIOM_GROUPS.values()
    for pattern, meaning in group.items()
]


def _root(word: str) -> str:
    if (singular := word.lower().removesuffix("s")) in _UNSTEMMED:
        return singular
    american = re.sub(r"(?<=\w{3})is(?=(?:e|ed|es|ing|ations?)$)", "iz", word.lower())
    return Stemmer.Stemmer("english", 0).stemWord(american)  # One may not be shared between threads.


_SYNONYMS = {
    _root(word): _root(line.split()[0]) for line in _DATA["synonyms"].splitlines() for word in line.split()
}


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What all forms and synonyms of a word have in common."""
    root = _root(word)
    return _SYNONYMS.get(root, root)


def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


def plain(text: str) -> str:
    """The text with each idiom replaced by its plain meaning."""
    for pattern, meaning in _IDIOMS:
        text = pattern.sub(meaning, text)
    return text


LITTLE = stems(_DATA["little"])
NEGATIONS = stems(_DATA["negations"])
FILLER = LITTLE | stems(_DATA["filler"])
PLAIN = frozenset(_DATA["plain"].split())
MEASURING = stems(_DATA["measuring"])
CUES = {stem(word): stems(others) for word, others in _DATA["cues"].items()}
KNOBS = {word: unit for unit, words in _DATA["knobs"].items() for word in stems(words)}

SPELLINGS = frozenset(
    word
    for section in (*_DATA.values(), *_IDIOM_GROUPS.values())
    for words in ([section] if isinstance(section, str) else section.values())
    for word in words.split()
)
