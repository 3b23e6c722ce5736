"""Finds what a Results section demands. Its other prose is the summary."""

import re

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from .drafts import Clause, located
from .gist import Gist
from .news import news_of
from .phrases import sentences_of
from .verdicts import read_test
from .vocabulary import pattern, rewritten

_THRESHOLD = re.compile(
    r"(?<![\w.])(?<!step )(?<!steps )(?<!stage )\.?\d|[<>≤≥]|\b"
    r"(?:must|exceeds?|(?:less|more|greater|longer|shorter) than)\b"
    r"|\b(?:is|are|be|stays?) (?:not )?(?:below|above|within|between|under|over|at least|at most)\b",
    re.I,
)
_TEST = re.compile(
    r"\b(?:(?:only |if and only )?(?:iff?|when|whenever|where)|provided(?: that)?|as long as|(unless)"
    r"|(?:requires?|means)"
    r"(?: that)?)\b|:",
    re.I,
)
_GOOD = re.compile(
    r"succe|pass|complete|calibrated|good|accept|done|\bok\b|fine|ready|usable|tuned|aligned|valid|qualif|requir|criteri|health|approv|releas|meets|in spec|continue",
    re.I,
)
_BAD = re.compile(
    r"fail|\bbad\b|reject|unsuccessful|unusable|unacceptable|invalid|disqualif|abort|\btoo\b|\bnot?\b", re.I
)
_ONLY_TOLD = re.compile(
    r"(?:report|return|give|state|say)\b.*\b(?:whether|digits|decimals?|significant)\b", re.I
)
_REPORT = re.compile(
    r",? (?:and |then )(?=report|return|give|list|include|state|summari[sz]e|show|mention)"
    r"|^(?:report|return|give|list)\b(?:(?!\bif\b|\b\d)[^,])*?,? and "
    r"(?=(?:fail|succe|pass|requir))",
    re.I,
)


def demands_of(procedure: Procedure) -> tuple[Clause, ...]:
    demands, failing = [], False
    with located(procedure.place(procedure.results_line)):
        for line in procedure.results.splitlines():
            if line.endswith(":") and not _THRESHOLD.search(line):  # it leads a list
                failing = bool(_BAD.search(line))
                if not failing and re.search(r"\b(?:any|either|one) of\b", line, re.I):
                    raise InputError(f"Join the conditions after '{line}' with 'or', in one sentence.")
                continue
            parts = [
                part
                for sentence in sentences_of(rewritten(line, "spelling"))
                for part in _REPORT.split(sentence)
            ]
            for part in parts:
                if (_THRESHOLD.search(part) or _decides(part)) and not _ONLY_TOLD.match(part):
                    demands += _demand(part, procedure.results_line, failing)
    return tuple(demands)


def _decides(sentence: str) -> bool:
    """Whether it ties the outcome to a condition without a number, such as a flag."""
    found = re.match(
        r"(?!report|whether|state|summar|give|list|return|include)(.+?) (?:if|when|unless) (?!so\b)(.+)",
        sentence,
        re.I,
    )
    is_about_steps = found and not Gist(found[2]).has(
        "WORD|fail|succeed|pass|work"
    )  # "when all steps are done"
    return bool(found and not is_about_steps and (_GOOD.search(found[1]) or _BAD.search(found[1])))


def _demand(sentence: str, line: int, failing: bool) -> list[Clause]:
    sentence = rewritten(sentence, "results")
    if not sentence:
        return []
    outcome, condition, unless = "", sentence, False
    if word := _TEST.search(sentence):
        outcome, condition, unless = sentence[: word.start()], sentence[word.end() :].strip(), bool(word[1])
        if not outcome:  # "If ..., the calibration has failed"
            condition, _, outcome = (
                condition.rpartition(",") if "," in condition else (condition, "", "success")
            )
        if not (_GOOD.search(outcome) or _BAD.search(outcome)):  # "The qubit is cleared if ..."
            is_order = pattern(
                r"{VERB}|(?:report|flag|warn|notify|tell|ask|note|mention|show|give|state|include)\b"
            ).match(outcome)
            outcome = "" if is_order else news_of(condition, negated=unless)
        if not outcome:
            raise InputError(f"Cannot tell whether '{sentence}' means success or failure.")
        if re.search(r"\b(?:not|never) (?:\w+ ){0,3}fail", outcome, re.I):
            raise InputError(f"'{sentence}' says when it does not fail. Say when it succeeds or fails.")
        failing = bool(_BAD.search(outcome))
    test = read_test(condition)
    negated = failing != unless
    demands = [Clause(test.condition, line, negated=negated)] if test.condition else []
    if test.verdict == ("failure" if negated else "success"):
        demands.append(Clause(f"{test.subject or 'every step'} succeeds", line))
    return demands
