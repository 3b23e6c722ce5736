"""An instruction, read as far as it can be before a tool or procedure is chosen."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from ...tools.chip import Chip
from .calls import Scope
from .clauses import Role, with_roles
from .english import BLOCKERS, EMPTY, EXPLANATORY, FILLER, GRAMMAR, KNOBS, LABELS, LITTLE, OBSERVABLES, stems
from .lexicon import Lexicon, Mention
from .profile import Profile
from .qubits import with_qubits
from .references import with_scope
from .tokens import Token, at, occurrences, tokenize

_COURTESY = stems("please kindly thanks thank hi hello hey could would you now just quick next then")
_REJECTING, _JOINTS = stems("not no skip"), stems(", ; . ( and do") | {""}
_LEADS = stems("on of for at in with using from to up between and over qubit = : ,")


class Instruction:
    def __init__(self, text: str, scope: Scope, chip: Chip, lexicon: Lexicon, titles: Sequence[str]) -> None:
        self.text, self.scope, self.chip, self.lexicon, self._titles = text, scope, chip, lexicon, titles
        tokens = with_qubits(tokenize(text, lexicon.units), chip)
        tokens = lexicon.corrected(with_qubits(with_scope(tokens, scope), chip), titles)
        self.tokens, self.roles = with_roles(tokens)
        if not self.content(Role.PURPOSE) - {"fine"} and any(
            t.stem in FILLER - LITTLE | {"fine"} for t in self._words(Role.PURPOSE)
        ):
            # In "T1 looks low, check it again" only the reason says what to do.
            self.roles = [
                Role.COMMAND if token.stem in BLOCKERS else min(role, Role.PURPOSE)
                for token, role in zip(self.tokens, self.roles, strict=True)
            ]
        self._mark_end_before_means()
        self.ruled_out = self._rule_out_contrasts()
        """The tools that it says not to use, as in "echo, not Ramsey"."""

    def reworded(self, text: str) -> "Instruction":
        return Instruction(text, self.scope, self.chip, self.lexicon, self._titles)

    @cached_property
    def mentions(self) -> list[Mention]:
        return self.lexicon.mentions(self.tokens)

    @cached_property
    def stems(self) -> set[str]:
        """All that is said, reasons aside."""
        return {token.stem for token, role in zip(self.tokens, self.roles, strict=True) if role < Role.REASON}

    @cached_property
    def word_pairs(self) -> set[tuple[str, str]]:
        """Neighbouring words, the little ones and reasons aside."""
        return set(pairwise(token.stem for token in self._words(Role.PURPOSE) if token.stem not in LITTLE))

    @cached_property
    def qubit_count(self) -> int:
        return len({qubit for token in self.tokens for group in token.groups for qubit in group})

    def says_any(self, phrases: Iterable[Sequence[str]]) -> bool:
        return any(occurrences(phrase, self.tokens) for phrase in phrases)

    def content(self, up_to: Role) -> set[str]:
        """The stems that say what is to be done."""
        words = self._words(up_to)
        return {token.stem for token in words if token.stem not in EMPTY}

    @property
    def gist(self) -> str:
        """The words to embed: without values, their labels, reasons and courtesy."""
        left_out: set[int] = set()
        for index, token in enumerate(self.tokens):
            start = index
            while at(self.tokens, start - 1).stem in _LEADS:
                start -= 1
            if token.is_amount:
                left_out.update(range(start, index + 1))
                left_out.update(i for i in (start - 1, index + 1) if at(self.tokens, i).stem in LABELS)
            elif token.kind == "qubits" and start < index:
                left_out.update(range(start, index + 1))
        words = [
            "the qubit" if token.kind == "qubits" else token.text
            for index, token in enumerate(self.tokens)
            if token.kind in ("word", "qubits")
            and self.roles[index] is not Role.REASON
            and token.stem not in _COURTESY
            and index not in left_out
        ]
        return (" ".join(words) or self.text)[:400]

    @property
    def only_acts(self) -> bool:
        """Whether it asks for something to be done to a qubit, and for nothing to be found out."""
        words = self._words(Role.PURPOSE)
        verbs = [token.text.lower() for token in words if token.stem not in _COURTESY]
        looks = stems(" ".join(GRAMMAR["looking"])) & {token.stem for token in words}
        return bool(verbs) and verbs[0] in GRAMMAR["actions"] and not looks

    def is_plain_english(self, index: int) -> bool:
        token = self.tokens[index]
        is_word = token.kind == "word" and not token.ticked and token.stem not in BLOCKERS | KNOBS.keys()
        return (
            is_word
            and token.stem not in OBSERVABLES | EXPLANATORY | FILLER
            and self.lexicon.is_everyday(token.text)
        )

    def unbound(self, places: Sequence[int]) -> str:
        """A message if one of these tokens is a variable that has no value."""
        names = [self.tokens[index].text for index in places if self.tokens[index].ticked]
        if not names:
            return ""
        return f"`{names[0]}` is not bound, and no earlier step gives it. Bind it with --bind {names[0]}=..."

    def _mark_end_before_means(self) -> None:
        """In "null the phase error with DRAG" the name is the command, and what leads up to it a purpose."""
        asked = (one for one in self.mentions if not one.is_looked_back_on(self.tokens))
        start = next((one.place.start - 1 for one in asked), 0)
        start -= at(self.tokens, start).stem in stems("a an the its their")
        start -= at(self.tokens, start - 1).stem == "by" and at(self.tokens, start).text.endswith("ing")
        if at(self.tokens, start).text.lower() in GRAMMAR["means"]:
            self.roles[:start] = [max(role, Role.PURPOSE) for role in self.roles[:start]]

    def _rule_out_contrasts(self) -> set[Profile]:
        found = set()
        for mention in self.mentions if len({one.profile for one in self.mentions}) > 1 else ():
            start = mention.place.start - 1
            start -= at(self.tokens, start).stem in ("a", "an", "the")
            start -= at(self.tokens, start).stem in ("run", "do", "use")
            # "No readout correction" switches something off.
            is_alone = (
                at(self.tokens, start).stem == "not" or not at(self.tokens, mention.place.stop).is_content
            )
            if (
                at(self.tokens, start).stem in _REJECTING
                and at(self.tokens, start - 1).stem in _JOINTS
                and is_alone
            ):
                self.roles[start : mention.place.stop] = [Role.REASON] * (mention.place.stop - start)
                found.add(mention.profile)
        return found

    def _words(self, up_to: Role) -> list[Token]:
        pairs = zip(self.tokens, self.roles, strict=True)
        return [token for token, role in pairs if token.kind == "word" and role <= up_to]
