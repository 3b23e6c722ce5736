"""Reads an instruction as a call of one given procedure, which it must resemble in its title."""

import re
from functools import cached_property
from itertools import pairwise
from typing import Any

from ...knowledge_base.procedures import Procedure
from ...tools.errors import InputError
from ...tools.quantities import convert
from ..plan import Reference
from .calls import Call
from .clauses import Role
from .english import DESCRIPTIVE, EXPLANATORY, FILLER, KNOBS, LITTLE, PRODUCING, TECHNICAL, stems
from .instruction import Instruction
from .qubits import counts, select
from .tokens import Token, at, occurrences, phrase, split_names, tokenize
from .validation import targets_for
from .wording import Wording, quoted

_OPTIONAL = stems(
    "full gate state single qubit procedure routine experiment run do perform make prepare create"
)
"""Words of a title that people leave out."""
_GOES_WITH_ANY = stems("single gate full sequence suite pipeline workflow")
_ABOUT_PAIRS = stems("between pair two cz cnot iswap")
_TWO_QUBIT = phrase("two qubit")
_QUBIT_NAMES = re.compile(r"(?:.*_)?(?:duts?|qubits?|pairs?|q|control|target)_?\w?", re.IGNORECASE)
_BEFORE_QUBITS = stems("on of between for and qubit calibrate check")
_SUMMARY = 3
"""So many of a procedure's parts in a row describe it, where one or two would narrow it."""
_RULES_OUT = re.compile(r"\b(?:not|never|unsuitable|avoid)\b|n['’]t\b", re.IGNORECASE)
_OTHER_NAMES = re.compile(r"\balso (?:called|known as) ([^.;]+)", re.IGNORECASE)


def titles_of(procedure: Procedure) -> list["Title"]:
    """Its title, and each name of a sentence such as "Also called the morning check or health check."."""
    listed = ",".join(_OTHER_NAMES.findall(procedure.background))
    names = (re.sub(r"^(?:the|an?)\s", "", name.strip()) for name in re.split(r",|\bor\b", listed))
    return [Title(procedure), *(Title(procedure, name) for name in names if name)]


class Title:
    """What a procedure's title and Background teach about the words that ask for it."""

    def __init__(self, procedure: Procedure, other_name: str = "") -> None:
        """`other_name` stands in for the title's words, but not for its variables."""
        self.procedure, self._other_name = procedure, phrase(other_name)
        tokens = tokenize(procedure.title)
        self._before = {
            token.text: at(tokens, index - 1).stem
            for index, token in enumerate(tokens)
            if token.text in procedure.variables and token.ticked
        }
        name = tokenize(other_name) or tokens
        plain = split_names([token for token in name if not token.ticked and token.kind != "mark"])
        self.words = frozenset(token.stem for token in plain) - LITTLE
        self.required = self.words - _OPTIONAL or self.words
        self.word_pairs = frozenset(pairwise(token.stem for token in plain if token.stem not in LITTLE))
        last = max((index for index, token in enumerate(tokens) if token.ticked), default=len(tokens))
        is_aside = at(tokens, last + 1).stem in stems("from after (")
        self._tail = {token.stem for token in tokens[last + 1 :] if is_aside}
        self.on_pairs = any(token.stem in _ABOUT_PAIRS for token in split_names(tokens))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """What the Background says that it does, less what it says that it is not for."""
        return (
            self.words
            | _GOES_WITH_ANY
            | set(phrase(self.procedure.results))
            | (PRODUCING if self.words & PRODUCING else frozenset())
            | (self._described - self._background(ruled_out=True))
        )

    @cached_property
    def _described(self) -> set[str]:
        return self._background(ruled_out=False)

    def _background(self, ruled_out: bool) -> set[str]:
        sentences = re.split(r"(?<=[.;!])\s+", self.procedure.background)
        return {
            word for text in sentences if bool(_RULES_OUT.search(text)) == ruled_out for word in phrase(text)
        }

    def _parts_listed(self, said: set[str]) -> set[str]:
        """The words of a list after the whole title, as in "fully calibrate: frequency, amplitude, DRAG"."""
        listed = (self._described & said) - FILLER - self.words - _GOES_WITH_ANY
        return listed if self.words <= said and len(listed) >= _SUMMARY else set()

    @cached_property
    def qubit_variables(self) -> list[str]:
        named = [name for name in self._before if _QUBIT_NAMES.fullmatch(name)]
        placed = [name for name, before in self._before.items() if before in _BEFORE_QUBITS]
        return named or [name for name in placed if not KNOBS.keys() & set(phrase(name))]

    def is_said(self, instruction: Instruction) -> bool:
        """Whether all the words of the title that matter are there."""
        if self._other_name:
            return instruction.says_any([self._other_name])
        # "Measure the GHZ state" does not ask to make one.
        lacks_verb = self.words & PRODUCING - self.required and not PRODUCING & instruction.stems
        is_bare = instruction.content(Role.PURPOSE) <= self.words and "measur" not in instruction.stems
        return bool(self.required) and self.required <= instruction.stems and (is_bare or not lacks_verb)

    def is_reworded(self, instruction: Instruction) -> bool:
        """Whether it asks for the same product, as "find a two-qubit gate" does for "Calibrate a CZ gate"."""
        product = self.required - PRODUCING - _OPTIONAL
        if instruction.says_any([_TWO_QUBIT]) or self._is_named_by_background(instruction):
            product -= _ABOUT_PAIRS
        is_about_one = bool(self.words & PRODUCING and self.required - FILLER) and not self._other_name
        return is_about_one and product <= instruction.stems and bool(PRODUCING & instruction.stems)

    def _is_named_by_background(self, instruction: Instruction) -> bool:
        """As in "the siZZle gate", if the Background says that this is how its gate is made."""
        special = self.vocabulary - FILLER - DESCRIPTIVE - KNOBS.keys()
        return any(first in special and second == "gate" for first, second in instruction.word_pairs)

    def is_nearly_said(self, instruction: Instruction) -> bool:
        """Whether only its filler or its tail is left out."""
        if self._other_name:
            return False
        missing = self.required - instruction.stems
        if instruction.says_any([_TWO_QUBIT]):
            missing -= _ABOUT_PAIRS
        is_most = len(missing) <= len(self.required) / 3 and missing <= FILLER
        return bool(self.required - missing) and (is_most or missing <= self._tail)

    def read_call(self, instruction: Instruction) -> Call:
        """Raises `InputError` unless every word has its place."""
        tokens, chip = instruction.tokens, instruction.chip
        said = {token.stem for token in tokens}
        if "between" in said and not self.on_pairs and not self.words <= said:
            raise InputError("It does not act between qubits.")
        kind = "pair" if self.on_pairs else "group" if len(self.qubit_variables) > 1 else "qubit"
        selection = select(tokens, chip, kind)
        grouped = self.on_pairs or any(len(group) > 1 for group in selection.groups)
        targets = targets_for(
            "pair" if self.on_pairs else "group" if grouped else kind, selection.groups, chip
        )
        own = self.words | self._parts_listed(said)
        values, used = self._values(instruction)
        used |= selection.used | {index for index, token in enumerate(tokens) if token.stem in own}
        # A "three-qubit state" only counts them, but a "two-qubit calibration" is another thing.
        used |= counts(tokens, len(selection.qubits), "group") if len(selection.qubits) > 2 else set()
        vocabulary = self.vocabulary | {part for name in values for part in phrase(name)}
        if self.required - FILLER and self.required - PRODUCING <= said:
            vocabulary |= DESCRIPTIVE | EXPLANATORY - TECHNICAL
        if self.on_pairs:
            used.update(place.start for place in occurrences(_TWO_QUBIT, tokens))
            vocabulary |= stems("pair control")
        wording = Wording(
            tokens,
            instruction.roles,
            used,
            vocabulary,
            self.word_pairs,
            instruction.lexicon,
            self.words <= said,
        )
        if unplaced := [i for i in self._narrowing(instruction, said) if i not in used] or wording.unplaced():
            raise InputError(instruction.unbound(unplaced) or f"Cannot place {quoted(tokens, unplaced)}.")
        references = {name: value for name, value in values.items() if isinstance(value, Reference)}
        arguments = {name: value for name, value in values.items() if name not in references}
        return Call(None, self.procedure, self._qubits(targets) | arguments, references, targets)

    def _narrowing(self, instruction: Instruction, said: set[str]) -> list[int]:
        """Words that ask for one part of what the procedure does, as "DRAG" in "calibrate DRAG"."""
        places = [index for mention in instruction.mentions for index in mention.place]
        if not self.required - FILLER and not self.words <= said:
            places += [
                i
                for i, token in enumerate(instruction.tokens)
                if token.kind == "word" and token.stem not in FILLER
            ]
        return [
            index
            for index in places
            if instruction.roles[index] < Role.REASON
            and instruction.tokens[index].stem not in self.words | _GOES_WITH_ANY
        ]

    def _qubits(self, targets: list[list[str]] | None) -> dict[str, Any]:
        names = self.qubit_variables
        if not targets or not names:
            return {}
        if len(names) == 1:
            return {names[0]: [qubit for target in targets for qubit in target]}
        if any(len(target) != len(names) for target in targets):
            raise InputError(f"It needs {len(names)} qubits: {', '.join(names)}.")
        return {name: [target[place] for target in targets] for place, name in enumerate(names)}

    def _values(self, instruction: Instruction) -> tuple[dict[str, Any], set[int]]:
        """The title's other variables. Each takes the amount by its name, or by the word before it."""
        tokens = instruction.tokens
        free = [name for name in self._before if name not in self.qubit_variables]
        amounts = [
            index
            for index, token in enumerate(tokens)
            if (token.is_amount or token.kind == "quote") and token.stem not in self.words
            if instruction.roles[index] is not Role.REASON
        ]
        places: dict[str, int] = {}
        for test in (self._is_named, self._is_placed):
            for name in free:
                found = [i for i in amounts if i not in places.values() and test(name, tokens, i)]
                if name not in places and found and _suits(name, tokens[found[0]]):
                    places[name] = found[0]
        values = {name: tokens[index].reference or _typed(tokens[index]) for name, index in places.items()}
        return values, set(places.values())

    def _is_named(self, name: str, tokens: list[Token], index: int) -> bool:
        before = [
            token.stem for token in tokens[max(index - 3, 0) : index] if token.stem not in ("=", ":", "of")
        ]
        last = phrase(name)[-1]
        return before[-1:] == [last] or last in tokens[index].label

    def _is_placed(self, name: str, tokens: list[Token], index: int) -> bool:
        only = len(self._before) - len(self.qubit_variables) == 1 and at(tokens, index - 1).stem in (
            "at",
            "with",
        )
        return (
            only
            or at(tokens, index - 1).stem == self._before[name]
            or at(tokens, index + 1).stem in phrase(name)
        )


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
