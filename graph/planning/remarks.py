"""Words that only explain or label. They are passed over, so none may hold a value or a rule."""

import re

from .gist import Gist
from .vocabulary import pattern

_LABELLED = re.compile(
    r"(?:note|nb|n\.b\.|comment|remark|reason|why|rationale|purpose|tip|hint|warning|caution|expected|expect|fyi)(?::| [-–—]| that) ",
    re.I,
)
_EXPLAINS = re.compile(
    r"(?:we |you can )?expect|you (?:should|will|ought to) (?:see|get|observe|notice)|the (?:purpose|goal|aim|idea) is|\(.*\)$"
    r"|(?:this|that|doing so|it|the(?:se)?)(?: [a-z]+){0,3}? (?:is (?:\w+ )?to(?! be)|(?:will |should |helps (?:to )?)?"
    r"(?:give|find|set|take|ensure|measure|tell|show|check|correct|refine|determine|provide|remove|improve|reveal|look"
    r"|confirm|let|allow|yield|fix|calibrate|establish|reduce|locate|estimate|make|serve|cancel|indicate)(?:e?s)?|verifies)\b",
    re.I,
)
_DURATION = r"(?:{N}(?:[-–]\d+)? ?|an? |a few )(?:minutes?|mins?|hours?|seconds)\b"
_STATEMENT = (
    r"(?!{VERB})(?P<subject>(?:[\w*`'-]+ ){0,7}?)(?:is|are|am|was|were|has|have|had|seems?|looks?|would|will|tends?|keeps"
    r"|needs|does not|can be|(?:often|sometimes|usually|always) \w+|drift(?:s|ed)|moved|leaves?)\b"
)
_ANY_STATEMENT = r"(?!{VERB})(?P<subject>(?:[a-z-]+ ){2,5}?)[a-z]+(?:s|ed)(?: [a-z -]+)?$"
_OPINION = re.compile(
    r"\b(?:flak[ey]y?|unstable|unreliable|drift\w*|noisy|slow|quick|cheap|expensive|tricky|finicky|fussy|stubborn|touchy|hurry|rush"
    r"|suspect\w*|suspicious|likely|probably|expected|common|typical|known|weird|odd|strange|annoying|too \w+|enough|finally|cold|off again|acting up|playing up|(?<=looks )off|(?<=seems )off|tired"
    r"|wrong|poor|bad|degraded|trouble|problem|issue|attention|tomorrow|overnight|yesterday|lunch|home|meeting|nothing new)\b",
    re.I,
)
_VALUE = "NUMBER (?!th)"
_RULE = "if|unless|until|while|otherwise|foreach|retry|repeat|skip|abort|optional|anyway|go (back|step)|ask"
_HEDGE = "not|only|fail|failure|succeed|stop|ignore|required"
_LABEL = r"(?!(?:run|perform) )(?P<label>(?:t\d\*?|[a-z])[a-z ()-]{0,40})(?::| [-–—]) "
_AFTER_LABEL = r"{VERB}(?! (?:with|to|up|from|it) )|an? (?!\d)|(?:continue|proceed|go on) only if "
_JUDGES = re.compile(
    r"\b(?:low|high|short|long|large|small|too|good|bad|poor|noisy|yes|case)(?:er)?\b(?! \w+ \w)", re.I
)


def without_note(sentence: str) -> str:
    """Nothing for "This gives the pi amplitude". Of a "Note: ..." there remains any rule or order in it."""
    if label := _LABELLED.match(sentence):
        rest = sentence[label.end() :]
        orders = pattern(r"{VERB}|(?:use|set|keep|do not|never|always) |.*(?:\bmust\b|{DEMAND}.*\d)").match(
            rest
        )
        states = (
            re.search(
                r" (?:is|are|was|were|has|have|can|may|will|should|do|take|[a-z]+[^s ]s(?= \w))\b", rest
            )
            or "xpect" in label[0]
        )
        return rest if orders or not states or Gist(rest).has(_RULE) else ""
    if not _EXPLAINS.match(sentence) or pattern(r"\({VERB}|.*\bmust\b").match(sentence):
        return sentence
    hedge = "only|fail|failure" if sentence[0] == "(" else _HEDGE
    return sentence if Gist(pattern(_DURATION).sub("", sentence)).has(f"{_VALUE}|{_RULE}|{hedge}") else ""


def remark_subject(clause: str, *, is_reason: bool) -> str | None:
    """What a clause such as "the fit is flaky" is about. None if it is no such remark.

    Before a "so", any statement is one. Elsewhere it has to be an opinion: "the pump is off" may be an order.
    """
    gist = Gist(clause)
    found = pattern(_STATEMENT).match(clause) or (is_reason and pattern(_ANY_STATEMENT).match(clause))
    if not found or gist.has(f"{_VALUE}|{_RULE}") or pattern("{DEMAND}").search(clause):
        return None
    is_opinion = _OPINION.search(clause, found.end("subject")) and not gist.has(_HEDGE)
    is_opinion = is_opinion or (
        found["subject"].lower() == "the qubit " and not gist.has("only|fail|store|stop")
    )
    return found["subject"].strip() if is_reason or is_opinion else None


def without_label(sentence: str) -> str:
    """Drops the "Frequency:" of "Frequency: run a Ramsey"."""
    found = pattern(_LABEL).match(sentence)
    is_plain = found and is_label(found["label"]) and not _JUDGES.search(found["label"])
    return (
        sentence[found.end() :]
        if found and is_plain and pattern(_AFTER_LABEL).match(sentence, found.end())
        else sentence
    )


def is_label(words: str) -> bool:
    return not Gist(words).has(
        f"{_VALUE}|{_RULE}|{_HEDGE}|all|any|both|on (?!WORD)|error $|above|below|before|after"
    )
