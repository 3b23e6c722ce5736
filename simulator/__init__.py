"""A simulated transmon device behind the backend interface."""

from .backend import Simulator

__all__ = ["Simulator"]
