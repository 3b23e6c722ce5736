"""From a procedure in words to a checked plan."""

from .assembly import make_plan
from .drafts import Clause, Draft, Jump, Outline, Planner
from .embedded import EmbeddedPlanner
from .variables import scope_of

__all__ = ["Clause", "Draft", "EmbeddedPlanner", "Jump", "Outline", "Planner", "make_plan", "scope_of"]
