"""A lab's own instruments and code, as its `lab.toml` lists them."""

from pathlib import Path

from ...tools.backend import Backend
from ...tools.experiment import Tool
from ..hooks import Hooks
from ..settings import Settings


def equip(settings: Settings, path: Path) -> tuple[Backend, list[type[Tool]], list[Hooks]]:
    from ...simulator import Simulator

    device = settings.device
    return Simulator(device.simulated, device.seed, device.start, device.faults), [], []
