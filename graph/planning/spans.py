"""Keeps in one piece what a tool's field reads for itself, such as a circuit in words."""

import re
from collections.abc import Iterable

from ...tools.errors import InputError
from ...tools.experiment import Tool
from ...tools.spans import readers_of


class Spans:
    """Puts one word in the place of each such stretch while a step is cut into phrases."""

    def __init__(self, tools: Iterable[type[Tool]]) -> None:
        self._readers = [(tool.name, reader) for tool in tools for reader in readers_of(tool).values()]
        self._hidden: list[str] = []

    def hide(self, text: str) -> str:
        for name, reader in self._readers:
            try:
                span = reader.read(text) if name.rpartition("_")[2] in text.lower() else None
            except InputError:  # the translator gives the reason, if it holds for the instruction alone
                continue
            if span:
                self._hidden.append(text[span.start : span.end].strip())
                return f"{text[: span.start].rstrip()} ⟦span{len(self._hidden) - 1}⟧{text[span.end :]}"
        return text

    def show(self, text: str) -> str:
        hidden = {f"⟦span{index}⟧": words for index, words in enumerate(self._hidden)}
        return re.sub(r"⟦span\d+⟧", lambda found: hidden.get(found[0], found[0]), text)
