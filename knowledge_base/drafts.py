"""Draft procedures. Their steps stand under a heading that the reader refuses, so that none can run."""

import itertools
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..tools.errors import InputError
from ..tools.text_files import read_text
from .catalogue import DRAFTS
from .notes import Sentence
from .procedures import MAX_BYTES

DRAFT_HEADING = "## Draft steps (not accepted yet: see tunegraph kb accept)"
STEPS_HEADING = re.compile(r"^## Steps[ \t]*$", re.M)
MENTIONS_STEP = re.compile(r"\b(?:steps?|stage) ?\d+\b(?! ?[.,]?\d| ?[munkMGµ]?(?:s|Hz|m)\b)", re.I)

Step = Sequence[Sentence]


def procedure_text(title: str, steps: Sequence[Step], others: Sequence[Sentence] = ()) -> str:
    """`others` are the sentences of its background and results. Steps keep the numbers that jumps use."""
    has_jumps = any(MENTIONS_STEP.search(sentence.text) for step in steps for sentence in step)
    numbers = [step[0].number if has_jumps else place for place, step in enumerate(steps, 1)]
    lines = (
        f"{number}. {_joined(step)}" if number is not None else f"\n{_joined(step)}\n"
        for number, step in zip(numbers, steps, strict=True)
    )
    parts = {
        "Background": _joined(one for one in others if one.part == "background"),
        "Steps": "\n".join(lines),
        "Results": _joined(one for one in others if one.part == "results"),
    }
    return f"# {title}\n" + "".join(f"\n## {name}\n\n{text}\n" for name, text in parts.items() if text)


def _joined(sentences: Iterable[Sentence]) -> str:
    return " ".join(one.text if one.text[-1] in ".!?:" else f"{one.text}." for one in sentences)


def write_draft(folder: Path, title: str, text: str, remarks: Sequence[str]) -> Path:
    """Under a name that is free, among the drafts and the procedures."""
    title = re.sub(r"(?:\bon )?`\w+`", "", title)
    stem = "_".join(re.findall(r"\w+", title.lower()))[:60] or "notes"
    comment = "\n".join(re.sub(r"-{2,}", "-", remark) for remark in remarks)
    content = f"{STEPS_HEADING.sub(DRAFT_HEADING, text)}\n<!--\n{comment}\n-->\n"
    (folder / DRAFTS).mkdir(parents=True, exist_ok=True)
    for count in itertools.count(1):
        path = folder / DRAFTS / (f"{stem}.md" if count == 1 else f"{stem}_{count}.md")
        if not (folder / path.name).exists() and create(path, content):
            return path
    raise AssertionError


def create(path: Path, content: str) -> bool:
    """False if there is such a file already, which is left as it is."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True


def drafts_in(folder: Path) -> list[Path]:
    return sorted((folder / DRAFTS).glob("*.md"))


def find_draft(folder: Path, name: str) -> Path:
    """By its name or its path."""
    drafts = drafts_in(folder)
    for path in drafts:
        if name in (path.stem, path.name) or Path(name).resolve() == path.resolve():
            return path
    known = ", ".join(path.stem for path in drafts) or "none"
    raise InputError(f"There is no draft {name} in {folder / DRAFTS}. There are: {known}.")


def as_accepted(path: Path) -> str:
    """The draft as a person has left it, with its steps where they run."""
    return re.sub(r"^## Draft steps.*", "## Steps", read_text(path, MAX_BYTES), flags=re.M)
