"""What langgraph.json serves: the shipped procedures, on the simulator."""

from langgraph.graph.state import CompiledStateGraph

from ..lab import Lab
from .graphs import SHIPPED, instruction_graph, procedure_graph, usual_start

_lab = Lab.simulated()


def _graph(name: str) -> CompiledStateGraph:
    return procedure_graph(_lab, SHIPPED / name, start=usual_start(SHIPPED / name))


calibrate = _graph("calibrate.md")
bring_up = _graph("bring_up.md")
cz = _graph("cz.md")
ghz = _graph("ghz.md")
daily = _graph("daily.md")
instruction = instruction_graph(_lab)
