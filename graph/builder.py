"""A plan as a LangGraph graph: a node per stage, a subgraph per procedure, edges that verdicts choose."""

import re
from collections.abc import Callable
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph

from .executor import Executor
from .finishing import finish
from .plan import COMPLETE, ENDS, FAILED, Plan, Stage
from .stages import RunNested, run_stage
from .walk import Walk, edges


class Report(TypedDict):
    """What the graph gives back. `Lab.show(run)` has the rest."""

    run: str
    status: str
    summary: str


class State(Report):
    """Data, plots and values live in the store, under the run's id and the steps' numbers."""

    steps: int
    walk: dict[str, Any]


class NoInput(TypedDict):
    pass


Update = dict[str, Any]


def build(
    plan: Plan, executor: Executor, begin: Callable[[Any], str], form: type[Any] = NoInput
) -> StateGraph:
    """`plan` gives the shape. The nodes read their calls from the run that `begin` makes of the input."""

    def start(state: Any) -> State:
        with executor.attend(begin(state)) as execution:
            walk = Walk(only=execution.only).model_dump()
            return {"run": execution.run, "status": "running", "summary": "", "steps": 0, "walk": walk}

    def end(state: State) -> Update:
        walk = Walk.model_validate(state["walk"])
        with executor.attend(state["run"]) as execution:
            outcome = finish(execution, state["steps"], walk)
            executor.record(execution, walk.at, outcome)
        return {"status": walk.at, "summary": outcome.summary}

    graph = StateGraph(State, input_schema=form, output_schema=Report)
    graph.add_node("start", start, input_schema=form)
    graph.add_edge(START, "start")
    graph.add_edge("start", _name(plan.stages[0]))
    for name in ENDS:
        graph.add_node(name, end)
        graph.add_edge(name, END)
    _add_stages(graph, plan, executor, {name: name for name in ENDS})
    return graph


def _add_stages(graph: StateGraph, plan: Plan, executor: Executor, ends: dict[str, str]) -> None:
    names = {stage.id: _name(stage) for stage in plan.stages} | ends
    onward = edges(plan)
    for stage in plan.stages:
        graph.add_node(names[stage.id], _node(stage, executor), metadata={"instruction": stage.instruction})
        labels = _distinct(onward[stage.id])
        graph.add_conditional_edges(
            names[stage.id], _router(labels), {label: names[place] for place, label in labels.items()}
        )


def _node(stage: Stage, executor: Executor) -> Callable[..., Update]:
    def work(state: State, nested: RunNested | None = None) -> Update:
        walk = Walk.model_validate(state["walk"])
        with executor.attend(state["run"]) as execution:
            steps = run_stage(execution, stage.path, state["steps"], walk, nested)
        return {"steps": steps, "walk": walk.model_dump()}

    if stage.procedure is None:
        return work

    inner = StateGraph(State)
    inner.add_edge(START, _name(stage.procedure.stages[0]))
    _add_stages(inner, stage.procedure, executor, {COMPLETE: END, FAILED: END})
    subgraph = inner.compile(name=_name(stage))

    def work_through(state: State) -> Update:
        # LangGraph finds the subgraph, and draws it, because this function refers to it by name.
        invoke = subgraph.invoke

        def nested(steps: int, walk: Walk) -> tuple[int, Walk]:
            after = invoke({**state, "steps": steps, "walk": walk.model_dump()})
            return after["steps"], Walk.model_validate(after["walk"])

        return work(state, nested)

    return work_through


def _router(labels: dict[str, str]) -> Callable[[State], str]:
    def verdict(state: State) -> str:
        return labels[state["walk"]["at"]]

    return verdict


def _distinct(labels: dict[str, str]) -> dict[str, str]:
    """LangGraph tells a node's edges apart by their labels."""
    texts = list(labels.values())
    return {
        place: text if texts.count(text) == 1 else f"{text} (to {place})" for place, text in labels.items()
    }


def _name(stage: Stage) -> str:
    """Readable, and free of what LangGraph reserves or a drawing would take for markup."""
    words = stage.procedure.title if stage.procedure else stage.experiment or "decide"
    return " ".join([f"{stage.id}.", *re.findall(r"[^\W_]+", words)])[:60].strip()
