"""Names that a procedure gives to values, as in "measure T1 and call it `t`"."""

import re

from ...tools.errors import InputError
from .vocabulary import pattern

_NAMINGS = [
    rf"(?:^|,? and (?:then )?|, (?:then )?| -> | ?\(){words}\)?$"
    for words in (
        "{NAMED_AS}",
        "(?:call|calling|name|naming) {VALUE} {NAME}",
        "(?P<value>(?:the|its) result) is(?: called)? (?=`){NAME}",
        "(?:let|define) {NAME} (?:be|as|=) {VALUE}",
    )
]


def without_naming(sentence: str, *, is_first: bool) -> tuple[str, dict[str, str]]:
    """A sentence without the clause that names a value, and the words for the value by that name."""
    found = next(filter(None, (pattern(naming).search(sentence) for naming in _NAMINGS)), None)
    if not found:
        return sentence, {}
    if re.search(r"\b(?:if|unless|otherwise)\b", sentence, re.I):
        raise InputError(f"A value's name cannot depend on a rule, as it does in '{sentence}'.")
    name = found["quoted"] or found["bare"]
    if is_first and not found.start():  # "Let `t` be the T1 of Q1", with nothing measured yet
        return f"measure {found['value']}", {name: "it"}
    return sentence[: found.start()], {name: found["value"]}


def definition_in(sentence: str) -> tuple[dict[str, str], str]:
    """Of "set `n` to 500" or "let x be twice the T1": what replaces the name, and what is left to do."""
    if not (found := pattern("{DEFINITION}").fullmatch(sentence)):
        return {}, sentence
    name = (found["quoted"] or found["bare"]).strip("`")
    meaning = found["constant"] or f"{found['factor'] or ''}`{name}`"
    rest = f"let `{name}` be the {found['value']}" if found["value"] else ""
    return dict.fromkeys([found["quoted"] or name, f"`{name}`"], meaning), rest


def in_backticks(text: str, names: set[str]) -> str:
    return re.sub(
        r"(?<![`\w])\w+(?![`\w])", lambda word: f"`{word[0]}`" if word[0] in names else word[0], text
    )
