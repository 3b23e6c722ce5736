"""Sentence embeddings by MiniLM on onnxruntime."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..tools.errors import InputError

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"
FOLDER_VARIABLE = "TUNEGRAPH_EMBEDDINGS"

_INNER_LAYERS = ("/embeddings/LayerNorm/Add_1_output_0", "/encoder/layer.3/output/LayerNorm/Add_1_output_0")
"""The last layer blends each word with its sentence. These keep the word itself, and its grammar."""
_WINDOW = 254
"""The most word pieces that the model was trained on, less the two that open and close a text."""

Vector = NDArray[np.float32]


def normalised(vectors: Vector) -> Vector:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-9))


def open_session(model: bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A sentence is too little work to share.
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


class Embedder:
    """The model comes from `folder`, the folder in TUNEGRAPH_EMBEDDINGS, or Hugging Face's cache."""

    SIZE, LAYERS = 384, 1 + len(_INNER_LAYERS)

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or os.environ.get(FOLDER_VARIABLE)
        self.embed = lru_cache(maxsize=4096)(self._embed)
        self._pieces = lru_cache(maxsize=50_000)(lambda word: self._tokenizer.encode(word).ids[1:-1])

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
        return normalised(self._run(self._tokenizer.encode(text).ids)[0].mean(axis=0))

    def embed_in_context(self, words: Sequence[str]) -> Vector:
        """By layer, the last one first, and by word: what the word means among the others."""
        if not words:
            return np.zeros((self.LAYERS, 0, self.SIZE), np.float32)
        pieces = [self._pieces(word) or self._pieces(".") for word in words]
        ids, (opening, closing) = [piece for word in pieces for piece in word], self._tokenizer.encode("").ids
        windows = (ids[start : start + _WINDOW] for start in range(0, len(ids), _WINDOW))
        vectors = np.concatenate([self._run([opening, *window, closing])[:, 1:-1] for window in windows], 1)
        return normalised(np.add.reduceat(vectors, np.cumsum([0, *map(len, pieces[:-1])]), axis=1))

    def _run(self, pieces: list[int]) -> Vector:
        ids = np.array([pieces], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.concatenate(self._session.run(None, inputs))

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        with _loading(self._file(TOKENIZER)) as path:
            tokenizer = Tokenizer.from_file(path)
        tokenizer.padding = None
        return tokenizer.compile()

    @cached_property
    def _session(self) -> Any:
        with _loading(self._file(WEIGHTS)) as path:
            return open_session(Path(path).read_bytes() + b"".join(map(_as_output, _INNER_LAYERS)))

    def _file(self, name: str) -> Path:
        if not self._folder:
            return _from_hub(name)
        folder = Path(self._folder).expanduser()
        for path in (folder / name, folder / Path(name).name):
            if path.is_file():
                return path
        raise InputError(f"The embedding folder {folder} lacks {name}. Copy it there from {MODEL}.")


def _as_output(name: str) -> bytes:
    """ModelProto{graph{output{name}}}. Protobuf merges what is appended, so the model gains that output."""
    message = name.encode()
    for field in (1, 12, 7):
        message = bytes([field << 3 | 2, len(message)]) + message
    return message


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
