"""Settles what a mention of an experiment means, once all of a procedure's actions are known."""

import re
from dataclasses import replace

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from .drafts import located
from .mentions import Experiments, named, naming_words
from .statements import Again, Block, Do, Goto, If, Retry, Statement, walk
from .vocabulary import pattern


def settle_names(statements: list[Statement], experiments: Experiments, procedure: Procedure) -> None:
    subjects = {name for statement in walk(statements) if naming_words(name := _name_in(statement))}
    blocks = [statements, *(s.body for s in walk(statements) if isinstance(s, Block))]
    for block in blocks:
        block[:] = [part for statement in block for part in _apart(statement, subjects, experiments)]
    actions = [statement for statement in walk(statements) if isinstance(statement, Do)]
    for block in reversed(blocks):
        for statement in list(block):
            with located(procedure.place(statement.line)):
                if _is_redundant(statement, actions):
                    block.remove(statement)
    for block in blocks:
        is_outer = block is statements
        block[:] = [
            s for statement in block for s in _with_action(statement, actions, experiments, is_outer=is_outer)
        ]
        if len(block) == 2 and isinstance(skip := block[0], Goto) and isinstance(action := block[1], Do):
            block[:] = _after_skipping(skip, action, actions)
    # A nested procedure may hold the experiment, so leaving it out would mean something there.
    if all(experiments.named_in(action.words) for action in actions):
        statements[:] = [
            s for statement in statements for s in _without_skip(statement, actions, experiments)
        ]


def _name_in(statement: Statement) -> str:
    match statement:
        case If():
            return statement.test.subject
        case Retry():
            return statement.subject
        case Again():
            return statement.name
        case Goto():
            return statement.phrase.parts.get("name", "")
    return ""


def _apart(statement: Statement, subjects: set[str], experiments: Experiments) -> list[Statement]:
    """Two actions for "run T1 and echo", if a rule is about just one, or one takes the other's value."""
    if not isinstance(statement, Do):
        return [statement]
    first, *rest = re.split(r"(,? and |, | \+ )", statement.words)
    pieces = [first]
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        if experiments.differ(pieces[-1], piece):
            pieces.append(piece)
        else:
            pieces[-1] += joint + piece
    passes_value = any(re.search(r"\b(?:measured|resulting|that|its|found)\b", piece) for piece in pieces[1:])
    is_singled_out = any(0 < len(named(name, pieces, str)) < len(pieces) for name in subjects)
    if not (passes_value or is_singled_out):
        return [statement]
    end = re.search(r" (?:on|with|for) .*", pieces[-1])  # it goes for those that say nothing of their own
    is_bare = [not pattern(r"{QUBITS}|{QUANTITY}").search(piece) for piece in pieces]
    shared = [piece + end[0] * bare if end else piece for piece, bare in zip(pieces, is_bare, strict=True)]
    return [
        *(replace(statement, words=words, names={}) for words in shared[:-1]),
        replace(statement, words=pieces[-1]),
    ]


def _is_redundant(action: Statement, actions: list[Do]) -> bool:
    if not (isinstance(action, Do) and action.is_implied):
        return False
    others = [other for other in actions if other is not action]
    same = named(action.words, others)
    if same and not set(same) & set(others[actions.index(action) :][:1]):
        raise InputError(f"'{action.words}' is not the next step. Write the steps in their order.")
    return bool(same)


def _with_action(
    statement: Statement, actions: list[Do], experiments: Experiments, *, is_outer: bool
) -> list[Statement]:
    """If no step runs the experiment, then "move on to a Ramsey" or "give the Ramsey 5 tries" does."""
    name = _name_in(statement)
    if not naming_words(name) or named(name, actions):
        return [statement]
    if isinstance(statement, Retry) and is_outer and name.lower() not in statement.words.lower():
        actions.append(Do(line=statement.line, words=name, sentence=statement.sentence))
        return [actions[-1], statement]
    is_action = (
        isinstance(statement, Goto) and "or_run" in statement.phrase.parts and experiments.named_in(name)
    )
    return [Do(line=statement.line, words=name) if is_action else statement]


def _after_skipping(skip: Goto, action: Do, actions: list[Do]) -> list[Statement]:
    """In "skip the echo and run DRAG", the DRAG is a later step, or else it runs in its place."""
    if skip.phrase.kind != "skip":
        return [skip, action]
    if named(action.words, actions[actions.index(action) + 1 :]):
        return [replace(skip, phrase=replace(skip.phrase, kind="goto", parts={"name": action.words}))]
    return [action, skip]


def _without_skip(statement: Statement, actions: list[Do], experiments: Experiments) -> list[Statement]:
    """Of an experiment that no step runs, "skip the RB" says nothing, and "skip it unless" says to run it."""
    is_unless = isinstance(statement, If) and statement.words.lower().startswith("unless")
    skip = statement.body[0] if isinstance(statement, If) and is_unless else statement
    name = _name_in(skip) if isinstance(skip, Goto) and skip.phrase.kind == "skip" else ""
    if not experiments.named_in(name) or named(name, actions):
        return [statement]
    if isinstance(statement, If):
        return [replace(statement, test=statement.test.opposite(), body=[Do(line=skip.line, words=name)])]
    return []
