"""Words that only explain or label. They are passed over, so none may hold a rule or an order."""

from .gist import Gist
from .vocabulary import pattern

_VALUE = "NUMBER (?!th)"
_RULE = "if|unless|until|while|otherwise|foreach|retry|repeat|skip|abort|optional|anyway|go (back|step)|ask"
_HEDGE = "not|only|fail|failure|succeed|stop|ignore|required"


def without_note(sentence: str) -> str:
    """Nothing for "This gives the pi amplitude". Of a "Note: ..." there remains any rule or order in it."""
    if label := pattern("{NOTE}").match(sentence):
        rest = sentence[label.end() :]
        tells = pattern("{TELLS}").match(rest) or label[0].lower().startswith("expect")
        return "" if tells and not Gist(rest).has(_RULE) else rest
    if not pattern("{EXPLAINS}").match(sentence):
        return sentence
    hedge = "only|fail|failure" if sentence[0] == "(" else _HEDGE
    return sentence if Gist(pattern("{DURATION}").sub("", sentence)).has(f"{_VALUE}|{_RULE}|{hedge}") else ""


def remark_subject(clause: str, *, is_reason: bool) -> str | None:
    """What a clause such as "the fit is flaky" is about. None if it is no such remark.

    Before a "so", any statement is one. Elsewhere it has to be an opinion: "the pump is off" may be an order.
    """
    found = pattern("{STATEMENT}").match(clause) or (is_reason and pattern("{ANY_STATEMENT}").match(clause))
    if not found or (gist := Gist(clause)).has(f"{_VALUE}|{_RULE}"):
        return None
    subject = found["subject"].strip()
    if subject.lower() == "the qubit":
        is_opinion = not gist.has("only|fail|store|stop")
    else:
        is_opinion = pattern("{OPINION}").search(clause, found.end("subject")) and not gist.has(_HEDGE)
    return subject if is_reason or is_opinion else None


def without_label(sentence: str) -> str:
    found = pattern("{LABEL}").match(sentence)
    return sentence[found.end() :] if found and is_label(found["label"]) else sentence


def is_label(words: str) -> bool:
    scope = "all|any|both|on (?!WORD)|error $|above|below|before|after"
    return not Gist(words).has(f"{_VALUE}|{_RULE}|{_HEDGE}|{scope}")
