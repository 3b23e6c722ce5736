"""The wording of control: cuts a sentence into control phrases and the free text between them."""

import re
from dataclasses import dataclass

from ...tools.errors import InputError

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
    r"|upon|at most|up to \w+ (?:more )?times|no more|before|after|without)\b))"
)
_RUN = r"(?: (?:the|this) (?:whole |entire )?(?:procedure|run|calibration|process|routine|sequence))?"
_THIS = rf"(?:it|this(?: {_STEP}| one)?|that(?: {_STEP})?|them|the (?:same )?(?:{_STEP}|experiment|measurement))"
_TRIES = r"(?:attempts?|tries|try|rounds?|iterations?|passes|repetitions?|repeats?|loops?|cycles?|runs?)"
_AT_MOST = r"(?:at most|up to|no more than|not more than|(?:a |to a )?max(?:imum|\.)?(?: of)?)"
_RANGE = rf"{_STEP}s? #?(?P<first>{N})(?:(?P<through> ?[-–] ?| to | through |(?:, \d+)*,? and |, ){_STEP}? ?(?P<last>{N})(?! times))?"
_DIRECTLY = r"(?:(?:directly|immediately|straight|right away|at once) )?"
_GO = (
    rf"(?:(?:go|jump|move|skip|proceed|continue|return|loop|head|branch|advance|carry|fall)(?:ing)?"
    rf"(?: {_DIRECTLY}(?:back|on|ahead|forward))? {_DIRECTLY}(?:(?:to|with|at|from) )?|goto |back to "
    r"|(?:restart|resume|repeat|retry|try again|start (?:again|over)) (?:from|at) )(?:the )?"
)
_AS_FAILED = r"(?:(?:as|with|in) (?:an? )?(?:fail(?:ed|ure)|error|bad|dead))"
_AS_DONE = r"(?:successfully|early|(?:as|with) (?:an? )?(?:success(?:ful)?|complete|done))"
_REPORT = r"(?:report|declare|mark|flag|raise|call)(?: it| the \w+| `\w+`)?(?: as)?(?: an?)?"
_HALT = rf"(?:stop|end|exit|finish|terminate|quit|halt){_RUN}(?: here| there| now| immediately)?"
_IS = r"(?:the (?:procedure|run|calibration|qubit|pair) (?:is|has)|(?:we|you)(?: are|'re)|it(?: is|'s))"

_ANYWHERE = {
    "anyway": (
        r"(?:whatever|whether|regardless of|no matter(?: what)?|irrespective of) (?:the|its) "
        r"(?:result|outcome|verdict)(?: is| was)?|whatever happens|no matter what(?: happens)?|either way"
        r"|(?:regardless of )?whether (?:or not )?(?:it|this|this step|that) (?:succeed|fail|pass|work)\w*"
        r"(?: or (?:not|fail\w*|succeed\w*|pass\w*))?|regardless(?: of (?:success or )?failures?)?|anyway"
        r"|in (?:any|either) case|in both cases|(?:on )?(?:success|pass) or fail(?:ure)?"
        r"|even (?:(?:if|when|though) (?:it|this(?: step)?|that|the \w+) (?:still )?fail\w*|(?:on|after) (?:a )?failure)"
    ),
    "verdict": r"(?:on|upon|in case of|in the event of|after) (?:an? )?(?P<which>failure|fail|error|success)\b",
    "otherwise": r"(?:or )?(?:otherwise|else)|failing that",
    "unless": r"unless|except (?:if|when)",
    "if": r"(?:only )?(?:if|when|whenever)|provided(?: that)?|in case|as soon as|on condition that",
    "until": r"until|till",
    "while": r"while|(?:for )?as long as",
    "each": r"for (?:each|every)(?: of)?",
    "no_retry": (
        r"(?:with no|without(?: any| a)?) (?:retry|retries|retrying)|(?:only|just) once|once only"
        r"|(?:with )?(?:only |just )?(?:one|1|a single) (?:attempt|try)(?: only)?"
    ),
    "retries": rf"(?:(?:with|allow(?:ing)?|using) )?(?:{_AT_MOST} )?(?P<count>{N}) retr(?:ies|y)(?: at most| allowed)?",
    "bound": (
        rf"(?:(?:with|for|in|allow(?:ing)?|make|making|do (?:this|so)) )?(?P<limit>{_AT_MOST} )?(?P<total>a total of )?"
        rf"(?:(?P<word>once|twice|thrice)(?P<again> more)?|(?P<count>{N})(?: ?x|(?P<more> more| further| additional| extra)?"
        rf" (?:times?|(?P<tries>{_TRIES}))))(?P<limited> at most| max(?:imum)?)?(?P<all> in (?:total|all)| total| altogether)?"
        rf"(?: in a row| over)?(?:{_END}|(?= with ))"
    ),
    "ask": (
        r"(?:with|after|once you have|subject to|pending) (?:my |operator |human )?(?:approval|confirmation)"
        r"|after (?:asking|checking with) me"
    ),
    "then": r"then|followed by|after (?:that|which|this)(?! fails)|afterwards|->|→|=>",
}
_AT_CLAUSE_START = {
    "anyway": (
        r"ignor(?:e|ing) (?:any |a |the |its )?(?:failures?|errors?|result|outcome)|(?:this(?: step)? is )?optional"
        r"|(?:it(?: is|'s) )?(?:ok|okay|fine) if (?:it|this(?: step)?) fails|(?:it|this(?: step)?) (?:may|is allowed to) fail"
        r"|(?:a )?failure(?: here)? is (?:ok|okay|fine|acceptable|not fatal)|(?:do not|don't) (?:stop|abort) (?:if it fails|on failure)"
    ),
    "no_retry": (
        rf"(?:do not|don't|never|no need to) (?:retry|repeat|try again)(?: {_THIS})?|no retr(?:y|ies)"
        rf"|(?:only )?try(?: {_THIS})? (?:only |just )?once(?! more| again)(?: only)?"
    ),
    "retries": rf"(?:max(?:imum)?[ _])?retries ?[:=] ?(?P<count>{N})",
    "give_up": rf"(?:giv(?:e|ing) up|stop(?:ping)?|fail(?:ing)?|abort) after (?P<count>{N}) (?:failed )?(?:(?P<more>retries)|failures|times|{_TRIES})",
    "failures": rf"after (?P<count>{N}) (?:failures?|(?:failed|unsuccessful) {_TRIES})",
    "retry": (
        r"(?:(?:adjust|change|tweak|update)(?: the| its)? (?:parameters|arguments|settings),? (?:and|then) )?"
        rf"(?:re-?(?:try|attempt)(?:ing)?(?: (?P<every>(?:each|every|any)(?: failed)?(?: {_STEP}| one| experiment)?)| {_THIS})?"
        rf"(?! (?:from|at|{_STEP}s?) )|try(?:ing)?(?: {_THIS})? again(?! (?:from|at) )|(?P<total>try|attempt)(?: {_THIS})?(?= (?:{_AT_MOST}|{N}|once|twice)\b))"
        r"(?: with (?:the )?(?:adjusted|suggested|new|different|better) (?:parameters|arguments|settings))?"
    ),
    "skip": (
        rf"skip(?: over)? (?:{_RANGE}|the (?:next|following)(?: (?P<count>{N}))? (?:{_STEP}s?|one)|(?P<this>{_THIS}{_END})"
        rf"|(?P<rest>the (?:rest(?: of the (?:procedure|steps))?|remaining {_STEP}s)|everything else))"
        rf"|skip the (?P<name>[\w*-]+(?: [\w*-]+){{0,3}}?){_END}"
    ),
    "fail": (
        rf"{_DIRECTLY}(?:{_GO}fail(?:ed|ure)?(?: {_STEP}| state)?|(?:{_HALT}|abort) (?:{_AS_FAILED}|and fail)"
        rf"|(?:{_HALT},? and )?{_REPORT} (?:fail(?:ed|ure)|error|bad|dead)|the (?:procedure|run|calibration) (?:fails|has failed)"
        rf"|(?:abort|fail|give up|bail out|abandon|reject|discard){_RUN}(?:(?: on)? (?:it|(?:the|that|this) (?:qubit|pair)))?"
        rf"|skip (?:the|that|this) (?:qubit|pair)|(?:do not|don't) (?:continue|proceed|go on))(?: immediately| at once| right away)?{_END}"
    ),
    "complete": (
        rf"{_DIRECTLY}(?:{_GO}(?:complete(?:d)?|completion|success|done)(?: {_STEP}| state)?|{_HALT} {_AS_DONE}"
        rf"|(?:{_HALT}(?:,? and|[,:]) )?(?:{_REPORT} (?:success(?:ful)?|complete|done|calibrated)|{_IS} (?:done|finished|complete|calibrated))"
        rf"|(?:complete|succeed){_RUN}|(?:all )?done|the (?:procedure|run|calibration) (?:succeeds|is successful)){_END}"
    ),
    "finish": rf"{_DIRECTLY}(?:{_GO}(?:end|finish|results?)(?: of the procedure| section)?|(?:finish|end){_RUN}(?: here| now)?){_END}",
    "stop": rf"{_DIRECTLY}{_HALT}{_END}",
    "goto": (
        rf"{_DIRECTLY}(?:{_GO}(?:{_STEP} ?#?(?P<number>{N})(?!\.\d)|(?P<nth>{_NTH}) {_STEP}|(?P<bare>\d{{1,4}}){_END}"
        rf"|(?P<next>next|following)(?: {_STEP}| one)?{_END}|(?P<previous>previous|preceding|prior) (?:{_STEP}|one)"
        rf"|(?P<last>last|final) {_STEP}|(?P<this>(?:start of )?this) {_STEP}|(?P<start>start|beginning|top)(?: of the procedure)?)"
        rf"|(?P<over>start (?:over|again)|begin again|restart{_RUN})(?: from the (?:start|beginning|top))?{_END}"
        rf"|go back (?P<back>{N}|a) {_STEP}s?|(?P<on>continue|proceed|(?:go|carry|move)(?:ing)? on|keep going|continuing|do nothing|accept (?:it|the result)){_END}"
        rf"|(?:go(?: back)?|jump(?: back)?|return|skip(?: ahead)?) to (?:the )?(?P<name>[\w*-]+(?: [\w*-]+){{0,3}}?){_END})"
    ),
    "repeat": (
        rf"(?:keep )?(?:repeat(?:ing)?|re-?do|re-?run|iterate|loop(?: over| through)?|(?:retry|run|do)(?= {_STEP}s? ))"
        rf"(?: (?:{_RANGE}(?: again)?|(?P<below>the following(?: {_STEP}s)?|these {_STEP}s)"
        rf"|(?P<above>(?:all |everything |all of )?(?:the )?(?:above(?: {_STEP}s)?|{_STEP}s above)|all {_STEP}s|everything|the (?:whole |entire )?procedure)"
        rf"|the (?P<previous>previous|last|preceding)(?: (?P<count>{N}))? {_STEP}s?|{_THIS})(?![\w-]))?"
        rf"|(?:run|do|measure) {_THIS} again|do the same|keep going(?= until)|do (?P<follows>the following(?: {_STEP}s)?)(?= (?:until|while|{N}|twice|{_AT_MOST}))"
    ),
    "ask": (
        r"(?:(?:ask|check with|confirm with|prompt|consult)(?: me| us| the (?:operator|user)| a (?:person|human))"
        r"(?: for (?:approval|confirmation|permission)| to (?:approve|confirm))?|ask(?= before| first)"
        r"|(?:ask for|wait for|get|request|requires?|pause for|(?:this(?: step)?|it) (?:needs|requires)|needs)"
        r"(?: my| an| operator| human| user)? (?:approval|confirmation|permission|go-ahead|ok))(?: first| beforehand)?"
        rf"(?: before(?: (?:you |we )?(?:run|do|start|perform)\w*)?(?: (?:(?P<next>continuing|proceeding|going on|moving on|(?:you |we )?(?:continue|proceed|go on)|the next {_STEP})"
        rf"|{_STEP} (?P<number>{N})|(?P<every>(?:each|every) {_STEP})|{_THIS}{_END}))?)?"
    ),
    "require": r"(?:check|verify|confirm) that|(?:ensure|make sure|require|assert)(?: that)?",
    "if": r"should(?= (?:it|this|that|the) )|once(?= (?:it|the) )",
    "each": r"for(?= `?\w+`? in )",
    "then": r"first(?:ly)?|next|finally|lastly|now|also|please|always|(?:just|simply)(?! once)|(?:start|begin|finish|end) (?:with|by)",
}


def _compiled(*tables: dict[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile(rf"(?:{words})(?!\w)", re.I)) for t in tables for kind, words in t.items()]


_INSIDE = _compiled(_ANYWHERE)
_STARTING = _compiled(_AT_CLAUSE_START, _ANYWHERE)
_JOINER = re.compile(r"(?:[ ,:]|[-–—] |(?:and|but)\b)*", re.I)
_WORD_END = re.compile(r"(?<=[^ ,:])[ ,:]")
_VERB = re.compile(VERB, re.I)
_HEADS = ("if", "unless", "until", "while", "each", "require")
_TAKES_NOUN = re.compile(r"\b(?:the|this|that|an?|any|last|previous|next|it|to|is|has|not|is still|they|both|steps?)$", re.I)
_REPEATS_INSIDE = re.compile(r"averag|\b(?:each|every|pulses?|gates?|points?|shots?|sequences?)\b", re.I)
_LIST_GOES_ON = re.compile(r"[-+.\d`]|[A-Za-z]{1,2}\d+\b")


@dataclass(frozen=True)
class Phrase:
    kind: str
    """A key of the tables above, or "text" for an instruction."""
    words: str
    joiner: str
    """The commas and conjunctions before it."""
    parts: dict[str, str]
    """The pattern's named groups that matched. A phrase that leads a condition or a list has it as "text"."""


def count_of(words: str) -> int:
    digits = re.match(r"\d+", words)
    return int(digits[0]) if digits else _COUNTS[words.lower()]


def sentences_of(text: str) -> list[str]:
    """A step's sentences. Brackets around control are opened, and those around anything else are kept."""
    if program := re.search(r"OPENQASM", text):
        *before, last = sentences_of(text[: program.start()]) or [""]
        return [*before, f"{last} {text[program.start() :]}"]
    text = re.sub(r" ?\(([^()]*)\)", _open_brackets, text.replace("’", "'"))
    ends = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bmax)(?<!approx)(?<!\bfreq)(?<!\bamp)(?<!\.)[.!](?: |$)|; ?"
    return [part.strip(" ,") for part in re.split(ends, text, flags=re.I) if part.strip(" ,.")]


def _open_brackets(found: re.Match[str]) -> str:
    inside = found[1].strip()
    return f", {inside}," if _control(inside, 0, _STARTING) else found[0]


def phrases_of(sentence: str) -> list[Phrase]:
    phrases: list[Phrase] = []
    at = 0
    while (start := _skip_joiner(sentence, at)) < len(sentence):
        joiner = sentence[at:start].strip().lower()
        kind, found = _control(sentence, start, _STARTING) or ("text", None)
        at = found.end() if found else _text_end(sentence, start, kind)
        parts = {name: part for name, part in found.groupdict().items() if part} if found else {}
        if kind in _HEADS:
            first = _skip_joiner(sentence, at)
            if first == len(sentence):
                raise InputError(f"'{sentence[start:]}' is not followed by anything.")
            at = _text_end(sentence, first, kind)
            parts["text"] = sentence[first:at]
        phrases.append(Phrase(kind, sentence[start:at], joiner, parts))
    return phrases


def _skip_joiner(sentence: str, at: int) -> int:
    found = _JOINER.match(sentence, at)
    return found.end() if found else at


def _control(
    sentence: str, at: int, patterns: list[tuple[str, re.Pattern[str]]]
) -> tuple[str, re.Match[str]] | None:
    """The longest control phrase that starts here."""
    found = [(kind, match) for kind, pattern in patterns if (match := pattern.match(sentence, at))]
    return max(found, key=lambda pair: pair[1].end(), default=None)


def _text_end(sentence: str, start: int, kind: str) -> int:
    """Where an instruction ends, or the condition or list that follows a phrase of this kind."""
    for gap in _WORD_END.finditer(sentence, start):
        end, following = gap.start(), _skip_joiner(sentence, gap.start())
        if following == len(sentence) or _ends_here(sentence, start, end, following, kind):
            return end
    return len(sentence)


def _ends_here(sentence: str, start: int, end: int, following: int, kind: str) -> bool:
    text, joiner = sentence[start:end], sentence[end:following].strip().lower()
    is_head = kind != "text"
    starts_clause = bool(joiner) or (is_head and not _TAKES_NOUN.search(text[-12:]))
    control, found = _control(sentence, following, _STARTING if starts_clause else _INSIDE) or ("", None)
    if found and not joiner:
        if control == "bound" and not {"limit", "limited"} & {k for k, v in found.groupdict().items() if v}:
            # "fails 3 times" and "average 1000 times" count something else than passes through a loop.
            inner = re.search(r"fail\w*(?: more than)?$", text, re.I) if is_head else _REPEATS_INSIDE.search(text)
            return not inner and not (found["tries"] and not re.match("attempt|tr", found["tries"], re.I))
        if control == "bound" and found["tries"] and not is_head:
            return not re.match("rep", found["tries"], re.I)
        if control in ("if", "ask") and re.search(r"\b(?:check|see|test)$", text, re.I):
            return False
        if is_head and found[0].lower() in ("fail", "succeed", "complete", "done", "ok", "next", "first", "now"):
            return False
        if is_head and control in ("retries", "failures", "anyway") and re.search(r"\b(?:fail\w*|after)$", text):
            return control == "anyway"
    if found or not is_head:
        return bool(found)
    if ":" in joiner or (starts_clause and _VERB.match(sentence, following)):
        return True
    in_list = kind == "each" and _LIST_GOES_ON.match(sentence, following)
    return joiner == "," and not in_list and not sentence[following:].lower().startswith("or ")
