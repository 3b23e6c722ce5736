"""A procedure as a plain LangGraph graph, for somebody else to drive."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph

from ..builder import assemble
from .driven import Driven
from .template import Template

if TYPE_CHECKING:
    from ..lab import Lab, Source


def compile_graph(
    lab: "Lab",
    source: "Source",
    bindings: Mapping[str, Any],
    checkpointer: BaseCheckpointSaver | None = None,
) -> CompiledStateGraph:
    """The procedure's variables are the graph's input, and `bindings` are their defaults."""
    template = Template(lab, source, bindings)
    host = Driven(lab, template.fields, template.plan)
    return assemble(template.shape, host).compile(checkpointer, name=template.name)
