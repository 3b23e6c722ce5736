"""A procedure as a plain LangGraph graph, for somebody else to drive."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from langgraph.graph.state import CompiledStateGraph

from .builder import build

if TYPE_CHECKING:
    from .lab import Lab, Source


def compile_graph(lab: "Lab", source: "Source", bindings: Mapping[str, Any]) -> CompiledStateGraph:
    plan = lab.plan(source, **bindings)
    return build(plan, lab.executor, lambda _: lab.executor.begin(lab.plan(plan))).compile()
