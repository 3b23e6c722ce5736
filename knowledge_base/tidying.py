"""Mends the near-Markdown that people type, so that a Markdown parser reads it as they meant it."""

import re
from string import ascii_lowercase
from textwrap import dedent

from ..tools.errors import InputError

SECTIONS = {
    "background": "background|notes?|description|purpose|overview|goals?|references?|when to use|scope"
    "|context|introduction|see also|(?:revision )?history|changelog|prerequisites|equipment|assumptions|tips",
    "steps": "steps?|procedure|instructions|method",
    "results": r"results?|result\(s\)|outcomes?|(?:success|acceptance) criteria",
}
_SUB_NUMBER = re.compile(
    r"^([ \t]*)(?:\(?\d{0,3}(?:[a-h]|i{1,3}|iv)[.)]|\d{1,3}\.\d{1,2}[.)]? (?=[A-Z][a-z]{2}))\s?(?<= )", re.M
)
"""As in "a.", "(ii)" and "2.1", which Markdown does not take for list items."""
_BOLD_LABEL = re.compile(
    r"^([ \t]*(?:[-*+]|\d+[.)]) +)\*\*(?!Run |Measure |[^*]*\bQ\d)([\w -]{1,40})(?:\.\*\*|\*\*\.) "
    r"(?=[A-Z])(?!If|Retry|Repeat|On |Do n)",
    re.M,
)
"""As in "1. **Frequency.** Run ...", where the bold words are no instruction."""
_AFTER_BULLETS = re.compile(r"^(( *)[-*+] .*\n)( *)((?:otherwise|else|elif|until)\b.*)", re.M | re.I)
"""Markdown takes such a line for more words of the bullet above it."""
_INDENTED_CODE = re.compile(
    r"^(?:[a-z].*\n)*(?:if|for|while|repeat|loop)\b.*(?::|then|do)\n +[a-z].*(?:\n *[a-z].*)*", re.M | re.I
)
"""Lines with no bullets, whose indentation says what a condition or a loop covers."""


def tidy(text: str, source: str) -> str:
    """Blank out comments and front matter, and mend near-Markdown. Every line keeps its number."""
    text = "\n".join(line.rstrip() for line in text.removeprefix("\ufeff").splitlines())
    text = dedent(re.sub(r"[^\S\n\t]", " ", text).replace("\u200b", ""))
    if "\0" in text:
        raise InputError(f"{source or 'The text'} is not UTF-8 text. Save it as UTF-8.")
    if front := re.match(r"---\n\w+:.*?\n---$", text, re.S | re.M):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    kept, *rest = text.split("<!--")
    for part in rest:
        comment, closed, after = part.partition("-->")
        if not closed:
            raise InputError(f"{place_of(source, kept.count(chr(10)) + 1)}: this comment is never closed.")
        kept += "\n" * comment.count("\n") + after
    text = re.sub(r"^([ \t]*)(?:[•◦▪‣●–—] ?|-(?=[A-Za-z]))", r"\1- ", kept, flags=re.M)
    text = re.sub(r"^(?:BEGIN|START|END)$|~~.*?~~", "", text, flags=re.M)
    text = _INDENTED_CODE.sub(_as_bullets, text)
    text = re.sub(r"^(\*\*[A-Za-z -]+)\*\*$(?=\n+[-*] )", r"\1:**", text, flags=re.M)
    text = re.sub(
        r"^(\d{1,2}) (?:[-–—] )?(?=[A-Z][a-z]{2}|[A-Z]\d)|^(\d{1,2}) [-–—] ", r"\1\2. ", text, flags=re.M
    )
    text = re.sub(r"^(do|repeat|loop)$", "repeat:", text, flags=re.M | re.I)
    text = re.sub(r"^#(\d{1,3})[.:]? (?=\w)", r"\1. ", _with_letters_as_numbers(text), flags=re.M)
    text = _SUB_NUMBER.sub(lambda found: f"{found[1] or '    '}- ", text)
    text = re.sub(
        r"^\**(?:step|stage) ?(\d{1,6})(?: \([a-z ]{1,40}\))?[:.)]\** ", r"\1. ", text, flags=re.M | re.I
    )
    text = _AFTER_BULLETS.sub(_as_bullet, text)
    text = _BOLD_LABEL.sub(r"\1\2: ", text)
    text = re.sub(r"^(#+)(?=[A-Za-z])", r"\1 ", text, flags=re.M)
    text = re.sub(r"^([ \t]*\d{1,6}[.)])(?=[A-Za-z])", r"\1 ", text, flags=re.M)
    text = re.sub(rf"^\**({'|'.join(SECTIONS.values())})[:*]{{1,3}}$", r"## \1", text, flags=re.M | re.I)
    return "".join(map(dedent, re.split(r"^(#.*\n)", text, flags=re.M)))


def _as_bullets(found: re.Match[str]) -> str:
    return re.sub(
        r"^( *)(?=\S)", r"\1- ", re.sub(r"^ *end ?\w*$", "", found[0], flags=re.M | re.I), flags=re.M
    )


def _as_bullet(found: re.Match[str]) -> str:
    bullet, depth, indentation, line = found.groups()
    is_own = len(indentation) < len(depth) or (indentation == depth and line.endswith(":"))
    return f"{bullet}{depth}- {line}" if is_own else found[0]


def _with_letters_as_numbers(text: str) -> str:
    """Steps "a)", "b)" and "c)" as 1, 2 and 3, in jumps too, where no step has a number."""
    if re.search(r"^ *(?:\d+[.)]|[-*+]) ", text, re.M) or not re.search(r"^\(?a[.)] ", text, re.M | re.I):
        return text
    numbers = {letter: number for number, letter in enumerate(ascii_lowercase, 1)}
    text = re.sub(r"^\(?([a-z])[.)] ", lambda m: f"{numbers[m[1].lower()]}. ", text, flags=re.M | re.I)
    jump = r"(?:(?<=step )|(?<=to ))\(?([a-z])(?:\)|(?=[.,;]|$))"
    return re.sub(jump, lambda m: str(numbers[m[1].lower()]), text, flags=re.M | re.I)


def place_of(source: str, line: int) -> str:
    return f"{source}, line {line}" if source else f"line {line}"
