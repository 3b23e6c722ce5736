"""The backend that `[device]` describes. Nothing here connects to an instrument."""

from pathlib import Path
from typing import TYPE_CHECKING

from ...tools.backend import Backend
from ...tools.chip import Chip
from ...tools.errors import InputError
from ...tools.no_backend import NoBackend
from ..hooks import Hooks
from ..settings import Device

if TYPE_CHECKING:
    from ...tools.qibolab import Qibolab


def simulator(device: Device, folder: Path) -> Backend:
    from ...simulator import Simulator

    return Simulator(device.simulated, device.seed, device.start, device.faults)


def no_backend(device: Device, folder: Path) -> Backend:
    if len({name.casefold() for name in device.qubits}) < len(device.qubits):
        raise InputError("a name is there twice. Letter case does not tell qubits apart.")
    named = Chip(device.qubits)
    couplings = tuple((named.qubit(first), named.qubit(second)) for first, second in device.couplings)
    return NoBackend(Chip(device.qubits, couplings))


def own_backend(device: Device, folder: Path) -> Backend:
    from .importing import load, member, running, split

    source, name = split(device.backend)
    if not name:
        raise InputError(f'name the class or function too, as in "{source}:MyBackend".')
    factory = member(load(source, folder), name)
    with running(device.backend, folder):
        backend = factory()
    if not isinstance(backend, Backend):
        raise InputError(f"{name} gives a {type(backend).__name__}, not a tunegraph.tools.backend.Backend.")
    if not isinstance(getattr(backend, "chip", None), Chip):
        raise InputError(f"{name} must set the backend's `chip`.")
    backend.name = getattr(backend, "name", type(backend).__name__)
    return backend


def qibolab(device: Device, folder: Path) -> Backend:
    from .importing import load, running

    try:
        from ...tools.qibolab import Qibolab, open_platform
    except ModuleNotFoundError as error:
        if error.name != "qibolab":
            raise
        raise InputError("install the extra first: uv sync --extra qibolab") from None
    place = folder / Path(device.qibolab).expanduser()
    if not (place / "platform.py").is_file():
        with running(f"{device.qibolab}, which is no folder with a platform.py, by name", folder):
            return Qibolab(open_platform(device.qibolab))
    with running(device.qibolab, place):
        return Qibolab(open_platform(place, lambda: load("platform.py", place).create()))


class Disconnect(Hooks):
    """Lets qibolab's drivers switch their outputs off when a run is cut short."""

    def __init__(self, backend: "Qibolab") -> None:
        self._backend = backend

    def on_abort(self, reason: str) -> None:
        self._backend.platform.disconnect()


BY_KIND = {"simulated": simulator, "qubits": no_backend, "backend": own_backend, "qibolab": qibolab}
