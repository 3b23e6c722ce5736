"""Brings the many ways to say one thing down to the few that the vocabulary knows, in the same word order."""

import re

from .vocabulary import N

_LEADS = (
    ", ",
    ": ",
    "; ",
    r"\. ",
    r"\(",
    "[-–—] ",
    " and ",
    " then ",
    " but ",
    " so ",
    "otherwise ",
    "else ",
)
_START = "(?:^|" + "|".join(f"(?<={lead})" for lead in _LEADS) + ")"
"""Where a clause begins."""
_END = r"(?=[,;:.!)]|$| [-–—] | (?:and|but|so|then|if|when|unless|otherwise)\b)"
_MODAL = r"(?:should|must|may|can|could|will|shall|(?:needs?|ha(?:s|ve)|ought|(?:is|are)(?: allowed)?) to)"
_WHOLE = r"(?:the|this) (?:procedure|run|routine|calibration|sequence)"
_SUBJECT = r"(?:it|they|this|that|(?:the|this|that|each|every|all|any|a|steps?|fail\w+)\b[\w *–-]{0,30}?)"
_TRY = r"(?:try|tries|go|goes|attempts?|shot|chances?)"
_THAN = r"(?:[<>≤≥]=?|\b(?:above|below|under|over|within|exceeds|at (?:least|most)|\w+ than))"
_JUMP = r"(?:go|jump|skip|continue|proceed|move|carry|keep going|return|abort|stop|fail|give up|finish|end)\b"
_NO_MATTER = (
    r"(?:do not worry(?: about (?:it|that))?|no (?:problem|matter|worries|big deal)|never mind|ignore"
    r" (?:it|that)|accept that"
    r"|(?:that|it|this) is (?:fine|ok|okay|acceptable|all right|not (?:a problem|fatal|critical))"
    r"|(?:that|it) does not matter)"
)
_PARTICIPLES = {
    "retried": "retry",
    "tried": "try",
    "attempted": "attempt",
    "repeated": "repeat",
    "rerun": "rerun",
    "skipped": "skip",
    "omitted": "skip",
    "ignored": "ignore",
    "tolerated": "ignore",
    "aborted": "abort",
    "abandoned": "abort",
    "stopped": "stop",
}

_SPELLED_OUT = {
    "’": "'",
    r"\bcan't\b|\bcan not\b": "cannot",
    r"\b(do|does|did|is|are|was|has|have|should|must)n't\b": r"\1 not",
    r"\b(that|it|there)'s\b": r"\1 is",
    r"\b(?:whole|entire) (?=procedure|run\b|\w+ (?:fails|has|is|should|must)\b)": "",
    r"\b(abort|fail|stop|end|abandon|restart) the (?:whole|entire) ": r"\1 the ",
}
# Words that change nothing.
_FILLERS = {
    rf"{_START}(?:however|of course|obviously|in other words|ideally|as usual|as before),? ": "",
    r", (?:however|though|of course),": ",",
    r"(?<=, )(?:great|good|fine|perfect)[,:;] ": "",
    rf"{_START}(?:(?:you|we) {_MODAL}(?! not)"
    r"|(?:make sure|be sure|remember|feel free|it is (?:safe|fine|ok)) to"
    r"|go ahead and|let's|let us)(?: safely| simply| just)? ": "",
    r",? (?:for (?:any|some|whatever) reason|at the latest)\b": "",
    r" \(?(?:(?:as )?(?:described|defined|given|listed)|see) (?:below|above)\)?(?! ?[-\d])": "",
    rf" on the same (?:qubit|pair)s?{_END}": "",
    r"\b(?:(?:that |which )?(?:you|we|it|was) (?:have |has )?)?(?:just )?(found|measured|obtained)"
    r"(?: above(?! ?[-\d`]| the)| earlier| previously)?(?<!\bif you measured)(?= as| to a| for|[,.;]"
    r"|$)": r"\1",
    r"(?<=\w), in (?:that|this) order(?=,)": "",
    r"(?<=retries) (?:for|on) this step\b|(?<=go) all the way|, this time(?= )": "",
    rf"{_START}(?:(?:decide|decision|branch|(?:based|depending) on (?:the|this|that|its)"
    r" (?:result|outcome|value))[,:]"
    rf"|still(?= {_JUMP})|there {_MODAL} be(?= no retr)|can(?= {_JUMP})) ": "",
    r"(?<=\d),(?=\d{3} ?(?:ns|us|µs|k?hz)\b)": "",
    r"\bjust (?=found|measured|obtained)": "",
    r"(\b(?:step|stage) \d+) \((?![^)]*\b(?:\d+|once|twice|times|not?|if|only|with\w*"
    r"|\w+ly)\b)[\w* -]+\)": r"\1",
    r"\b(?:note|log|record|report|print) (?:the failure|it|a warning|the error),? (?:and|but)"
    r" (?=continue|proceed|\w+ on\b)": "",
    r"\b(fail\w+|success\w*|error) (?:status|outcome|verdict)\b": r"\1",
    r"[;.] (?:there is )?no need to (?:run|do) (?:the (?:other|remaining|later) steps|the rest|anything else)"
    r"|,? (?:without running|skipping) the (?:rest|(?:remaining|other|later) steps)": "",
    rf"(\b(?:step \w+|stage \w+|next step|continue|abort|stop)) instead{_END}": r"\1",
    r" early(?= (?:with|as|successfully)\b)": "",
    # Reasons
    r"\b(stop|finish|abort|done|fail|give up)(?: here)?[:;,] the qubit (?:is|needs|has|does)"
    r"(?: (?!and|if|unless|then|but|so|otherwise)[a-z]+)+(?=[.;]|$)": r"\1",
    r"(?:^|(?<=[,;.] ))(?:there is no (?:point|sense|use)(?: in)? (?:continuing|going (?:on|further))"
    r"|(?:the qubit|everything|all) (?:is|looks) (?:already |not |too )?"
    r"(?:fine|good(?: enough)?|ok|healthy|well|bad|poor|(?:un)?usable))"
    r"(?:[,;:]? (?:so|and) |[,;:] |(?<=.{30})\.?$)": "",
    r"(?<!fails)(?<!failed)(?<!,)(?:, since|,? because)"
    r" (?:(?!\b(?:if|unless|until|then|and|but|otherwise)\b)[a-z' -])+(?=[.;,)]|$)": "",
    rf"{_START}{_NO_MATTER}(?:[,;:.]| [-–—]|,? (?:and|so)) (?:just |simply )?(?={_JUMP})": "",
    rf"(?<=, )(?:just |simply )?{_NO_MATTER}(?=[.;]|$)": "continue",
    r"(?<=optional),? so\b": ",",
}
# "If it fails" and "if it succeeds".
_VERDICTS = {
    r"\b(?:happens to|should|were to) fail(?=,)": "fails",
    r"\b(?:does|did) not (?:work out|go (?:well|through)|(?:give|produce|yield) a (?:good|usable|valid) \w+)"
    r"|\bcannot be fit(?:ted)?|\b(?:gives|produces|returns) (?:a (?:bad|poor) (?:fit|result)|an error)"
    r"|\berrors out|\bfails (?:its |the )?inspection|\b(?:is|does) not"
    r" (?:look )?(?:ok|okay|good)(?=,)": "fails",
    r"\b(?:none of (?:the|these|those) \w+|none of them|no attempt) (?:succeed|work|pass)\w*": "it fails",
    r"\b(?:goes|went) (?:well|through)|\bworks out\b|\bpasses (?:its |the )?inspection": "succeeds",
    r"\bthe (?:second|third|last|final) (?:attempt|try)(?= (?:also |still )?fail)": "it",
    r"(?<=fails) (?:the first time|on the first (?:try|attempt))": " once",
    r"(?<=fails) (?:every time|each time|on (?:every|all) (?:try|attempts?))": "",
    r"\b(?:(?:turns|comes) out|is (?:found|measured)|proves|happens) to be\b|\bends up(?: being)?": "is",
    rf"{_START}should ((?:[\w*`]+ ){{1,5}}?)(?:turn out to )?be\b": r"if \1is",
    rf"{_START}should (?=(?:[\w*`]+ ){{1,5}}?(?:exceed|drop|fall|come out|fail)\b)": "if ",
    r"\bin (?:the case|cases) (?:that|where)\b|\bin the event that\b|\bassuming(?: that)?\b": "if",
    r"\b(?:when|once|after) (?:(?:it|that|this)(?: step)? (?:(?:is|has) (?:done|finished|completed?)|finishes"
    r"|completes)|done|finished)(?=,)|\bsubsequently\b": "then",
}
# "If the T1 is below 20 us".
_COMPARISONS = {
    r"\b(from|in|by) the (?:step (?:above|before)|preceding step)\b(?! [a-z]+ing)": r"\1 the previous step",
    r" (?:that|which) ((?:step|stage) \d+) (?:found|gave|measured|returned|reported)": r" from \1",
    r"\b(if|unless|until|when|while) (?:you|we|it|the \w+(?: \w+)?|`\w+`)"
    r" (?:(?:measure|find|get|see|obtain|give"
    r"|show|report|return|yield|reache?)s?|has|have|found|gave) (?:that|an?(?= [\w* ]{1,30}"
    + _THAN
    + r"))\b": r"\1 the",
    r"\b(the) the\b": r"\1",
    rf"\b(?:too \w+|\w+ enough|acceptable|good|poor|small|large)(?: \((?:i\.e\.,? )?({_THAN}(?:[^()])+)\)"
    rf"|, (?:i\.e\.|that is|meaning|say),? (?={_THAN}))": r"\1",
    rf"({_THAN}) (?:about|roughly|approximately|(?:the|a|our) (?:threshold|limit|target|spec|tolerance)"
    r" of)\b": r"\1",
    r"\bfalls short of\b": "is below",
    rf"({_THAN} ([\d.]+ ?[^\s,]*),[^;]*?[;.,] if [\w* ]{{1,30}} {_THAN})"
    r" (?:that|this)(?: value)?(?=,)": r"\1 \2",
}
# "At most 3 times" and "repeat".
_COUNTS = {
    r"\bas (?:many times|often) as (?:needed|necessary) to (?:bring|get) (the [\w* ]+?) "
    rf"(?={_THAN})": r"until \1 is ",
    rf"{_START}(?:you|we) (?:get|have|are allowed) (?=(?:up to |at most )?{N} (?:{_TRY}|retr))": "with ",
    r"(?<=try again) from there\b": "",
    rf"\b(?:run|perform|do|repeat) the following(?: {N})? steps(?= {N} times| twice| until)": (
        "repeat the following steps"
    ),
    r"\b(only|just) one time\b": r"\1 once",
    r"\b(?:use|allow this|giving it)"
    rf" (?=(?:at most|up to|no more than) (?:twice|once|{N} (?:times|{_TRY}|iterations"
    rf"|rounds|retries))|{N} retries)": "with ",
    rf"\b(?:limit|maximum|max)(?::| is) (?={N} )|\b(?:limited|capped) (?:to|at) (?={N} )|\bas many as "
    r"|\b(?:up to|with) a (?:limit|cap) of |\b(?:limit|cap) (?:this|it|the loop) (?:to|at) ": "at most ",
    r"(?<=\w) (?:restarts|loop-?backs|jumps)\b": " more times",
    r"\b(run|do|measure) (it|this(?: step)?) (?=once more|(?:\w+ more times?))": r"repeat \2 ",
    r"\brepeat (?:this pair|these two|the two)(?: of)?(?: steps)?(?! above| previous)": "repeat both",
    r"(\buntil .+[.;] )(?:if (?:that|this|it) (?:has|does|is) not (?:happen|converge|reach|met)\w*"
    r" )?(?:after|within)"
    rf" ({N} (?:rounds|iterations|attempts|tries|runs|passes)),(.*?)(?: anyway)?(?=\.?$)": (
        r"\1at most \2. If it never happens,\3"
    ),
    rf"\b(?:limit|cap|set) (?:the )?(?:number of )?(retries|attempts|iterations|rounds) (?:to|at) ({N})": (
        r"at most \2 \1"
    ),
    rf"{_START}(?:(?:this|the) loop|it) {_MODAL} (?:run|repeat|be run) (?=at most|up to|no more than)": "",
    r"\b(?:do not|never) (?:go back|loop|repeat|do (?:this|so))(?: it| this)? more than\b": "at most",
    r"\b(?:do not|never) run (?:it|this(?: step)?) more than"
    r" (\w+(?: times)?)(?: in total)?": r"at most \1 in total",
    r"\b(?:do not|never) (retry|try)(?: it| this step)? more than\b": r"\1 at most",
    r"\b(retries|retry|attempts?|tries) (?:are|is) (?:allowed|permitted|enough)\b": r"\1",
    r"\bkeep (?:re)?trying\b": "retry",
    r"\b(?:go|run|work) through (?=steps)|\bgo back and (?:re-?do|repeat|re-?run) ": "repeat ",
    rf"\bthe ({N}) (?:steps above|(?:previous|preceding) steps)": r"the previous \1 steps",
    r"(?: repeatedly)?,? (?:and stop (?:looping|repeating)|stopping) (?:as soon as|when|once)\b": " until",
}
# "Continue", "skip", "go to", "retry", "optional", "fail" and "finish".
_ACTIONS = {
    r"\blast of all\b": "finally",
    r"(?<=retry )failed attempts\b": "it",
    r"\b(early|here|finish|stop)[;:,] it (?:has succeeded|is a success)(?=\.|$)": r"\1, succeed",
    r"\b(?:nonetheless|nevertheless|all the same|on both success and failure)\b": "anyway",
    r"\bwrap (?:it )?up\b": "finish",
    r"\bskip (?:all(?: of)?(?: the)?|any|the) (?:remaining|other|following|later|subsequent)"
    r" steps(?=[,.;]| and| if|$)"
    r"|\bskip everything (?:that follows|after (?:this|it)|below)": "skip the rest",
    r"\b(?:try|use|fall back on) ((?:step|stage) \d+)(?: as a fallback)?(?=[,.;]|$)": r"go to \1",
    rf"(?<=, )(?:{_WHOLE}|we|you) cannot (?:continue|go on|proceed)(?: and fails)?": "abort",
    r"\brepeat the procedure from the (?:start|beginning|top)": "start over",
    r"\b(?:straight ?away|right away)\b|\bat once(?= go| jump| skip)": "immediately",
    rf"\b({_JUMP}(?: (?:back )?to \w+(?: \d+)?| the \w+)?) at once\b": r"\1 immediately",
    rf"{_START}(steps? \d[\w ,–-]{{0,12}}?|the next step) (?:is|are)"
    r" (?:unnecessary|not (?:needed|necessary|required))": (r"skip \1"),
    r"\b(?:restart|repeat|resume|rerun) the (?:procedure|run|calibration) (?=from|at step)": "restart ",
    r"\b(on (?:success|failure),?) (?=(?:with|to|at) (?:step|stage))": r"\1 go ",
    r"\b(?:continue|go on|move on|proceed) (?:with|to) the next"
    r" (?:value|qubit|pair|offset|amplitude)": "continue",
    rf"{_START}(?:a )?fail(?:ure|ed [\w* ]{{1,30}}?)(?: here| (?:of|in|at) this step)? (?:does|{_MODAL}) not"
    rf" (?:stop|end|abort|fail) {_WHOLE}": "optional",
    rf"{_START}(?:call|invoke) (?=the .*(?:procedure|routine))": "run ",
    r"\bin (?:all cases|every case)|\b(?:no matter|regardless of) how it (?:turns out|goes|went)"
    r"|(?<=, )(?:successful|success) or not": "regardless",
    r"\bin (?:all other cases|any other case)": "otherwise",
    rf"\bdo not (?:give up|abort|stop|fail)(?: {_WHOLE})?(?= if [\w ]+ fails| on failure|[.;]|$)": "continue",
    r"\bit is (?:fine|ok|okay|acceptable) for (?:it|this(?: step)?) to fail": "optional",
    r"\b(?:no (?:further|more|other) \w+ (?:is|are)|nothing (?:more|else|further) is)"
    r" (?:needed|required|necessary)"
    rf"|{_START}{_WHOLE} is over(?: and)?": "finish,",
    rf"(?<=, )(?:(?:it|this|that|the \w+) )?(?:is|counts as) a failure{_END}": "fail",
    rf"(?<=, )(?:(?:it|this|that|the \w+) )?(?:is|counts as) a success{_END}": "succeed",
    r"\breport that (?=the \w+ (?:has |is |was )?(?:failed|succe))": "",
    rf"{_START}(?:omit|bypass|leave out|jump over)\b": "skip",
    rf"\b(?:do not (?:bother|attempt)(?: to| with)?|(?:there is )?no need (?:to|for)|(?:you|we) {_MODAL} not)"
    r" (?:a )?(?:retry(?:ing)?|retries|try(?:ing)? again)": "do not retry",
    r"(?<=no retries) are (?:needed|necessary)": "",
    rf"\b(?:(?:give (?:it|this step)|have|make) (?:another|one more|a second) {_TRY}|try a second time)"
    r"(?:,? but only once)?": "retry once",
    r"\b(?:give (?:it|this step)|(?:it|this step) (?:gets|has|is allowed)) (?=[\w ]{1,25} retr)": "with ",
    rf"\b(?:give (?:it|this step)|(?:it|this step) (?:gets|has|is allowed)) ([\w ]{{1,25}}) {_TRY}\b": (
        r"try \1 attempts"
    ),
    r"\bretry all (?:the )?steps": "retry each step",
    r"\btry (?:the whole thing|everything|it all) again": "try again",
    r"(?<=\d) and (?:start (?:again|over)|(?:continue|repeat|resume) from there)\b": "",
    rf"\b(?:treat|consider|count|regard|mark|declare) (?:it|this|that|the \w+|`\w+`)(?: as| to be| to have)?"
    rf" (?:an? )?(?:failed|failure|unusable|unsuccessful){_END}": "fail",
    rf"\b(?:treat|consider|count|regard) (?:it|this|that|the \w+|`\w+`)(?: as| to be)?"
    rf" (?:an? )?(?:success(?:ful)?|done|finished|calibrated|completed?){_END}": "succeed",
    r"\b(?:continue|carry on|go on|proceed|move on) (?:with|to) (?:the )?(?:rest(?: of the \w+)?|procedure"
    r"|(?:remaining|other|following) steps)|\b(?:press|push) on\b|\b(?:continue|proceed)"
    r" (?:as )?(?:normal|usual|planned)(?:ly)?": ("continue"),
    r"\b(?:carry on|go on) (?=with|at|from)": "continue ",
    rf"{_START}(?:a )?(failure|success) (?:here )?(?:sends (?:you|us)|leads|goes|takes (?:you|us))"
    r" (?=back|to)": (r"on \1, go "),
    rf"{_START}(?:a )?failure(?: here| of this step)? (?:aborts|ends|stops|fails)"
    rf" {_WHOLE}": "on failure, abort",
    rf"{_START}(?:this(?: step)?|it) {_MODAL}"
    rf" (?:succeed|pass)(?: before [\w ]+| to (?:continue|proceed))?{_END}": ("on failure, abort"),
    r"\b(?:it does not matter|(?:we|i) do not (?:care|mind)) (?:if|whether)"
    r"(?: or not)? (?:it|this(?: step)?) \w+(?: or \w+)?|\bbest[- ]effort"
    r"|\b(?:this(?: step)?|it) is (?:not (?:critical|essential|required)|non-critical)": "optional",
    r"(?<=failure) (?:of|in|at) this step": " here",
    rf"\b(?:and )?({_JUMP}[\w ]{{0,12}}?) after that(?=[.;]|$)": r"then \1",
}


def simply(text: str) -> str:
    text = rewritten(text, _SPELLED_OUT | _FILLERS | _VERDICTS | _COMPARISONS)
    text = _PASSIVE.sub(_as_command, _NARRATED.sub(r"\1", text))
    return rewritten(text, _COUNTS | _ACTIONS)


def rewritten(text: str, plainer: dict[str, str]) -> str:
    for pattern, plain in plainer.items():
        text = re.sub(pattern, plain, text, flags=re.I)
    return text


_NARRATED = re.compile(
    rf"{_START}(?:{_WHOLE}|we|you|execution) (?:{_MODAL} )?(?:then )?"
    r"(go|jump|skip|continue|proceed|move|return|abort|stop|fail|finish|end|restart|retry|repeat"
    r"|carry|keep)(?:e?s)?\b",
    re.I,
)
"""As in "the procedure continues at step 3"."""
_PASSIVE = re.compile(
    rf"{_START}(?P<subject>{_SUBJECT})"
    rf" (?:is|are|{_MODAL}(?P<denied> not| never)? be|(?P<cannot>cannot be|is not))"
    rf" (?P<verb>{'|'.join(_PARTICIPLES)})\b",
    re.I,
)
"""As in "this step may be retried"."""


def _as_command(found: re.Match[str]) -> str:
    denial = "do not " if found["denied"] or found["cannot"] else ""
    return f"{denial}{_PARTICIPLES[found['verb'].lower()]} {found['subject']}"
