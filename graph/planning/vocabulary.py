"""The planner's English, from the TOML files beside it. Those say what each of their tables means."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from ..translation.tokens import NUMBER_WORDS

WORDS, PHRASES, _PATTERNS, _REWRITES = (
    tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
    for name in ("words", "phrases", "patterns", "rewrites")
)
_COUNTS = NUMBER_WORDS | {"a single": 1, "once": 1, "twice": 2, "thrice": 3}

N = rf"(?:\d{{1,6}}|{'|'.join(reversed(NUMBER_WORDS))}|a single)"
VERB = rf"(?:re-?|fully )?(?:{'|'.join(WORDS['verbs'].split())}|carry out)\b"
_COMMANDS = {form: verb for verb, forms in WORDS["participles"].items() for form in forms.split()}
_PARTS = _PATTERNS | {"N": N, "VERB": VERB, "PARTICIPLE": "|".join(_COMMANDS)}


def count_of(words: str) -> int:
    return int(words) if words.isdecimal() else _COUNTS[words.lower()]


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A regular expression, in any letter case, that may use the {NAMES} of patterns.toml."""
    count = 1
    while count:
        source, count = re.subn(r"\{([A-Z_]+)\}", lambda found: f"(?:{_PARTS[found[1]]})", source)
    return re.compile(re.sub(r"\n *", "", source), re.I)


def rewritten(text: str, level: Literal["spelling", "steps", "sentences", "results", "conditions"]) -> str:
    for wording, plain in _REWRITES[level]:
        text = pattern(wording).sub(plain, text)
    return " ".join(text.split())


def as_commands(sentence: str) -> str:
    """Turns "this step may be retried" into "retry this step"."""

    def command(found: re.Match[str]) -> str:
        if pattern("{NO_ORDER}").match(found[0]):
            return found[0]
        denial = "do not " if found["denied"] or found["never"] else ""
        verb = _COMMANDS.get(found["verb"].lower(), "run")
        return f"{denial}{found['fully'] or ''}{verb} {found['subject']}"

    return pattern("{PASSIVE}").sub(command, sentence)
