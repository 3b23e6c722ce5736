"""What a served graph adds to a plain one: messages in its thread, and a choice of simulated device."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal

from langchain_core.messages import AnyMessage
from langgraph.errors import GraphInterrupt
from langgraph.graph import add_messages
from langgraph.types import Command

from ...simulator.starts import STARTS
from ..builder import REFUSED, RUNNING, Report, State, Update
from ..compiling.driven import Driven, Planning
from ..compiling.form import Field
from ..execution import Execution
from ..lab import Lab
from ..plan import ENDS
from .messages import Narrator, refusal

SIMULATORS_KEPT = 16  # more than run at once: a run needs the same lab from its first node to its last


class ThreadReport(Report):
    messages: Annotated[list[AnyMessage], add_messages]


class ThreadState(State, ThreadReport):
    simulator: dict[str, Any]
    """What the input chose about a simulated device."""


class Threaded(Driven):
    state = ThreadState
    output = ThreadReport

    def __init__(
        self, lab: Lab, fields: Mapping[str, Field], plan: Planning, start: str | None = None
    ) -> None:
        # A procedure's own variable keeps its name, even if that is `start`.
        self._choices = {name: f for name, f in _simulator_fields(lab, start).items() if name not in fields}
        super().__init__(lab, {**fields, **self._choices}, plan)

    def lab_of(self, state: Mapping[str, Any]) -> Lab:
        chosen = state["simulator"]
        return self.lab if chosen.items() <= self.lab.setup.items() else _simulator(self.lab, **chosen)

    def begin(self, values: Mapping[str, Any]) -> Update:
        chosen = {"simulator": {name: values[name] for name in self._choices}}
        lab = self.lab_of(chosen)
        update = self.begin_in(lab, {name: x for name, x in values.items() if name not in self._choices})
        return update | chosen | {"messages": [Narrator(lab, update["run"], []).opening()]}

    def perform(self, name: str, work: Callable[[], Update], execution: Execution, state: Any) -> Any:
        narrator = Narrator(execution.lab, execution.run, state["messages"])

        def work_or_show_question() -> Any:
            try:
                return work()
            except GraphInterrupt as asking:
                question = asking.args[0][0].value
                # One that has the run's id comes from a subgraph, which has shown it.
                if "run" in question or not (message := narrator.question(question)):
                    raise
            # An interrupted node can write nothing. So this pass ends with the message, and the next asks.
            return Command(update={"status": "paused", "messages": [message]}, goto=name)

        update = super().perform(name, work_or_show_question, execution, state)
        if isinstance(update, Command):
            return update
        if name in ENDS:
            return update | {"messages": [narrator.closing()]}
        messages = update.get("messages") or narrator.stage(state["step_count"], update["step_count"])
        return update | {"status": RUNNING, "messages": messages}

    def ended(self, report: Report, state: Any) -> Update:
        if report["status"] == REFUSED:
            return {**report, "messages": [refusal(report["summary"])]}
        return {
            **report,
            "messages": [Narrator(self.lab_of(state), report["run"], state["messages"]).closing()],
        }


def _simulator_fields(lab: Lab, start: str | None) -> dict[str, Field]:
    """None for a lab that lab.toml describes, since that file names its device."""
    if "device" not in lab.setup:
        return {}
    starts: Any = tuple(STARTS)
    return {
        "device": Field(str, "The simulated device: chain3 or lattice:RxC.", lab.setup["device"]),
        "seed": Field(int, "A whole number that fixes the device and its noise.", lab.setup["seed"]),
        "start": Field(
            Literal[starts],  # pyright: ignore[reportInvalidTypeForm]
            f"How wrong the parameters are before the device's first run: {', '.join(starts)}.",
            start or lab.setup["start"],
        ),
    }


@lru_cache(maxsize=SIMULATORS_KEPT)
def _simulator(like: Lab, **chosen: Any) -> Lab:
    """Another simulated device, with the same limits, approvals, tools and knowledge."""
    lab = Lab.simulated(**like.setup | chosen, home=like.home, hooks=like.hooks, model=like.model)
    lab.settings, lab.tools, lab.knowledge_base = like.settings, like.tools, like.knowledge_base
    return lab
