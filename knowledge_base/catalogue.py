"""The tools and procedures of one lab, and their ranking against an instruction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ..tools.errors import InputError
from ..tools.experiment import Tool
from .embedding import Embedder
from .index import Index
from .procedures import Procedure, read_procedures
from .unreadable import stand_ins_for

SHIPPED = Path(__file__).parent / "shipped"
DRAFTS = "drafts"
"""The subfolder of procedures that nobody has accepted yet. Nothing in it is known."""

Entry = type[Tool] | Procedure
_Versions = tuple[tuple[Path, int, int], ...]
"""Each file, with the time of its last change and its size."""


@dataclass(frozen=True)
class Match:
    entry: Entry
    similarity: float
    """The cosine between the instruction and the entry's closest text."""


def name_of(entry: Entry) -> str:
    return entry.title if isinstance(entry, Procedure) else entry.name


def is_shipped(procedure: Procedure) -> bool:
    return Path(procedure.source).is_relative_to(SHIPPED)


def texts_of(entry: Entry) -> list[str]:
    """The texts that an entry is found by."""
    if isinstance(entry, Procedure):
        return [entry.title.replace("`", "")]
    texts = (entry.name.replace("_", " "), *entry.aliases, *entry.phrasings, summary_of(entry))
    return [text for text in texts if text]


def summary_of(tool: type[Tool]) -> str:
    return " ".join((tool.__doc__ or "").strip().split("\n\n")[0].split())


class KnowledgeBase:
    """Nothing is read or loaded until it is needed, and files are read again when they have changed."""

    def __init__(
        self,
        tools: Mapping[str, type[Tool]],
        folders: Sequence[Path] = (),
        *,
        embedding_folder: Path | None = None,
        server: str | None = None,
        default_folder: Path | None = None,
        shipped: bool = True,
    ) -> None:
        """`default_folder` serves a lab that names no `folders`. It need not exist yet."""
        self.tools = tools
        self.embedder = Embedder(embedding_folder)
        self._folders = [Path(folder) for folder in folders]
        self.folder = self._folders[0] if self._folders else default_folder
        """Where new procedures go."""
        self._shipped = SHIPPED if shipped else None
        self._server = server
        self._read = lru_cache(maxsize=1)(_read_files)
        self._searchable = lru_cache(maxsize=1)(self._make_searchable)

    @property
    def procedures(self) -> list[Procedure]:
        """The lab's procedures, then the shipped ones. One from a broken file refuses to be planned."""
        return self._read(self._versions())[0]

    @property
    def broken(self) -> dict[Path, str]:
        """The files that could not be read, and why."""
        return self._read(self._versions())[1]

    def rank(self, text: str, count: int = 10, also: Sequence[Procedure] = ()) -> list[Match]:
        """The `count` entries closest in meaning, best first. `also` compete without being stored."""
        index, entries = self._searchable(self._versions())
        # An entry has a dozen texts or so, and they tend to be close to the instruction together.
        nearest = index.nearest(self.embedder.embed(text), 12 * count) if entries else []
        found = [Match(entry, similarity) for stored, similarity in nearest for entry in entries[stored]]
        found += [self.match(text, procedure) for procedure in also]
        best: dict[int, Match] = {}
        for match in sorted(found, key=lambda match: -match.similarity):
            best.setdefault(id(match.entry), match)
        return list(best.values())[:count]

    def match(self, text: str, entry: Entry) -> Match:
        embed = self.embedder.embed
        return Match(entry, max(float(embed(own) @ embed(text)) for own in texts_of(entry)))

    def index(self, texts: Sequence[str]) -> Index:
        """Any texts, searchable by meaning, in this lab's Chroma."""
        return Index(texts, self.embedder, self._server)

    def _make_searchable(self, versions: _Versions) -> tuple[Index, dict[str, list[Entry]]]:
        entries: dict[str, list[Entry]] = {}
        titled = [procedure for procedure in self._read(versions)[0] if procedure.title]
        for entry in (*self.tools.values(), *titled):
            for text in texts_of(entry):
                entries.setdefault(text, []).append(entry)
        return self.index(list(entries)), entries

    def _versions(self) -> _Versions:
        found = []
        if missing := [folder for folder in self._folders if not folder.is_dir()]:
            raise InputError(f"knowledge.procedures: there is no folder {missing[0]}.")
        for folder in dict.fromkeys(filter(None, (self.folder, *self._folders, self._shipped))):
            for path in sorted(folder.rglob("*")):
                parts = path.relative_to(folder).parts
                left_out = parts[0] == DRAFTS or any(part.startswith(".") for part in parts)
                if path.suffix.lower() in (".md", ".markdown") and not left_out and not path.is_dir():
                    found.append(_version(path))
        return tuple(dict.fromkeys(found))


def _version(path: Path) -> tuple[Path, int, int]:
    try:
        status = path.stat()
    except OSError:  # a link that leads nowhere is a broken file, not an absent one
        return path, 0, 0
    return path, max(status.st_mtime_ns, status.st_ctime_ns), status.st_size


def _read_files(versions: _Versions) -> tuple[list[Procedure], dict[Path, str]]:
    procedures, broken, may_replace_any = [], {}, False
    for path, _, _ in versions:
        try:
            procedures += read_procedures(path)
        except InputError as error:
            broken[path] = str(error)
            stand_ins = stand_ins_for(path, str(error))
            may_replace_any |= stand_ins is None
            procedures += stand_ins or []
    if may_replace_any:
        procedures = [procedure for procedure in procedures if not is_shipped(procedure)]
    return procedures, broken
