"""What a lab's code returned, sorted into values, arrays, figures and a verdict."""

import base64
import dataclasses
import io
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from ..plots import Chart, Matrix, Picture, Plot
from ..results import Value
from .scales import Named, Scale

VERDICT_KEYS = ("success", "passed", "ok", "verdict")
_REASON_KEYS = ("reason", "message", "analysis")
REPORT_KEYS = (*_REASON_KEYS, "diagnosis", "suggestion", "values", "figure", "fig", "plot")
"""With `VERDICT_KEYS`, the names that are not those of measured values."""
_PNG = b"\x89PNG"


@dataclass
class Returned:
    outputs: list[Named]
    values: dict[str, Value] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    figures: list[Any] = field(default_factory=list)
    verdicts: list[bool] = field(default_factory=list)
    is_unclear: bool = False
    """Whether something in a verdict's place was neither True nor False."""
    reason: str = ""
    diagnosis: str = ""
    suggestion: dict[str, Any] = field(default_factory=dict)

    @property
    def verdict(self) -> bool | None:
        if not all(self.verdicts):
            return False
        return True if self.verdicts and not self.is_unclear else None

    def add(self, returned: Any) -> None:
        parts = returned if type(returned) is tuple else (returned,)
        for name, part in zip(self._names(parts), parts, strict=True):
            if _is_scalar(part) or _is_figure(part) or (entries := _entries(part)) is None:
                self.add_named("reason" if isinstance(part, str) else name, part)
            else:
                for key, value in entries.items():
                    self.add_named(str(key), value)

    def add_named(self, name: str, value: Any) -> None:
        if name.lower() in VERDICT_KEYS:
            self.is_unclear |= not _is_bool(value)
            self.verdicts += [bool(value)] if _is_bool(value) else []
        elif _is_scalar(value):
            output = next((one for one in self.outputs if one.own_name == name), None)
            self.values[output.name if output else name] = _in_si(value, output.scale if output else Scale())
        elif _is_figure(value):
            self.figures.append(value)
        elif name in _REASON_KEYS and isinstance(value, str):
            self.reason = value
        elif name == "diagnosis" and isinstance(value, str):
            self.diagnosis = value
        elif name == "suggestion" and isinstance(value, Mapping):
            self.suggestion = {str(key): np.asarray(item).tolist() for key, item in value.items()}
        elif name == "values" and isinstance(value, Mapping):
            self.add(value)
        elif isinstance(value, list | tuple | np.ndarray):
            self.figures += filter(_is_figure, value) if isinstance(value, list | tuple) else []
            if isinstance(value, np.ndarray) or all(isinstance(item, numbers.Number) for item in value):
                self.arrays |= {name: array} if (array := np.asarray(value)).dtype.kind in "biufc" else {}

    def _names(self, parts: tuple[Any, ...]) -> list[str]:
        """Unnamed parts take the outputs' names in order, if they are as many. A bool is the verdict."""
        declared = [output.own_name for output in self.outputs]
        measured = [name for name in declared if name.lower() not in VERDICT_KEYS]
        placed = dict(zip(declared, parts, strict=False))
        if len(parts) == len(declared) and any(_is_bool(placed[n]) for n in declared if n not in measured):
            return declared  # the verdict has its place, so other bools are flags
        names = ["success" if _is_bool(part) else f"value_{place}" for place, part in enumerate(parts, 1)]
        others = [place for place, part in enumerate(parts) if not _is_bool(part)]
        for places in ([place for place in others if _is_scalar(parts[place])], others):
            if len(places) == len(measured):
                return [dict(zip(places, measured, strict=True)).get(i, name) for i, name in enumerate(names)]
        return names

    def plot(self) -> Plot:
        figures = {id(figure): figure for figure in map(_whole_figure, self.figures)}
        return Plot(panels=[panel for figure in figures.values() for panel in _panels(figure)])


def _entries(record: Any) -> Mapping[Any, Any] | None:
    if hasattr(record, "nfev"):  # SciPy's and lmfit's `success` only says that the solver has stopped
        return None
    if isinstance(record, Mapping):
        return record
    if hasattr(record, "_asdict"):
        return record._asdict()
    if dataclasses.is_dataclass(record):
        return {one.name: getattr(record, one.name) for one in dataclasses.fields(record)}
    if isinstance(record, BaseModel):
        return dict(record)
    return {name: value for name, value in getattr(record, "__dict__", {}).items() if name[0] != "_"} or None


def _is_bool(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


def _is_scalar(value: Any) -> bool:
    if hasattr(value, "magnitude"):
        return _is_scalar(value.magnitude)
    if isinstance(value, np.ndarray):
        return value.ndim == 0 and value.dtype.kind in "iuf"
    return isinstance(value, numbers.Real | np.bool_ | Value) or hasattr(value, "nominal_value")


def _in_si(value: Any, scale: Scale) -> Value:
    if hasattr(value, "magnitude"):  # a Pint quantity knows its unit better than any docstring
        if not scale.unit:
            return _in_si(value.to_base_units().magnitude, Scale())
        return _in_si(value.m_as(scale.unit), Scale())
    if hasattr(value, "nominal_value"):  # from the package `uncertainties`
        value = Value(value.nominal_value, value.std_dev)
    value = value if isinstance(value, Value) else Value(value)
    return Value(scale.to_si(float(value.value)), scale.to_si(float(value.stderr)))


def _is_figure(value: Any) -> bool:
    if isinstance(value, Path):
        return value.suffix.lower() == ".png" and value.is_file()
    if isinstance(value, bytes):
        return value.startswith(_PNG)
    return isinstance(value, Plot | Chart | Matrix | Picture) or hasattr(_whole_figure(value), "savefig")


def _whole_figure(value: Any) -> Any:
    """The figure that Matplotlib's axes belong to."""
    return value.figure if hasattr(value, "get_xlim") else value


def _panels(figure: Any) -> list[Chart | Matrix | Picture]:
    if isinstance(figure, Plot):
        return figure.panels
    if isinstance(figure, Chart | Matrix | Picture):
        return [figure]
    if hasattr(figure, "savefig"):
        figure.savefig(buffer := io.BytesIO(), format="png", dpi=100, metadata={"Software": None})
        figure = buffer.getvalue()
    png = figure.read_bytes() if isinstance(figure, Path) else figure
    return [Picture(png_base64=base64.b64encode(png).decode())]
