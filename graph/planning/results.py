"""Finds what a Results section demands. Its other prose is the summary."""

import re
from collections.abc import Collection

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from .drafts import Clause, located
from .gist import Gist
from .news import news_of
from .phrases import sentences_of
from .verdicts import read_test
from .vocabulary import pattern, rewritten

_SUCCESS, _FAILURE, _THRESHOLD = pattern("{SUCCESS}"), pattern("{FAILURE}"), pattern("{THRESHOLD}")


def demands_of(procedure: Procedure, values: Collection[str]) -> tuple[Clause, ...]:
    demands, failing = [], False
    with located(procedure.place(procedure.results_line)):
        for line in procedure.results.splitlines():
            if line.endswith(":") and not _THRESHOLD.search(line):  # it leads a list
                failing = bool(_FAILURE.search(line))
                if not failing and re.search(r"\b(?:any|either|one) of\b", line, re.I):
                    raise InputError(f"Join the conditions after '{line}' with 'or', in one sentence.")
                continue
            for sentence in sentences_of(rewritten(line, "spelling")):
                for part in pattern("{BESIDE_REPORT}").split(sentence):
                    if (_THRESHOLD.search(part) or _decides(part)) and not pattern("{ONLY_TOLD}").match(part):
                        demands += _demand(
                            rewritten(part, "results"), procedure.results_line, failing, values
                        )
    return tuple(demands)


def _decides(sentence: str) -> bool:
    """Whether it ties the outcome to a condition without a number, such as a flag."""
    found = pattern(r"(?!{TELL}|whether)(.+?) (?:if|when|unless) (?!so\b)(.+)").match(sentence)
    tests = found and Gist(found[2]).has("WORD|fail|succeed|pass|work")  # unlike "when all steps are done"
    return bool(found and tests and pattern("{SUCCESS}|{FAILURE}").search(found[1]))


def _demand(sentence: str, line: int, failing: bool, values: Collection[str]) -> list[Clause]:
    outcome, condition, unless = "", sentence, False
    if word := pattern("{DECIDING}").search(sentence):
        outcome, condition, unless = (
            sentence[: word.start()],
            sentence[word.end() :].strip(),
            bool(word["unless"]),
        )
        if not outcome:  # "If ..., the calibration has failed"
            condition, _, outcome = condition.rpartition(",") if "," in condition else (condition, "", "pass")
        if not (_SUCCESS.search(outcome) or _FAILURE.search(outcome)):  # "The qubit is cleared if ..."
            is_order = pattern(r"{VERB}|{TELL}|(?:flag|warn|notify|ask|note)\b").match(outcome)
            outcome = "" if is_order else news_of(condition, negated=unless)
        if not outcome:
            raise InputError(f"Cannot tell whether '{sentence}' means success or failure.")
        if re.search(r"\b(?:not|never) (?:\w+ ){0,3}fail", outcome, re.I):
            raise InputError(f"'{sentence}' says when it does not fail. Say when it succeeds or fails.")
        failing = bool(_FAILURE.search(outcome))
    test = read_test(condition, values)
    negated = failing != unless
    demands = [Clause(test.condition, line, negated=negated)] if test.condition else []
    if test.verdict == ("failure" if negated else "success"):
        demands.append(Clause(f"{test.subject or 'every step'} succeeds", line))
    return demands
