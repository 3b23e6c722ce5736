"""The experiments and hooks among a lab's code."""

import inspect
import logging
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from ...tools.errors import InputError
from ...tools.experiment import Tool
from ...tools.wrapping import as_experiment
from ...tools.wrapping.description import description_of
from ..hooks import Acquisition, Hooks
from .importing import load, member, own_members, split

_log = logging.getLogger(__name__)


def experiments_in(entry: str, folder: Path) -> dict[int, type[Tool]]:
    """By the identity of the code, which two entries may both lead to."""
    source, name = split(entry)
    module = load(source, folder)
    if name:
        return {id(code := member(module, name)): as_experiment(code)}
    if not (found := dict(_found(own_members(module), source))):
        raise InputError(
            f"{source} holds no experiment: no class with `run`, and no function with a docstring. "
            f'To take one function, write "{source}:name".'
        )
    return found


def _found(members: dict[str, Any], source: str) -> Iterator[tuple[int, type[Tool]]]:
    for name, code in members.items():
        if description_of(code):
            yield id(code), as_experiment(code)
        elif name != "main" and _looks_like_experiment(code):
            try:
                yield id(code), as_experiment(code)
            except InputError as error:
                _log.warning("Left out of %s: %s", source, error)


def _looks_like_experiment(code: Any) -> bool:
    if not inspect.isclass(code):
        return inspect.isfunction(code) and bool(code.__doc__)
    run = getattr(code, "run", None)
    is_base = "NotImplementedError" in getattr(getattr(run, "__code__", None), "co_names", ()) and bool(
        code.__subclasses__()
    )
    return not (inspect.isabstract(code) or is_base) and (issubclass(code, Tool) or callable(run))


def hooks_in(entry: str, folder: Path) -> list[Hooks]:
    source, name = split(entry)
    module = load(source, folder)
    members = [member(module, name)] if name else list(own_members(module).values())
    objects = [one for one in members if isinstance(one, Hooks)]
    classes = [one for one in members if inspect.isclass(one) and issubclass(one, Hooks)]
    used = {base for one in classes for base in one.__mro__[1:]} | set(map(type, objects))
    if not objects and not classes:
        raise InputError(f"{entry} {'is' if name else 'holds'} no subclass of tunegraph.graph.Hooks.")
    for one in (*classes, *map(type, objects)):
        _check_names(one)
    return [*objects, *(_Deferred(one) for one in classes if one not in used)]


def _check_names(cls: type[Hooks]) -> None:
    """An interlock whose method is misspelt would never be asked."""
    known = [name for name in vars(Hooks) if not name.startswith("_")]
    for name in vars(cls):
        if name.startswith(("before_", "after_", "on_")) and name not in known:
            raise InputError(f"{cls.__name__}.{name} would never be called. Hooks are {', '.join(known)}.")


class _Deferred(Hooks):
    """Constructs a lab's hooks when a run first needs them, since that may connect to an interlock."""

    def __init__(self, cls: type[Hooks]) -> None:
        try:
            inspect.signature(cls).bind()
        except TypeError:
            raise InputError(
                f"{cls.__name__} needs arguments. Make an object of it, and list that."
            ) from None
        self._cls = cls

    def __str__(self) -> str:
        return self._cls.__name__

    @cached_property
    def _hooks(self) -> Hooks:
        return self._cls()

    def before_acquisition(self, acquisition: Acquisition) -> bool | None:
        return self._hooks.before_acquisition(acquisition)

    def after_acquisition(self, acquisition: Acquisition) -> None:
        self._hooks.after_acquisition(acquisition)

    def on_abort(self, reason: str) -> None:
        self._hooks.on_abort(reason)
