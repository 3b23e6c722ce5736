"""Rewrites unusual word orders into the plain "if ..., do ..." and "repeat ..." that mean the same."""

from ...tools.quantities import NUMBER
from .synonyms import rewritten
from .vocabulary import VERB, N

_COUNT = rf"(?:twice|{N} times)"
_FAILURE = r"(?:an? |(?:that )?the \w+ (?:has )?)?(?:fail(?:ure|ed|s)?|bad|unacceptable|too \w+)"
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
    rf"^(?:we|you) (?:need|require|want) an? (?=[\w* ]+ of {_COMPARED})": "require the ",
    rf"^for an? (?=[\w* ]{{1,30}} {_COMPARED} [\d.])": "if the ",
    r"^we need (at least|at most|over|under) (\S+(?: [a-z]{1,3})?) (?:of )?([^,]+)": r"require \3 \1 \2",
    r",? or else there is no point (?:in )?(?:continuing|going on)$": "",
    r"^optional(?:ly| step)?[,:]? (?=[a-z])(?!so |and |ignore)(.+)": r"\1, optional",
    r",? (?:and|or) (to (?:step|stage) \w+) (otherwise|if not)$": r", otherwise go \1",
    r"(\bif .+?),? (?:and|or) ((?:(?! and )[^,])+) otherwise$": r"\1, otherwise \2",
    r"^((?:check|verify|confirm|ensure|make sure) .+?),? and (\w+) otherwise$": r"\1, otherwise \2",
    rf"^(?!.*\b(?:if|unless|until|when)\b)"
    rf"(?:an? |any )?(?=.*\d)(.+?) (?:counts as|means|is) {_FAILURE}$": r"if \1, fail",
    rf"^(?:treat|count|consider) (?:an? |any )?(?!it )(.+?) as {_FAILURE}$": r"if \1, fail",
    r"^depending on (.+?)[:,] if it\b": r"if \1",
    r"^until then\b": "otherwise",
    rf"^(?:on )?(success|fail(?:ure)?) ?{_LEADS_TO} ?": r"on \1, ",
    rf"(?:(?<=^on success,)|(?<=^on failure,)|(?<=^on fail,)| ?(?:->|→|=>)) ?({_PLACE})$": r" go to \1",
    r"\b(step|stage) (\d+) or (?:\1 )?(\d+)(?= fail)": r"\1 \2/\3",
    r"\b(?:fall back (?:to|on)|switch to|resort to) (?!step|stage)": "run ",
    r"^(?:accept|pass)(?: it| the \w+)? (?:only )?if\b": "continue if",
    r"^(?:the|this) (?:step|stage) (?:succeeds|passes|is successful) (?:only )?(?:if|when)\b": "continue if",
    r"^(?:the|this) (?:step|stage) fails (?=if|when|unless)": "fail ",
    r"^only (continue|proceed|go on)\b": r"\1",
    r"\b(?:there is no need for|do not (?:run|do)) (?=steps? |stages? |the next step)": "skip ",
    r"\bskip$": "skip it",
    r"\b(?:run|do) the next step$": "continue",
    rf"\b((?:go|jump) (?:back )?to {_PLACE}) (directly|immediately)\b": r"\2 \1",
    # Approval
    r"\b(?:stop|pause|wait) (?:and|to) (?=ask|check with|confirm|wait for)": "",
    r"\b(?:only )?(?:after|once|if|when) (?:i|we) (?:approve|confirm|agree)\b": "with my approval",
    # Retries
    r",? before (?:giving up|failing|you give up)$": "",
    rf"\bretry ?[:=] ?({N})\b(?! times)": r"retries: \1",
    rf"^{_STEPS} (?:gets?|ha(?:s|ve)|is allowed|are allowed) (?:up to )?({N}) retr(?:y|ies)$": (
        r"retry each step \1 times"
    ),
    # Loops
    r"^(?:go|loop|jump) back (?=at most|up to|no more than)": "",
    rf"\bso that (?:it|they|each) runs? ({_COUNT})(?: in total)?": r"\1 in total",
    rf"^(?:loop|iterate) ({_COUNT}) (?:over|through) ": r"repeat \1: ",
    rf"^((?:at most|up to) {_COUNT})[,:] (.+ until .+)": r"\2, \1",
    rf" or (?:until )?({N} \w+) (?:have been|are) (?:made|done|run|reached|used up)$": r", at most \1",
    rf"^{_FOLLOWING} (?=`|[a-z]+\d)": "for each of ",
    rf"^{_FOLLOWING} (?:each|every|all)\b": "for each",
    rf"^(?:do|run|perform) ({N}) (?:rounds|iterations|passes|cycles) of ": r"repeat \1 times: ",
    rf"^(?:take|do|run|make|perform) ({N}) (?:consecutive |successive )?([\w* ]+"
    r" (?:measurement|experiment|run))s\b(.*)": r"repeat \1 times: \2\3",
    r"\ba second time$": "once more",
    r"^(?:loop|iterate) over (?:the )?(?:all )?(?!step|stage)": "for each ",
    rf"^(.+?),? (?:with|at|for|using) (?:the )?([a-z_]+(?: [a-z]+)?s) (?:of )?({_LIST}),? {_IN_TURN}$": (
        r"for each \2 in \3: \1"
    ),
    rf"^alternate (?:between )?(.+?),? ({_COUNT})$": r"repeat \2: \1",
    rf"^do (?:this|that|so|both|all of this) ({_COUNT})(?: in total)?$": r"repeat \1 in total",
    rf"^for each of the following (\w+), (.+): ({_LIST})$": r"for each \1 in \3: \2",
    r"^(?:repeat|run) (an? .+?),? for (?:the )?(?!qubits)([a-z_]+s)"
    rf" (?:of )?({_LIST})$": r"for each \2 in \3: \1",
    r"^(?:with|at|using) each of\b": "for each of",
    # Values
    r"^(?:pass|feed) (.+?) (?:in)?to (an? .+?) as (?:its|the) (.+)": r"run \2 with \1 as the \3",
    r"^take (the .+?) and use it\b": r"use \1",
    r"\buse ((?:(?!, ).)+?) (?:for|in|to run|of) (an? [^,]+)": r"run \2 with \1",
    r"^(?!.*\b(?:if|qubits?|pairs?)\b)(.+) whose ([a-z ]+?) (?:is|equals) ": r"\1 with \2 ",
    r"(\b(?:to|at|of|=) [\d.]+) (?=`\w+`$)": r"\1 times ",
    # Order
    rf"^before ({_DOING} [^,]+), (?!.*\b(?:if|unless|until|ask|check|wait)\b)({VERB}.+)": r"\2, then \1",
    rf"^(?!.*\b(?:if|unless|until|ask)\b)({VERB}.+?),? after ({_DOING} [^,]+)$": r"\2, then \1",
}
_ACROSS_SENTENCES = {
    r"\b(?:look at|inspect|examine|review|consider) (the [\w* ]+)[.:;] if it\b": r"If \1",
    r"\b(?:look at|inspect|examine|review|check) the (?:results?|outcome|fit|value)[.:;,] (?=if)": "",
    r"\bcompare ([\w* ]+) (?:with|to|against) ((?:[^.;]|\.\d)+)[.:;] if it is (\w+er)(?=,)": (
        r"If \1 is \3 than \2"
    ),
    # Every step stores what it finds, so these words only ask for a value to be shown.
    r"(?<=[.;] )(?:record|store|save|note|keep|remember|update) (?:the|its) (?:stored )?"
    r"((?:(?!as |in |if |and |to )[a-z][\w*]* ??){1,4}?)(?: for later(?: use)?| with the \w+(?: value)?|"
    r" accordingly)?"
    r"(?=[.;]|$)": r"report the \1",
    r"(?:\bstop(?: here)?[,;:.] )?\b(?:there is )?nothing (?:more |else |left )?to do\b": "finish",
    r"\bcontinue; (?=continue|go on|carry on)": "",
    r"(\bif [^.;]+, do not (?:retry|try again)(?: it)?)[.;:]"
    r" (?:instead,? |just )?(?=go|jump|skip|move|continue)": (r"\1, "),
    rf"\b(?:check|see|test) (?:whether|if) ([^;?]+?)[.;] {_SO}": r". If \1",
    r"\b(?:check|see|test) (?:whether|if) ([^;?]+?)[.;] if (?:not|no)(?=,)": r". Unless \1",
    rf"\bis ([^.;?]{{1,40}}?) ({_COMPARED} [^;?]{{1,40}})\? {_SO}": r"If \1 is \2",
    r"(\bif (?:[^.;]|\.\d)+)[.;] in (?:that|this) case,?": r"\1, and",
    r",? (?:and|then) \. (?=If|Unless)": ". ",
}


def plainly(sentence: str) -> str:
    return rewritten(sentence, _IDIOMS)


def with_answers_joined(step: str) -> str:
    """A question and its answer, as in "Is T1 above 50 us? If so, ...", as one rule."""
    return rewritten(step, _ACROSS_SENTENCES)
