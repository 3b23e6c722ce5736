"""A lab's experiments as LangChain tools, for any agent. A call passes the same guard as a procedure does."""

import threading
from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool, ToolException

from ..store import StoreError
from ..tools.errors import InputError
from ..tools.experiment import Experiment
from ..tools.langchain import as_tool
from .plan import COMPLETE, FAILED, Plan, Stage

if TYPE_CHECKING:
    from .lab import Lab


def as_tools(lab: "Lab") -> list[BaseTool]:
    turn = threading.Lock()  # agents make their calls in parallel, and the device takes one run at a time

    def call(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            with turn:
                run = lab.run(_plan(lab, name, arguments))
        except StoreError as error:  # such as a device that is busy, which an agent can wait out
            raise ToolException(str(error)) from error
        answer = {key: value for key, value in run.to_json().items() if key in ("run", "status", "steps")}
        if run.outcome.question:
            return answer | {
                "summary": f"{run.outcome.summary} A person must answer: tunegraph resume {run.id}"
            }
        return answer | {"summary": run.outcome.summary}

    return [as_tool(tool, call) for tool in lab.tools.values() if issubclass(tool, Experiment)]


def _plan(lab: "Lab", name: str, given: dict[str, Any]) -> Plan:
    tool, chip = lab.tools[name], lab.backend.chip
    arguments = tool.validate(given).model_dump(mode="json", exclude_unset=True)
    qubits = [chip.qubit(qubit) for qubit in arguments.get("qubits", [])]
    if len(set(qubits)) != len(qubits) or bool(qubits) == (tool.acts_on == "nothing"):
        raise InputError(
            f"{name} takes {'no qubits' if tool.acts_on == 'nothing' else 'a list of distinct qubits'}."
        )
    if tool.acts_on == "pair":
        if len(qubits) != 2:
            raise InputError(f"{name} takes two coupled qubits.")
        chip.pair(*qubits)  # refuses a pair that is not coupled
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
