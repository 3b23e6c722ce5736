"""Reads an instruction as a call of one given tool or procedure, as far as rules can.

Qubits, switches and units are settled here. What stays open is which field each number is for, and whether
the other words ask for something else.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ...tools.errors import InputError
from ...tools.quantities import NUMBER, convert
from ...tools.spans import Span, readers_of
from ..plan import Reference
from .amounts import Amount, amounts_of
from .calls import Call, Refusal
from .english import KNOBS, stems
from .instruction import Instruction
from .options import read_option
from .profile import Profile, Slot, ToolProfile
from .qubits import Selection, select
from .titles import Title
from .tokens import Token, at, phrase, tokenize, word
from .validation import check_coupling, check_schema, targets_for

Part = Literal["qubits", "apart", "on", "off", "choice", "span"]
"""What a token has been taken for. A qubit is "apart" if it is not listed with the others."""

_SPAN = "⟦"
_SPAN_WORDS = 8
"""So many of a circuit's words show what it is. The rest would only make the instruction long."""
_LINKS = stems("= : of set to equal")


@dataclass(frozen=True, eq=False)
class Reading:
    profile: Profile
    instruction: Instruction
    targets: list[list[str]] | None
    values: dict[str, Any]
    """The arguments that need no judgement."""
    parts: dict[int, Part]
    amounts: list[Amount] = field(default_factory=list)

    def call(self, slots: Sequence[Slot | None]) -> Call:
        """The call in which each amount goes to the field in its place, or to none."""
        values = dict(self.values)
        for amount, slot in zip(self.amounts, slots, strict=True):
            if slot and values.setdefault(slot.name, amount.values[slot]) != amount.values[slot]:
                raise InputError(f"Cannot place '{amount.token.text}': {slot.name} would get two values.")
        references = {name: value for name, value in values.items() if isinstance(value, Reference)}
        arguments = {name: value for name, value in values.items() if name not in references}
        if not isinstance(self.profile, ToolProfile):
            assert isinstance(self.profile, Title)
            return Call(None, self.profile.procedure, arguments, references, self.targets)
        tool = self.profile.tool
        call = Call(tool.name, None, arguments, references, self.targets)
        check_schema(tool, call)
        check_coupling(tool, call, self.instruction.chip)
        return call


def read(instruction: Instruction, profile: Profile) -> Reading:
    """Raises `InputError` if a qubit, a number or a variable can have no place."""
    if isinstance(profile, ToolProfile):
        reading = _as_tool(instruction, profile)
    else:
        assert isinstance(profile, Title)
        reading = _as_procedure(instruction, profile)
    tokens = reading.instruction.tokens
    if not any(token.kind == "word" for token in tokens):
        raise InputError("No word says what to do.")
    for index, token in enumerate(tokens):
        if token.ticked and index not in reading.parts and not _is_a_name(tokens, index, profile):
            message = f"`{token.text}` is not bound, and no earlier step gives it."
            raise Refusal(f"{message} Bind it with --bind {token.text}=...", unbound=token.text)
    return replace(reading, amounts=amounts_of(tokens, reading.parts, profile))


def _is_a_name(tokens: Sequence[Token], index: int, profile: Profile) -> bool:
    """Whether a word in backticks names the tool, or a field that is given a value, and so is no variable."""
    stem = tokens[index].stem
    is_given = any(at(tokens, index + ahead).text in ("=", ":") for ahead in (1, 2, 3))
    return stem in profile.name_words or (is_given and any(stem in slot.parts for slot in profile.slots))


def _as_tool(instruction: Instruction, profile: ToolProfile) -> Reading:
    tool = profile.tool
    instruction, spans, inside = _with_spans(_reworded_for(instruction, profile), profile)
    tokens = instruction.tokens
    selection = select(tokens, instruction.chip, tool.acts_on)
    targets = targets_for(tool.acts_on, _with_span_qubits(selection.groups, spans), instruction.chip)
    values = {"qubits": [qubit for target in targets for qubit in target]} if targets else {}
    values |= {name: span.value for name, span in spans.items()}
    parts = _parts_of(selection)
    parts.update(dict.fromkeys(inside, "span"))
    for slot in profile.slots:
        if slot.name not in readers_of(tool) and (found := read_option(tokens, slot)):
            values[slot.name] = value = found[0]
            part: Part = "on" if value is True else "off" if value is False else "choice"
            parts.update(dict.fromkeys(found[1], part))
    return Reading(profile, instruction, targets, values, parts)


def _parts_of(selection: Selection) -> dict[int, Part]:
    return {index: "apart" if index in selection.apart else "qubits" for index in selection.used}


def _reworded_for(instruction: Instruction, profile: Profile) -> Instruction:
    """Without quotation marks if no field holds text, and with "±0.02" as a range if none holds a span."""
    text, tokens = instruction.text, instruction.tokens
    is_centred = any(token.text == "±" and at(tokens, i - 1).is_amount for i, token in enumerate(tokens))
    if not is_centred and not any(slot.is_span for slot in profile.slots):
        text = re.sub(rf"(?:±|\+/?-) ?({NUMBER})", r"-\1 to \1", text)
    if not any(slot.input.type is str for slot in profile.slots) and "qasm" not in text.lower():
        text = _unquoted(text, (token.text for token in tokens if token.kind == "quote"))
    return instruction if text == instruction.text else instruction.reworded(text)


def _unquoted(text: str, quotes: Iterable[str]) -> str:
    for quote in quotes:
        text = re.sub(rf"""["'“]({re.escape(quote)})["'”]""", r"\1", text)
    return text


def _with_spans(
    instruction: Instruction, profile: ToolProfile
) -> tuple[Instruction, dict[str, Span], list[int]]:
    """The stretches that fields read for themselves, and the tokens that stand for them."""
    readers = readers_of(profile.tool)
    text, spans, words = instruction.scope.with_qubits_spelled_out(instruction.text), {}, []
    for name, reader in readers.items():
        if span := reader.read(text):
            words += [one.text for one in tokenize(text[span.start : span.end]) if one.is_content][
                :_SPAN_WORDS
            ]
            before = re.sub(r"\b(?:after|following)\s*$", "", text[: span.start], flags=re.IGNORECASE)
            text, spans[name] = f"{before} {_SPAN} {text[span.end :]}", span
    if not spans:
        return instruction, {}, []
    instruction, tokens, inside = instruction.reworded(text), [], []
    for token in instruction.tokens:
        if token.text == _SPAN:
            inside += range(len(tokens), len(tokens) + len(words))
        tokens += map(word, words) if token.text == _SPAN else [token]
    return replace(instruction, tokens=tokens), spans, inside


def _with_span_qubits(groups: list[tuple[str, ...]], spans: Mapping[str, Span]) -> list[tuple[str, ...]]:
    inside = dict.fromkeys(qubit for span in spans.values() for qubit in span.qubits)
    outside = {qubit.casefold() for group in groups for qubit in group}
    if groups and (missing := [qubit for qubit in inside if qubit.casefold() not in outside]):
        raise InputError(f"{', '.join(missing)} is used, but is not among the qubits to act on.")
    return groups or [(qubit,) for qubit in inside]


def _as_procedure(instruction: Instruction, title: Title) -> Reading:
    quotes = [
        one.text for one in instruction.tokens if one.kind == "quote" and title.said_in(phrase(one.text))
    ]
    if (text := _unquoted(instruction.text, quotes)) != instruction.text:
        instruction = instruction.reworded(text)
    values, taken = _variables(instruction.tokens, title)
    tokens = [token for index, token in enumerate(instruction.tokens) if index not in taken]
    kind = "pair" if title.on_pairs else "group" if len(title.qubit_variables) > 1 else "qubit"
    try:
        selection = select(tokens, instruction.chip, kind)
    except InputError:  # "Q1-Q8" is no range on this device, but may be a pair.
        selection = select(tokens, instruction.chip, "group")
    if not title.on_pairs and any(len(group) > 1 for group in selection.groups):
        kind = "group"
    targets = targets_for(kind, selection.groups, instruction.chip)
    instruction = replace(instruction, tokens=tokens) if taken else instruction
    return Reading(
        title, instruction, targets, _qubit_variables(title, targets) | values, _parts_of(selection)
    )


def _qubit_variables(title: Title, targets: list[list[str]] | None) -> dict[str, Any]:
    names = title.qubit_variables
    if not targets or not names:
        return {}
    if len(names) == 1:
        return {names[0]: [qubit for target in targets for qubit in target]}
    if any(len(target) != len(names) for target in targets):
        raise InputError(f"It needs {len(names)} qubits: {', '.join(names)}.")
    return {name: [target[place] for target in targets] for place, name in enumerate(names)}


def _variables(tokens: Sequence[Token], title: Title) -> tuple[dict[str, Any], set[int]]:
    """The title's other variables, and the tokens that give them. A named value goes before a placed one."""
    free = [name for name in title.before if name not in title.qubit_variables]
    values: dict[str, Any] = {}
    taken = {i for name in title.qubit_variables for i in range(len(tokens)) if _is_key(tokens, i, name)}
    for named in (True, False):
        for index, token in enumerate(tokens):
            if not (token.is_amount or token.kind == "quote") or token.stem in title.words or index in taken:
                continue
            for name in free:
                label = _label(tokens, index, name)
                lead = at(tokens, index - 1).stem
                is_placed = lead == title.before[name] or (len(free) == 1 and lead in ("at", "with"))
                fits = bool(label or phrase(name)[-1] in token.label) if named else is_placed
                if fits and name not in values and _suits(name, token):
                    values[name] = token.reference or _typed(token)
                    taken |= {index, *label}
                    break
    return values, taken


def _is_key(tokens: Sequence[Token], index: int, name: str) -> bool:
    return tokens[index].kind == "word" and tokens[index].text == name and at(tokens, index + 1).text == "="


def _label(tokens: Sequence[Token], index: int, name: str) -> range:
    """The words beside a value that are the variable's name, with any that link the two."""
    words, start = phrase(name), index
    while at(tokens, start - 1).stem in _LINKS:
        start -= 1
    if at(tokens, start - 1).stem != words[-1]:
        return range(index + 1, index + 1 + (at(tokens, index + 1).stem in words))
    while at(tokens, start - 1).stem in words:
        start -= 1
    return range(start, index)


def _typed(token: Token) -> str:
    return f"{token.value:.15g} {token.unit}".strip() if token.kind == "number" else token.text


def _suits(name: str, token: Token) -> bool:
    """Whether a variable that is called `frequency`, say, gets one."""
    unit = KNOBS.get(phrase(name)[-1])
    if unit not in ("Hz", "rad") or token.kind != "number":
        return True
    try:
        convert(token.value, token.unit or "", unit)
    except InputError:
        return False
    return True
