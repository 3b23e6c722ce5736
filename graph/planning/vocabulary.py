"""How physicists word control: patterns for counts, retries, jumps, loops and conditions."""

import re

_CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"
_COUNTS = {word: count for words in (_CARDINALS, _ORDINALS) for count, word in enumerate(words.split())}
_COUNTS |= {"no": 0, "a single": 1, "a": 1, "once": 1, "twice": 2, "thrice": 3}
_COUNTS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "a hundred": 100}

N = rf"(?:\d{{1,6}}|{_CARDINALS.replace(' ', '|')}|twenty|thirty|forty|fifty|a hundred|a single)"
_NTH = rf"(?:{_ORDINALS.replace(' ', '|')}|\d{{1,3}}(?:st|nd|rd|th))"
_STEP = r"(?:step|stage)"
VERB = (
    r"(?:re-?)?(?:run|do|perform|conduct|execute|measure|(?:fully )?calibrate|tune|take|find|propose|sweep"
    r"|characteri[sz]e|benchmark|determine|refine|optimi[sz]e|scan|align|prepare|acquire|carry out|check)\b"
)
# A word such as "stop" is control only where its clause ends: "stop at 3 us" is an argument.
_END = (
    r"(?= ?(?:$|[,:]|(?:and|but|or|then|if|only|unless|when|once|as soon|until|while|otherwise|else|even"
    r"|regardless|whatever|whether|either|no matter|anyway|in any|in case|on (?:failure|success|error)"
    r"|so|upon|at most|up to \w+ (?:more )?times|no more|before|after|without)\b))"
)
_RUN = r"(?: (?:the|this) (?:procedure|run|calibration|process|routine|sequence))?"
_THIS = (
    rf"(?:it|this(?: {_STEP}| one)?|that(?: {_STEP})?|them|the (?:same )?(?:{_STEP}|experiment|measurement))"
)
_TRIES = r"(?:attempts?|tries|try|rounds?|iterations?|passes|repetitions?|repeats?|loops?|cycles?|runs?)"
_AT_MOST = r"(?:at most|up to|no more than|not more than|(?:a |(?:up )?to a )?max(?:imum|\.)?(?: of)?)"
_RANGE = (
    rf"{_STEP}s? #?(?P<first>{N})(?:(?P<through> ?[-–] ?| to | through |(?:, \d+)*,? and |, ){_STEP}? ?"
    rf"(?P<last>{N})(?! times))?"
)
_DIRECTLY = r"(?:(?:directly|immediately|straight) )?"
_GO = (
    rf"(?:(?:go|jump|move|skip|proceed|continue|return|loop|head|branch|advance|carry|fall)(?:ing)?"
    rf"(?: {_DIRECTLY}(?:back|on|ahead|forward))? {_DIRECTLY}(?:(?:to|with|at|from) )?|goto |back to "
    r"|(?:restart|resume|repeat|retry|try again|(?:start|begin) (?:again|over)) (?:from|at) )(?:the )?"
)
_AS_FAILED = r"(?:(?:as|with|in) (?:an? )?(?:fail(?:ed|ure)|error|bad|dead))"
_AS_DONE = r"(?:successfully|(?:as|with) (?:an? )?(?:success(?:ful)?|complete|done))"
_REPORT = r"(?:report|declare|mark|flag|raise|call)(?: it| the \w+| `\w+`)?(?: as)?(?: an?)?"
_HALT = rf"(?:stop|end|exit|finish|terminate|quit|halt){_RUN}(?: here| there| now| immediately)?"
_IS = r"(?:the (?:procedure|run|calibration|qubit|pair) (?:is|has)|(?:we|you)(?: are|'re)|it is)"
_STORE = r"(?:stor|sav|updat|writ|commit|chang|overwrit|apply|touch|modify)(?:e|t?ing)?"
_STORED = (
    r"(?: (?:it|them|anything|(?:(?:the|any|its) )?(?:(?:stored|new|measured|fitted|qubit|qubit's) )?"
    r"(?:results?|values?|parameters?|calibration|settings|frequency|amplitude|beta)))?(?: back)?"
)
CONTROL_WORD = re.compile(
    r"(?<!`)\b(?:retr(?:y|ie)\w*|skip\w*|abort\w*|fail\w*|succe[es][ds](?!ive)\w*|optional\w*"
    r"|otherwise|unless|(?:go|jump|return|move)(?: back| on)? to the"
    r"|(?:ends?|stops?|finish\w*) the|repeat(?:s|ed)? (?:the|step)|ignor\w+"
    r"|if (?:necessary|needed|possible))\b",
    re.I,
)
"""It shows that some words hold a rule, even if that cannot be read."""
RAN_OUT = re.compile(
    r"(?:(?:it|that|this|the \w+) )?(?:still )?(?:never|does not|did not|has not|fails to) "
    r"(?:gets? there|converged?s?|helps?|settles?|improves?|happens?)"
    r"|(?:it|that|this) is (?:not enough|never reached)"
    r"|(?:it is|the [\w* ]{1,30} is) still (?:not(?: there| met| good enough)?|too \w+|bad|off"
    r"|(?:not )?(?:above|below)(?: that| the (?:limit|threshold))?|out of spec)(?: after that| afterwards)?"
    r"|the (?:limit|bound|maximum) is (?:reached|hit|exceeded)"
    r"|(?:the|all) \w+s (?:run out|are (?:used up|exhausted))",
    re.I,
)
"""A condition which says that a loop's count was used up."""

# Patterns by the kind of phrase. Where several match, the longest wins.
ANYWHERE = {
    "anyway": (
        r"(?:whatever|whether|regardless of|no matter(?: what)?|irrespective of) (?:the|its) "
        rf"(?:result|outcome|verdict)(?: of (?:{_STEP} \d+|the previous {_STEP}))?(?: is| was)?"
        r"|whatever happens|no matter what(?: happens)?|either way"
        r"|(?:regardless of )?whether (?:or not )?(?:it|this|this step|that|step \d+|the previous step) "
        r"(?:succeed|fail|pass|work)\w*"
        r"(?: or (?:not|fail\w*|succeed\w*|pass\w*))?|regardless(?: of (?:success or )?failures?)?|anyway"
        r"|in (?:any|either) case|in both cases|(?:on )?(?:success|pass) or fail(?:ure)?"
        r"|even (?:(?:if|when|though) (?P<subject>(?:[\w*`-]+ ){1,4}?)(?:still |has )?fail\w*|"
        r"(?:on|after) (?:a )?failure)"
    ),
    "verdict": (
        r"(?:on|upon|in case of|in the event of|after) (?:an? )?(?P<which>failure|fail|error|success)\b"
    ),
    "otherwise": r"(?:or )?(?:otherwise|else)|failing that",
    "unless": r"unless|except (?:if|when)",
    "if": r"(?:only )?(?:if|when|whenever)|provided(?: that)?|in case|as soon as|on condition that",
    "until": r"(?:repeatedly |again and again )?(?:until|till)",
    "while": r"while|(?:for )?as long as",
    "each": r"for (?:each|every)(?: of)?",
    "no_retry": (
        r"(?:with no|without(?: any| a)?) (?:retry|retries|retrying)|(?:only|just) once|once only"
        r"|(?:with )?(?:only |just )?(?:one|1|a single) (?:attempt|try)(?: only)?"
    ),
    "no_store": rf"without {_STORE}(?: or {_STORE})?{_STORED}(?:{_END}|(?= (?:on|with) ))",
    "retries": (
        rf"(?:(?:with|allow(?:ing)?|using) )?(?:{_AT_MOST} )?(?P<count>{N}) retr(?:ies|y)"
        r"(?: at most| max(?:imum)?)?"
    ),
    "bound": (
        r"(?:(?P<or>or (?:for |after )?)|(?:with|for|in|allow(?:ing)?|make|making|do (?:this|so)) )?"
        rf"(?P<limit>{_AT_MOST} )?(?P<total>a total of )?"
        rf"(?:(?P<word>once|twice|thrice)(?P<again> more)?|[x×] ?(?P<factor>\d{{1,6}})|(?P<count>{N})"
        r"(?: ?x|(?P<more> more| further| additional| extra)?"
        rf" (?:times?|(?P<tries>{_TRIES}))))(?P<limited> at most| max(?:imum)?)?"
        r"(?P<all> in (?:total|all)| total| altogether)?"
        rf"(?: in a row| over)?(?:{_END}|(?= with ))"
    ),
    "ask": (
        r"(?:with|after|once you have|subject to|pending) (?:my |operator |human )?(?:approval|confirmation)"
        r"|after (?:asking|checking with) me"
    ),
    "then": r"then|followed by|after (?:that|which|this)(?! fails)|afterwards|->|→|=>",
}
# These are also ordinary words, so they count only where a clause begins.
AT_CLAUSE_START = {
    "anyway": (
        r"ignor(?:e|ing) (?:any |a |the |its )?(?:failures?|errors?|result|outcome)|"
        r"(?:this(?: step)? is )?optional"
        r"|(?:it is )?(?:ok|okay|fine) if (?:it|this(?: step)?) fails|(?:it|this(?: step)?) "
        r"(?:may|is allowed to) fail"
        r"|(?:a )?failure(?: here)? is (?:ok|okay|fine|acceptable|not fatal)"
    ),
    "no_retry": (
        rf"(?:do not|never|no need to) (?:retry|repeat|try again)(?: {_THIS})?|no retr(?:y|ies)"
        rf"|(?:only )?try(?: {_THIS})? (?:only |just )?once(?! more| again)(?: only)?"
    ),
    "retries": rf"(?:max(?:imum)?[ _])?retries ?[:=] ?(?P<count>{N})",
    "no_store": (
        rf"(?:(?:do not|never|not) {_STORE}(?: or {_STORE})?{_STORED}|(?:only|just) measure"
        r"|(?:measure(?:ment)?|check|read)[ -]only|(?:store|save|change|update) nothing"
        r"|no (?:parameter )?updates?"
        rf"|leav(?:e|ing){_STORED} (?:unchanged|alone|untouched|as (?:it is|they are))){_END}"
    ),
    "give_up": (
        rf"(?:giv(?:e|ing) up|stop(?:ping)?|fail(?:ing)?|abort) after (?:the )?(?P<count>{N}|{_NTH}) "
        r"(?:failed )?"
        rf"(?:(?P<more>retries)|failures?|times|{_TRIES})"
    ),
    "failures": rf"after (?P<count>{N}) (?:failures?|(?:failed|unsuccessful) {_TRIES})",
    "retry": (
        r"(?:(?:adjust|change|tweak|update)(?: the| its)? (?:parameters|arguments|settings),? (?:and|then) )?"
        r"(?:re-?(?:try|attempt)(?:ing)?(?: "
        rf"(?P<every>(?:each|every|any)(?: failed)?(?: {_STEP}| one| experiment)?)| {_THIS})?"
        rf"(?! (?:from|at(?! most)|{_STEP}s?) )|try(?:ing)?(?: {_THIS})? again(?! (?:from|at(?! most)) )|"
        rf"(?P<total>try|attempt)(?: {_THIS})?(?= (?:{_AT_MOST}|{N}|once|twice)\b))"
        r"(?: with (?:the )?(?:adjusted|suggested|new|different|better) (?:parameters|arguments|settings))?"
    ),
    "skip": (
        rf"skip(?: over)? (?:{_RANGE}|the (?:next|following)(?: (?P<count>{N}))? (?:{_STEP}s?|one)|"
        rf"(?P<this>{_THIS}{_END})"
        rf"|(?P<rest>the (?:rest(?: of the (?:procedure|steps))?|remaining {_STEP}s)|everything else))"
        rf"|skip the (?P<name>[\w*-]+(?: [\w*-]+){{0,3}}?){_END}"
    ),
    "fail": (
        rf"{_DIRECTLY}(?:{_GO}fail(?:ed|ure)?(?: {_STEP}| state)?|(?:{_HALT}|abort) (?:{_AS_FAILED}|and fail)"
        rf"|(?:{_HALT},? and )?{_REPORT} (?:fail(?:ed|ure)|error|bad|dead)|the "
        r"(?:procedure|run|calibration) (?:fails|(?:has )?failed)"
        rf"|(?:abort|fail|give up|bail out|abandon|reject|discard){_RUN}"
        r"(?:(?: on)? (?:it|(?:the|that|this) (?:qubit|pair)))?"
        r"|skip (?:the|that|this) (?:qubit|pair)|do not (?:continue|proceed|go on))"
        rf"(?: immediately)?{_END}"
    ),
    "complete": (
        rf"{_DIRECTLY}(?:{_GO}(?:complete(?:d)?|completion|success|done)(?: {_STEP}| state)?"
        rf"|{_HALT} {_AS_DONE}"
        rf"|(?:{_HALT}(?:,? and|[,:]) )?(?:{_REPORT} (?:success(?:ful)?|complete|done|calibrated)|{_IS} "
        r"(?:done|finished|complete|calibrated))"
        rf"|(?:complete|succeed){_RUN}(?: early)?|(?:all )?done"
        r"|the (?:procedure|run|calibration) "
        rf"(?:succeeds|(?:has )?succeeded|(?:is|was) successful)){_END}"
    ),
    "finish": (
        rf"{_DIRECTLY}(?:{_GO}(?:end|finish|results?)(?: of the procedure| section)?|(?:finish|end){_RUN}"
        rf"(?: here| now| early| immediately)?){_END}"
    ),
    "stop": (
        rf"{_DIRECTLY}(?:{_HALT}(?P<early> early)?"
        rf"|(?P<loop>stop repeating|(?:exit|leave|end) the loop|break)){_END}"
    ),
    "goto": (
        rf"{_DIRECTLY}(?:{_GO}(?:{_STEP} ?#?(?P<number>{N})(?!\.\d)|(?P<nth>{_NTH}) {_STEP}|"
        rf"(?P<bare>\d{{1,4}}){_END}"
        rf"|(?P<next>next|following)(?: {_STEP}| one)?{_END}|(?P<previous>previous|preceding|prior) "
        rf"(?:{_STEP}|one)"
        rf"|(?P<last>last|final) {_STEP}|(?P<this>(?:start of )?this) {_STEP}|"
        r"(?P<start>start|beginning|top)(?: of the procedure)?)"
        rf"|(?P<over>start (?:over|again)|begin again|restart{_RUN})"
        rf"(?: from the (?:start|beginning|top))?{_END}"
        rf"|go back (?P<back>{N}|a) {_STEP}s?|"
        r"(?P<on>continue|proceed|(?:go|carry|move)(?:ing)? on|keep going|continuing|do nothing|accept "
        rf"(?:it|the result)){_END}"
        r"|(?:(?:go|jump|return|skip)(?: back| ahead| on)?(?: straight| directly)? to (?:the )?"
        r"|(?P<or_run>proceed|continue|move on)(?: straight| directly)? (?:to|with) the )"
        rf"(?P<name>[\w*-]+(?: [\w*-]+){{0,3}}?){_END})"
    ),
    "repeat": (
        r"(?:keep )?(?:repeat(?:ing)?|re-?do|re-?run|iterate|loop(?: over| through)?|(?:retry|run|do)"
        rf"(?= {_STEP}s? ))"
        rf"(?: (?:{_RANGE}(?: again)?|(?P<below>the following(?: {_STEP}s)?|these {_STEP}s)"
        rf"|(?P<above>(?:all |everything |all of )?(?:the )?(?:above(?: {_STEP}s)?|{_STEP}s above)"
        rf"|all {_STEP}s|everything|the procedure)"
        rf"|the (?P<previous>previous|last|preceding)(?: (?P<count>{N}))? {_STEP}s?|{_THIS})(?![\w-]))?"
        rf"|(?:run|do|measure) {_THIS} again|do the same|keep going(?= until)|keep(?= \w+ing )|do "
        rf"(?P<follows>the following(?: {_STEP}s)?)(?= (?:until|while|{N}|twice|{_AT_MOST}))"
    ),
    "ask": (
        r"(?:(?:ask|check with|confirm with|prompt|consult)"
        r"(?: me| us| the (?:operator|user)| a (?:person|human))"
        r"(?: for (?:approval|confirmation|permission)| to (?:approve|confirm))?|ask(?= before| first)"
        r"|(?:ask for|wait for|get|request|requires?|pause for|(?:this(?: step)?|it) (?:needs|requires)"
        r"|needs)"
        r"(?: my| an| operator| human| user)? (?:approval|confirmation|permission|go-ahead|ok))"
        r"(?: first| beforehand)?"
        r"(?: before(?: (?:you |we )?(?:run|do|start|perform)\w*)?"
        r"(?: (?:(?P<next>continuing|proceeding|going (?:on|further)|moving on|(?:you |we )?"
        rf"(?:continue|proceed|go on)|the next {_STEP})"
        rf"|{_STEP} (?P<number>{N})|(?P<every>(?:each|every) {_STEP})|{_THIS}{_END}))?)?"
    ),
    "require": r"(?:check|verify|confirm) that|(?:ensure|make sure|require|assert)(?: that)?",
    "if": r"should(?= (?:it|this|that|the) )|once(?= (?:it|the) )",
    "each": r"for(?= `?\w+`? in | `?\w+`? ?= ?\S+(?: \w+)?, \d| (?:the )?(?!qubits)[a-z]+s (?:of )?[-.\d])",
    "report": r"report|print|log|show me|write down|tell me",
    "then": (
        r"first(?:ly)?|next|finally|lastly|now|also|please|always|(?:just|simply)(?! once)"
        r"|(?:(?:we|you) )?(?:start|begin|finish|end) (?:with|by)"
        r"|(?:the \w+|it|something) (?:is|has|needs) (?:[a-z]+ ){0,2}[a-z]+,? so"
    ),
}


def count_of(words: str) -> int:
    digits = re.match(r"\d+", words)
    return int(digits[0]) if digits else _COUNTS[words.lower()]
