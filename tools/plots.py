"""Plots as plain data. They are stored with each step, and drawn only when somebody looks."""

from typing import Literal

from pydantic import BaseModel


class Axis(BaseModel):
    label: str
    unit: str = ""
    """The unit of the numbers, without a prefix. Whoever draws the plot picks one."""
    log: bool = False


class Series(BaseModel):
    label: str = ""
    style: Literal["points", "line"] = "points"
    x: list[float]
    y: list[float]
    colour: int = 0
    """Series with the same number share a colour, as data and their fit do."""


class Chart(BaseModel):
    kind: Literal["chart"] = "chart"
    title: str = ""
    x: Axis
    y: Axis
    series: list[Series]
    marks: list[float] = []
    """Places on the x axis to mark with a vertical line, such as the fitted optimum."""


class Matrix(BaseModel):
    kind: Literal["matrix"] = "matrix"
    title: str = ""
    rows: list[str]
    columns: list[str]
    cells: list[list[float]]


class Picture(BaseModel):
    """A figure that a lab's own code drew."""

    kind: Literal["picture"] = "picture"
    title: str = ""
    png_base64: str


class Plot(BaseModel):
    panels: list[Chart | Matrix | Picture] = []
