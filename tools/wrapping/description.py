"""The decorator, for what a signature and a docstring cannot say."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..errors import InputError
from ..experiment import Output

_MARK = "__tunegraph__"

ActsOn = Literal["qubit", "pair", "group", "nothing"]


@dataclass(frozen=True)
class Description:
    name: str | None = None
    aliases: tuple[str, ...] = ()
    phrasings: tuple[str, ...] = ()
    acts_on: ActsOn | None = None
    outputs: Mapping[str, str | Output] = field(default_factory=dict)
    writes: tuple[str, ...] = ()
    passes: Callable[[dict[str, float]], Any] | None = None
    guidance: str = ""
    examples: tuple[tuple[Path, bool, str], ...] = ()
    module: str = ""
    """The one that described it, which may have imported the code from another."""


def description_of(code: Any) -> Description | None:
    """A subclass does not inherit its base's, which names another experiment."""
    return getattr(code, "__dict__", {}).get(_MARK)


def experiment(
    code: Any = None,
    /,
    *,
    name: str | None = None,
    aliases: Iterable[str] = (),
    phrasings: Iterable[str] = (),
    acts_on: ActsOn | None = None,
    outputs: Mapping[str, str | Output] | None = None,
    writes: Iterable[str] = (),
    passes: Callable[[dict[str, float]], Any] | None = None,
    guidance: str = "",
    examples: Iterable[tuple[str | Path, bool, str]] = (),
) -> Any:
    """Say more about a function, or a class with `run`. It can still be called as before.

    Args:
        code: what to describe, if this is not used as a decorator.
        name: the experiment's name, if it is not the code's own.
        aliases: other names for it.
        phrasings: example instructions, without qubits or numbers.
        acts_on: what it is run on, if the names of its arguments do not tell.
        outputs: each value that it returns, described with its unit, as in "coupled power, in mW".
        writes: the outputs that a success stores as parameters.
        passes: judges the returned values, which it gets in SI units.
        guidance: what a good plot looks like and what a bad one does.
        examples: (image, whether it is good, caption), relative to the file that lists them.
    """
    caller = sys._getframe(1).f_globals
    folder = Path(caller.get("__file__", "")).parent.absolute()
    plots = tuple((folder / file, good, caption) for file, good, caption in examples)
    if missing := [file for file, _, _ in plots if not file.is_file()]:
        raise InputError(f"There is no example plot at {missing[0]}.")
    if acts_on not in (None, *ActsOn.__args__):
        raise InputError(f"acts_on is one of {', '.join(ActsOn.__args__)}, not {acts_on!r}.")
    description = Description(
        name,
        _texts(aliases),
        _texts(phrasings),
        acts_on,
        outputs or {},
        _texts(writes),
        passes,
        guidance,
        plots,
        caller.get("__name__", ""),
    )

    def describe(code: Any) -> Any:
        described = _copy(code) if inspect.isroutine(code) else code
        setattr(described, _MARK, description)
        return described

    return describe if code is None else describe(code)


def _texts(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _copy(function: Callable[..., Any]) -> Callable[..., Any]:
    """A bound method takes no attribute, and one function may be described twice."""

    @functools.wraps(function)
    def copy(*positional: Any, **named: Any) -> Any:
        return function(*positional, **named)

    return copy
