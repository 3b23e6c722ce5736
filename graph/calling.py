"""A lab's experiments as LangChain tools, for any agent. A call passes the same guard as a procedure does."""

from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool

from ..tools.errors import InputError
from ..tools.experiment import Experiment
from ..tools.langchain import as_tool
from .plan import COMPLETE, FAILED, Plan, Stage

if TYPE_CHECKING:
    from .lab import Lab


def as_tools(lab: "Lab") -> list[BaseTool]:
    def call(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        run = lab.run(_plan(lab, name, arguments)).to_json()
        return {key: value for key, value in run.items() if key not in ("parameters", "truth")}

    return [as_tool(tool, call) for tool in lab.tools.values() if issubclass(tool, Experiment)]


def _plan(lab: "Lab", name: str, given: dict[str, Any]) -> Plan:
    tool, chip = lab.tools[name], lab.backend.chip
    arguments = tool.validate(given).model_dump(mode="json", exclude_unset=True)
    qubits = [chip.qubit(qubit) for qubit in arguments.get("qubits", [])]
    if len(set(qubits)) != len(qubits) or bool(qubits) == (tool.acts_on == "nothing"):
        raise InputError(
            f"{name} takes {'no qubits' if tool.acts_on == 'nothing' else 'a list of distinct qubits'}."
        )
    if tool.acts_on == "pair" and (len(qubits) != 2 or not chip.pair(*qubits)):
        raise InputError(f"{name} takes two coupled qubits.")
    stage = Stage(
        id="1",
        path="1",
        instruction=f"Tool call: {name}",
        experiment=name,
        targets=[[qubit] for qubit in qubits] if tool.acts_on == "qubit" else [qubits],
        arguments=arguments | {"qubits": qubits},
        retries=0,
        on_success=COMPLETE,
        on_failure=FAILED,
    )
    return Plan(title=stage.instruction, stages=[stage], by_model=True)
