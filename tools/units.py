"""Numbers with units. Values are plain SI floats; the unit travels in the type annotation."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AllowInfNan, Field
from quantiphy import Quantity


@dataclass(frozen=True)
class Unit:
    """Marks a float field with the unit that it is held in, spelled so that Pint can read it."""

    symbol: str


FULL_SCALE = "full_scale"
"""The unit of amplitudes. They are typed as bare numbers or percentages."""

Seconds = Annotated[float, Unit("s"), AllowInfNan(False)]
Hertz = Annotated[float, Unit("Hz"), AllowInfNan(False)]
Radians = Annotated[float, Unit("rad"), AllowInfNan(False)]
Amplitude = Annotated[float, Unit(FULL_SCALE), Field(ge=-1, le=1), AllowInfNan(False)]
Number = Annotated[float, AllowInfNan(False)]


def show(value: float, unit: str = "", digits: int = 4) -> str:
    """A value as people read it, such as "4.888 GHz"."""
    if unit in ("", FULL_SCALE):
        return f"{value:.{digits}g}"
    return Quantity(value, unit).render(prec=digits - 1)
