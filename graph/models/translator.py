"""The translator with a model: one call picks among the retrieved entries and fills in the arguments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...knowledge_base.catalogue import Entry, name_of
from ...knowledge_base.procedures import Procedure
from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.experiment import Tool
from ...tools.spans import readers_of
from ..plan import Reference
from ..translation import Call, Refusal, Scope
from ..translation.english import FILLER
from ..translation.procedure_calls import Title
from ..translation.qubits import select
from ..translation.tokens import Token, phrase
from ..translation.validation import check_length, check_schema, targets_for
from . import grounding
from .arguments import amounts_in, by_name, read_value
from .forms import Asker, InvalidAnswer, assignments, form, one_of
from .grounding import Amount
from .shortlist import Shortlist, arguments_of, describe_entries

NONE = "none"


@dataclass(frozen=True)
class ModelTranslator:
    asker: Asker
    shortlist: Shortlist
    chip: Chip

    def translate(self, text: str, scope: Scope) -> Call:
        check_length(text)
        text = " ".join(text.split())
        if call := _word_for_word(text, scope):
            return call
        try:
            words = _Words(text, scope, self.chip)
        except InputError as error:
            raise self._refusal(str(error), text, scope) from None
        for entries in self.shortlist.rounds(text, scope):
            try:
                if call := self._ask(words, entries):
                    return replace(call, by_model=True)
            except InvalidAnswer as error:
                raise self._refusal(str(error), text, scope) from None
        raise self._refusal(f"No single experiment or procedure does '{text[:80]}'.", text, scope)

    def _ask(self, words: "_Words", entries: Sequence[Entry]) -> Call | None:
        shape = form(
            "Call",
            experiment_or_procedure=one_of([*map(name_of, entries), NONE]),
            qubits=list[str],
            arguments=assignments(name for entry in entries for name in arguments_of(entry)),
        )
        earlier = (
            f"\nEarlier values: {', '.join(f'`{name}`' for name in words.values)}" if words.values else ""
        )
        content = f"{describe_entries(entries)}{earlier}\n\nInstruction: {words.text}"
        return self.asker.ask("translation", content, shape, partial(words.call, entries))

    def _refusal(self, message: str, text: str, scope: Scope) -> Refusal:
        nearest = [name_of(entry) for entry in self.shortlist.ranked(text, scope)[:3]]
        return Refusal(f"{message} Nearest: {', '.join(nearest)}.", nearest)


def _word_for_word(text: str, scope: Scope) -> Call | None:
    """A step that repeats a title of its own file leaves nothing to ask. The variables are inherited."""
    for procedure in scope.procedures:
        is_title = text.rstrip(".").casefold() == procedure.title.rstrip(".").casefold()
        if is_title and procedure not in scope.excluded and set(procedure.variables) <= set(scope.variables):
            return Call(procedure=procedure)
    return None


class _Words:
    """An instruction, and the call that a model's answer to it stands for."""

    def __init__(self, text: str, scope: Scope, chip: Chip) -> None:
        self.text, self.scope, self.chip = text, scope, chip
        self.tokens = self._read(text)
        grounding.qubits_named(self.tokens, chip, "group")  # an unknown qubit needs no model to refuse it
        said = set(phrase(text)) - FILLER
        self.values = [
            name
            for name, output in scope.values.items()
            if any(said.intersection(phrase(words)) for words in (name, *output.aliases))
        ]
        """The earlier values that the instruction may be speaking of."""

    def call(self, entries: Sequence[Entry], answer: Any) -> Call | None:
        """Raises `InputError` unless the call holds all of the instruction's values, and no others."""
        chosen = next((e for e in entries if name_of(e) == answer.experiment_or_procedure), None)
        if chosen is None:
            return None
        given = by_name(answer.arguments, arguments_of(chosen), name_of(chosen))
        typed = {name: text for name, text in given.items() if text is not None}
        qubits = self._read(", ".join(answer.qubits))
        call = (
            self._procedure(chosen, qubits, typed)
            if isinstance(chosen, Procedure)
            else self._tool(chosen, qubits, typed)
        )
        self._check_references(call)
        return call

    def _tool(self, tool: type[Tool], qubits: list[Token], typed: dict[str, str]) -> Call:
        rest, arguments, inside = self._without_spans(tool)
        references: dict[str, Reference] = {}
        amounts: list[Amount] = []
        for name in [name for name in typed if name not in arguments]:
            field, tokens = tool.inputs()[name], self._read_value(typed[name])
            if len(tokens) == 1 and (reference := tokens[0].reference):
                if tokens[0].unit not in (None, field.unit):
                    raise InputError(f"{name} cannot take `{reference.name}`, which has another unit.")
                references[name] = reference
                amounts += grounding.amounts_of(tokens[0])
                continue
            reader = readers_of(tool).get(name)
            span = reader.read(typed[name]) if reader else None
            arguments[name] = span.value if span else read_value(name, field, typed[name], tokens)
            amounts += amounts_in(name, field, typed[name] if span else arguments[name])
        groups = select(qubits, self.chip, tool.acts_on).groups or [(qubit,) for qubit in inside]
        targets = targets_for(tool.acts_on, groups, self.chip)
        names = self._checked_qubits(targets or [], tool.acts_on)
        grounding.check_amounts(self._read(rest), amounts, tool.inputs())
        call = Call(tool.name, None, ({"qubits": names} if names else {}) | arguments, references, targets)
        check_schema(tool, call)
        return call

    def _without_spans(self, tool: type[Tool]) -> tuple[str, dict[str, Any], list[str]]:
        """The text less what fields such as a circuit read for themselves, their values and their qubits."""

        def spelled_out(found: re.Match[str]) -> str:
            value = self.scope.variables.get(found[1])
            is_flat = isinstance(value, list) and all(isinstance(name, str) for name in value)
            return " and ".join(value or ()) if is_flat else found[0]

        text, values, qubits = re.sub(r"`(\w+)`", spelled_out, self.text), {}, []
        for name, reader in readers_of(tool).items():
            if span := reader.read(text):
                text, values[name] = f"{text[: span.start]} , {text[span.end :]}", span.value
                qubits += span.qubits
        return text, values, list(dict.fromkeys(qubits))

    def _procedure(self, procedure: Procedure, qubits: list[Token], typed: dict[str, str]) -> Call:
        arguments: dict[str, Any] = {}
        references: dict[str, Reference] = {}
        amounts: list[Amount] = []
        for name, text in typed.items():
            tokens = self._read_value(text)
            amounts += [amount for token in tokens for amount in grounding.amounts_of(token)]
            if any(token.kind == "qubits" for token in tokens):
                arguments[name] = select(tokens, self.chip, "group").qubits
            elif len(tokens) == 1 and tokens[0].reference:
                references[name] = tokens[0].reference
            elif text.strip("`") in self.scope.variables:
                arguments[name] = self.scope.variables[text.strip("`")]
            elif any(token.is_amount for token in tokens) or text.casefold() in self.text.casefold():
                arguments[name] = text
            else:
                raise InputError(f"{name} = {text!r:.60} is not in the instruction.")
        held = [[qubit] for value in arguments.values() if isinstance(value, list) for qubit in value]
        title = Title(procedure)
        kind = "pair" if title.on_pairs else "group"
        groups = select(qubits, self.chip, kind).groups or held
        targets = targets_for(
            kind if any(group[1:] for group in groups) or kind == "pair" else "qubit", groups, self.chip
        )
        names = self._checked_qubits(targets or [], kind)
        if invented := {qubit for (qubit,) in held} - set(names):
            raise InputError(f"{', '.join(sorted(invented))} is not among the qubits.")
        grounding.check_amounts(self.tokens, amounts)
        free = [name for name in title.qubit_variables if name not in arguments]
        if names and len(free) == 1 and not held:
            arguments[free[0]] = names
        return Call(procedure=procedure, arguments=arguments, references=references, targets=targets)

    def _checked_qubits(self, targets: list[list[str]], acts_on: str) -> list[str]:
        names = [qubit for target in targets for qubit in target]
        written = grounding.qubits_named(self.tokens, self.chip, acts_on)
        if set(names) != written:
            said = dict.fromkeys(token.text for token in self.tokens if token.kind == "qubits")
            raise InputError(f"The qubits must be those of the instruction: {', '.join(said) or 'none'}.")
        return names

    def _check_references(self, call: Call) -> None:
        used = {reference.name for reference in call.references.values()}
        written = {token.reference.name: token.text for token in self.tokens if token.reference}
        if dropped := [text for name, text in written.items() if name not in used]:
            raise InputError(f"It leaves out `{dropped[0]}`.")
        if invented := used - written.keys() - set(self.values):
            raise InputError(f"The instruction does not speak of `{min(invented)}`.")

    def _read(self, text: str) -> list[Token]:
        return grounding.read(text, self.scope, self.chip)

    def _read_value(self, text: str) -> list[Token]:
        return self._read(f"= {text}")[1:]  # after "=", a name is a value and not a thing to measure
