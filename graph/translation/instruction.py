"""An instruction, read as far as it can be before a tool or procedure is chosen."""

from collections.abc import Sequence
from functools import cached_property

from ...tools.chip import Chip
from .calls import Scope
from .clauses import Role, roles_of
from .english import BLOCKERS, FILLER, KNOBS, LITTLE, stems
from .lexicon import Lexicon, Mention
from .qubits import with_qubits
from .references import with_scope
from .tokens import Token, at, tokenize

_COURTESY = stems("please kindly thanks thank hi hello hey could would you now just quick next then")


class Instruction:
    def __init__(self, text: str, scope: Scope, chip: Chip, lexicon: Lexicon, titles: Sequence[str]) -> None:
        self.text, self.scope, self.chip, self.lexicon, self._titles = text, scope, chip, lexicon, titles
        tokens = with_qubits(tokenize(text, lexicon.units), chip)
        self.tokens = lexicon.corrected(with_qubits(with_scope(tokens, scope), chip), titles)
        self.roles = roles_of(self.tokens)
        if not self.content(Role.PURPOSE) and any(token.stem in FILLER - LITTLE for token in self.tokens):
            # In "T1 looks low, check it again" only the reason says what to do.
            self.roles = [Role.COMMAND if token.stem in BLOCKERS else min(role, Role.PURPOSE)
                          for token, role in zip(self.tokens, self.roles, strict=True)]  # fmt: skip

    def reworded(self, text: str) -> "Instruction":
        return Instruction(text, self.scope, self.chip, self.lexicon, self._titles)

    @cached_property
    def mentions(self) -> list[Mention]:
        return self.lexicon.mentions(self.tokens)

    def content(self, up_to: Role) -> set[str]:
        """The stems that say what is to be done."""
        words = self._words(up_to)
        return {token.stem for token in words if token.stem not in FILLER or token.stem == "calibr"}

    @property
    def gist(self) -> str:
        """The words to embed: without values, their labels, reasons and courtesy."""
        labels = set()
        for index, token in enumerate(self.tokens):
            if token.is_amount:
                start = index
                while at(self.tokens, start - 1).stem in LITTLE | {"=", ":"}:
                    start -= 1
                labels.update(range(start - (start == index), index + 2))
        words = [
            "the qubit" if token.kind == "qubits" else token.text
            for index, token in enumerate(self.tokens)
            if token.kind in ("word", "qubits")
            and self.roles[index] is not Role.REASON
            and token.stem not in _COURTESY
            and index not in labels
        ]
        text = " ".join(words)
        for ending in (" on the qubit", " of the qubit", " for the qubit"):
            text = text.replace(ending, "")
        return text[:400] or self.text[:400]

    def is_plain_english(self, index: int) -> bool:
        token = self.tokens[index]
        is_word = token.kind == "word" and not token.ticked and token.stem not in BLOCKERS | KNOBS.keys()
        return is_word and self.lexicon.is_everyday(token.text)

    def unbound(self, places: Sequence[int]) -> str:
        """A message if one of these tokens is a variable that has no value."""
        names = [self.tokens[index].text for index in places if self.tokens[index].ticked]
        if not names:
            return ""
        return f"`{names[0]}` is not bound, and no earlier step gives it. Bind it with --bind {names[0]}=..."

    def _words(self, up_to: Role) -> list[Token]:
        pairs = zip(self.tokens, self.roles, strict=True)
        return [token for token, role in pairs if token.kind == "word" and role <= up_to]
