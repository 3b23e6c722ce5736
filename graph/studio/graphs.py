"""The graphs that are served: one for each procedure, and one for any instruction."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from langgraph.graph.state import CompiledStateGraph

from ..builder import assemble, assemble_for_any_plan
from ..compiling.form import Field
from ..compiling.template import Template
from ..lab import Lab
from ..plan import Plan
from .threads import Threaded

SHIPPED = Path(__file__).parents[2] / "knowledge_base" / "shipped"
_STARTS = {SHIPPED / "bring_up.md": "cold", SHIPPED / "cz.md": "tuned"}


def usual_start(file: Path) -> str | None:
    """The state of a simulated device that a shipped procedure is written for, if not the default."""
    return _STARTS.get(file)


def procedure_graph(
    lab: Lab, file: Path, bindings: Mapping[str, Any] | None = None, *, start: str | None = None
) -> CompiledStateGraph:
    """`bindings` and, for a simulated lab, `start` are defaults of the graph's form."""
    template = Template(lab, file, bindings or {})
    host = Threaded(lab, template.fields, template.plan, start)
    return assemble(template.shape, host).compile(name=template.name)


def instruction_graph(lab: Lab) -> CompiledStateGraph:
    default = f"Fully calibrate {min(lab.backend.chip.qubits)}" if lab.backend.simulated else None
    field = Field(str, "What to do, in words: one instruction, or a procedure in Markdown.", default)
    return assemble_for_any_plan(Threaded(lab, {"instruction": field}, _plan)).compile(name="Any instruction")


def _plan(lab: Lab, values: Mapping[str, Any]) -> Plan:
    # With a line break it is never taken for a path: a client may not make the server read its files.
    plan = lab.plan(values["instruction"] + "\n")
    if "\n" not in values["instruction"].strip():
        plan.request = values["instruction"].strip()
    return plan
