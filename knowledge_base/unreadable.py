"""A file that cannot be read keeps its titles, or another procedure would silently run in its place."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..tools.errors import InputError
from .procedures import MAX_BYTES, Procedure, Step

_HEADING = re.compile(r"^[ \t]*(#+)[ \t]*([^#\n].{0,200})$|^(.{1,200})\n={3,}[ \t]*$", re.M)


class _Refusing(tuple[Step, ...]):
    """Steps that tell why they are missing, to whichever planner goes through them."""

    problem: str

    def __iter__(self) -> Iterator[Step]:
        raise InputError(self.problem)


def stand_ins_for(path: Path, problem: str) -> list[Procedure] | None:
    """A procedure for each title that can be made out. None if the file cannot even be opened."""
    try:
        with path.open("rb") as file:
            content = file.read(16 * MAX_BYTES)
    except OSError:
        return None
    text = content.replace(b"\0", b"").decode("ascii", errors="ignore")  # what all encodings agree on
    headings = [
        (len(marks) or 1, atx or setext)
        for marks, atx, setext in _HEADING.findall("\n".join(text.splitlines()))
    ]
    top = min((level for level, _ in headings), default=0)
    titles = dict.fromkeys(title.strip("#*: \t") for level, title in headings if level == top)
    return [_stand_in(title, path, problem) for title in titles]


def _stand_in(title: str, path: Path, problem: str) -> Procedure:
    steps = _Refusing([Step("", 1)])
    steps.problem = f"'{title}' is in a file that cannot be read. {problem}"
    return Procedure(title, tuple(dict.fromkeys(re.findall(r"`(\w+)`", title))), "", steps, "", str(path))
