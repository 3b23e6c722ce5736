"""An instruction, read as far as it can be before a tool or procedure is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...tools.chip import Chip
from .calls import Scope
from .english import LITTLE
from .lexicon import Lexicon, Mention
from .qubits import with_qubits
from .references import with_scope
from .titles import Title
from .tokens import Token, tokenize


@dataclass(frozen=True, eq=False)
class Instruction:
    text: str
    scope: Scope
    chip: Chip
    lexicon: Lexicon
    titles: Sequence[Title]
    """The procedures that it may ask for."""
    enclosing: Sequence[Title]
    """Those that it is a step of."""
    tokens: Sequence[Token] = ()

    def reworded(self, text: str) -> "Instruction":
        tokens = with_qubits(tokenize(text, self.lexicon.units), self.chip)
        tokens = with_qubits(with_scope(tokens, self.scope), self.chip)
        titles = [title.name for title in self.titles]
        return replace(self, text=text, tokens=self.lexicon.corrected(tokens, titles))

    @cached_property
    def mentions(self) -> list[Mention]:
        return self.lexicon.mentions(self.tokens)

    @cached_property
    def stems(self) -> frozenset[str]:
        """All that is said, the little words aside."""
        return frozenset(token.stem for token in self.tokens if token.stem and token.kind != "mark") - LITTLE

    @property
    def gist(self) -> str:
        """The words alone, to look it up by."""
        words = (
            "the qubit" if token.kind == "qubits" else token.spelling
            for token in self.tokens
            if token.kind in ("word", "qubits")
        )
        return (" ".join(words) or self.text)[:400]
