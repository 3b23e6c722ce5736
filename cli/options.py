"""The options that commands share, and the lab or store that they lead to."""

import functools
import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..store import Store, StoreError
from ..tools.errors import InputError
from ..tools.text_files import read_toml, replacing
from .output import emit

if TYPE_CHECKING:
    from ..graph import Lab

FAILED, BAD_INPUT, WAITING = 1, 2, 3

_FILES_WRITTEN = ("output", "plot")  # the parameters by which commands take a file to write
_FILES_OF_A_HOME = ("store.sqlite", "checkpoints.sqlite", "last.json")

Bind = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="Give a variable a value, as in dut=Q1.")
]
RunId = Annotated[str, typer.Argument(metavar="RUN", help="A run, as `tunegraph runs` lists it.")]


@dataclass
class Options:
    home: Annotated[Path, typer.Option(metavar="DIR", help="Where runs and parameters are kept.")] = Path(
        ".tunegraph"
    )
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON alone.")] = False
    lab: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A lab.toml, in place of the simulator.")
    ] = None
    device: Annotated[str | None, typer.Option(help="A simulated device: chain3 or lattice:RxC.")] = None
    seed: Annotated[int | None, typer.Option(help="Fixes a simulated device and its noise.")] = None
    start: Annotated[
        str | None, typer.Option(help="How wrong its parameters are: tuned, drifted or cold.")
    ] = None
    fault: Annotated[list[str] | None, typer.Option(help="Switch on a fault, as in drift or dead:Q2.")] = None

    def __post_init__(self) -> None:
        self.home = self.home.expanduser()  # a shell leaves the ~ of --home=~/lab as it is

    @property
    def named(self) -> dict[str, Any]:
        """The lab or simulated device that this command names, as `Lab.setup` describes it."""
        simulated = {
            "device": self.device,
            "seed": self.seed,
            "start": self.start,
            "faults": self.fault or None,
        }
        simulated = {name: value for name, value in simulated.items() if value is not None}
        if self.lab and simulated:
            raise InputError("--lab names the device already. Put its seed, start or faults in that file.")
        return {"lab": str(self.lab)} if self.lab else simulated

    def open_lab(self, setup: dict[str, Any] | None = None) -> "Lab":
        """The lab that this command names; or else that of `setup`; or else the last one named."""
        from ..graph import Lab

        chosen = self.named or setup or self._last().get("setup", {})
        model = getattr(self, "model", None) or (setup or {}).get("model")
        if "lab" in chosen:
            if not (self.lab or Path(chosen["lab"]).exists()):
                raise InputError(f"The lab file that was used, {chosen['lab']}, is gone. Name it with --lab.")
            lab = Lab.load(chosen["lab"], home=self.home, model=model)
        else:
            kept = {name: chosen[name] for name in ("device", "seed", "start", "faults") if name in chosen}
            lab = Lab.simulated(**kept, home=self.home, model=model)
        if self.named:
            self.remember(lab)
        return lab

    def open_store(self) -> Store:
        """The store alone, without loading a lab unless it is named or keeps its store on a server."""
        if self.named:
            return self.open_lab().store
        lab_file = Path(self._last().get("setup", {}).get("lab", ""))
        try:
            settings = read_toml(lab_file) if lab_file.is_file() else {}
        except InputError:
            if not (self.home / "store.sqlite").exists():
                raise
            settings = {}  # a half-edited file must not keep anyone from stopping a run
        match settings:
            case {"store": {"url": _}}:
                return self.open_lab().store
        return Store(self.home)

    def open_device(self) -> tuple[Store, str]:
        """The store and the device's name in it, without loading a simulator that the store knows already."""
        last = self._last()
        if not self.named and "device" in last.get("setup", {}):
            store = Store(self.home)
            if store.parameters.knows(last["name"]):
                return store, last["name"]
        lab = self.open_lab()
        lab.register_device()
        self.remember(lab)
        return lab.store, lab.backend.name

    def _last(self) -> dict[str, Any]:
        path = self.home / "last.json"
        if not path.exists():
            return {}
        with suppress(ValueError):
            match last := json.loads(path.read_bytes()):
                case {"name": str(), "setup": {"lab": str()} | {"device": str(), "faults": list()}}:
                    return last
        if self.named:
            return {}
        raise StoreError(f"{path} is damaged. Name the device with --device or --lab.")

    def remember(self, lab: "Lab") -> None:
        """Make it the lab of later commands that name none."""
        last = {"setup": lab.setup, "name": lab.backend.name}
        if last == self._last():
            return
        try:
            with replacing(self.home / "last.json") as draft:
                draft.write_text(json.dumps(last), encoding="utf-8")
        except OSError as error:
            raise StoreError(f"Cannot write to the home {self.home}: {error.strerror}.") from None

    def print(self, data: Any, for_people: Callable[[], None]) -> None:
        if self.as_json:
            emit(data)
        else:
            for_people()


@dataclass
class ModelOptions(Options):
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Give every role to this model, at OPENAI_BASE_URL.")
    ] = None


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's first parameter, an `Options`, into one command-line option for each of its fields."""
    first, *own = inspect.signature(command).parameters.values()
    shared = inspect.signature(first.annotation).parameters.values()

    @functools.wraps(command)
    def wrapper(**given: Any) -> None:
        options = first.annotation(
            **{field.name: given.pop(field.name) for field in fields(first.annotation)}
        )
        for name in _FILES_WRITTEN:
            if isinstance(path := given.get(name), Path):
                _spare_the_home(path, options.home)
        command(options, **given)

    parameters = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in (*own, *shared)]
    wrapper.__signature__ = inspect.Signature(parameters)  # pyright: ignore[reportAttributeAccessIssue]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def _spare_the_home(output: Path, home: Path) -> None:
    output = output.expanduser().resolve()
    if output.parent == home.resolve() and output.name.startswith(_FILES_OF_A_HOME):
        raise InputError(f"{output} is part of the store, and is not written over. Choose another file.")


def assignments(texts: list[str] | None, what: str) -> dict[str, str]:
    """NAME=VALUE texts as a dictionary."""
    found: dict[str, str] = {}
    for text in texts or []:
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise InputError(f"{what} takes NAME=VALUE, but got {text!r}.")
        if found.setdefault(name, value) != value:
            raise InputError(f"{what} gives {name} two values: {found[name]} and {value}.")
    return found
