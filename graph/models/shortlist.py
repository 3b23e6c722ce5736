"""The tools and procedures that a model gets to choose from, and how they are described to it."""

import inspect
import json
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, get_args, get_origin

from pydantic import TypeAdapter

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.catalogue import Entry, name_of
from ...knowledge_base.procedures import Procedure
from ...tools.experiment import Input, Tool
from ...tools.quantities import has_dimension
from ...tools.spans import readers_of
from ..translation import Scope
from ..translation.tokens import occurrences, phrase, split_names, tokenize
from .endpoint import printable
from .forms import Asker, form

NARROW = 2
WIDE = 24
"""How many tools, and as many procedures, are offered: at first, and if the model finds that none fits."""
_BACKGROUND = 600
"""Characters of a procedure's Background that are shown."""
_PHRASINGS = 12


class Shortlist:
    def __init__(self, knowledge_base: KnowledgeBase, writer: Asker | None = None) -> None:
        """`writer` writes the example phrasings of tools that have none."""
        self._knowledge_base, self._writer = knowledge_base, writer
        self._index = lru_cache(maxsize=4)(knowledge_base.index)

    def rounds(self, text: str, scope: Scope) -> Iterator[list[Entry]]:
        """The few likeliest entries, and then more of them. Tools that the text names are always offered."""
        ranked = self.ranked(text, scope)
        procedures = [entry for entry in ranked if isinstance(entry, Procedure)]
        tools = [entry for entry in ranked if not isinstance(entry, Procedure)]
        tokens = split_names(tokenize(text))
        named = [
            tool
            for tool in self._knowledge_base.tools.values()
            if any(occurrences(phrase(name), tokens) for name in (tool.name, *tool.aliases))
        ]
        narrow, wide = (list(dict.fromkeys([*named, *tools[:n], *procedures[:n]])) for n in (NARROW, WIDE))
        yield narrow
        if wide != narrow:
            yield wide

    def ranked(self, text: str, scope: Scope) -> list[Entry]:
        """Best first. Of two procedures with one title, the file's goes before the lab's and the shipped."""
        own = [procedure for procedure in scope.procedures if procedure.title]
        known = [*own, *(procedure for procedure in self._knowledge_base.procedures if procedure.title)]
        gist = " ".join(token.text for token in tokenize(text) if token.kind == "word")[:400] or text[:400]
        scored = [(match.entry, match.similarity) for match in self._knowledge_base.rank(gist, 4 * WIDE, own)]
        # A title is short, so a procedure is also found by the first sentence of its Background.
        more: dict[str, Entry] = {p.background.split(". ")[0][:_BACKGROUND]: p for p in known if p.background}
        if more := more | self._phrasings:
            nearest = self._index(tuple(more)).nearest(self._knowledge_base.embedder.embed(gist), WIDE)
            scored += [(more[found], similarity) for found, similarity in nearest]
        preferred = {procedure.title.casefold(): procedure for procedure in reversed(known)}
        entries = (
            preferred[entry.title.casefold()] if isinstance(entry, Procedure) else entry
            for entry, _ in sorted(scored, key=lambda pair: -pair[1])
        )
        return [entry for entry in dict.fromkeys(entries) if entry not in scope.excluded]

    @cached_property
    def _phrasings(self) -> dict[str, Entry]:
        written: dict[str, Entry] = {}
        shape = form("Phrasings", instructions=list[str])
        for tool in self._knowledge_base.tools.values():
            if self._writer and not tool.phrasings:
                about = f"{tool.name}: {summary_of(tool)}"
                texts = self._writer.ask("phrasings", about, shape, lambda answer: answer.instructions)
                written |= {printable(text, 200): tool for text in texts[:_PHRASINGS] if text.strip()}
        return written


def arguments_of(entry: Entry) -> list[str]:
    if isinstance(entry, Procedure):
        return list(entry.variables)
    return [name for name in entry.inputs() if name != "qubits"]


def summary_of(tool: type[Tool]) -> str:
    return " ".join((inspect.getdoc(tool) or "").split("\n\n")[0].split())


def describe_entries(entries: Sequence[Entry]) -> str:
    """A line for each. An argument that several have is explained once."""
    lines, explained = [], set()
    for entry in sorted(entries, key=lambda entry: (isinstance(entry, Procedure), name_of(entry))):
        if isinstance(entry, Procedure):
            lines.append(f'Procedure "{entry.title}": {printable(entry.background, _BACKGROUND)}')
            continue
        fields = []
        for name in arguments_of(entry):
            field = entry.inputs()[name]
            is_new = field.description and (name, field.description) not in explained
            explained.add((name, field.description))
            kind = " in words" if name in readers_of(entry) else _kind(field)
            fields.append(f"{name}{kind}{f': {field.description}' if is_new else ''}")
        lines.append(
            f'Experiment "{entry.name}": {summary_of(entry)} Arguments: {"; ".join(fields) or "none"}'
        )
    return "\n".join(lines)


def _kind(field: Input) -> str:
    if field.type in (float, int, str):
        return f" [{field.unit}]" if has_dimension(field.unit) else ""
    if field.type is bool:
        return " [true|false]"
    if get_origin(field.type) is Literal:
        return f" [{'|'.join(map(str, get_args(field.type)))}]"
    return f" as JSON {json.dumps(TypeAdapter(field.type).json_schema(), separators=(',', ':'))}"
