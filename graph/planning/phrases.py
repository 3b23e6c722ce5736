"""Cuts a sentence into the phrases of phrases.toml, remarks, and the instructions between them."""

import re
from dataclasses import dataclass, field, replace

from ...tools.errors import InputError
from .conditions import MAX_LENGTH
from .gist import Gist, Match, without_asides
from .remarks import remark_subject
from .vocabulary import PHRASES, as_commands, pattern

JUMPS = ("goto", "skip", "fail", "complete", "finish", "stop", "break")

_INSIDE = list(PHRASES["anywhere"].items())
_STARTING = [*PHRASES["at_clause_start"].items(), *_INSIDE]
_HEADS = ("if", "unless", "until", "while", "each", "require", "report", "before", "after")
_JOINERS = ("comma", "colon", "arrow", "question", "and", "but", "so")
_TAKES_NOUN = re.compile(r"\b(?:the|this|that|an?|any|last|previous|next|it|to|is|has|not|still|both)$", re.I)
_COUNTS_WITHIN = re.compile(r"averag|⟧$|\b(?:each|every|pulses?|gates?|points?|shots?|sequences?) *$", re.I)
_LIST_GOES_ON = re.compile(r"[-+.\d`]|[A-Za-z]{1,2}\d+\b")
_WHOLE_TEST = "(?:{COMPARED} ?{QUANTITY}|{QUANTITY} or [a-z]+)$"
_TERM = r"{COMPARED}|{QUANTITY}|\b(?:is|are|has|was|it)\b|fail|succe"
_ORDER = "{VERB}(?! (?:on|for|of) )"


@dataclass(frozen=True)
class Phrase:
    kind: str
    """A key of phrases.toml, "remark", or "text" for an instruction."""
    words: str = ""
    joiner: str = ""
    """The gist of what joins it to the phrase before, such as "comma and"."""
    parts: dict[str, str] = field(default_factory=dict)
    """Those that its pattern marks. A phrase that leads a condition or a list has that as "text"."""

    def says(self, words: str) -> bool:
        """Whether its gist has this pattern anywhere."""
        return Gist(self.words).has(words)


def sentences_of(text: str) -> list[str]:
    """A step's sentences. Brackets around a rule are opened, and those around anything else are kept."""
    text = re.sub(r" ?[(\[]([^()\[\]]*)[)\]]", _open_brackets, text)
    ends = r"(?<!\be\.g)(?<!\bi\.e)(?<!\.)[.!]+(?: |$)|(?<=\.\)) |; ?"
    return [part.strip(" ,") for part in re.split(ends, text, flags=re.I) if part.strip(" ,.")]


def _open_brackets(found: re.Match[str]) -> str:
    inside = found[1].strip()
    pieces = [piece for piece in re.split("[,;] ", inside) if not piece.strip().isdecimal()]
    is_rule = any(opening_kind(as_commands(piece)) not in ("text", "then") for piece in pieces)
    return f", {inside.replace(';', ',')}," if is_rule else found[0]


def phrases_of(sentence: str) -> list[Phrase]:
    cutter, phrases, at = _Cutter(sentence), [], 0
    while (start := cutter.after_joiners(at)) < cutter.size:
        joiner = " ".join(cutter.meanings[at:start])
        phrase, at = cutter.phrase(start, joiner, phrases[-1].kind if phrases else "")
        phrases.append(replace(phrase, joiner=joiner))
    return phrases


def has_rule(text: str) -> bool:
    """Whether it would not be read as one whole instruction."""
    cutter = _Cutter(text)
    is_whole = opening_kind(text) == "text" and cutter.instruction_end(0) == cutter.size
    return not is_whole or without_asides(text) != text


def opening_kind(text: str) -> str:
    """The kind of a text's first phrase, past any "then"."""
    cutter, at = _Cutter(text), 0
    while (at := cutter.after_joiners(at)) < cutter.size:
        kind, found = cutter.control(at, _STARTING) or ("if" if cutter.bare_test_end(at) else "text", None)
        if not found or kind != "then":
            return kind
        at = found.end
    return "then"


class _Cutter(Gist):
    """Places in it are the indexes of the gist's words."""

    @property
    def size(self) -> int:
        return len(self.words)

    def after_joiners(self, at: int) -> int:
        return next((i for i in range(at, self.size) if self.meanings[i] not in _JOINERS), self.size)

    def control(self, at: int, patterns: list[tuple[str, str]]) -> tuple[str, Match] | None:
        """The longest phrase that starts here."""
        found = [(kind, match) for kind, source in patterns if (match := self.match(source, at))]
        return max((pair for pair in found if pair[1].end > at), key=lambda pair: pair[1].end, default=None)

    def phrase(self, at: int, joiner: str, previous: str) -> tuple[Phrase, int]:
        """The phrase that starts here, and its end."""
        if end := self.bare_test_end(at):
            return Phrase("if", self.around(at, end), parts={"text": self.around(at, end)}), end
        is_outcome = "arrow" in joiner or previous in ("if", "unless", "verdict", "otherwise")
        if is_outcome and (found := self.match("step? (number: N) END", at)):
            return Phrase("goto", self.written(at, found.end), parts=found.parts), found.end
        if control := self.control(at, _STARTING):
            kind, found = control
            if kind not in _HEADS:
                return Phrase(kind, self.written(at, found.end), parts=found.parts), found.end
            first = self.after_joiners(found.end) if kind != "if" else found.end
            end = self._head_end(first, kind)
            if not (text := self._up_to(first, end)):
                raise InputError(f"'{self.written(at, end)}' is not followed by anything.")
            return Phrase(kind, f"{self.written(at, found.end)} {text}", parts={"text": text}), end
        if (joiner or previous in ("", "then", "if")) and (remark := self._remark(at)):
            return remark
        end = self.instruction_end(at)
        return Phrase("text", without_asides(self._up_to(at, end))), end

    def _up_to(self, first: int, end: int) -> str:
        """Idle words at the end belong to the phrase that follows, unless a joiner stands between."""
        text = self.around(first, end)
        if first < end < self.size and self.meanings[end] not in _JOINERS:
            idle = self.text[self.words[end - 1].end : self.words[end].start].rstrip()
            return text if re.fullmatch(" (?:it|them|that|does|is)", idle) else text.removesuffix(idle)
        return text

    def _clause_end(self, at: int, stops: tuple[str, ...] = _JOINERS) -> int:
        return next((i for i in range(at, self.size) if self.meanings[i] in stops), self.size)

    def _remark(self, at: int) -> tuple[Phrase, int] | None:
        end = self._clause_end(at, (*_JOINERS, "then"))
        is_reason = "so" in self.meanings[end : min(self.after_joiners(end), self.size - 1)]
        words = self.around(at, end)
        subject = remark_subject(words, is_reason=is_reason)
        return None if subject is None else (Phrase("remark", words, parts={"subject": subject}), end)

    def bare_test_end(self, at: int) -> int | None:
        """Of a condition that lacks its "if", as in "T1 < 20 us -> abort" or "With T1 over 20 us, finish"."""
        end = self._clause_end(at, ("comma", "colon", "arrow", "question", "then"))
        words, mark = self.around(at, end), "".join(self.meanings[end : end + 1])
        opens = not at or self.meanings[at - 1] in ("colon", "question")
        if not mark or (mark in ("comma", "then") and not opens) or pattern("^{VERB}|{DEMAND}").search(words):
            return None
        if self.control(at, _STARTING) or Gist(words).has("if|unless|until|while|foreach"):
            return None
        asks = mark in ("colon", "question") and pattern(r"(?:{COMPARED}| in) \[?[.\d]").search(words)
        return end if asks or pattern("{BARE_TEST}").match(words) else None

    def instruction_end(self, start: int) -> int:
        for at in range(start + 1, self.size):
            if self.meanings[at] in ("arrow", "question"):
                return at
            if self.meanings[at] in _JOINERS:
                following = self.after_joiners(at)
                if following == self.size or "so" in self.meanings[at:following] or self._opens(following):
                    return at
            elif (control := self.control(at, _INSIDE)) and not self._counts_within(start, at, *control):
                return at
        return self.size

    def _opens(self, at: int) -> bool:
        """Whether something else than an instruction starts here, after a joiner."""
        return bool(self.control(at, _STARTING) or self.bare_test_end(at) or self._remark(at))

    def _counts_within(self, start: int, at: int, kind: str, found: Match) -> bool:
        """Whether a count is an argument, as in "averaged 100 times" or "with 5 iterations"."""
        if kind != "bound":
            return False
        gist, after = {*self.meanings[at : found.end]}, self.text[self.words[found.end - 1].end :]
        is_factor = re.match(r" (?:that|this|the|its)\b(?! step| experiment)", after)  # "out to twice that"
        is_other_count = gist.isdisjoint({"time", "try", "max", "total"})
        return bool(is_factor or is_other_count or _COUNTS_WITHIN.search(self.written(start, at)))

    def _head_end(self, start: int, kind: str) -> int:
        """Where the condition, list or name ends that follows a phrase of this kind."""
        is_test = kind in ("if", "unless", "until", "while", "require")
        verdict = self.match("VERDICT (?!WORD (?!JOINER|$) ANY{0,6} NUMBER)", start) if is_test else None
        for at in range(verdict.end if verdict else start + 1, self.size):
            if is_test and self.words[at].start - self.words[start].start > MAX_LENGTH:
                raise InputError(f"A condition may have at most {MAX_LENGTH} characters.")
            before = self.around(start, at)[-60:]
            is_whole = (verdict and at == verdict.end) or pattern(_WHOLE_TEST).search(
                self._up_to(start, at)[-60:]
            )
            if self.meanings[at] in _JOINERS:
                if self._ends_at_joiner(at, kind, is_whole=bool(is_whole)):
                    return at
            elif self._opens_body(at, is_whole=bool(is_whole), is_open=bool(_TAKES_NOUN.search(before))):
                return at
        return self.size

    def _opens_body(self, at: int, *, is_whole: bool, is_open: bool) -> bool:
        """Whether what a condition governs starts here with no comma, as in "if it fails go to step 1"."""
        if is_open and not is_whole:
            return bool(self.control(at, _INSIDE))
        control = self.control(at, _STARTING)
        may_be_verdict = control and control[0] in ("fail", "complete", "fine", "chat") and not is_whole
        return bool(control and not may_be_verdict) or bool(pattern(_ORDER).match(self._ahead(at)))

    def _ends_at_joiner(self, at: int, kind: str, *, is_whole: bool) -> bool:
        following = self.after_joiners(at)
        joiner, ahead = self.meanings[at:following], self._ahead(following)
        if following == self.size or {"colon", "arrow", "question", "so"} & {*joiner}:
            return True
        if self.control(following, _STARTING) or pattern(_ORDER).match(ahead):
            return True
        if joiner == ["comma", "and"]:  # "run echo if T1 is below 30 us, and Ramsey if not"
            clause = self.around(following, self._clause_end(following, (*_JOINERS, "if", "otherwise")))
            return kind in ("before", "after") or (is_whole and not pattern(_TERM).search(clause))
        in_list = kind == "report" or (kind == "each" and _LIST_GOES_ON.match(ahead))
        return joiner == ["comma"] and not in_list and self.meanings[following] != "or"

    def _ahead(self, at: int) -> str:
        return without_asides(self.around(at, min(at + 8, self.size))[:80])
