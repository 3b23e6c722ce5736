"""Finds what a Results section demands. Its other prose is the summary."""

import re

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from .drafts import Clause, located
from .idioms import plainly
from .phrases import sentences_of
from .statements import read_test
from .synonyms import simply

_THRESHOLD = re.compile(
    r"(?<![\w.])(?<!step )(?<!steps )(?<!stage )\.?\d|[<>≤≥]|\b"
    r"(?:must|exceeds?|(?:less|more|greater|longer|shorter) than)\b"
    r"|\b(?:is|are|be|stays?) (?:not )?(?:below|above|within|between|under|over|at least|at most)\b",
    re.I,
)
_TEST = re.compile(
    r"\b(?:(?:only |if and only )?(?:if|when|whenever)|provided(?: that)?|as long as|(unless)"
    r"|(?:requires?|means)"
    r"(?: that)?)\b|:",
    re.I,
)
_GOOD = re.compile(
    r"succe|pass|complete|calibrated|good|accept|done|\bok\b|fine|ready|usable|tuned|aligned|valid", re.I
)
_BAD = re.compile(r"fail|\bbad\b|reject|unsuccessful|unusable|\bnot\b", re.I)
_OTHERWISE = re.compile(r",? (?:and |but )?(?:otherwise|else)\b.*|,? and (?:it )?\w+ otherwise$", re.I)
_FRAME = re.compile(
    r"^(?:for [\w ]+ |in order )?to (?:succeed|pass|count as \w+|be \w+), |,? and (?:its|the) value$"
    r"|^whether(?: or not)? | or not$|^(?:report|return|give) (?=.*, which )|,? which(?= )"
    r"|^an? [\w -]{1,40} (?:with|has) (?!failed)| (?:for|to count as) (?:an? )?success$| to pass$"
    r"|(?<=[\w%]) (?:counts as|is|means) (?:an? )?(?:success|pass|acceptable|required)$",
    re.I,
)
_ONLY_TOLD = re.compile(r"(?:report|return|give|state|say)\b.*\bwhether\b", re.I)
_REPORT = re.compile(
    r",? (?:and |then )(?=report|return|give|list|include|state|summari[sz]e|show|mention)"
    r"|^(?:report|return|give|list)\b[^,]*?,? and "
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
                part for sentence in sentences_of(simply(line)) for part in _REPORT.split(plainly(sentence))
            ]
            for part in parts:
                if (_THRESHOLD.search(part) or _decides(part)) and not _ONLY_TOLD.match(part):
                    demands += _demand(part, procedure.results_line, failing)
    return tuple(demands)


def _decides(sentence: str) -> bool:
    """Whether it ties the outcome to a condition without a number, such as a flag."""
    return bool(re.search(r"\b(?:succe\w+|pass\w*|fail\w*) (?:only )?(?:if|when|unless)\b", sentence, re.I))


def _demand(sentence: str, line: int, failing: bool) -> list[Clause]:
    sentence = _FRAME.sub("", _OTHERWISE.sub("", sentence))
    outcome, condition, unless = "", sentence, False
    if word := _TEST.search(sentence):
        outcome, condition, unless = sentence[: word.start()], sentence[word.end() :].strip(), bool(word[1])
        if not outcome:  # "If ..., the calibration has failed"
            condition, _, outcome = (
                condition.rpartition(",") if "," in condition else (condition, "", "success")
            )
        if not (_GOOD.search(outcome) or _BAD.search(outcome)):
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
