"""Keeps in one piece what only looks like rules: a circuit in words, or a title such as "Stop and go"."""

import re
from collections.abc import Iterable

from ...tools.errors import InputError
from ...tools.experiment import Tool
from ...tools.spans import readers_of
from .mentions import title_name
from .phrases import has_rule


class Spans:
    """Puts one word in the place of each such stretch while a step is cut into phrases."""

    def __init__(self, tools: Iterable[type[Tool]], titles: Iterable[str]) -> None:
        self._titles = [name for name in map(title_name, titles) if " " in name and has_rule(name)]
        self._readers = [(tool.name, reader) for tool in tools for reader in readers_of(tool).values()]
        self._hidden: list[str] = []

    def hide(self, text: str) -> str:
        for title in self._titles:
            text = re.sub(rf"\b{re.escape(title)}\b", lambda found: self._token(found[0]), text, flags=re.I)
        for name, reader in self._readers:
            try:
                span = reader.read(text) if name.rpartition("_")[2] in text.lower() else None
            except InputError:  # the translator gives the reason, if it holds for the instruction alone
                continue
            if span:
                token = self._token(text[span.start : span.end].strip())
                return f"{text[: span.start].rstrip()} {token}{text[span.end :]}"
        return text

    def _token(self, words: str) -> str:
        self._hidden.append(words)
        return f"⟦span{len(self._hidden) - 1}⟧"

    def show(self, text: str) -> str:
        hidden = {f"⟦span{index}⟧": words for index, words in enumerate(self._hidden)}
        return re.sub(r"⟦span\d+⟧", lambda found: hidden.get(found[0], found[0]), text)
