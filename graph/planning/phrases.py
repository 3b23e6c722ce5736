"""Cuts a sentence into control phrases and the free text between them."""

import re
from dataclasses import dataclass

from ...tools.errors import InputError
from .vocabulary import ANYWHERE, AT_CLAUSE_START, VERB


def _compiled(*tables: dict[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile(rf"(?:{words})(?!\w)", re.I)) for t in tables for kind, words in t.items()]


_INSIDE = _compiled(ANYWHERE)
_STARTING = _compiled(AT_CLAUSE_START, ANYWHERE)
_JOINER = re.compile(r"(?:[ ,:]|[-–—] |(?:and|but)\b)*", re.I)
_WORD_END = re.compile(r"(?<=[^ ,:])[ ,:]")
_VERB = re.compile(VERB, re.I)
_HEADS = ("if", "unless", "until", "while", "each", "require", "report")
_TAKES_NOUN = re.compile(
    r"\b(?:the|this|that|an?|any|last|previous|next|it|to|is|has|not|is still|they|both|steps?)$", re.I
)
_REPEATS_INSIDE = re.compile(r"averag|⟧$|\b(?:each|every|pulses?|gates?|points?|shots?|sequences?)\b", re.I)
_LIST_GOES_ON = re.compile(r"[-+.\d`]|[A-Za-z]{1,2}\d+\b")


@dataclass(frozen=True)
class Phrase:
    kind: str
    """A key of the vocabulary, or "text" for an instruction."""
    words: str
    joiner: str
    """The commas and conjunctions before it."""
    parts: dict[str, str]
    """The pattern's named groups that matched. A phrase that leads a condition or a list has it as "text"."""


def sentences_of(text: str) -> list[str]:
    """A step's sentences. Brackets around control are opened, and those around anything else are kept."""
    text = re.sub(r" ?[(\[]([^()\[\]]*)[)\]]", _open_brackets, text)
    ends = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bmax)(?<!approx)(?<!\bfreq)(?<!\bamp)(?<!\.)[.!](?: |$)|; ?"
    return [part.strip(" ,") for part in re.split(ends, text, flags=re.I) if part.strip(" ,.")]


def _open_brackets(found: re.Match[str]) -> str:
    inside = found[1].strip()
    return f", {inside}," if _control(inside, 0, _STARTING) else found[0]


def phrases_of(sentence: str) -> list[Phrase]:
    phrases: list[Phrase] = []
    at = 0
    while (start := _skip_joiner(sentence, at)) < len(sentence):
        joiner = sentence[at:start].strip().lower()
        kind, found = _control(sentence, start, _STARTING) or ("text", None)
        at = found.end() if found else _text_end(sentence, start, kind)
        parts = {name: part for name, part in found.groupdict().items() if part} if found else {}
        if kind in _HEADS:
            first = _skip_joiner(sentence, at)
            if first == len(sentence):
                raise InputError(f"'{sentence[start:]}' is not followed by anything.")
            at = _text_end(sentence, first, kind)
            parts["text"] = sentence[first:at]
        phrases.append(Phrase(kind, sentence[start:at], joiner, parts))
    return phrases


def opening_kind(text: str) -> str:
    """The kind of a text's first phrase, past any "then"."""
    kind, found = _control(text, 0, _STARTING) or ("text", None)
    if found and kind == "then":
        kind, _ = _control(text, _skip_joiner(text, found.end()), _STARTING) or ("text", None)
    return kind


def _skip_joiner(sentence: str, at: int) -> int:
    found = _JOINER.match(sentence, at)
    return found.end() if found else at


def _control(
    sentence: str, at: int, patterns: list[tuple[str, re.Pattern[str]]]
) -> tuple[str, re.Match[str]] | None:
    """The longest control phrase that starts here."""
    found = [(kind, match) for kind, pattern in patterns if (match := pattern.match(sentence, at))]
    return max(found, key=lambda pair: pair[1].end(), default=None)


def _text_end(sentence: str, start: int, kind: str) -> int:
    """Where an instruction ends, or the condition or list that follows a phrase of this kind."""
    for gap in _WORD_END.finditer(sentence, start):
        end, following = gap.start(), _skip_joiner(sentence, gap.start())
        if following == len(sentence) or _ends_here(sentence, start, end, following, kind):
            return end
    return len(sentence)


def _ends_here(sentence: str, start: int, end: int, following: int, kind: str) -> bool:
    last_words, joiner = sentence[max(start, end - 80) : end], sentence[end:following].strip().lower()
    is_head = kind != "text"
    starts_clause = bool(joiner) or (is_head and not _TAKES_NOUN.search(last_words))
    if control := _control(sentence, following, _STARTING if starts_clause else _INSIDE):
        return bool(joiner) or not _belongs_to(last_words, *control, is_head=is_head)
    if not is_head:
        return False
    if ":" in joiner or (starts_clause and _VERB.match(sentence, following)):
        return True
    in_list = kind == "report" or (kind == "each" and _LIST_GOES_ON.match(sentence, following))
    return joiner == "," and not in_list and not sentence[following:].lower().startswith("or ")


def _belongs_to(words: str, kind: str, found: re.Match[str], *, is_head: bool) -> bool:
    """Whether what looks like control is part of the words before it, as in "fails 3 times"."""
    if kind == "bound" and is_head:
        return bool(re.search(r"fail\w*(?: more than)?$|(?:fail|succe|work)\w* after$", words, re.I))
    if kind == "bound":
        other_count = found["tries"] and not re.match("attempt|tr", found["tries"], re.I)
        return bool(other_count or found["factor"] or _REPEATS_INSIDE.search(words))
    if kind == "if":
        return bool(re.search(r"\b(?:check|see|test)$", words, re.I))
    if kind in ("retries", "failures"):
        return is_head and bool(re.search(r"\b(?:fail\w*|after)$", words, re.I))
    if re.search(r"(?:above|below|under|over|than|exceeds|[<>]=?) ?[\d.]+ ?\S*$", words, re.I):
        return False  # the condition is whole, so this begins what it governs
    return is_head and found[0].lower() in (
        "fail",
        "succeed",
        "complete",
        "done",
        "next",
        "first",
        "now",
        "also",
    )
