"""What langgraph.json serves: the shipped procedures, on the simulator."""

from ..lab import Lab
from .graphs import SHIPPED, instruction_graph, procedure_graph

_lab = Lab.simulated()

calibrate = procedure_graph(_lab, SHIPPED / "calibrate.md")
bring_up = procedure_graph(_lab, SHIPPED / "bring_up.md")
cz = procedure_graph(_lab, SHIPPED / "cz.md")
ghz = procedure_graph(_lab, SHIPPED / "ghz.md")
daily = procedure_graph(_lab, SHIPPED / "daily.md")
instruction = instruction_graph(_lab)
