"""Imports the code that a lab.toml lists."""

import hashlib
import importlib
import importlib.util
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from ...tools.errors import InputError
from ...tools.wrapping.description import description_of

_lab_folders: list[str] = []
"""Those that have been put on `sys.path`."""


def split(entry: str) -> tuple[str, str]:
    """The file or module, and the name within it, if any. The colon of "C:\\lab" is the path's own."""
    source, colon, name = entry.strip().rpartition(":")
    is_name = colon and all(part.isidentifier() for part in name.strip().split("."))
    return (source.strip(), name.strip()) if is_name and not name.endswith(".py") else (entry.strip(), "")


def load(source: str, folder: Path) -> ModuleType:
    """A file relative to `folder`, or a module that is there or installed."""
    _offer(folder)
    beside = folder.joinpath(*source.split(".")[:-1], f"{source.split('.')[-1]}.py")
    if not source.endswith(".py") and not beside.is_file():
        with running(source, folder):
            return importlib.import_module(source)
    file = folder / Path(source.replace("\\", "/")).expanduser() if source.endswith(".py") else beside
    if not file.is_file():
        raise InputError(f"there is no file {file}.")
    with running(source, file.parent):
        return _import_file(file.resolve())


def member(module: ModuleType, name: str) -> Any:
    found: Any = module
    for part in name.split("."):
        if not hasattr(found, part):
            raise InputError(f"{getattr(module, '__file__', None) or module.__name__} has no {name}.")
        found = getattr(found, part)
    return found


def own_members(module: ModuleType) -> dict[str, Any]:
    """Those in its `__all__`, or else the public ones that it did not import."""
    if hasattr(module, "__all__"):
        return {name: member(module, name) for name in module.__all__}
    public = {name: found for name, found in vars(module).items() if not name.startswith("_")}
    return {
        name: found
        for name, found in public.items()
        if f"{getattr(found, '__module__', '')}.".startswith(f"{module.__name__}.")
        or getattr(description_of(found), "module", "") == module.__name__
    }


@contextmanager
def running(what: str, folder: Path) -> Iterator[None]:
    """Whatever a lab's code raises while it is loaded is the lab's to mend, so say where."""
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"cannot load {what}: {_place(error, folder)}{kind}{cause}") from error


def _place(error: BaseException, folder: Path) -> str:
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}: "
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if _is_labs(Path(frame.filename), folder.resolve())]
    own = own or [frame for frame in frames if frame.name == "<module>"]
    return f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""


def _is_labs(file: Path, folder: Path) -> bool:
    is_ours = file.is_relative_to(sys.prefix) or file.parent == Path(__file__).parent
    return file.is_absolute() and file.resolve().is_relative_to(folder) and not is_ours


def _import_file(file: Path) -> ModuleType:
    """Under its usual name if that is free, so that the lab's other files get the same module."""
    root = next(parent for parent in file.parents if not (parent / "__init__.py").is_file())
    _offer(root)
    parts = file.relative_to(root).with_suffix("").parts
    if _comes_from(parts[0], root):
        return importlib.import_module(".".join(parts).removesuffix(".__init__"))
    name = f"_lab_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _comes_from(name: str, folder: Path) -> bool:
    try:
        spec = importlib.util.find_spec(name) if name.isidentifier() else None
    except ValueError:  # `__main__` has none
        return False
    origins = (folder / f"{name}.py", folder / name / "__init__.py")
    return bool(spec and spec.origin and Path(spec.origin).resolve() in origins)


def _offer(folder: Path) -> None:
    """Make a lab's files importable: after installed packages, which they must not hide, but before those of
    a lab that was loaded earlier."""
    path = str(folder.resolve())
    earlier = [other for other in _lab_folders if other != path]
    for found in pkgutil.iter_modules([path]):
        if found.name in sys.modules and any(_comes_from(found.name, Path(other)) for other in earlier):
            for name in [name for name in sys.modules if name.partition(".")[0] == found.name]:
                del sys.modules[name]
    if path not in sys.path or path in _lab_folders:
        sys.path[:] = [entry for entry in sys.path if entry not in _lab_folders]
        _lab_folders[:] = [path, *earlier]
        sys.path += _lab_folders
    importlib.invalidate_caches()
