"""Reads the words between a sentence's rules: actions, more arguments for one, and the order of two."""

import re

from ...tools.errors import InputError
from .attaching import attach_words
from .bullets import ARGUMENTS, is_demand
from .conditionals import requirement
from .mentions import named
from .phrases import Phrase
from .sentences import Sentence
from .statements import Again, Argument, Do, Statement, walk
from .vocabulary import pattern

_COMPARISON = r"(?!{VERB})(?:[\w*|]++ ?){1,4}(?:[<>≤≥]=?|(?:is|are) {COMPARED}) ?{QUANTITY}"
_EVERYWHERE = pattern("{EVERYWHERE}")
_TRY = re.compile(r"^(?:try|attempt):? ", re.I)
_AFTERTHOUGHT = re.compile(r",? (?:only|too|next|after|last)$", re.I)
_EARLIER = re.compile(r",? (?:first|before (?:that|this|it)|beforehand)$", re.I)


def read_text(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    words, experiments = phrase.words, sentence.reading.experiments
    if len(out) > start and not phrase.joiner and attach_words(words, out):
        return
    if ARGUMENTS.match(words) and _EVERYWHERE.search(words) and not sentence.conditions:
        out.append(Argument(line=sentence.line, words=_as_argument(_EVERYWHERE.sub("", words))))
    elif _is_argument(sentence, words):
        _add_argument(sentence, phrase, out)
    elif is_demand(words):
        out.append(requirement(sentence, words, words))
    elif pattern(_COMPARISON).fullmatch(words):
        raise InputError(f"'{words}' does not say what follows from it. Write 'if' or 'must'.")
    else:
        first, *rest = pattern(r"(?:, and|,? but) (?={VERB})").split(words, maxsplit=1)
        is_two = rest and experiments.differ(first, rest[0])
        for part in (first, *rest) if is_two else (words,):
            add_action(sentence, part, out)


def add_action(sentence: Sentence, words: str, out: list[Statement]) -> Do:
    words, is_earlier = _EARLIER.subn("", _TRY.sub("run ", _AFTERTHOUGHT.sub("", words)))
    if sentence.reading.qubits and not pattern("{QUBITS}").search(words):
        words = re.sub(r"(?: on)? it\b|$", f" on {sentence.reading.qubits}", words, count=1)
    sentence.reading.qubits = ""
    action = Do(line=sentence.line, words=words, sentence=sentence.number)
    later = [other for other in sentence.actions if other in out] if is_earlier else []
    if later and later != out[-1:]:
        raise InputError(f"Cannot tell what '{words}' comes before. Write the actions in their order.")
    out.insert(len(out) - len(later), action)
    sentence.actions.append(action)
    sentence.reading.actions.append(action)
    return action


def read_order(sentence: Sentence, phrase: Phrase, out: list[Statement], start: int) -> None:
    """As in "before the RB, run DRAG" and "measure T1 after a Rabi"."""
    name, leads = re.sub(r"^(?:you|we)(?: have)? \w+ ", "", phrase.parts["text"]), len(out) == start
    earlier = sentence.reading.actions[: None if leads else -1]
    if not sentence.reading.experiments.named_in(name):  # "tomography after a Hadamard"
        if leads or not isinstance(out[-1], Do):
            raise InputError(f"Cannot tell when '{phrase.words}' is.")
        out[-1].words += f" {phrase.words}"
    elif phrase.kind == "before":
        out += sentence.body(phrase) if leads else []
        add_action(sentence, name, out).is_implied = True
    elif not named(name, earlier if name.lower().startswith("the ") else earlier[-1:]):
        add_action(sentence, name if leads else f"{name} first", out).is_implied = True


def read_remark(sentence: Sentence, remark: Phrase, out: list[Statement], start: int) -> None:
    """In "the Rabi is flaky, so retry 5 times" it also says what to run."""
    subject = remark.parts["subject"]
    if not sentence.reading.actions and (qubits := pattern("{QUBITS}$").search(subject)):
        sentence.reading.qubits = qubits[0]  # "Q1 has drifted. Run a Ramsey on it."
    is_ruled = sentence.next_is("retry", "retries", "no_retry", "bound", "give_up", "anyway", "repeat")
    is_new = sentence.reading.experiments.named_in(subject) and not named(subject, sentence.actions)
    if is_ruled and is_new and not sentence.conditions:
        add_action(sentence, subject, out)


def _is_argument(sentence: Sentence, words: str) -> bool:
    if not (sentence.actions and ARGUMENTS.match(words)) or pattern("[,:] {VERB}").search(words):
        return False
    if named_first := re.match(r"(?:take the|with(?: an?)?) ([\w-]+)", words, re.I):
        return not sentence.reading.experiments.differ(sentence.actions[-1].words, named_first[1])
    return not (sentence.conditions and re.fullmatch(r"use \D*", words))  # "if it fails, use plan B"


def _add_argument(sentence: Sentence, phrase: Phrase, out: list[Statement]) -> None:
    words, action = _as_argument(phrase.words), sentence.actions[-1]
    is_next = "then" in phrase.joiner and re.match("(?:on|with|at|for) ", words)  # "on Q1, then on Q2"
    is_instead = sentence.conditions and sentence.conditions[-1].kind == "otherwise" and not out
    if is_next or is_instead:
        out.append(Again(line=sentence.line, words=words, phrase=Phrase("repeat"), changes=words))
    elif sentence.conditions and action not in walk(out):
        raise InputError(f"'{words}' depends on a condition. Write the whole step out for that case.")
    else:
        action.words += f", {words}"


def _as_argument(words: str) -> str:
    words = re.sub(r"^take (?:it )?(?=out|up)", "", words, flags=re.I)
    return re.sub(r"^(?:(?:use|set|take|collect|acquire) |(?=\d))", "with ", words, flags=re.I)
