"""Roles, the graph builder, the guard and `Lab`. Nothing in here knows any particular experiment."""

from .hooks import Acquisition, Hooks, Veto
from .lab import Lab

__all__ = ["Acquisition", "Hooks", "Lab", "Veto"]
