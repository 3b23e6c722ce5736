"""Reading what labs save: a table of text, whose columns are found from the experiment's class."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .experiment import Tool
from .results import Trace
from .sweeps import Column
from .tables import Table, read_table
from .units import FULL_SCALE

MAX_CURVES = 32
SIGNALS = {
    "I": Column("I", aliases=("real", "re", "in phase", "i signal", "signal i")),
    "Q": Column("Q", aliases=("imag", "im", "imaginary", "quadrature", "q signal", "signal q")),
    "magnitude": Column(
        "magnitude",
        aliases=("mag", "abs", "amplitude", "amp", "msr", "s21", "s11", "s21 mag", "transmission"),
    ),
    "phase": Column("phase", "rad", ("angle", "arg", "s21 phase")),
    "signal": Column("signal", aliases=("y", "value", "voltage", "data", "response")),
    "probability": Column(
        "probability",
        aliases=(
            "p",
            "p0",
            "p1",
            "pe",
            "prob",
            "population",
            "survival",
            "survival probability",
            "excited population",
            "excited state population",
        ),
    ),
}
_LAYOUTS = (("I", "Q"), ("magnitude", "phase"), ("probability",), ("signal",), ("magnitude",), ("I",), ("Q",))
_ARBITRARY = ("", "au", "a.u.", "a.u", "arb", "arb.", "arb. units", "arb.u.", "fs", "#", "count")
_BRACKETED = re.compile(r"(.*?)\s*[(\[]\s*(.*?)\s*[)\]]")
_SUFFIXED = re.compile(r"(.*?)(?:\s+in\s+|[\s_/,]+)([^\s_/,]+)")


def read_trace(path: Path, experiment: type[Tool]) -> Trace:
    """A CSV or TSV file as a trace in SI units. `notes["skipped"]` counts the rows with a missing cell."""
    columns: Mapping[str, Column] = getattr(experiment, "columns", {})
    if not columns:
        raise InputError(f"{experiment.name} declares no columns, so it cannot be read from a file.")
    table = read_table(Path(path), lambda cell: _identify(cell, columns) is not None)
    places = _places(table, columns)
    layout = next((names for names in _LAYOUTS if all(name in places for name in names)), None)
    if layout is None:
        raise InputError(
            f"{path}: no signal among the columns {table.listed}. "
            "Name them I and Q, magnitude and phase, signal or probability."
        )
    wanted = {name: column for name, column in columns.items() if name in places}
    data = {name: _read(table, places[name], column) for name, column in wanted.items()}
    parts = [_read_signal(table, places[name], name) for name in layout]
    present = np.all(
        [
            cells != "" if cells.dtype.kind == "U" else np.isfinite(cells)
            for cells in (*data.values(), *parts)
        ],
        axis=0,
    )
    if not present.any():
        raise InputError(f"{path} has no row with a value for each of {', '.join([*data, *layout])}.")
    for name, column in list(wanted.items())[1:]:
        if not (column.text and column.optional) and len(np.unique(data[name][present])) > MAX_CURVES:
            raise InputError(f"{path}: the column {name} has more than {MAX_CURVES} different values.")
    signal = parts[0]
    # Alone, "amplitude" is what people call any signal, of either sign.
    lone = layout == ("magnitude",) and not _plain(table.header[places["magnitude"].index]).startswith("amp")
    if (layout == ("magnitude", "phase") and np.any(signal < 0)) or (lone and np.all(signal[present] < 0)):
        raise InputError(f"{path}: a magnitude is negative. If it is in decibels, name it 'magnitude (dB)'.")
    if len(parts) == 2:
        signal = parts[0] + 1j * parts[1] if layout[0] == "I" else parts[0] * np.exp(1j * parts[1])
    return Trace(
        {name: cells[present] for name, cells in data.items()},
        signal[present],
        {name: column.unit for name, column in wanted.items()},
        {"skipped": int(np.sum(~present)), "magnitude_only": lone},
    )


@dataclass(frozen=True)
class _Place:
    index: int
    unit: str


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _identify(header: str, columns: Mapping[str, Column]) -> tuple[str, str] | None:
    """The column that a header names, and the unit that it gives."""
    readings = [(header, "")]
    readings += [found.groups() for form in (_BRACKETED, _SUFFIXED) if (found := form.fullmatch(header))]
    for words, unit in readings:
        for name, column in (*columns.items(), *SIGNALS.items()):
            if _plain(words) in map(_plain, (name, column.label, *column.aliases)):
                # "signal_err" and "I_std" are other columns, not a signal in a strange unit.
                return (
                    None
                    if _plain(unit) in ("err", "error", "std", "stderr", "sigma", "fit")
                    else (name, unit)
                )
    return None


def _places(table: Table, columns: Mapping[str, Column]) -> dict[str, _Place]:
    places: dict[str, _Place] = {}
    for index, header in enumerate(table.header):
        if found := _identify(header, columns):
            name, unit = found
            if name in places:
                first = table.header[places[name].index]
                raise InputError(
                    f"{table.path}: both {first!r} and {header!r} could be the {name}. Keep one."
                )
            places[name] = _Place(index, unit)
    for name, column in columns.items():
        if name not in places and not column.optional:
            example = f"{name} ({column.unit})" if column.unit not in ("", FULL_SCALE) else name
            raise InputError(
                f"{table.path}: none of {table.listed} is the {column.label}. Name it {example!r}."
            )
    return places


def _read(table: Table, place: _Place, column: Column) -> NDArray[Any]:
    if column.text:
        return table.text(place.index)
    return table.numbers(place.index) * _factor(table, place, column.unit)


def _read_signal(table: Table, place: _Place, name: str) -> NDArray[Any]:
    if name == "phase":
        return _read(table, place, SIGNALS[name])
    numbers = table.numbers(place.index)
    if _plain(place.unit) in ("db", "dbm", "dbv"):
        return 10 ** (numbers / 20)
    # A signal's scale is arbitrary, but I in mV beside Q in V must still agree.
    return numbers * {"%": 1e-2, "mv": 1e-3, "uv": 1e-6, "μv": 1e-6}.get(place.unit.casefold(), 1)


def _factor(table: Table, place: _Place, unit: str) -> float:
    header, bare = table.header[place.index], place.unit.casefold() in _ARBITRARY
    if bare and unit not in ("", FULL_SCALE):
        raise InputError(f"{table.path}: the column {header!r} has no unit. Write it as in 'name ({unit})'.")
    if bare or place.unit == unit:
        return 1
    from .quantities import unit_factor

    try:
        return unit_factor(place.unit, unit)
    except InputError as error:
        raise InputError(f"{table.path}: the column {header!r}: {error}") from None
