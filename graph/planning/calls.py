"""Translates a draft's instruction into calls: one, or several where it says "T1 and echo"."""

import re
from dataclasses import replace

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from ..plan import Reference
from ..translation import Call, Refusal, Scope, Translator
from .drafts import Draft
from .loops import values_of
from .mentions import Experiments, naming_words, title_name
from .pointers import from_steps, with_variables, without_steps
from .values import Given
from .vocabulary import VERB, pattern

MAX_PARTS = 12
"""An instruction with more commas and conjunctions than this is only tried as a whole."""

_JOINT = re.compile(r"(?:,? (?:and|&|as well as|plus|[+/]) |, )(?![-+.\d`]|q\d|qubit \d)", re.I)
_PREPOSITION = r"(?:on|with|to|from|up|at|for|of|using)\b"
_OUT_OF_ORDER = re.compile(r"\b(?:before\w*|prior|instead|rather|or|same time|parallel)\b|. after\b", re.I)
_SWEEP_FIELDS = ("start", "stop", "center", "qubits")
_NUMBER_FROM_PYTHON = "="


class Calls:
    def __init__(self, translator: Translator, knowledge_base: KnowledgeBase) -> None:
        self.translator, self.tools = translator, knowledge_base.tools
        self._names = [words for words in map(naming_words, self.tools) if words]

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
            calls = self._listed(instruction, calls[0][1], scope) or calls
        except Refusal as refusal:
            self._refuse_recursion(instruction, scope)
            calls = self._several(instruction, scope) or self._for_each_value(instruction, scope)
            if not calls:
                raise Refusal(f"'{instruction}': {refusal}", refusal.nearest, refusal.unbound) from None
        for words, call in calls:
            means_procedure = call.procedure or re.search(r"\b(?:procedure|routine)\b", words, re.I)
            if (
                means_procedure and call.procedure not in scope.procedures
            ):  # the file's own would go before it
                self._refuse_recursion(words, scope)
            if call.experiment:
                self._refuse_own_title(words, call.experiment, scope)
                self._refuse_control(f"{words} {changes}".strip(), call.experiment)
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
        if call and call.procedure and call.procedure in scope.excluded:
            raise _recursion(scope, call.procedure)

    def _refuse_own_title(self, instruction: str, experiment: str, scope: Scope) -> None:
        """Inside "Drift correction", "the drift correction" is that again, and not some experiment."""
        if Experiments([self.tools[experiment]]).named_in(instruction):
            return
        for procedure in scope.excluded:
            name = title_name(procedure.title)
            if " " in name and name.casefold() in instruction.casefold():
                raise _recursion(scope, procedure)

    def _refuse_control(self, instruction: str, experiment: str) -> None:
        """A rule that was not understood must not pass as an instruction because it names an experiment."""
        tool = self.tools[experiment]
        own_words = " ".join([tool.name, tool.__doc__ or "", *tool.phrasings, *tool.inputs()]).lower()
        for word in pattern("{UNREAD_RULE}").findall(instruction):
            if word.lower() not in own_words:
                raise InputError(
                    f"Cannot read '{word}' in '{instruction}'. Write the rule as a sentence of its own."
                )

    def _listed(self, instruction: str, whole: Call, scope: Scope) -> list[tuple[str, Call]]:
        """Two calls for "Rabi, pingpong", although a translator may read it as a name for one."""
        if not self._names_several(instruction):
            return []
        calls = self._several(instruction, scope)
        keeps_values = not whole.references or any(call.references for _, call in calls)
        is_list = all(naming_words(call.experiment or "") <= naming_words(words) for words, call in calls)
        differ = len({call.experiment for _, call in calls}) > 1
        return calls if keeps_values and is_list and differ and not whole.procedure else []

    def _names_several(self, words: str) -> bool:
        pieces = [naming_words(piece) for piece in _JOINT.split(words)]
        return sum(any(name <= piece for name in self._names) for piece in pieces) > 1

    def _for_each_value(self, instruction: str, scope: Scope) -> list[tuple[str, Call]]:
        """A call for each of "with 200, 500 and 1000 shots", unless those could be the points of a sweep."""
        listed = pattern(r"(?<!between )(?<!from )(?<!qubits ){LIST}").search(instruction)
        values = values_of(listed[0]) if listed else []
        texts = (
            [instruction.replace(listed[0], v) for v in values] if listed and len(values) <= MAX_PARTS else []
        )
        calls = [(words, call) for words in texts if (call := self._try(words, scope))]
        if not calls or len(calls) < len(texts):
            return []
        varied = {
            key
            for _, call in calls
            for key, value in call.arguments.items()
            if value != calls[0][1].arguments.get(key)
        }
        is_end = varied == {"stop"} and re.search(r"\b(?:(?:up|out) to|stop\w*|end\w*)\b", instruction, re.I)
        return calls if len(varied) == 1 and (is_end or varied.isdisjoint(_SWEEP_FIELDS)) else []

    def _several(self, instruction: str, scope: Scope) -> list[tuple[str, Call]]:
        joints = list(_JOINT.finditer(instruction))
        if not 0 < len(joints) < MAX_PARTS or _OUT_OF_ORDER.search(instruction):
            return []
        calls: list[tuple[str, Call]] = []
        start = 0
        while start < len(instruction):
            ends = [(j.start(), j.end()) for j in joints if j.start() > start]
            ends += [(len(instruction),) * 2] if start else []
            ends.sort(key=lambda end: (self._names_several(instruction[start : end[0]]), -end[0]))
            for end, following in ends:  # the longest first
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


def _recursion(scope: Scope, again: Procedure) -> InputError:
    chain = " -> ".join(f"'{p.title}'" for p in (*scope.excluded, again) if p.title)
    return InputError(f"This is an endless recursion: {chain}.")
