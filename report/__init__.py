"""The HTML report of a stored run, and the wording of numbers and tables that the terminal shares with it.

Importing this loads neither Jinja nor NumPy, so short commands may use `numbers`, `summary` and `stages`.
"""

from pathlib import Path
from uuid import uuid4

from ..store import Store, StoreError

__all__ = ["default_path", "write"]


def default_path(store: Store, run: str) -> Path:
    return store.home / "reports" / f"run-{run}.html"


def write(store: Store, run: str, path: str | Path | None = None) -> Path:
    """Write a run's report as one file that needs no network. A reader sees the old file or the new."""
    from .pages import report

    found = store.run(run)
    path = default_path(store, found.id) if path is None else Path(path).expanduser()
    draft = path.parent / f".{uuid4().hex}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(report(store, found))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot write the report {path}: {error.strerror}.") from None
    return path
