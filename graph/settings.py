"""What `lab.toml` can say, with the defaults that hold without one."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator

from ..tools.errors import InputError
from ..tools.experiment import describe
from ..tools.text_files import read_toml
from ..tools.units import FULL_SCALE
from .models.settings import Models
from .sections import Count, Duration, Frequency, LabPath, Section, in_unit

one_or_more = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)

_KINDS_OF_DEVICE = {
    "simulated": {"simulated", "seed", "start", "faults"},
    "qibolab": {"qibolab"},
    "backend": {"backend"},
    "qubits": {"qubits", "couplings"},
}
"""The keys of `[device]` that belong together."""

QubitName = Annotated[str, Field(pattern=r"^[A-Za-z]\w*$")]


class Device(Section):
    """What the lab measures on: the simulator, a qibolab platform, its own backend, or none of those."""

    name: Annotated[str, Field(min_length=1)] | None = None
    """Keeps this lab's parameters apart from others'. By default, the path of its file does."""
    simulated: str = "chain3"
    seed: int = 0
    start: str = "drifted"
    faults: tuple[str, ...] = ()
    qibolab: str = ""
    """A platform's folder, or its name."""
    backend: str = ""
    """A `Backend` class, or a function that makes one, as "file.py:name"."""
    qubits: tuple[QubitName, ...] = ()
    """For a lab whose code drives all its instruments. It may be empty."""
    couplings: tuple[tuple[str, str], ...] = ()

    @property
    def kinds(self) -> list[str]:
        return [kind for kind, keys in _KINDS_OF_DEVICE.items() if keys & self.model_fields_set]

    @model_validator(mode="after")
    def _is_one_device(self) -> Self:
        if len(self.kinds) > 1:
            first, second = (min(_KINDS_OF_DEVICE[kind] & self.model_fields_set) for kind in self.kinds[:2])
            raise ValueError(f"`{first}` and `{second}` describe different devices. Keep one of them.")
        return self


class Code(Section):
    """Each entry is "file.py" or "module", for all that it holds, or has ":name" after it."""

    experiments: Annotated[tuple[str, ...], one_or_more] = ()
    hooks: Annotated[tuple[str, ...], one_or_more] = ()


class QubitLimits(Section):
    amplitude: Annotated[float, in_unit(FULL_SCALE), Field(gt=0, le=1)] = 1.0
    readout_amplitude: Annotated[float, in_unit(FULL_SCALE), Field(gt=0, le=1)] = 1.0
    drive_window: Frequency = 500e6
    """Either side of the stored frequency: room for the 1-2 line of a qubit that is 100 MHz off."""
    readout_window: Frequency = 300e6
    shots: Count = 100_000
    points: Count = 10_000
    sequence_duration: Duration = 10e-3
    frequency_change: Frequency = 300e6
    """How far one run may move a stored frequency."""
    amplitude_change: Annotated[float, Field(gt=1)] = 5.0
    """The factor by which one run may raise or lower a stored amplitude."""


class Limits(QubitLimits):
    qubits: dict[str, QubitLimits] = {}
    """What differs for single qubits."""
    arguments: dict[str, dict[str, tuple[str | float, str | float]]] = {}
    """The lowest and highest value of an argument, by experiment."""


class Budget(Section):
    experiments: Count | None = None
    """By default, `EXPERIMENTS_PER_TARGET` for each qubit or pair of the plan."""
    device_time: Duration = 12 * 3600
    wall_time: Duration = 16 * 3600
    tokens: Count = 5_000_000
    cost_usd: Annotated[float, Field(gt=0)] = 20.0


class Approval(Section):
    plan: bool | None = None
    """By default, only a plan that a model made for a real instrument needs approval."""
    writes: bool = False
    changes_above: dict[str, str | float] = {}
    """By parameter: a size such as "5 MHz", or a share of the old value such as "20%"."""


class Knowledge(Section):
    procedures: Annotated[tuple[LabPath, ...], one_or_more] = ()
    embeddings: LabPath | None = None
    server: str | None = None


class Storage(Section):
    url: SecretStr | None = None
    """A PostgreSQL database that takes the place of the home's SQLite files."""


class Settings(Section):
    device: Device = Field(default_factory=Device)
    code: Code = Field(default_factory=Code)
    limits: Limits = Field(default_factory=Limits)
    budget: Budget = Field(default_factory=Budget)
    approval: Approval = Field(default_factory=Approval)
    knowledge: Knowledge = Field(default_factory=Knowledge)
    models: Models = Field(default_factory=Models)
    store: Storage = Field(default_factory=Storage)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate(read_toml(path), context={"folder": path.absolute().parent})
        except ValidationError as error:
            raise InputError(f"{path}: {describe(error)}") from None

    @classmethod
    def of(cls, **sections: Any) -> Self:
        try:
            return cls(**sections)
        except ValidationError as error:
            raise InputError(describe(error)) from None
