"""What a procedure's title and Background teach about the words that ask for it."""

import re
from collections.abc import Collection
from functools import cached_property

from ...knowledge_base.procedures import Procedure
from .english import KNOBS, LITTLE, stems
from .profile import Profile
from .tokens import at, phrase, split_names, tokenize

_OPTIONAL = stems(
    "full gate state single qubit procedure routine experiment run do perform make prepare create"
)
"""Words of a title that people leave out."""
_ABOUT_PAIRS = stems("between cz cnot iswap")
_QUBIT_NAMES = re.compile(r"(?:.*_)?(?:(?:duts?|qubits?|pairs?|q)_?\w?|(?:control|target)s?)", re.IGNORECASE)
_BEFORE_QUBITS = stems("on of between for and qubit calibrate check")
_RULES_OUT = re.compile(r"\b(?:not|never|unsuitable|avoid)\b|n['’]t\b", re.IGNORECASE)
_OTHER_NAMES = re.compile(r"\balso (?:called|known as) ([^.;]+)", re.IGNORECASE)
_MAX_SENTENCES = 12
"""Of a Background. Each takes a few milliseconds to embed."""


def is_for_qubits(variable: str) -> bool:
    """Whether a variable's name alone says that it stands for qubits."""
    return bool(_QUBIT_NAMES.fullmatch(variable))


class Title(Profile):
    def __init__(self, procedure: Procedure) -> None:
        self.procedure = procedure
        tokens = tokenize(procedure.title)
        self.before = {
            token.text: at(tokens, index - 1).stem
            for index, token in enumerate(tokens)
            if token.text in procedure.variables and token.ticked
        }
        """For each variable, the word before it."""
        said = " ".join(token.stem for token in split_names(tokens))
        # In "Decay pair on `qubit`" it is the experiments that come in pairs.
        takes_two = any(re.search(r"(?:s|pair|[_\d].?)$", name) for name in self.qubit_variables)
        self.on_pairs = bool(_ABOUT_PAIRS.intersection(said.split())) or "two qubit" in said
        self.on_pairs |= "pair" in said.split() and (takes_two or len(self.qubit_variables) != 1)
        plain = re.sub(r"(?:\b(?:on|of|for|at|with|and|between) )?`[^`]*`", "", procedure.title)
        self.words = frozenset(phrase(plain)) - LITTLE
        listed = re.split(r",|\bor\b", ",".join(_OTHER_NAMES.findall(procedure.background)))
        others = [re.sub(r"^(?:the|an?)\s", "", name.strip()) for name in listed if name.strip()]
        sentences = [text for text in re.split(r"(?<=[.;!])\s+", procedure.background) if text]
        positive = [text for text in sentences if not _RULES_OUT.search(text)][:_MAX_SENTENCES]
        negative = [text for text in sentences if _RULES_OUT.search(text)][:_MAX_SENTENCES]
        names = [plain if self.words else procedure.title, *others]
        super().__init__(
            procedure, names, [*names, *positive[:1]], [*positive[1:], procedure.results], negative
        )

    @cached_property
    def qubit_variables(self) -> list[str]:
        named = list(filter(is_for_qubits, self.before))
        placed = [name for name, before in self.before.items() if before in _BEFORE_QUBITS]
        return named or [name for name in placed if not KNOBS.keys() & set(phrase(name))]

    def said_in(self, said: Collection[str]) -> frozenset[str]:
        """The words of its title, or of another of its names, if all that matter are among these."""
        for name in self.names:
            words = frozenset(name) - LITTLE
            if words and all(word in said for word in words - _OPTIONAL or words):
                return words
        return frozenset()
