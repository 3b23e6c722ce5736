"""A table of text as people and spreadsheets save it: any common separator, titles, comments, gaps."""

import csv
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .text_files import read_text

MAX_BYTES = 20_000_000
MAX_PREAMBLE = 200
"""Lines before the header."""
MAX_HEADER = 200
"""Characters in a column's name."""
LARGEST = 1e30
"""Instruments write numbers such as 9.9e37 for an overflow."""
_SEPARATORS = ("\t", ";", ",", "|", " ")
_CELL_ERRORS = ("#n/a", "#div/0!", "#value!", "#num!", "#ref!")
_MISSING = {
    "",
    "nan",
    "na",
    "n/a",
    *_CELL_ERRORS,
    "null",
    "none",
    "-",
    "--",
    "—",
    "–",
    "?",
}
_COMMENTS = ("#", "%", "//", "```")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: dict[int, list[str]]
    """By line number."""

    @property
    def listed(self) -> str:
        return ", ".join(repr(name) for name in self.header[:12])

    def _cells(self, index: int) -> list[str]:
        cells = (row[index].strip() if index < len(row) else "" for row in self.rows.values())
        return ["" if cell.casefold() in _MISSING else cell for cell in cells]

    def text(self, index: int) -> NDArray[np.str_]:
        return np.array([cell[:MAX_HEADER] for cell in self._cells(index)], dtype=str)

    def numbers(self, index: int) -> NDArray[np.float64]:
        """A column, with NaN for a missing cell."""
        cells, name = self._cells(index), self.header[index]
        if unclear := self._maybe_grouped(cells):
            raise InputError(
                f"{self.path}: in the column {name!r}, the mark in {unclear} could part decimals or "
                "thousands. Save the numbers without separators."
            )
        found = []
        for line, cell in zip(self.rows, cells, strict=True):
            try:
                found.append(float(cell.replace(",", ".").replace("−", "-") or "nan"))
            except ValueError:
                raise InputError(
                    f"{self.path}, line {line}: {cell[:40]!r} in the column {name!r} is not a number."
                ) from None
        numbers = np.array(found)
        return np.where(np.abs(numbers) < LARGEST, numbers, np.nan)

    def _maybe_grouped(self, cells: list[str]) -> str | None:
        """A cell such as 1,024 or 1.024, if the table gives no reason to take its mark for a decimal one."""
        mark = "." if self._has_decimal_commas else ","
        marked = [cell for cell in cells if mark in cell]
        return marked[0] if marked and all(map(_GROUPED.fullmatch, marked)) else None

    @cached_property
    def _has_decimal_commas(self) -> bool:
        cells = (cell.strip() for row in self.rows.values() for cell in row if "," in cell)
        return any(re.fullmatch(r"[-+]?\d*,\d+([eE].*)?", c) and not _GROUPED.fullmatch(c) for c in cells)


def read_table(path: Path, is_known: Callable[[str], bool]) -> Table:
    """The header is the line, and the separator the one, that give the most known column names."""
    lines = unicodedata.normalize("NFKC", read_text(path, MAX_BYTES)).splitlines()
    tries = [
        (_split(line.lstrip("#%/ "), separator, path), number, separator)
        for number, line in enumerate(lines[:MAX_PREAMBLE], 1)
        for separator in _SEPARATORS
        if separator in line and re.search(r"[a-df-zA-DF-Z]", line)
    ]
    if not tries:
        raise InputError(
            f"{path} has no header. Its first row must name the columns, such as 'delay (us),I,Q'."
        )

    def merit(attempt: tuple[list[str], int, str]) -> tuple[int, bool, bool]:
        cells, number, separator = attempt
        below = next((line for line in lines[number : number + MAX_PREAMBLE] if _has_data(line)), "")
        fits = len(_split(below, separator, path)) == len(cells)
        known = sum(len(cell) <= MAX_HEADER and is_known(cell.strip()) for cell in cells[:MAX_HEADER])
        return known * (1 + fits), fits, separator != " "

    cells, start, separator = max(tries, key=merit)
    header, rows = [cell.strip()[:MAX_HEADER] for cell in cells], {}
    for number, line in enumerate(lines[start:], start + 1):
        if _has_data(line) and (row := _split(line, separator, path)) != cells:
            if any(cell.strip() for cell in row[len(header) :]):
                raise InputError(f"{path}, line {number}: {len(row)} cells under a header of {len(header)}.")
            rows[number] = row
    return Table(path, header, rows)


def _has_data(line: str) -> bool:
    is_comment = line.lstrip().startswith(_COMMENTS) and not line.casefold().startswith(_CELL_ERRORS)
    return bool(line.strip(' \t,;|"')) and not is_comment


def _split(line: str, separator: str, path: Path) -> list[str]:
    if '"' not in line:
        return line.split(None if separator == " " else separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{path} is not a table: {error}.") from None
