"""Names that a procedure gives to values, as in "measure T1 and call it `t`"."""

import re

from ...tools.errors import InputError
from .vocabulary import pattern

_NAME = (
    r"(?:the variable )?(?:`(?P<quoted>\w+)`"
    r"|\"?(?P<bare>(?!(?:an?|is|well|usual|failed|done|good|bad|quits|off|complete|finished|ok)\b)[^\W\d]\w*)\"?)"
)
_VALUE = r"(?P<value>it|this|that|(?:the|its|this|that) [\w*π -]{1,40}?|[\w*π -]{1,40}?(?= as `))"
_LEAD = r"(?:^|,? and (?:then )?|, (?:then )?| -> | ?\()"
_NAMINGS = [
    re.compile(rf"{_LEAD}{words}\)?$", re.I)
    for words in (
        rf"(?:(?:stor|sav|not|denot)(?:e|ing)|(?:record|remember|keep|refer)(?:ing)?)(?: to)? {_VALUE} "
        rf"(?:as|in(?= `| the variable)|under the name) {_NAME}",
        rf"(?:call|calling|name|naming) {_VALUE} {_NAME}",
        rf"(?P<value>(?:the|its) result) is(?: called)? (?=`){_NAME}",
        rf"(?:let|define) {_NAME} (?:be|as|=) {_VALUE}",
    )
]


def without_naming(sentence: str, *, is_first: bool) -> tuple[str, dict[str, str]]:
    """A sentence without the clause that names a value, and the words for the value by that name."""
    found = next(filter(None, (naming.search(sentence) for naming in _NAMINGS)), None)
    if not found:
        return sentence, {}
    if re.search(r"\b(?:if|unless|otherwise)\b", sentence, re.I):
        raise InputError(f"A value's name cannot depend on a rule, as it does in '{sentence}'.")
    name = found["quoted"] or found["bare"]
    if is_first and not found.start():  # "Let `t` be the T1 of Q1", with nothing measured yet
        return f"measure {found['value']}", {name: "it"}
    return sentence[: found.start()], {name: found["value"]}


def constant_in(sentence: str) -> dict[str, str]:
    """The name and value of "set `n` to 500" or "let N = 500"."""
    name = r"(?:(?:set|let|define|use|with) )?(`\w+`)|(?:let|define|set(?= \w\b)) (\w+)"
    found = pattern(rf"(?:{name}) ?(?:to|be|as|:?=|equal) ?({{QUANTITY}})").fullmatch(sentence)
    return dict.fromkeys([found[1] or found[2], f"`{found[2]}`"], found[3]) if found else {}


def in_backticks(text: str, names: set[str]) -> str:
    return re.sub(
        r"(?<![`\w])\w+(?![`\w])", lambda word: f"`{word[0]}`" if word[0] in names else word[0], text
    )
