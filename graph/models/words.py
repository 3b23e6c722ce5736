"""Reads a model's answer to an instruction as a call, and holds it to the instruction's words."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import dropwhile
from typing import Any, Literal, get_args, get_origin

from ...knowledge_base.catalogue import Entry, name_of
from ...knowledge_base.procedures import Procedure
from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.experiment import Tool
from ...tools.spans import readers_of
from ..plan import Reference
from ..translation import Call, Scope
from ..translation.english import FILLER, stems
from ..translation.qubits import select
from ..translation.titles import Title
from ..translation.tokens import Token, occurrences, phrase, split_names, tokenize
from ..translation.validation import check_coupling, check_schema, targets_for
from . import grounding
from .arguments import amounts_in, by_name, read_value
from .grounding import Amount
from .shortlist import arguments_of

_JOINT = re.compile(r"[,;&]| (?:and|then|followed by) ", re.I)
_OPENING = FILLER | stems("measure run do then")


class Words:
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
        if isinstance(chosen, Procedure):
            call = self._procedure(chosen, qubits, typed)
        else:
            call = self._tool(chosen, qubits, typed)
            self._check_options(chosen, call)
            self._check_only_action(chosen, entries)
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
        check_coupling(tool, call, self.chip)
        return call

    def _without_spans(self, tool: type[Tool]) -> tuple[str, dict[str, Any], list[str]]:
        """The text less what fields such as a circuit read for themselves, their values and their qubits."""
        text, values, qubits = self.scope.with_qubits_spelled_out(self.text), {}, []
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
        is_grouped = title.on_pairs or any(group[1:] for group in groups)
        targets = targets_for(kind if is_grouped else "qubit", groups, self.chip)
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

    def _check_options(self, tool: type[Tool], call: Call) -> None:
        """A switch that the words name, or a choice that they spell, must be set."""
        for name, field in tool.inputs().items():
            choices = get_args(field.type) if get_origin(field.type) is Literal else ()
            cues = [name] if field.type is bool else [choice for choice in choices if isinstance(choice, str)]
            is_said = any(occurrences(phrase(cue), self._plain) for cue in cues)
            if is_said and name not in call.arguments and not call.arguments.keys() & readers_of(tool):
                raise InputError(f"It leaves out {name}.")

    def _check_only_action(self, tool: type[Tool], entries: Sequence[Entry]) -> None:
        """In "T1, then an echo" each part begins with a tool's name, and one call cannot do both."""
        names = {phrase(entry.name): entry.name for entry in entries if not isinstance(entry, Procedure)}
        begun = set()
        for part in _JOINT.split(self.text):
            start = tuple(dropwhile(lambda stem: stem in _OPENING, phrase(part)))
            fitting = [name for name in names if start[: len(name)] == name]
            begun |= {names[max(fitting, key=len)]} if fitting else set()
        if tool.name in begun and (others := begun - {tool.name}):
            raise InputError(f'It leaves out {min(others)}. If one call cannot do all, choose "none".')

    @cached_property
    def _plain(self) -> list[Token]:
        return split_names(tokenize(self.text))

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
