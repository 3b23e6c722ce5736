"""Sentence embeddings by MiniLM on onnxruntime."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..tools.errors import InputError

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"
FOLDER_VARIABLE = "TUNEGRAPH_EMBEDDINGS"

Vector = NDArray[np.float32]


class Embedder:
    """The model comes from `folder`, the folder in TUNEGRAPH_EMBEDDINGS, or Hugging Face's cache."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or os.environ.get(FOLDER_VARIABLE)
        self.embed = lru_cache(maxsize=4096)(self._embed)

    @cached_property
    def fingerprint(self) -> str:
        """Tells apart the vectors of different weights."""
        with self._file(WEIGHTS).open("rb") as weights:
            return hashlib.file_digest(weights, "sha256").hexdigest()

    def is_word(self, text: str) -> bool:
        """Whether it is among the 20,000 or so English words that the model knows whole."""
        return self._tokenizer.token_to_id(text) is not None

    def _embed(self, text: str) -> Vector:
        # One text at a time: the quantised model scales a batch as a whole, so that a text's vector
        # would depend on its neighbours.
        return self._run([self._tokenizer.encode(text).ids])[0]

    def embed_words(self, words: Iterable[str]) -> Vector:
        """A row for each word, in no particular order. Batches are quicker, and a little less exact."""
        encoded = sorted((self._tokenizer.encode(word).ids for word in sorted(words)), key=len)
        return np.concatenate([self._run(list(batch)) for _, batch in groupby(encoded, key=len)])

    def _run(self, batch: list[list[int]]) -> Vector:
        ids = np.array(batch, dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors = self._session.run(None, inputs)[0].mean(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        with _loading(self._file(TOKENIZER)) as path:
            tokenizer = Tokenizer.from_file(path)
        tokenizer.padding = None
        return tokenizer.compile()

    @cached_property
    def _session(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A sentence is too little work to share.
        with _loading(self._file(WEIGHTS)) as path:
            return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def _file(self, name: str) -> Path:
        if not self._folder:
            return _from_hub(name)
        folder = Path(self._folder).expanduser()
        for path in (folder / name, folder / Path(name).name):
            if path.is_file():
                return path
        raise InputError(f"The embedding folder {folder} lacks {name}. Copy it there from {MODEL}.")


@contextmanager
def _loading(path: Path) -> Iterator[str]:
    try:
        yield str(path)
    except Exception as error:  # Both libraries report a damaged file with no narrower type.
        raise InputError(f"Cannot load the embedding model in {path.parent}: {error}") from None


def _from_hub(name: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(MODEL, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(MODEL, name))
    except Exception as error:  # The types depend on which HTTP library this version of the hub's uses.
        raise InputError(
            f"Cannot download the embedding model {MODEL} ({type(error).__name__}). On a computer that is "
            f"offline, copy its {WEIGHTS} and {TOKENIZER} into a folder and name that in {FOLDER_VARIABLE}."
        ) from error
