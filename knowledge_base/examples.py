"""Plots of good and bad results, with captions, for an inspector that looks at plots.

An example is a PNG and a JSON file of the same name. Those are the data; Chroma only indexes the captions.
"""

import hashlib
import io
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageOps
from pydantic import BaseModel, ValidationError

from ..tools.errors import InputError
from ..tools.experiment import Tool, describe
from ..tools.text_files import replacing
from .catalogue import KnowledgeBase

SHIPPED = Path(__file__).parent / "example_plots"
MAX_CAPTION = 300
"""Characters. A caption is paid for in every inspection."""
MAX_PIXELS = 40_000_000
"""Of a file. It has to be decoded in full before it can be scaled down."""
LONGEST_SIDE = 1024
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


class _Label(BaseModel):
    format: Literal[1] = 1
    experiment: str
    good: bool
    caption: str


@dataclass(frozen=True)
class Example:
    experiment: str
    good: bool
    caption: str
    path: Path

    def png(self) -> bytes:
        return self.path.read_bytes() if self.path.parent == SHIPPED else as_png(self.path)


def as_png(source: Path | bytes) -> bytes:
    """Any common image as a PNG that is small enough to send, on white and without its metadata."""
    try:
        with Image.open(
            source if isinstance(source, Path) else io.BytesIO(source), formats=_FORMATS
        ) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            coloured = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(f"{source} has more than {MAX_PIXELS:,} pixels.") from None
    except (OSError, SyntaxError) as error:
        why = getattr(error, "strerror", None) or f"it is not an image in one of {', '.join(_FORMATS)}"
        raise InputError(f"Cannot read {source}: {why}.") from None
    coloured.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    flat = Image.alpha_composite(Image.new("RGBA", coloured.size, "white"), coloured).convert("RGB")
    buffer = io.BytesIO()
    flat.quantize(method=Image.Quantize.FASTOCTREE).save(buffer, "PNG", optimize=True)
    return buffer.getvalue()


def save_example(folder: Path, name: str, experiment: str, good: bool, caption: str, png: bytes) -> Example:
    """The label is written last and at once, so that a reader never finds half an example."""
    caption = " ".join(caption.split())
    if not 0 < len(caption) <= MAX_CAPTION:
        raise InputError(f"A caption has 1 to {MAX_CAPTION} characters, and this has {len(caption)}.")
    path, label = folder / f"{name}.png", _Label(experiment=experiment, good=good, caption=caption)
    with replacing(path.with_suffix(".json")) as draft:
        path.write_bytes(png)
        draft.write_text(label.model_dump_json() + "\n", "utf-8")
    return Example(experiment, good, caption, path)


class Examples:
    def __init__(self, knowledge_base: KnowledgeBase, home: Path) -> None:
        self._knowledge_base = knowledge_base
        self._folder = home / "examples"
        self._index = lru_cache(maxsize=4)(knowledge_base.index)
        self._turn = threading.Lock()

    def add(self, experiment: str, image: Path | bytes, *, good: bool, caption: str) -> Example:
        """Adding the same image again replaces its label."""
        png = as_png(image)
        name = hashlib.sha256(experiment.encode() + png).hexdigest()[:16]
        return save_example(self._folder, name, experiment, good, caption, png)

    def own(self, tool: type[Tool]) -> list[Example]:
        """The lab's: those that were added, and those that the class names."""
        added = [example for example in _read(self._folder) if example.experiment == tool.name]
        named = getattr(tool, "examples", ())
        return added + [Example(tool.name, good, caption, Path(path)) for path, good, caption in named]

    def shipped(self, tool: type[Tool]) -> list[Example]:
        """None for a lab's class that only has a built-in's name, since its plots are others."""
        from ..tools.experiments import BUILT_IN

        is_built_in = tool.name in BUILT_IN and issubclass(tool, BUILT_IN[tool.name])
        return [example for example in _shipped() if is_built_in and example.experiment == tool.name]

    def nearest(self, tool: type[Tool], topic: str) -> list[Example]:
        """The good and the bad example whose captions are closest to the topic. The lab's own go first."""
        own, shipped = self.own(tool), self.shipped(tool)
        found = []
        for good in (True, False):
            candidates = [e for e in own if e.good == good] or [e for e in shipped if e.good == good]
            if candidates[1:]:
                closeness = self._closeness(topic, [*own, *_shipped()])
                candidates.sort(key=lambda example: -closeness.get(example.caption, -1))
            found += candidates[:1]
        return found

    def _closeness(self, topic: str, examples: list[Example]) -> dict[str, float]:
        captions = tuple(sorted({example.caption for example in examples}))
        with self._turn:
            return dict(
                self._index(captions).nearest(self._knowledge_base.embedder.embed(topic), len(captions))
            )


@lru_cache(maxsize=1)
def _shipped() -> list[Example]:
    return _read(SHIPPED)


def _read(folder: Path) -> list[Example]:
    found = []
    for path in sorted(folder.glob("[!.]*.json")):
        try:
            label = _Label.model_validate_json(path.read_text(encoding="utf-8-sig", errors="replace"))
        except ValidationError as error:
            raise InputError(f"{path} is damaged, or is from a newer tunegraph: {describe(error)}") from None
        found.append(Example(label.experiment, label.good, label.caption, path.with_suffix(".png")))
    return found
