"""A lab's plain functions and classes as experiments, without a rewrite."""

from ..units import Unit
from .description import experiment
from .wrapped import Wrapped, as_experiment

__all__ = ["Unit", "Wrapped", "as_experiment", "experiment"]
