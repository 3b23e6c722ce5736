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
        rf"(?:writ(?:e|ing)|not(?:e|ing)|jot) (?:down )?{_VALUE} (?:down )?as {_NAME}",
        rf"(?:call|calling|name|naming) {_VALUE} {_NAME}",
        rf"(?P<value>(?:the|its) result) is(?: called)? (?=`){_NAME}",
        rf"(?:let|define) {_NAME} (?:be|as|=) {_VALUE}",
    )
]
_DEFINITION = (
    r"(?:(?:(?:set|let|define|use|with) )?(?P<quoted>`\w+`)|(?:let|define|set(?= \w\b)) (?P<bare>\w+))"
    r" ?(?:to|be|as|:?=|equal) ?(?:(?P<constant>{QUANTITY})"
    r"|(?P<factor>(?:twice|half(?: of)?|(?:{N}|{NUMBER}) ?(?:times|[x×*])) ?)?(?:the )?(?P<value>[a-z][\w* ]{0,40}))"
)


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


def definition_in(sentence: str) -> tuple[dict[str, str], str]:
    """Of "set `n` to 500" or "let x be twice the T1": the words that replace the name, and what is left to do."""
    if not (found := pattern(_DEFINITION).fullmatch(sentence)):
        return {}, sentence
    name = (found["quoted"] or found["bare"]).strip("`")
    meaning = found["constant"] or f"{found['factor'] or ''}`{name}`"
    rest = f"let `{name}` be the {found['value']}" if found["value"] else ""
    return dict.fromkeys([found["quoted"] or name, f"`{name}`"], meaning), rest


def in_backticks(text: str, names: set[str]) -> str:
    return re.sub(
        r"(?<![`\w])\w+(?![`\w])", lambda word: f"`{word[0]}`" if word[0] in names else word[0], text
    )
