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
BLOCKERS = stems(_DATA["blockers"])
NEGATIONS = stems(_DATA["negations"])
STORING = stems(_DATA["storing"])
FILLER = LITTLE | stems(_DATA["filler"])
EMPTY = (FILLER | stems("measure")) - stems("calibrate rough coarse")
"""The words that do not help to tell one goal from another."""
DESCRIPTIVE = stems(_DATA["descriptive"])
EXPLANATORY = stems(_DATA["explanatory"])
SIZES = stems(_DATA["sizes"])
OBSERVABLES = stems(_DATA["observables"])
OUTCOMES = stems(_DATA["outcomes"])
TECHNICAL = stems(_DATA["technical"])
EVERYDAY = stems(_DATA["everyday"])
CUES = {stem(word): stems(others) for word, others in _DATA["cues"].items()}
HINTS = {stem(word): others.split() for word, others in _DATA["hints"].items()}
KNOBS = {word: unit for unit, words in _DATA["knobs"].items() for word in stems(words)}
LABELS = frozenset(CUES).union(*CUES.values()) - KNOBS.keys() - stems("long")
"""Words that label a value in any experiment, such as "shots"."""
GRAMMAR = {part: frozenset(words.split()) for part, words in _DATA["grammar"].items()}
PRODUCING = stems(_DATA["grammar"]["producing"])
ASSESSING = stems(_DATA["grammar"]["assessing"])
IMPROVING = stems(_DATA["grammar"]["improving"])
VERBS = stems(" ".join(_DATA["grammar"][kind] for kind in ("actions", "looking", "changing")))
OPERATIONS = stems(_DATA["grammar"]["operations"])
DEEDS = stems(_DATA["grammar"]["deeds"])
SEARCHING = stems(_DATA["grammar"]["searching"])

# Examples from which to judge a word that no list has.
TECHNICAL_EXAMPLES = frozenset(_DATA["technical"].split())
EVERYDAY_EXAMPLES = frozenset(
    word for kind in ("filler", "descriptive", "explanatory", "everyday") for word in _DATA[kind].split()
).difference(TECHNICAL_EXAMPLES)

SPELLINGS = frozenset(
    word
    for section in (*_DATA.values(), *_IDIOM_GROUPS.values())
    for words in ([section] if isinstance(section, str) else section.values())
    for word in words.split()
)
