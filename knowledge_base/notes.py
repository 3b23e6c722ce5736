"""Reads a lab's notes, in text, Markdown or a notebook, as sentences that might be steps."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from ..tools.errors import InputError
from ..tools.experiment import Tool
from ..tools.text_files import read_text
from .procedures import ENDS_OPEN, MAX_STEP_LENGTH
from .scripts import Script

MAX_FILE_BYTES = 50_000_000
"""A notebook's plots count, and are not read."""
MAX_CHARACTERS = 256_000
MAX_SENTENCES = 1_000

Part = Literal["background", "steps", "results"]

_PARTS: dict[Part, str] = {
    "background": "background|purpose|overview|description",
    "steps": "steps?|procedure|instructions|method",
    "results": "results?|success criteria",
}
_HEADING = re.compile(r"(#{1,6}) ?([^#\s].*)")
_ITEM = re.compile(r"(?:[-*+•–] +|(?:step ?)?\(?(\d{1,3})[.):](?!\d) *)(?:\[[ x]\] )?", re.I)
_LEAD_IN = re.compile(r"^(?:\[?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?\]?|todo\b|>)[-:–\s]*", re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!approx\.)(?<!\bvs\.)\s+(?=[^\W\d]|`)")
_WRAPPED = 70
"""A line this long, with no full stop, was most likely broken by an editor."""


@dataclass(frozen=True)
class Sentence:
    text: str
    place: str
    item: int
    """The sentences of one bullet, line or paragraph share this."""
    part: Part = "steps"
    number: int | None = None
    """The number written before its item, which a jump may use."""
    problem: str = ""
    """Why it is known already that it cannot be a step."""


@dataclass
class Note:
    """What stands under one title."""

    title: str
    sentences: list[Sentence] = field(default_factory=list)


class _Cell(BaseModel):
    cell_type: str
    source: str | list[str]


class _Notebook(BaseModel):
    cells: list[_Cell]


def read_notes(path: Path, tools: Mapping[str, type[Tool]]) -> list[Note]:
    """Calls of `tools` in its code become sentences. The code is parsed, never run."""
    text, suffix = text_of(path), path.suffix.lower()
    if suffix == ".ipynb":
        cells = [(f"cell {number}, ", *cell) for number, cell in enumerate(_cells(text, path), 1)]
    else:
        cells = [("", suffix == ".py", text)]
    if sum(len(source) for _, _, source in cells) > MAX_CHARACTERS:
        raise InputError(f"{path} has more than {MAX_CHARACTERS:,} characters of text. Split it.")
    # A notebook's subheadings name its steps. In other notes they are more often separate routines.
    reader = _Reader(
        re.sub(r"[-_\s]+", " ", path.stem).capitalize(), Script(tools), 1 if suffix == ".ipynb" else 2
    )
    for cell, is_code, source in cells:
        (reader.add_code if is_code else reader.add_text)(source, cell)
    if sum(len(note.sentences) for note in reader.notes) > MAX_SENTENCES:
        raise InputError(f"{path} has more than {MAX_SENTENCES:,} sentences. Split it.")
    return [note for note in reader.notes if note.sentences]


def text_of(path: Path) -> str:
    return read_text(path, MAX_FILE_BYTES)


def _cells(text: str, path: Path) -> list[tuple[bool, str]]:
    try:
        notebook = _Notebook.model_validate_json(text)
    except ValidationError:
        raise InputError(f"{path} is not a Jupyter notebook of format 4.") from None
    return [(cell.cell_type == "code", "".join(cell.source)) for cell in notebook.cells]


class _Reader:
    def __init__(self, title: str, script: Script, title_levels: int) -> None:
        self.notes = [Note(title)]
        self._script = script
        self._title_levels = title_levels
        self._part: Part = "steps"
        self._items = 0

    def add_code(self, source: str, cell: str, first_line: int = 1) -> None:
        for line, text, problem in self._script.read(source):
            self._add([text], f"{cell}line {first_line + line - 1}", None, problem)

    def add_text(self, source: str, cell: str) -> None:
        source = re.sub(r"<!--.*?(?:-->|\Z)", lambda found: "\n" * found[0].count("\n"), source, flags=re.S)
        for line, is_code, text in _blocks(source):
            if is_code:
                self.add_code(text, cell, line)
            elif not ((heading := _HEADING.fullmatch(text)) and self._open(heading[2], len(heading[1]))):
                text = _LEAD_IN.sub("", text.lstrip("# "))
                item = _ITEM.match(text)
                words = _LEAD_IN.sub("", text[item.end() :]) if item else text
                number = int(item[1]) if item and item[1] else None
                problem = "A table's row is no step." if words.startswith("|") else ""
                self._add(_SENTENCE_END.split(words), f"{cell}line {line}", number, problem)

    def _open(self, heading: str, level: int) -> bool:
        """Whether it is a mere heading, and not a step that is written as one."""
        heading = heading.strip("#*: ")
        part: Part | None = next(
            (part for part, words in _PARTS.items() if re.fullmatch(words, heading, re.I)), None
        )
        if part is None and level > 1 and _ITEM.match(heading) and self._title_levels > 1:
            return False
        if part is None and level <= self._title_levels:
            self.notes.append(Note(heading[:100]))
        self._part = part or "steps"
        return True

    def _add(self, texts: list[str], place: str, number: int | None, problem: str = "") -> None:
        self._items += 1
        for text in texts:
            why = problem or ("It is too long for a step." if len(text) > MAX_STEP_LENGTH // 4 else "")
            if re.search(r"\w", text):
                self.notes[-1].sentences.append(Sentence(text, place, self._items, self._part, number, why))


def _blocks(source: str) -> Iterator[tuple[int, bool, str]]:
    """Each fenced block, and each line with those that it runs on into: (line, whether it is code, text)."""
    lines = [*source.splitlines(), ""]
    index = 0
    while index < len(lines) - 1:
        first, line = index, " ".join(lines[index].split())
        index += 1
        if line.startswith(("```", "~~~")):
            while index < len(lines) - 1 and not lines[index].strip().startswith(line[:3]):
                index += 1
            yield first + 2, True, "\n".join(lines[first + 1 : index])
            index += 1
        elif line and re.fullmatch(r"={3,}|-{3,}", lines[index].strip()) and not _ITEM.match(line):
            yield first + 1, False, f"{'#' if '=' in lines[index] else '##'} {line}"
        elif line:
            while _runs_on(lines[index - 1], lines[index]):
                index += 1
            yield first + 1, False, " ".join(" ".join(lines[first:index]).split())


def _runs_on(above: str, line: str) -> bool:
    words, before = line.strip(), above.strip()
    if not words or _ITEM.match(words) or _LEAD_IN.match(words) or words[0] in "#~" or "#" in before[:1]:
        return False
    is_hanging = bool(_ITEM.match(before)) and _indent(line) > _indent(above)
    is_broken = len(before) >= _WRAPPED and before[-1] not in ".!?" and not words[0].isupper()
    return not words.startswith("```") and (is_hanging or is_broken or bool(ENDS_OPEN.search(before[-20:])))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
