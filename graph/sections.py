"""The base of each table in `lab.toml`, and the kinds of value that they hold."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from ..tools.quantities import parse_quantity
from ..tools.units import FULL_SCALE


def in_unit(unit: str) -> BeforeValidator:
    """People type a unit, in a file or a string. Python may also pass a bare number in SI."""

    def read(value: Any, info: ValidationInfo) -> Any:
        typed = isinstance(value, str) or (unit not in ("", FULL_SCALE) and info.context is not None)
        return parse_quantity(str(value), unit) if typed else value

    return BeforeValidator(read)


def _beside_file(path: Any, info: ValidationInfo) -> Any:
    return (
        info.context["folder"] / Path(path).expanduser() if info.context and isinstance(path, str) else path
    )


Frequency = Annotated[float, in_unit("Hz"), Field(gt=0)]
Duration = Annotated[float, in_unit("s"), Field(gt=0)]
Count = Annotated[int, Field(gt=0)]
LabPath = Annotated[Path, BeforeValidator(_beside_file)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)
