"""What stands in for the backend in a lab whose own code drives all its instruments."""

from collections.abc import Callable
from typing import NoReturn

from .backend import Backend, Job
from .chip import Chip, Parameters
from .errors import BackendError

_NO_PULSES = "this lab has no backend to play pulses. Set device.qibolab or device.backend in lab.toml."


class NoBackend(Backend):
    """It names the qubits, if there are any, and counts as real."""

    name = "own instruments"

    def __init__(self, chip: Chip | None = None) -> None:
        self.chip = chip or Chip()

    def initial_parameters(self) -> Parameters:
        return {}

    def objection(self, job: Job) -> str:
        return _NO_PULSES

    def acquire(self, jobs: list[Job], poll: Callable[[], None]) -> NoReturn:
        raise BackendError(_NO_PULSES)
