"""A plan as a LangGraph graph: a node per stage, a subgraph per procedure, edges that verdicts choose."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from .execution import Execution
from .executor import Executor
from .finishing import finish
from .labels import edge_labels, node_name
from .plan import COMPLETE, ENDS, FAILED, Plan, Stage
from .stages import run_stage
from .walk import Walk

RUNNING = "running"
REFUSED = "refused"


class Report(TypedDict):
    """What the graph gives back. `Lab.show(run)` has the rest."""

    run: str
    status: str
    summary: str


class State(Report):
    """Data, plots and values live in the store, under the run's id and the steps' numbers."""

    step_count: int
    walk: dict[str, Any]


class NoInput(TypedDict):
    pass


Update = dict[str, Any]
Subgraph = CompiledStateGraph | None
Work = Callable[[Execution, Any, Subgraph], Update]
"""What a node does with the run, given the graph's state."""


class Host(Protocol):
    """Fits a graph to whoever drives it: what goes in and out, and how its nodes reach the run."""

    state: type[Any]
    form: type[Any]
    output: type[Any]

    def add_start(self, graph: StateGraph, first: str) -> None:
        """Add the node "start", which finds or begins the run, and its edge to the node `first`."""

    def node(self, name: str, work: Work, subgraph: Subgraph, nested: bool) -> Any:
        """LangGraph finds a subgraph, and draws it, only if the node's function refers to it by name."""


def build(plan: Plan, executor: Executor, begin: Callable[[Any], str]) -> StateGraph:
    """The graph that a lab drives itself, for the run that `begin` gives."""
    return assemble(plan, _OwnRun(executor, begin))


def assemble(plan: Plan, host: Host) -> StateGraph:
    """`plan` gives only the shape. The nodes read their calls from the run's stored plan."""
    graph = _frame(host, node_name(plan.stages[0]))
    _add_stages(graph, plan, host, nested=False)
    return graph


def assemble_for_any_plan(host: Host) -> StateGraph:
    """One node takes each stage in turn, since the plan is not known before the input is."""

    def work(execution: Execution, state: State, _: Subgraph) -> Update:
        stage = execution.plan.find(state["walk"]["at"])[1]
        return _work(stage, execution, state, _subgraph(stage, host))

    name, labels = "run a stage", {COMPLETE: "all done", FAILED: "a target has failed"}
    graph = _frame(host, name)
    graph.add_node(name, host.node(name, work, None, False), input_schema=host.state)
    graph.add_conditional_edges(
        name,
        _router(lambda place: labels.get(place, "next stage")),
        {"next stage": name, **{label: end for end, label in labels.items()}},
    )
    return graph


def shape_of(plan: Plan) -> list[Any]:
    """One graph can run all plans of the same shape."""
    onward = edge_labels(plan)
    return [
        (node_name(stage), stage.procedure and shape_of(stage.procedure), set(onward[stage.id]))
        for stage in plan.stages
    ]


def first_state(execution: Execution) -> State:
    walk = Walk(only=execution.only).model_dump()
    return {"run": execution.run, "status": RUNNING, "summary": "", "step_count": 0, "walk": walk}


@dataclass
class _OwnRun:
    executor: Executor
    begin: Callable[[Any], str]
    state: type[Any] = State
    form: type[Any] = NoInput
    output: type[Any] = Report

    def add_start(self, graph: StateGraph, first: str) -> None:
        def start(state: NoInput) -> State:
            with self.executor.attend(self.begin(state)) as execution:
                return first_state(execution)

        graph.add_node("start", start)
        graph.add_edge("start", first)

    def node(self, name: str, work: Work, subgraph: Subgraph, nested: bool) -> Any:
        def attend(state: State) -> Update:
            with self.executor.attend(state["run"]) as execution:
                return work(execution, state, subgraph)

        return attend


def _frame(host: Host, first: str) -> StateGraph:
    graph = StateGraph(host.state, input_schema=host.form, output_schema=host.output)
    host.add_start(graph, first)
    graph.add_edge(START, "start")
    for name in ENDS:
        graph.add_node(name, host.node(name, _end, None, False), input_schema=host.state)
        graph.add_edge(name, END)
    return graph


def _add_stages(graph: StateGraph, plan: Plan, host: Host, *, nested: bool) -> None:
    names = {stage.id: node_name(stage) for stage in plan.stages}
    names |= {end: END if nested else end for end in ENDS}
    onward = edge_labels(plan)
    for stage in plan.stages:
        name, labels = names[stage.id], onward[stage.id]
        node = host.node(name, partial(_work, stage), _subgraph(stage, host), nested)
        graph.add_node(name, node, input_schema=host.state)
        graph.add_conditional_edges(
            name, _router(labels.__getitem__), {label: names[place] for place, label in labels.items()}
        )


def _subgraph(stage: Stage, host: Host) -> Subgraph:
    if stage.procedure is None:
        return None
    inner = StateGraph(host.state)
    inner.add_edge(START, node_name(stage.procedure.stages[0]))
    _add_stages(inner, stage.procedure, host, nested=True)
    return inner.compile(name=node_name(stage))


def _work(stage: Stage, execution: Execution, state: Any, subgraph: Subgraph) -> Update:
    update: Update = {}

    def nested(steps: int, walk: Walk) -> tuple[int, Walk]:
        assert subgraph
        after = subgraph.invoke({**state, "status": RUNNING, "step_count": steps, "walk": walk.model_dump()})
        if "messages" in after:
            update["messages"] = after["messages"][len(state["messages"]) :]
        return after["step_count"], Walk.model_validate(after["walk"])

    walk = Walk.model_validate(state["walk"])
    steps = run_stage(execution, stage.path, state["step_count"], walk, nested if subgraph else None)
    return update | {"step_count": steps, "walk": walk.model_dump()}


def _end(execution: Execution, state: State, _: Subgraph) -> Update:
    walk = Walk.model_validate(state["walk"])
    outcome = finish(execution, state["step_count"], walk)
    execution.lab.executor.record(execution, walk.at, outcome)
    return {"status": walk.at, "summary": outcome.summary}


def _router(label_of: Callable[[str], str]) -> Callable[[State], list[str]]:
    def verdict(state: State) -> list[str]:
        """A run that has been cut short goes nowhere."""
        return [label_of(state["walk"]["at"])] if state["status"] == RUNNING else []

    return verdict
