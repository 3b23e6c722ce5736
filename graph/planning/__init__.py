"""From a procedure in words to a checked plan.

The embedded planner works in three passes, and a model's planner takes the place of the first two:

1. Words to statements, from `grammar`. `gist` reduces a sentence to a few meanings, `phrases` cuts it up,
   and `actions`, `conditionals` and `commands` read the pieces. The English itself is in the TOML files.
2. Statements to drafts, from `embedded`. `rules` and `repeats` lay out where each outcome leads.
3. Drafts to a plan, from `assembly`. `calls` translates each instruction, `conditions` each condition, and
   `routes` turns the drafts that only decide into branches.

A wording that is not read belongs first in evals/planning_cases, and then mostly in words.toml.
"""

from .assembly import make_plan
from .drafts import Clause, Draft, Jump, Outline, Planner
from .embedded import EmbeddedPlanner
from .variables import scope_of

__all__ = ["Clause", "Draft", "EmbeddedPlanner", "Jump", "Outline", "Planner", "make_plan", "scope_of"]
