"""Checks a model's outline against the procedure's own words: it may neither drop nor invent anything."""

import re
from collections import Counter
from collections.abc import Callable, Mapping

from ...tools.errors import InputError
from ...tools.experiment import Tool
from ..plan import FAILED
from ..planning import Draft, Outline
from ..planning.drafts import RETRIES
from ..planning.vocabulary import N, count_of
from ..translation.english import FILLER, stems
from ..translation.tokens import Token, occurrences, phrase, split_names, tokenize

_COUNT = re.compile(
    rf"\b(?:({N})(?: more)? (?:times?|retr(?:y|ies)|attempts?|tries|rounds?|iterations?|passes)"
    rf"|(once|twice|thrice)(?! the| that| `))\b",
    re.I,
)
_RETRIES = re.compile(
    rf"\b(?:retry(?: it)?(?: up to| at most)? (?:({N}) times|(once|twice))|({N}) retries)\b"
    r"(?! in (?:all|total))",
    re.I,
)
_STEP_NUMBERS = re.compile(
    r"\b(?:step|stage)s? #?\d{1,3}(?:(?: ?[-–] ?| to | through |,? and |, )\d{1,3})*"
    r"(?![.,]?\d)(?! ?(?:[a-zµμ]?s|[a-z]?hz)\b)",
    re.I,
)
_RANGE_LOOP = re.compile(r"\bfor (?:each|every)\b.*\bfrom\b", re.I | re.S)
_REPORT = re.compile(r"(?:^|[.;] |\bthen |\band )report (?!(?:an? )?(?:fail|error|success))([^.;\n]+)", re.I)
_RULE = re.compile(
    r"\b(?:if|unless|when|until|while|otherwise|else|retry|repeat|go|goto|skip|stop|finish|abort|fail\w*|must"
    r"|should|report|note|ask|approv\w+|check|verify|make sure|ensure|for (?:each|every))\b",
    re.I,
)
_COMPARES = re.compile(
    r"[<>≤≥=]|\b(?:is|are) (?:not )?(?:\w+ than|above|below|over|under|at (?:least|most))|\bexceed", re.I
)
_IN_WORDS = re.compile(
    r"\b(?:if|unless|until|while) (?![^.,;]*\b(?:fail|succe|pass|work|need|necessary|so\b|not[,.]))"
    r"([^,;]*?)(?=[,;]|\.(?!\d)|$)",
    re.I | re.M,
)
"""A condition on anything but the step's own verdict."""
_AFTER_FAILURE = re.compile(
    r"fail|succe|\bpass|\bwork|optional|whether|whatever|regardless|anyway|either"
    r"|any case|even if|no matter|otherwise",
    re.I,
)
_GOES_ON = re.compile(r"\b(?:otherwise|anyway|regardless|either way|continue|proceed|move on)\b", re.I)
_PLAIN_WORDS = FILLER | stems("run measure experiment procedure with on again")
"""What a stage's instruction may add to the author's words, to make a sentence of them."""

_Test = Callable[[Outline], bool]
_CLAUSES: list[tuple[str, _Test, str]] = [
    (
        r"\bask (?:me|us|the \w+)\b|\bapproval\b|\bconfirmation\b",
        lambda outline: any(draft.approval for draft in outline.drafts),
        "ask_person_first",
    ),
    (
        r"\b(?:do not|don't|never|without) (?:stor|sav|updat|writ|chang|commit)\w+",
        lambda outline: not all(draft.stores for draft in outline.drafts),
        "do_not_store",
    ),
    (
        r"\b(?:do not|don't|never|no|without) retr\w+|\bfail\w*,? (?:directly|immediately)\b",
        lambda outline: any(draft.retries == 0 for draft in outline.drafts),
        "retries of 0",
    ),
    (
        r"\b(?:go|jump|loop|return) back\b",
        lambda outline: any(
            to.isdecimal() and int(to) <= int(d.label) for d in outline.drafts for to in _ways(d)
        ),
        "a jump back",
    ),
]
"""Words that ask for control, a test of whether an outline has it, and what it is called in the form."""


def has_threshold(condition: str) -> bool:
    """A small whole number may only be describing the plot, as in "it shows 2 peaks"."""
    numbers = [token for token in tokenize(condition) if token.kind == "number"]
    return bool(numbers) and (bool(_COMPARES.search(condition)) or not all(n.is_whole for n in numbers))


def reports_in(text: str) -> list[str]:
    """The values that a step asks to have reported."""
    return [words.strip() for words in _REPORT.findall(text)]


def check_faithful(
    outline: Outline, steps: Mapping[int, str], results: str, tools: Mapping[str, type[Tool]]
) -> None:
    """Raises `InputError` with words that the model can act on."""
    prose = "\n".join(steps.values())
    conditions = [jump.when.text for draft in outline.drafts for jump in draft.jumps if jump.when]
    conditions += [clause.text for clause in (*outline.requires, *outline.reports)]
    kept = " ; ".join([*(draft.instruction for draft in outline.drafts), *conditions])
    for number, text in steps.items():
        own = [draft for draft in outline.drafts if draft.step == number]
        if not own and not _RULE.search(text):
            raise InputError(f"Step {number} has no stage.")
        # A step's values stay with its own stages, unless it is a rule about others.
        words = " ; ".join([*(draft.instruction for draft in own), *conditions]) if own else kept
        _check_kept(text, words, kept, tools)
        _check_retries(text, own or outline.drafts)
        _check_loop_end(text, own or outline.drafts)
    _check_kept(results, kept, kept, {})
    _check_conditions(prose, conditions)
    _check_nothing_added(outline, f"{prose}\n{results}", kept)
    _check_counts(outline, prose)
    for pattern, test, remedy in _CLAUSES:
        if (found := re.search(pattern, prose, re.I)) and not test(outline):
            raise InputError(f"'{found[0]}' needs {remedy}.")
    _check_nothing_loosened(outline, prose)


def _values(text: str) -> list[Token]:
    """Its numbers, less those that count rounds or name steps."""
    plain = _STEP_NUMBERS.sub(" ", _COUNT.sub(" ", text))
    return [token for token in tokenize(plain) if token.kind == "number"]


def _is_among(number: Token, others: list[Token]) -> bool:
    """A unit may be written once for a whole list, so one side may lack it."""
    return any(number.value == other.value and len({number.unit, other.unit} - {""}) < 2 for other in others)


def _names(text: str) -> set[str]:
    """Its qubits and variables."""
    return {name.casefold() for name in re.findall(r"`\w+`|\b[qQ]\d+\b", text)}


def _check_kept(text: str, own: str, kept: str, tools: Mapping[str, type[Tool]]) -> None:
    numbers = [token for token in tokenize(own) if token.kind == "number"]
    is_range = bool(_RANGE_LOOP.search(text))  # its stages hold the values between, and not the step
    dropped = [number.text for number in _values(text) if not (is_range or _is_among(number, numbers))]
    loop_variables = {name.casefold() for name in re.findall(r"\bfor (?:each|every) (`\w+`)", text, re.I)}
    dropped += sorted(_names(text) - loop_variables - _names(kept)) if tools else []
    switches = [
        name for tool in tools.values() for name, field in tool.inputs().items() if field.type is bool
    ]
    written, planned = split_names(tokenize(text)), split_names(tokenize(kept))
    dropped += [
        name
        for name in (*tools, *switches)
        if occurrences(phrase(name), written) and not occurrences(phrase(name), planned)
    ]
    if dropped:
        raise InputError(f"It leaves out {', '.join(dict.fromkeys(dropped))} of '{text[:80]}'.")


def _check_conditions(prose: str, conditions: list[str]) -> None:
    """A model may reword a condition or turn it round, so one of its words has to do as a sign of it."""
    planned = {word for condition in conditions for word in phrase(condition)}
    for written in _IN_WORDS.findall(prose):
        if (words := set(phrase(written)) - FILLER) and not words & planned:
            raise InputError(f"'{written[:80]}' needs a branch with that condition.")


def _check_nothing_added(outline: Outline, prose: str, kept: str) -> None:
    numbers = [token for token in tokenize(prose) if token.kind == "number"]
    for number in _values(kept):
        alike = [other.value for other in numbers if other.unit in ("", number.unit)]
        is_between = _RANGE_LOOP.search(prose) and alike and min(alike) <= number.value <= max(alike)
        if not (is_between or _is_among(number, numbers)):
            raise InputError(f"{number.text} is not in the procedure.")
    known = _PLAIN_WORDS.union(phrase(prose))
    for draft in outline.drafts:
        for token in split_names(tokenize(draft.instruction)):
            if token.kind == "word" and token.stem not in known:
                raise InputError(f"'{token.text}' is not in the procedure. Use the author's words.")
    twice = [
        key for key, count in Counter((d.step, d.instruction) for d in outline.drafts).items() if count > 1
    ]
    if twice and not (
        _COUNT.search(prose) or re.search(r"\b(?:again|repeat|re-?run|redo|each)\b", prose, re.I)
    ):
        raise InputError(f"'{twice[0][1]}' is there more than once.")


def _counts(pattern: re.Pattern[str], text: str) -> list[int]:
    return [count_of(next(filter(None, groups))) for groups in pattern.findall(text)]


def _check_retries(text: str, drafts: list[Draft]) -> None:
    for count in _counts(_RETRIES, text):
        bounds = {RETRIES if draft.retries is None else draft.retries for draft in drafts}
        if count not in bounds | {jump.times for draft in drafts for jump in draft.jumps}:
            raise InputError(f"'{text[:80]}' needs retries of {count}.")


def _check_loop_end(text: str, drafts: list[Draft]) -> None:
    """A loop that runs out of rounds before it reaches its goal has failed, unless the words go on."""
    has_goal = re.search(r"\b(?:until|while)\b", text, re.I) and not _GOES_ON.search(text)
    for draft in drafts if has_goal else ():
        jumps = [jump for jump in draft.jumps if jump.after != "failure"]
        can_fail = FAILED in (draft.on_success, *(jump.to for jump in jumps))
        if any(jump.times is not None for jump in jumps) and not can_fail:
            raise InputError(f'Stage {draft.label} needs a branch to "failed" for when its rounds run out.')


def _check_counts(outline: Outline, prose: str) -> None:
    """Attempts and passes are one more than retries and jumps, so either reading of a count may be right."""
    written = _counts(_COUNT, prose)
    planned = [draft.retries for draft in outline.drafts]
    planned += [jump.times for draft in outline.drafts for jump in draft.jumps]
    allowed = {None, 0, 1, RETRIES, *written, *(count - 1 for count in written)}
    if invented := [count for count in planned if count not in allowed or (count or 0) < 0]:
        raise InputError(f"The count {invented[0]} is not in the procedure.")
    copies = Counter(draft.instruction for draft in outline.drafts).values()
    for count in written:
        if not {count, count - 1} & {*planned} and not {count, count + 1} & {*copies}:
            raise InputError(f"It leaves out the count {count}.")


def _check_nothing_loosened(outline: Outline, prose: str) -> None:
    """Going on after a failure, or leaving early, would turn a failed calibration into a complete one."""
    if not _AFTER_FAILURE.search(prose):
        for draft in outline.drafts:
            if draft.on_failure != FAILED or any(j.after != "success" and not j.when for j in draft.jumps):
                raise InputError(
                    f'Nothing says what follows a failure of stage {draft.label}, so it is "failed".'
                )
    if not _RULE.search(prose) and not _COUNT.search(prose) and any(draft.jumps for draft in outline.drafts):
        raise InputError("The procedure has no rules, so there are no branches.")


def _ways(draft: Draft) -> list[str]:
    return [draft.on_success, draft.on_failure, *(jump.to for jump in draft.jumps)]
