"""Texts and their embeddings in Chroma.

A collection is named by its content and never changes once it is whole. So no process reads rows that
another is writing, an edit needs no invalidation, and a lab sees no texts but its own.
"""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from ..tools.errors import InputError
from .embedding import Embedder, Vector

CACHE_VARIABLE = "TUNEGRAPH_CACHE"
_UNUSED_SECONDS = 30 * 24 * 3600
"""Every edit leaves an index behind. One that nobody has opened for this long is deleted."""
_BATCH = 1000
"""Rows per write, well below Chroma's limit."""


class Index:
    def __init__(self, texts: Sequence[str], embedder: Embedder, server: str | None = None) -> None:
        self._texts = {_digest(text): text for text in sorted(texts)}
        self._embedder = embedder
        self._server = server
        self._name = "tunegraph-" + _digest(embedder.fingerprint, *self._texts)
        self._collection = self._on_server(server) if server else self._on_disk()

    def nearest(self, vector: Vector, count: int) -> list[tuple[str, float]]:
        """The closest texts, each with its cosine."""
        with self._reaching_server():
            found = self._collection.query(query_embeddings=[vector], n_results=count, include=["distances"])
        return [
            (self._texts[key], 1 - distance)
            for key, distance in zip(found["ids"][0], found["distances"][0], strict=True)
        ]

    def _on_disk(self) -> Any:
        import chromadb

        with _cache_folder(f"{self._name}-{chromadb.__version__}") as folder:
            return self._filled(chromadb.PersistentClient(folder, _settings()))

    def _on_server(self, url: str) -> Any:
        import chromadb

        parts = urlsplit(url)
        secure = parts.scheme == "https"
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError("The address of the Chroma server must look like http://host:8000.")
        with self._reaching_server():
            port = parts.port or (443 if secure else 8000)
            return self._filled(chromadb.HttpClient(parts.hostname, port, secure, settings=_settings()))

    @contextmanager
    def _reaching_server(self) -> Iterator[None]:
        from chromadb.errors import ChromaError
        from httpx import HTTPError

        try:
            yield
        except (HTTPError, ChromaError, ValueError) as error:
            if not self._server or isinstance(error, InputError):
                raise
            host = urlsplit(self._server).hostname  # The whole address may hold a password.
            raise InputError(f"Cannot use the Chroma server at {host}: {error}") from None

    def _filled(self, client: Any) -> Any:
        collection = client.get_or_create_collection(
            self._name, embedding_function=None, configuration={"hnsw": {"space": "cosine"}}
        )
        if collection.count() < len(self._texts):
            keys = list(self._texts)
            for start in range(0, len(keys), _BATCH):
                batch = keys[start : start + _BATCH]
                texts = [self._texts[key] for key in batch]
                collection.upsert(batch, [self._embedder.embed(text) for text in texts], documents=texts)
        return collection


def kept_arrays(key: str, embedder: Embedder, make: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Embeddings that are made once for each `key`, and kept outside Chroma, which is slow to import."""
    with _cache_folder("arrays-" + _digest(embedder.fingerprint, key)) as folder:
        path = folder / "arrays.npz"
        if not path.exists():
            np.savez(path, **make())
        with np.load(path) as arrays:
            return dict(arrays)


@contextmanager
def _cache_folder(name: str) -> Iterator[Path]:
    """A folder that is either empty or whole, and is this process's alone for the while."""
    root = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("tunegraph")) / "index"
    whole = root / name / "whole"
    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / "lock"):
            if not whole.exists():
                shutil.rmtree(whole.parent, ignore_errors=True)  # Left by a process that was killed.
                _delete_unused(root)
                whole.parent.mkdir()
            yield whole.parent
            whole.touch()
    except OSError as error:
        raise InputError(f"Cannot keep the index in {root} ({error}). Set {CACHE_VARIABLE}.") from None


def _settings() -> Any:
    from chromadb.config import Settings

    return Settings(anonymized_telemetry=False)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:32]


def _delete_unused(root: Path) -> None:
    for whole in list(root.glob("*/whole")):
        if time.time() - whole.stat().st_mtime > _UNUSED_SECONDS:
            whole.unlink()
            shutil.rmtree(whole.parent, ignore_errors=True)
