"""Reads an instruction as a call of one given tool, or says why it is not one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ...tools.errors import InputError
from ...tools.quantities import NUMBER
from ...tools.spans import Span, readers_of
from ..plan import Reference
from .amounts import place_amounts
from .calls import Call
from .clauses import Role
from .descriptions import check_axes, descriptive_numbers, foreign_conditions, vain_wishes
from .english import DESCRIPTIVE, EXPLANATORY, FILLER, KNOBS, LITTLE, OBSERVABLES, SIZES, TECHNICAL, stems
from .instruction import Instruction
from .lexicon import Mention
from .options import read_option
from .profile import STARTS, STOPS, Profile, Slot
from .qubits import select
from .tokens import Token, at, occurrences
from .validation import check_coupling, check_schema, targets_for
from .wording import Wording, quoted

_PARAPHRASED_WORDS = 2
"""A goal in other words may have this many everyday words that the tool's texts lack."""
_DESCRIPTION = 3
"""So many of a tool's own words describe it as well as its name would."""


@dataclass
class _Form:
    """The arguments so far, and what they account for."""

    values: dict[str, Any]
    used: set[int]
    words: frozenset[str] = frozenset()

    def fill(self, slot: Slot, value: Any, tokens: set[int] | frozenset[int]) -> None:
        self.values[slot.name] = value
        self.used |= tokens
        self.words |= slot.words


def read_call(instruction: Instruction, profile: Profile, *, paraphrased: bool = False) -> Call:
    """Raises `InputError` unless every word has its place."""
    tool = profile.tool
    if profile in instruction.ruled_out:
        raise InputError("The instruction rules it out.")
    instruction, spans = _without_spans(instruction, profile)
    if not any(slot.name == "span" for slot in profile.slots):
        instruction = _with_symmetric_ranges(instruction)
    tokens, roles = instruction.tokens, instruction.roles
    selection = select(tokens, instruction.chip, tool.acts_on)
    if tool.acts_on == "qubit" and any(at(tokens, index - 1).stem == "between" for index in selection.used):
        raise InputError("It acts on single qubits, not between them.")
    targets = targets_for(tool.acts_on, _with_span_qubits(selection.groups, spans), instruction.chip)
    form = _Form(
        {name: span.value for name, span in spans.items()},
        selection.used | descriptive_numbers(tokens, profile),
    )
    for slot in profile.slots:
        if slot.name in spans:
            form.words |= slot.words
        elif not slot.is_numeric and (found := read_option(tokens, roles, slot)):
            form.fill(slot, *found)
    for index, placement in place_amounts(tokens, roles, profile, form.used).items():
        form.fill(placement.slot, placement.value, placement.cue | {index})
    if unplaced := _unplaced(instruction, profile, form, paraphrased):
        raise InputError(instruction.unbound(unplaced) or f"Cannot place {quoted(tokens, unplaced)}.")
    references = {name: value for name, value in form.values.items() if isinstance(value, Reference)}
    arguments = {name: value for name, value in form.values.items() if name not in references}
    qubits = {"qubits": [qubit for target in targets for qubit in target]} if targets else {}
    call = Call(tool.name, arguments=qubits | arguments, references=references, targets=targets)
    check_schema(tool, call)
    check_coupling(tool, call, instruction.chip)
    return call


def _without_spans(instruction: Instruction, profile: Profile) -> tuple[Instruction, dict[str, Span]]:
    def spelled_out(found: re.Match[str]) -> str:
        value = instruction.scope.variables.get(found[1])
        is_flat = isinstance(value, list) and all(isinstance(name, str) for name in value)
        return " and ".join(value or ()) if is_flat else found[0]

    text, spans = re.sub(r"`(\w+)`", spelled_out, instruction.text), {}
    for name, reader in readers_of(profile.tool).items():
        if span := reader.read(text):
            before = re.sub(r"\b(?:after|following)\s*$", "", text[: span.start], flags=re.IGNORECASE)
            text, spans[name] = f"{before} , {text[span.end :]}", span
    return (instruction.reworded(text) if spans else instruction), spans


def _with_symmetric_ranges(instruction: Instruction) -> Instruction:
    """With "over ±0.02" as "over -0.02 to 0.02". Around a centre, as in "0.5 ± 0.1", it stays as it is."""
    text = re.sub(rf"(?:±|\+/?-) ?({NUMBER})", r"-\1 to \1", instruction.text)
    is_centred = any(
        token.text == "±" and at(instruction.tokens, i - 1).is_amount
        for i, token in enumerate(instruction.tokens)
    )
    return instruction if is_centred or text == instruction.text else instruction.reworded(text)


def _with_span_qubits(groups: list[tuple[str, ...]], spans: dict[str, Span]) -> list[tuple[str, ...]]:
    inside = dict.fromkeys(qubit for span in spans.values() for qubit in span.qubits)
    outside = {qubit.casefold() for group in groups for qubit in group}
    if groups and (missing := [qubit for qubit in inside if qubit.casefold() not in outside]):
        raise InputError(f"{', '.join(missing)} is used, but is not among the qubits to act on.")
    return groups or [(qubit,) for qubit in inside]


def _unplaced(instruction: Instruction, profile: Profile, form: _Form, paraphrased: bool) -> list[int]:
    tokens, roles, lexicon = instruction.tokens, instruction.roles, instruction.lexicon
    right, wrong = check_axes(tokens, roles, profile)
    wrong |= foreign_conditions(tokens, profile) | vain_wishes(tokens, roles, profile)
    own = {index for name in profile.names for place in occurrences(name, tokens) for index in place}
    family = {i for one in instruction.mentions if profile.is_variant_of(one.profile) for i in one.place}
    is_named = bool(own or family)
    # A tool that is not named gets no credit for another's subject that only its details speak of.
    borrowed = set() if own else (TECHNICAL if family else lexicon.name_words & TECHNICAL) - profile.core
    vocabulary = (profile.vocabulary - borrowed) | form.words | _descriptive(instruction, profile, is_named)
    vocabulary |= SIZES if form.values else frozenset()
    vocabulary |= stems("pair") if profile.tool.acts_on in ("pair", "group") else frozenset()
    used = form.used | right | own | family | _field_words(tokens, profile, form)
    wording = Wording(
        tokens, roles, used, vocabulary, profile.word_pairs, lexicon, is_named, profile.background
    )
    about_others: set[int] = set()
    for mention in instruction.mentions:
        (wrong if _is_rival(mention, profile, wording, form) else about_others).update(mention.place)
    if wrong:
        return sorted(wrong)
    unplaced = [index for index in wording.unplaced() if index not in about_others]
    return _beyond_paraphrase(instruction, profile, unplaced) if paraphrased else unplaced


def _beyond_paraphrase(instruction: Instruction, profile: Profile, unplaced: list[int]) -> list[int]:
    """The more of a tool's own words a goal has, the more it may say in others."""
    evidence = len((instruction.content(Role.PURPOSE) - FILLER) & profile.core)
    if len(unplaced) > max(_PARAPHRASED_WORDS, evidence - 1):
        return unplaced
    harmless = EXPLANATORY | OBSERVABLES if evidence >= max(_DESCRIPTION, 2 * len(unplaced)) else frozenset()
    return [
        index
        for index in unplaced
        if instruction.tokens[index].stem not in harmless and not instruction.is_plain_english(index)
    ]


def _descriptive(instruction: Instruction, profile: Profile, is_named: bool) -> frozenset[str]:
    """The general lab words that are harmless. In "the gate time" they are all that is asked for."""
    if is_named:
        return DESCRIPTIVE
    evidence = (instruction.content(Role.PURPOSE) - FILLER) & profile.core
    return DESCRIPTIVE - OBSERVABLES if evidence - KNOBS.keys() else stems("measure measurement")


def _field_words(tokens: Sequence[Token], profile: Profile, form: _Form) -> set[int]:
    """The names of fields that are set, and of those that are said to be left at their default."""
    found: set[int] = set()
    for slot in profile.slots:
        for place in (place for cue in slot.cues for place in occurrences(cue, tokens)):
            before = {at(tokens, place.start - back).stem for back in (1, 2, 3)}
            is_end = bool(slot.parts & (STARTS | STOPS)) and not at(tokens, place.stop).text.startswith(
                "when"
            )
            if "default" in before or (
                slot.name in form.values and is_end and not tokens[place.start].ticked
            ):
                found.update(place if "default" in before or tokens[place.start].stem != "until" else ())
    return found | {
        index for index, token in enumerate(tokens) if token.ticked and at(tokens, index + 1).text == "="
    }


def _is_rival(mention: Mention, profile: Profile, wording: Wording, form: _Form) -> bool:
    """Whether another tool's name asks for that tool, and is not just a word about this one."""
    role, other = wording.roles[mention.place.start], mention.profile
    if role is Role.REASON or form.used.intersection(mention.place):
        return False
    if role is Role.PURPOSE and mention.is_looked_back_on(wording.tokens):
        return False
    if any(set(mention.name) <= set(name) for name in profile.names):
        return False
    # Fine calibrations share the names of their methods, such as "error amplification".
    is_shared_method = len(mention.name) > 1 and profile.refines
    in_own_texts = profile.word_pairs.issuperset(
        pairwise(word for word in mention.name if word not in LITTLE)
    )
    if in_own_texts and (is_shared_method or wording.is_own_usage(mention.place)):
        return False
    if profile.is_variant_of(other):
        return bool(set(mention.name) & (KNOBS.keys() | TECHNICAL))
    # A benchmark may be run to check another calibration, and one calibration to refine another.
    follows_up = getattr(profile.tool, "benchmark", False) or set(profile.tool.writes) & set(
        other.tool.writes
    )
    return not (role is Role.PURPOSE and follows_up)
