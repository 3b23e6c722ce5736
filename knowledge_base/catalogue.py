"""The tools and procedures of one lab, and their ranking against an instruction."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..tools.errors import InputError
from ..tools.experiment import Tool
from .embedding import Embedder
from .index import Index
from .procedures import Procedure, read_procedures

SHIPPED = Path(__file__).parent / "shipped"

Entry = type[Tool] | Procedure


@dataclass(frozen=True)
class Match:
    entry: Entry
    similarity: float
    """The cosine between the instruction and the entry's closest text."""


def name_of(entry: Entry) -> str:
    return entry.title if isinstance(entry, Procedure) else entry.name


def texts_of(entry: Entry) -> list[str]:
    """The texts that an entry is found by."""
    if isinstance(entry, Procedure):
        return [entry.title.replace("`", "")]
    summary = " ".join((entry.__doc__ or "").strip().split("\n\n")[0].split())
    return [text for text in (entry.name.replace("_", " "), *entry.aliases, *entry.phrasings, summary) if text]


class KnowledgeBase:
    """Nothing is read or loaded until it is needed. A new instance sees the files as they are then."""

    def __init__(
        self,
        tools: Mapping[str, type[Tool]],
        folders: Sequence[Path] = (),
        *,
        embedding_folder: Path | None = None,
        server: str | None = None,
    ) -> None:
        self.tools = tools
        self.embedder = Embedder(embedding_folder)
        self._folders = [Path(folder) for folder in folders]
        self._server = server

    @property
    def procedures(self) -> list[Procedure]:
        """The lab's procedures, then the shipped ones."""
        return self._files[0]

    @property
    def broken(self) -> dict[Path, str]:
        """The files that could not be read, and why."""
        return self._files[1]

    def rank(self, text: str, count: int = 10, also: Sequence[Procedure] = ()) -> list[Match]:
        """The `count` entries closest in meaning, best first. `also` compete without being stored."""
        vector = self.embedder.embed(text)
        best: dict[int, Match] = {}
        # An entry has a dozen texts or so, and they tend to be close to the instruction together.
        found = [
            Match(entry, similarity)
            for stored, similarity in self._index.nearest(vector, 12 * count)
            for entry in self._entries[stored]
        ]
        found += [Match(own, float(self.embedder.embed(texts_of(own)[0]) @ vector)) for own in also]
        for match in sorted(found, key=lambda match: -match.similarity):
            best.setdefault(id(match.entry), match)
        return list(best.values())[:count]

    def index(self, texts: Sequence[str]) -> Index:
        """Any texts, searchable by meaning, in this lab's Chroma."""
        return Index(texts, self.embedder, self._server)

    @cached_property
    def _entries(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for entry in (*self.tools.values(), *self.procedures):
            for text in texts_of(entry):
                found.setdefault(text, []).append(entry)
        return found

    @cached_property
    def _index(self) -> Index:
        return self.index(list(self._entries))

    @cached_property
    def _files(self) -> tuple[list[Procedure], dict[Path, str]]:
        procedures, broken = [], {}
        for path in self._paths():
            try:
                procedures += read_procedures(path)
            except InputError as error:
                broken[path] = str(error)
        return procedures, broken

    def _paths(self) -> Iterator[Path]:
        for folder in self._folders:
            if not folder.is_dir():
                raise InputError(f"There is no folder of procedures at {folder}.")
        for folder in (*self._folders, SHIPPED):
            for path in sorted(folder.rglob("*")):
                hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
                if path.suffix.lower() == ".md" and path.is_file() and not hidden:
                    yield path
