"""The graphs that are served: one for each procedure, and one for any instruction."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from langgraph.graph.state import CompiledStateGraph

from ...knowledge_base.catalogue import SHIPPED
from ..builder import assemble, assemble_for_any_plan
from ..compiling.form import Field
from ..compiling.template import Template
from ..lab import Lab
from ..plan import Plan
from .threads import Threaded

_STARTS = {SHIPPED / "bring_up.md": "cold", SHIPPED / "cz.md": "tuned"}
"""The states of a simulated device that shipped procedures are written for."""
_QUBITS = {SHIPPED / "ghz.md": 3}
"""How many qubits they are written for, where fewer can be planned too."""


def procedure_graph(
    lab: Lab, file: Path, bindings: Mapping[str, Any] | None = None, *, keep_start: bool = False
) -> CompiledStateGraph:
    """`bindings` are defaults of the graph's form. With `keep_start`, so is a simulated lab's own start."""
    template = Template(lab, file, bindings or {}, _QUBITS.get(file, 1))
    start = None if keep_start else _STARTS.get(file)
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
