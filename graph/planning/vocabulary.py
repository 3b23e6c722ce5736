"""The planner's English, from the TOML files beside it. Those say what each of their tables means."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from ...tools.quantities import NUMBER
from ..translation.tokens import NUMBER_WORDS

WORDS, PHRASES, _REWRITES = (
    tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
    for name in ("words", "phrases", "rewrites")
)
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_COUNTS = NUMBER_WORDS | {"a single": 1, "once": 1, "twice": 2, "thrice": 3}

N = rf"(?:\d{{1,6}}|{'|'.join(reversed(NUMBER_WORDS))}|a single)"
VERB = rf"(?:re-?|fully )?(?:{'|'.join(WORDS['verbs'].split())}|carry out)\b"
_PARTS: Mapping[str, str] = _REWRITES["parts"] | {"N": N, "VERB": VERB, "NUMBER": NUMBER}


def count_of(words: str) -> int:
    return int(words) if words.isdecimal() else _COUNTS[words.lower()]


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A regular expression, in any letter case, that may use the {PARTS} of rewrites.toml."""
    count = 1
    while count:
        source, count = re.subn(r"\{([A-Z_]+)\}", lambda found: f"(?:{_PARTS[found[1]]})", source)
    return re.compile(re.sub(r"\n *", "", source), re.I)


def rewritten(text: str, level: Literal["spelling", "steps", "sentences", "results", "conditions"]) -> str:
    for wording, plain in _REWRITES["rewrites"][level]:
        text = pattern(wording).sub(plain, text)
    return " ".join(text.split())


_COMMANDS = {form: verb for verb, forms in WORDS["participles"].items() for form in forms.split()}
_PASSIVE = (
    r"{START}(?!{VERB}(?! (?:is|shall))|(?:and|or|that|with|after|before|even|whether|retry|repeat) )(?P<subject>{CLAUSE}),? "
    r"(?:(?:is|are|gets?)(?P<denied> not| never)?|(?P<modal>{MODAL}|can(?=not))(?P<never> ?not| never)?(?: then| also| only| each| all| both)? be) "
    r"(?:then |also |now |first |next |finally |simply |always |safely )?(?P<fully>fully )?"
    rf"(?P<verb>{'|'.join(_COMMANDS)}|carried out)\b"
)


def as_commands(sentence: str) -> str:
    """Turns "this step may be retried" into "retry this step"."""

    def command(found: re.Match[str]) -> str:
        verb, subject = found["verb"].lower(), found["subject"]
        is_state = verb in ("done", "calibrated", "tuned") and not (found["modal"] or found["fully"])
        is_state &= bool(
            pattern(
                r"(?:the )?(?:qubit|pair|procedure|calibration|run|job|work)|{QUBITS}|it|we|you|all"
            ).fullmatch(subject)
        )
        if is_state or (
            verb != "retried"
            and re.search(r"\b(?:attempts?|tries|retries|rounds|no|nothing)\b", subject, re.I)
        ):
            return found[0]  # "the qubit is calibrated", "3 attempts are made"
        is_dummy = subject.lower() == "it" and re.match(" (?:an?|the) ", sentence[found.end() :])
        denial = "do not " if found["denied"] or found["never"] else ""
        return (
            f"{denial}{found['fully'] or ''}{_COMMANDS.get(verb, 'run')}{'' if is_dummy else ' ' + subject}"
        )

    return pattern(_PASSIVE).sub(command, sentence)
