"""Where a lab wires in its interlock, and switches its outputs off."""

from dataclasses import dataclass
from typing import Any

from ..tools.backend import Job


@dataclass(frozen=True)
class Acquisition:
    """One call to the instrument."""

    run: str
    experiment: str
    arguments: list[dict[str, Any]]
    """Those of each target in the call."""
    jobs: list[Job]
    """Empty for an experiment that drives its own instruments."""


class Veto(Exception):
    """Raised by a hook to forbid an acquisition. The run pauses, and can be resumed when it is safe."""


class Hooks:
    """Subclass this, and override what you need."""

    def __str__(self) -> str:
        return type(self).__name__

    def before_acquisition(self, acquisition: Acquisition) -> bool | None:
        """Raise `Veto`, or return False, to forbid the acquisition."""

    def after_acquisition(self, acquisition: Acquisition) -> None:
        """Called once its data are stored."""

    def on_abort(self, reason: str) -> None:
        """Called when a run is cut short: by a pause, a stop, a veto, a spent budget or an error."""
