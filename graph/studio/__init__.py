"""Graphs for LangGraph's server and Studio, whose threads show verdicts, plots and questions."""

from .graphs import SHIPPED, instruction_graph, procedure_graph

__all__ = ["SHIPPED", "instruction_graph", "procedure_graph"]
