"""Tells apart what a sub-bullet or a clause can be: a step, a rule, an argument or a heading."""

import re
from dataclasses import replace

from ...knowledge_base.procedures import Step
from .gist import Gist
from .mentions import Experiments
from .phrases import opening_kind
from .remarks import is_label
from .vocabulary import as_commands, pattern, rewritten

ARGUMENTS = pattern("{ARGUMENTS}")


def plain(text: str) -> str:
    return rewritten(as_commands(text), "sentences")


def is_demand(words: str) -> bool:
    """As "T1 must be above 50 us" is, and "you must run T1" is not."""
    return bool(pattern(r"(?!{VERB}|(?:you|we|i) ).*{DEMAND}").match(words))


def kind_of(bullet: Step) -> str:
    """That of its first phrase."""
    text = plain(rewritten(rewritten(bullet.text, "spelling"), "steps"))
    return "require" if is_demand(text) and opening_kind(text) == "text" else opening_kind(text)


def is_step(bullet: Step) -> bool:
    """Whether a sub-bullet is a step in its own right, not a rule for the step above it."""
    return kind_of(bullet) in ("text", "each", "while")


def is_argument(bullet: Step) -> bool:
    is_valued = re.search(r"(?<![\w.])[-+.]?\d|`(?<!on `)(?<!\w`)|=|: ", bullet.text)
    is_instruction = pattern(r"(?:^|: |then ){VERB}|\b(?:with|on)\b|\bq\d+ \w|\w q\d+").search(bullet.text)
    return is_step(bullet) and bool(ARGUMENTS.match(bullet.text) or (is_valued and not is_instruction))


def is_heading(words: str, step: Step, experiments: Experiments) -> bool:
    """Whether words such as "Tune the frequency:" only introduce the steps below them."""
    if not any(is_step(bullet) and not is_argument(bullet) for bullet in step.children):
        return False
    if Gist(words).match("FOLLOWING") or re.match(r"(?:on|for) \D*(?:q\d|`)", words, re.I):
        return True
    if experiments.named_in(words) - experiments.named_in(" ".join(bullet.text for bullet in step.children)):
        return False
    runs = re.match(r"(?:run|perform|execute|do|conduct)\b", words, re.I)
    names_qubits = re.sub(r"\b(?:all|each|every|both) (?=qubit|pair)", "", words, flags=re.I)
    return (
        is_label(names_qubits)
        and not runs
        and (step.text.endswith(":") or not pattern("{VERB}").match(words))
    )


def rearranged(step: Step) -> Step:
    """A question whose answers are sub-bullets, or an action whose values are, in the usual form."""
    texts = [bullet.text for bullet in step.children]
    if texts and all(pattern("{QUANTITY}[,.]?").fullmatch(text) for text in texts):
        values = ", ".join(text.rstrip(",.") for text in texts)
        return replace(step, text=f"{step.text.rstrip(':')}: {values}", children=())
    question = pattern("{QUESTION}").search(step.text)
    if not (question and texts and pattern("{YES}|{NO}").match(texts[0])):
        return step
    condition = question["whether"] or question["bare"] or f"{question['name']} is {question['rest']}"
    words = {"{YES}": f"If {condition}, ", "{NO}": f"Unless {condition}, "}
    answers = []
    for bullet in step.children:
        found, rule = next(
            ((m, rule) for answer, rule in words.items() if (m := pattern(answer).match(bullet.text))),
            (None, ""),
        )
        answers.append(
            replace(bullet, text=("Otherwise, " if answers else rule) + bullet.text[found.end() :])
            if found
            else bullet
        )
    return replace(step, text=step.text[: question.start()], children=tuple(answers))


def split_at_otherwise(step: Step) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """The sub-bullets that are a rule's body, and those from its "otherwise" or "until" on."""
    kinds = [kind_of(bullet) for bullet in step.children]
    for index, (bullet, kind) in enumerate(zip(step.children, kinds, strict=True)):
        if index and kind in ("otherwise", "until") and not {"if", "unless", "verdict"} & {*kinds[:index]}:
            rest = step.children[index + 1 :]
            takes_rest = bullet.text.endswith(":") and not bullet.children
            return step.children[:index], (replace(bullet, children=rest),) if takes_rest else (bullet, *rest)
    return step.children, ()
