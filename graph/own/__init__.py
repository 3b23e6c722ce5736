"""A lab's own instruments and code, as its `lab.toml` lists them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...tools.backend import Backend
from ...tools.errors import InputError
from ...tools.experiment import Tool
from ..hooks import Hooks
from ..settings import Code, Settings
from .devices import BY_KIND, Disconnect

_NO_DEVICE = (
    'say what the lab\'s code measures. If it drives its own instruments, set qubits = ["Q1", ...] or '
    'qubits = []. Otherwise set qibolab, backend or simulated = "chain3".'
)


def equip(settings: Settings, path: Path) -> tuple[Backend, list[type[Tool]], list[Hooks]]:
    """Imports the lab's code, but constructs no experiment and connects to nothing."""
    device, folder = settings.device, path.absolute().parent
    if not device.kinds and settings.code.experiments:
        raise InputError(f"{path}: device: {_NO_DEVICE}")
    (kind,) = device.kinds or ["simulated"]
    with _under(path, f"device.{kind}"):
        backend = BY_KIND[kind](device, folder)
    if kind != "simulated" or device.name or settings.code.experiments:
        # The backend's own name stays in it, so a lab that moves from an emulator to hardware starts afresh.
        backend.name = f"{device.name or path.resolve()} ({backend.name})"
    tools, hooks = _code(settings.code, path) if settings.code != Code() else ([], [])
    if kind == "qibolab":
        hooks.append(Disconnect(backend))  # pyright: ignore[reportArgumentType]
    return backend, tools, hooks


def _code(listed: Code, path: Path) -> tuple[list[type[Tool]], list[Hooks]]:
    from .code import experiments_in, hooks_in

    os.environ.setdefault("MPLBACKEND", "Agg")  # or `plt.show()` would wait all night for a click
    folder, tools = path.absolute().parent, {}
    with _under(path, "code.experiments"):
        for entry in listed.experiments:
            tools |= experiments_in(entry, folder)
        names = [tool.name for tool in tools.values()]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"two experiments are called {twice[0]}. Rename one, or list single names.")
    with _under(path, "code.hooks"):
        return list(tools.values()), [one for entry in listed.hooks for one in hooks_in(entry, folder)]


@contextmanager
def _under(path: Path, key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {key}: {error}") from error.__cause__
