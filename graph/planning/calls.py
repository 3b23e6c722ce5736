"""Translates a draft's instruction into calls: one, or several where it says "T1 and echo"."""

import re
from dataclasses import replace

from ...knowledge_base import KnowledgeBase
from ...tools.errors import InputError
from ..plan import Reference
from ..translation import Call, Refusal, Scope, Translator
from .drafts import Draft
from .pointers import from_steps, with_variables, without_steps
from .values import Given
from .vocabulary import CONTROL_WORD, VERB

MAX_PARTS = 12
"""An instruction with more commas and conjunctions than this is only tried as a whole."""

_JOINT = re.compile(r"(?:,? (?:and|&|as well as) |, )(?![-+.\d`]|q\d|qubit \d)", re.I)
_PREPOSITION = r"(?:on|with|to|from|up|at|for|of|using)\b"
_OUT_OF_ORDER = re.compile(r"\b(?:before\w*|prior|instead|rather|or|same time|parallel)\b|. after\b", re.I)
_NUMBER_FROM_PYTHON = "="


class Calls:
    def __init__(self, translator: Translator, knowledge_base: KnowledgeBase) -> None:
        self.translator, self.tools = translator, knowledge_base.tools

    def of(self, draft: Draft, scope: Scope, given: list[Given]) -> list[tuple[str, Call]]:
        """Each call with the words that it came from."""
        instruction, stored = with_variables(draft.instruction, given)
        instruction, steps = without_steps(instruction)
        changes, stored_in_changes = with_variables(draft.changes, given)
        stored |= stored_in_changes
        scope = replace(
            scope,
            variables={**scope.variables, **{name: found.reference for name, found in stored.items()}},
            values={**{found.reference.name: found.output for found in stored.values()}, **scope.values},
        )
        *earlier, (words, last) = self._all(instruction, changes, scope)
        last = replace(last, references=from_steps(last.references, steps, given))
        return [*earlier, (words if earlier or changes else draft.instruction, last)]

    def _all(self, instruction: str, changes: str, scope: Scope) -> list[tuple[str, Call]]:
        try:
            calls = [(instruction, self._one(instruction, scope))]
        except Refusal as refusal:
            self._refuse_recursion(instruction, scope)
            calls = self._several(instruction, scope)
            if not calls:
                raise Refusal(f"'{instruction}': {refusal}", refusal.nearest) from None
        for words, call in calls:
            means_procedure = call.procedure or re.search(r"\b(?:procedure|routine)\b", words, re.I)
            if (
                means_procedure and call.procedure not in scope.procedures
            ):  # the file's own would go before it
                self._refuse_recursion(words, scope)
            if call.experiment:
                self._refuse_control(words, call.experiment)
        if changes:
            return [
                (f"{words}, again {changes}", self._changed(call, changes, scope)) for words, call in calls
            ]
        return calls

    def _one(self, instruction: str, scope: Scope) -> Call:
        # A bare number is refused where a unit is needed, but one from Python is in SI units. So it
        # passes through the translator as a value that is yet to come.
        numbers = {
            _NUMBER_FROM_PYTHON + name: v for name, v in scope.variables.items() if isinstance(v, float | int)
        }
        variables = {name[1:]: Reference(name=name) for name in numbers}
        call = self.translator.translate(
            instruction, replace(scope, variables={**scope.variables, **variables})
        )
        known = {
            field: numbers[r.name] if (r.scale, r.shift) == (1, 0) else numbers[r.name] * r.scale + r.shift
            for field, r in call.references.items()
            if r.name in numbers
        }
        later = {field: reference for field, reference in call.references.items() if field not in known}
        return replace(call, arguments=call.arguments | known, references=later)

    def _try(self, instruction: str, scope: Scope) -> Call | None:
        try:
            return self._one(instruction, scope)
        except Refusal:
            return None

    def _refuse_recursion(self, instruction: str, scope: Scope) -> None:
        if not any(procedure.title for procedure in scope.excluded):
            return
        call = self._try(instruction, replace(scope, excluded=()))
        if call and call.procedure in scope.excluded:
            chain = " -> ".join(f"'{p.title}'" for p in (*scope.excluded, call.procedure) if p and p.title)
            raise InputError(f"This is an endless recursion: {chain}.")

    def _refuse_control(self, instruction: str, experiment: str) -> None:
        """A rule that was not understood must not pass as an instruction because it names an experiment."""
        tool = self.tools[experiment]
        own_words = " ".join([tool.name, tool.__doc__ or "", *tool.phrasings, *tool.inputs()]).lower()
        for word in CONTROL_WORD.findall(instruction):
            if word.lower() not in own_words:
                raise InputError(
                    f"Cannot read '{word}' in '{instruction}'. Write the rule as a sentence of its own."
                )

    def _several(self, instruction: str, scope: Scope) -> list[tuple[str, Call]]:
        joints = list(_JOINT.finditer(instruction))
        if not 0 < len(joints) < MAX_PARTS or _OUT_OF_ORDER.search(instruction):
            return []
        calls: list[tuple[str, Call]] = []
        start = 0
        while start < len(instruction):
            ends = [(j.start(), j.end()) for j in joints if j.start() > start]
            ends += [(len(instruction),) * 2] if start else []
            for end, following in reversed(ends):
                words = instruction[start:end]
                call = self._try(words, scope)
                if call and (not start or self._stands_alone(words, call)):
                    calls.append((words, call))
                    start = following
                    break
            else:
                return []
        return self._sharing_the_end(calls, scope)

    def _stands_alone(self, words: str, call: Call) -> bool:
        """Whether it is an instruction, and not an argument that the one before it cannot take."""
        if re.match(VERB, words, re.I):
            return True
        if re.match(
            rf"(?:\w+ed|(?:cent|start|stopp|end|sweep|go)\w*ing) (?:{_PREPOSITION}|around)", words, re.I
        ):
            return False
        if set(call.arguments) - {"qubits"} or call.references:
            return bool(
                re.match(rf"(?:an? )?(?:[^\s=]+ ){{1,3}}{_PREPOSITION}", words, re.I)
            ) and not re.match(_PREPOSITION, words, re.I)
        return not re.match(rf"{_PREPOSITION}|not?\b|without", words, re.I)

    def _sharing_the_end(self, calls: list[tuple[str, Call]], scope: Scope) -> list[tuple[str, Call]]:
        """In "T1 and echo on Q1 with 500 shots" the end goes for both, where both can take it."""
        words, last = calls[-1]
        end = None if re.match(VERB, words, re.I) else re.search(rf" {_PREPOSITION}.*", words, re.I)
        shared = []
        for words, call in calls[:-1]:
            bare = not (call.arguments or call.references or call.targets)
            longer = self._try(words + end[0], scope) if end and bare else None
            call = (
                longer
                if longer and (longer.experiment, longer.procedure) == (call.experiment, call.procedure)
                else call
            )
            shared.append(
                (
                    words,
                    replace(
                        call,
                        targets=call.targets or (None if any(c.targets for _, c in shared) else last.targets),
                    ),
                )
            )
        return [*shared, calls[-1]]

    def _changed(self, call: Call, changes: str, scope: Scope) -> Call:
        name = call.experiment or re.sub(
            r"(?: on| at| for)? `\w+`", "", call.procedure.title if call.procedure else ""
        )
        words = f"{name.replace('_', ' ')} {re.sub('^for ', 'on ', changes)}"
        change = self._one(words, scope)
        if (change.experiment, change.procedure) != (call.experiment, call.procedure):
            raise InputError(f"Cannot repeat {name} '{changes}'. Write the step out.")
        given = change.arguments.keys() | change.references.keys()
        return replace(
            call,
            arguments={name: value for name, value in call.arguments.items() if name not in given}
            | change.arguments,
            references={name: value for name, value in call.references.items() if name not in given}
            | change.references,
            targets=change.targets or call.targets,
        )
