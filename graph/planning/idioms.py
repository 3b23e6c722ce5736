"""Rewrites unusual word orders into the plain "if ..., do ..." and "repeat ..." that mean the same."""

import re

from ...tools.quantities import NUMBER
from .vocabulary import VERB, N

_COUNT = rf"(?:twice|{N} times)"
_FAILURE = r"(?:an? )?(?:fail(?:ure|ed)?|bad|unacceptable|too \w+)"
_VALUE = rf"(?:{NUMBER}) ?[^\s\d,]*"
_LIST = rf"{_VALUE}(?:(?:,? and |,? (?:and )?then |, ){_VALUE})+"
_IN_TURN = r"(?:in turn|one after (?:another|the other)|in (?:that |this )?order|in sequence|successively)"
_STEPS = r"(?:all|each|every)(?: of the)? (?:step|stage|experiment)s?"
_PLACE = r"(?:step \d+|stage \d+|complete|failure|failed)"
_WHOSE = (
    r"(?:(?:any|every|each|all|a|the|those) )?(?:qubit|pair)s? "
    r"(?:whose|where|with(?: an?)?(?= [\w* ]{1,30} (?:[<>]|below|above|under|over|\w+ than)))"
)
_SO = r"[Ii]f (?:so|yes|it is|it does)(?=,)"
_FOLLOWING = r"(?:repeat|do|run) the following(?: steps)? (?:for|on)"
_LEADS_TO = rf"(?:->|→|=>|:(?= ?(?:{_PLACE}$|go|retry|continue|stop|abort)))"
_COMPARED = r"(?:above|below|under|over|within|at least|\w+ than)"
_DOING = r"(?:runn|do|perform|measur|calibrat)ing"

_IDIOMS = {
    # Rules
    rf"^(?:drop|reject|fail|discard|exclude) {_WHOSE} (.+)": r"if \1, fail",
    rf"^(?:for|on) {_WHOSE} ": "if ",
    rf"^{_WHOSE} (.+?) (?:get|need)s? (.+)": r"if \1, run \2",
    rf" (?:on|for) {_WHOSE} ": " if ",
    r"^we need (at least|at most|over|under) (\S+(?: [a-z]{1,3})?) (?:of )?([^,]+)": r"require \3 \1 \2",
    r",? or else there is no point (?:in )?(?:continuing|going on)$": "",
    r"^it (?:does not|doesn't) matter if\b": "it is fine if",
    r"\b(?:note|log|record) (?:the failure|it),? (?:and|but) (?=continue|proceed|\w+ on\b)": "",
    rf"^(?!.*\b(?:if|unless|until|when)\b)"
    rf"(?:an? |any )?(?=.*\d)(.+?) (?:counts as|means|is) {_FAILURE}$": r"if \1, fail",
    rf"^(?:treat|count|consider) (?:an? |any )?(?!it )(.+?) as {_FAILURE}$": r"if \1, fail",
    r"^depending on (.+?)[:,] if it\b": r"if \1",
    r"\bin the event that\b": "if",
    r"^until then\b": "otherwise",
    rf"^(?:on )?(success|fail(?:ure)?) ?{_LEADS_TO} ?": r"on \1, ",
    rf"(?:(?<=^on success,)|(?<=^on failure,)|(?<=^on fail,)| ?(?:->|→|=>)) ?({_PLACE})$": r" go to \1",
    r"\b(step|stage) (\d+) or (?:\1 )?(\d+)(?= fail)": r"\1 \2/\3",
    r"\b(?:fall back (?:to|on)|switch to|resort to) (?!step|stage)": "run ",
    r"^(?:accept|pass)(?: it| the \w+)? (?:only )?if\b": "continue if",
    r"^(?:the|this) (?:step|stage) (?:succeeds|passes|is successful) (?:only )?(?:if|when)\b": "continue if",
    r"^(?:the|this) (?:step|stage) fails (?=if|when|unless)": "fail ",
    r"^only (continue|proceed|go on)\b": r"\1",
    r"\b(?:there is no need for|(?:do not|don't) (?:run|do)) (?=steps? |stages? |the next step)": "skip ",
    r"\bskip$": "skip it",
    r"\b(?:do not|don't) (?:give up|abort)$": "continue",
    r"\b(?:run|do) the next step$": "continue",
    r",? (?:without running|skipping) the (?:remaining|other|later) steps$": "",
    rf"\b((?:go|jump) (?:back )?to {_PLACE}) (directly|immediately|right away|at once)\b": r"\2 \1",
    # Approval
    r"\b(?:stop|pause|wait) (?:and|to) (?=ask|check with|confirm|wait for)": "",
    r"\b(?:only )?(?:after|once|if|when) (?:i|we) (?:approve|confirm|agree)\b": "with my approval",
    # Retries
    r"\b(?:you|we) (?:may|can|should) (?=retry|repeat|skip|stop|go|continue|proceed|finish|try)": "",
    r"(?<=retries) (?:are|is) (?:allowed|permitted)$": "",
    r",? before (?:giving up|failing|you give up)$": "",
    rf"\bretry ?[:=] ?({N})\b(?! times)": r"retries: \1",
    rf"^{_STEPS} (?:gets?|ha(?:s|ve)|is allowed|are allowed) (?:up to )?({N}) retr(?:y|ies)$": (
        r"retry each step \1 times"
    ),
    rf"^{_STEPS} (?:may|can|should) be retried\b": "retry each step",
    # Loops
    r"^(?:go|loop|jump) back (?=at most|up to|no more than)": "",
    r"\b(?:do not|don't|never) (?:go back|loop|repeat|do (?:this|so))(?: it| this)? more than\b": "at most",
    rf"\bso that (?:it|they|each) runs? ({_COUNT})(?: in total)?": r"\1 in total",
    rf"^(?:loop|iterate) ({_COUNT}) (?:over|through) ": r"repeat \1: ",
    rf"^((?:at most|up to) {_COUNT})[,:] (.+ until .+)": r"\2, \1",
    r"^(?:limit|cap) (?:this|it|the loop) (?:to|at)\b|\bwith a (?:limit|cap) of\b": "at most",
    rf" or (?:until )?({N} \w+) (?:have been|are) (?:made|done|run|reached|used up)$": r", at most \1",
    rf"^{_FOLLOWING} (?=`|[a-z]+\d)": "for each of ",
    rf"^{_FOLLOWING} (?:each|every|all)\b": "for each",
    rf"^(?:do|run|perform) ({N}) (?:rounds|iterations|passes|cycles) of ": r"repeat \1 times: ",
    rf"^(?:take|do|run|make) ({N}) ([\w* ]+ (?:measurement|experiment|run))s\b(.*)": r"repeat \1 times: \2\3",
    r"\ba second time$": "once more",
    r"^(?:loop|iterate) over (?:the )?(?:all )?(?!step|stage)": "for each ",
    rf"^(.+?),? (?:with|at|for|using) (?:the )?([a-z_]+(?: [a-z]+)?s) (?:of )?({_LIST}),? {_IN_TURN}$": (
        r"for each \2 in \3: \1"
    ),
    rf"^alternate (?:between )?(.+?),? ({_COUNT})$": r"repeat \2: \1",
    rf"^do (?:this|that|so|both|all of this) ({_COUNT})(?: in total)?$": r"repeat \1 in total",
    # Order
    rf"^(?!.*\b(?:if|unless|until|ask)\b)({VERB}.+?),? after ({_DOING} [^,]+)$": r"\2, then \1",
}
_ACROSS_SENTENCES = {
    r"(?:\bstop(?: here)?[,;:.] )?\b(?:there is )?nothing (?:more |else |left )?to do\b": "finish",
    r"\b(?:do not|don't) (?:give up|abort); (?=continue|go on|carry on)": "",
    rf"\b(?:check|see|test) (?:whether|if) ([^;?]+?)[.;] {_SO}": r". If \1",
    r"\b(?:check|see|test) (?:whether|if) ([^;?]+?)[.;] if (?:not|no)(?=,)": r". Unless \1",
    rf"\bis ([^.;?]{{1,40}}?) ({_COMPARED} [^;?]{{1,40}})\? {_SO}": r"If \1 is \2",
    r"(\bif (?:[^.;]|\.\d)+)[.;] in (?:that|this) case,?": r"\1, and",
    r",? (?:and|then) \. (?=If|Unless)": ". ",
}


def plainly(sentence: str) -> str:
    return _rewritten(sentence, _IDIOMS)


def with_answers_joined(step: str) -> str:
    """A question and its answer, as in "Is T1 above 50 us? If so, ...", as one rule."""
    return _rewritten(step, _ACROSS_SENTENCES)


def _rewritten(text: str, idioms: dict[str, str]) -> str:
    for pattern, plain in idioms.items():
        text = re.sub(pattern, plain, text, flags=re.I)
    return text
