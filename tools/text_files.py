"""Reading a file of text that a user has named, and replacing one at once. It is quick to import."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from .errors import InputError

MAX_TOML_BYTES = 1_000_000  # room for limits on each of thousands of qubits


def read_text(path: Path, max_bytes: int) -> str:
    """UTF-8 with or without a byte order mark. Every kind of line ending becomes a newline."""
    not_text = InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise not_text from None
    if len(text.encode()) > max_bytes:
        from .units import show

        raise InputError(f"{path} is larger than the limit of {show(max_bytes, 'B')}.")
    if "\0" in text:  # as in UTF-16 without a mark, which decodes without an error
        raise not_text
    return text


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path, MAX_TOML_BYTES))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not TOML: {error}") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if all goes well. A reader sees one or the other."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f".{uuid4().hex}.tmp"
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
