"""Lines and tables in a terminal. Other people's words are shown there, never obeyed."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import typer

from ..report.numbers import arguments, number, values
from ..report.summary import plain
from .output import write_line

__all__ = ["arguments", "nearby", "number", "plain", "say", "styled", "table", "values"]


def styled(text: str, **style: Any) -> str:
    """Text that is safe to print, in one of `typer.style`'s styles if a terminal will show it."""
    coloured = style and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    encoding = sys.stdout.encoding or "utf-8"
    text = plain(text).encode(encoding, "replace").decode(encoding)  # an arrow must not be what ends a run
    return typer.style(text, **style) if coloured else text


def say(text: str = "", **style: Any) -> None:
    write_line(styled(text, **style), sys.stdout)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from tabulate import tabulate

    say(tabulate([[plain(cell) for cell in row] for row in rows], header, disable_numparse=True))


def nearby(path: Path) -> Path:
    """A path as seen from the working folder, if it lies within it."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
