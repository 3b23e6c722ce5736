"""The translator with a model: one call picks among the retrieved entries and fills in the arguments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...knowledge_base.catalogue import Entry, name_of
from ...tools.chip import Chip
from ...tools.errors import InputError
from ..translation import Call, Refusal, Scope
from ..translation.validation import check_length
from .forms import Asker, InvalidAnswer, assignments, form, one_of
from .shortlist import Shortlist, arguments_of, describe_entries
from .words import Words

NONE = "none"
_FORBIDS = re.compile(r"(?:please,? )?(?:do not|don['’]?t|never|skip|avoid)\b", re.I)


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
        if _FORBIDS.match(text):
            raise self._refusal("This says what not to do, so there is nothing to run.", text, scope)
        try:
            words = Words(text, scope, self.chip)
        except InputError as error:
            raise self._refusal(str(error), text, scope) from None
        for entries in self.shortlist.rounds(text, scope):
            try:
                if call := self._ask(words, entries):
                    return replace(call, by_model=True)
            except InvalidAnswer as error:
                raise self._refusal(str(error), text, scope) from None
        raise self._refusal(f"No single experiment or procedure does '{text[:80]}'.", text, scope)

    def _ask(self, words: Words, entries: Sequence[Entry]) -> Call | None:
        shape = form(
            "Call",
            experiment_or_procedure=one_of([*map(name_of, entries), NONE]),
            qubits=list[str],
            arguments=assignments(name for entry in entries for name in arguments_of(entry)),
        )
        lines = [describe_entries(entries)]
        if words.values:
            earlier = ", ".join(f"`{name}`" for name in words.values)
            lines.append(f"If it speaks of an earlier result, give its name, as in 2 * `x`: {earlier}")
        numbers = [token.text for token in words.tokens if token.kind == "number"]
        lines += [f"Numbers to place: {', '.join(numbers) or 'none'}", "", f"Instruction: {words.text}"]
        content = "\n".join(lines)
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
