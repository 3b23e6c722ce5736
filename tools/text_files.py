"""Reading a file of text that a user has named."""

from pathlib import Path

from .errors import InputError
from .units import show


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
        raise InputError(f"{path} is larger than the limit of {show(max_bytes, 'B')}.")
    if "\0" in text:  # as in UTF-16 without a mark, which decodes without an error
        raise not_text
    return text
