import asyncio
import json
import re
import sys
import threading
from typing import TypedDict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command
from typer.testing import CliRunner

from tunegraph.cli.app import app
from tunegraph.graph import Hooks, Lab
from tunegraph.graph.plan import Branch, Condition, Plan, Stage
from tunegraph.graph.studio import instruction_graph, procedure_graph
from tunegraph.tools.errors import InputError

T1 = "Measure T1 on `dut`"
NESTED = """# Look over `dut`
- Do the lifetime survey on `dut`
- Do the lifetime survey on `dut`

# Do the lifetime survey on `dut`
- Measure T1 on `dut`
- Run a Ramsey experiment on `dut`
"""
THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def make_lab(tmp_path):
    return lambda **options: Lab.simulated(home=tmp_path / "home", **options)


@pytest.fixture
def lab(make_lab):
    return make_lab()


def measured(lab, result):
    return [step.target for step in lab.show(result["run"]).steps]


def test_the_input_names_the_qubits_and_is_not_kept_for_the_next_run(lab):
    graph = lab.compile(T1, checkpointer=InMemorySaver())
    assert measured(lab, graph.invoke({"dut": ["Q2", "Q8"]}, THREAD)) == ["Q2", "Q8"]
    assert measured(lab, graph.invoke({}, THREAD)) == ["Q1"]
    assert measured(lab, asyncio.run(graph.ainvoke({"dut": "q8"}, THREAD))) == ["Q8"]


def test_a_real_instrument_has_no_default_qubit(lab):
    lab.backend.simulated = False
    for graph in (lab.compile(T1), instruction_graph(lab)):
        assert graph.get_input_jsonschema()["required"]
        assert "The input needs" in graph.invoke({})["summary"]
    assert not lab.store.headings()
    assert measured(lab, lab.compile(T1, dut="Q2").invoke({})) == ["Q2"]


def test_a_stand_in_for_a_quantity_is_never_run(lab):
    graph = lab.compile("# Fringes of `dut` at `shift`\n- Run Ramsey on `dut` with offset `shift`")
    assert "needs `shift`" in graph.invoke({})["summary"]
    assert lab.show(graph.invoke({"shift": "4 MHz"})["run"]).steps[0].arguments["offset"] == 4e6


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"dut": "Q77"}, "Q77"), ({"dut": {"a": 1}}, "Expected qubits"), ({"n": 10**6}, "limits.shots")],
)
def test_bad_input_is_refused_with_its_cause(lab, given, cause):
    result = lab.compile("Measure T1 on `dut` with `n` shots", n=100).invoke(given)
    assert result["status"] == "refused" and cause in result["summary"]
    assert not lab.store.headings()


def test_a_mistake_in_the_procedure_is_not_blamed_on_a_stand_in(lab):
    with pytest.raises(InputError, match="frobnicate"):
        lab.compile("- Run Ramsey on Q1 with offset `shift`\n- frobnicate")


def test_a_plan_of_another_shape_is_refused(lab, tmp_path):
    (file := tmp_path / "one.md").write_text(f"- {T1}")
    graph = lab.compile(file)
    file.write_text(f"- {T1}\n- Run Ramsey on `dut`")
    assert "other stages" in graph.invoke({})["summary"]


def test_a_missing_gate_is_refused_at_the_start_and_not_when_compiling(lab):
    graph = lab.compile("Run state tomography of a Bell state on `duts`", duts="Q1-Q2")
    assert "tomography" in graph.get_graph().draw_mermaid()
    assert "no earlier step calibrates it" in graph.invoke({})["summary"]


def test_it_is_a_node_of_another_graph_and_asks_through_it(make_lab):
    class Mine(TypedDict):
        dut: str
        run: str
        status: str

    lab = make_lab(approval={"writes": True})
    mine = StateGraph(Mine).add_node("tune", lab.compile(T1)).add_edge(START, "tune").compile(InMemorySaver())
    assert mine.invoke({"dut": "Q2"}, THREAD)["__interrupt__"][0].value["run"] == "1"
    assert mine.invoke(Command(resume="approve"), THREAD) == {"dut": "Q2", "run": "1", "status": "complete"}
    assert [change.target for change in lab.show("1").changes] == ["Q2"]


def test_without_a_checkpointer_the_lab_finishes_a_run_that_asks(make_lab):
    lab = make_lab(approval={"changes_above": {"frequency": "1 kHz"}})
    result = lab.compile(NESTED).invoke({})
    assert result["status"] == "paused"
    run = lab.show(result["run"])
    while run.status == "paused":
        run = lab.resume(run, "approve")
    assert (run.status, [step.path for step in run.steps]) == ("complete", ["1.1", "1.2", "2.1", "2.2"])


@pytest.mark.parametrize("served", [False, True])
def test_going_on_without_an_answer_approves_nothing(make_lab, tmp_path, served):
    lab = make_lab(approval={"writes": True})
    lab.plot = lambda run, step: None  # drawing would be most of the time, and test_server.py checks it
    (file := tmp_path / "nested.md").write_text(NESTED)
    graph = (procedure_graph(lab, file) if served else lab.compile(file)).builder.compile(InMemorySaver())
    graph.invoke({}, THREAD)
    for number in range(2, 5):
        for given_ in (Command(resume="approve"), None, None):
            assert graph.invoke(given_, THREAD)["__interrupt__"][0].value["steps"] == [number]
    assert graph.invoke(Command(resume="approve"), THREAD)["status"] == "complete"


def test_progress_is_streamed_as_json_from_nested_stages_too(lab):
    events = json.loads(json.dumps(list(lab.compile(NESTED).stream({}, stream_mode="custom"))))
    assert (events[0]["event"], events[-1]["status"]) == ("run_started", "complete")
    assert [e["stage"] for e in events if e["event"] == "step_finished"] == ["1.1", "1.2", "2.1", "2.2"]


def test_a_spent_budget_and_a_busy_device_end_with_a_status(make_lab):
    lab = make_lab(budget={"experiments": 1})
    graph = lab.compile(NESTED)
    result = graph.invoke({})
    assert result["status"] == "failed" and "budget.experiments" in result["summary"]
    with lab.store.holding(lab.backend.name):
        assert "is held by" in graph.invoke({})["summary"]


def test_cancelling_pauses_the_run_and_its_thread_can_go_on(make_lab):
    class Wait(Hooks):
        reached = threading.Event()

        def after_acquisition(self, acquisition):
            if not self.reached.is_set():
                self.reached.set()
                lab.executor.current.pause_requested.wait(30)

    lab = make_lab(hooks=[Wait()])
    graph = lab.compile(NESTED, checkpointer=InMemorySaver())

    async def cancel():
        task = asyncio.create_task(graph.ainvoke({}, THREAD))
        await asyncio.to_thread(Wait.reached.wait, 30)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel())
    assert (lab.show("1").status, len(lab.show("1").steps)) == ("paused", 1)
    lab.store.take(lab.backend.name).release()
    assert len(measured(lab, graph.invoke(None, THREAD))) == 4


def test_a_procedure_used_twice_is_drawn_twice(lab):
    drawn = lab.compile(NESTED).get_graph(xray=True)
    assert "2 Do the lifetime survey on dut:2.1 Measure T1 on dut" in drawn.nodes
    assert {"success", "failure", "retry", "refused"} <= {edge.data for edge in drawn.edges}
    assert drawn.draw_mermaid().count("\tsubgraph ") == 2


HOSTILE = st.lists(
    st.sampled_from(["<img src=x>", "-->", ".->", "\n", "%%{init}%%", '"', ")", "|", ":", ";", " end ", "a"])
).map("".join)


def test_no_words_become_markup_in_a_drawing(lab):
    def drawing(words):
        common = {"id": "1", "instruction": words, "targets": [["Q1"]], "retries": 1}
        common |= {"on_success": "complete", "on_failure": "failed"}
        branches = [Branch(when=Condition(text=words), to="failed")]
        inner = Plan(title=words, stages=[Stage(path="1.1", experiment="t1", **common)])
        plan = Plan(title=words, stages=[Stage(path="1", procedure=inner, branches=branches, **common)])
        text = lab.compile(plan).get_graph(xray=True).draw_mermaid().replace("&nbsp<br>&nbsp", " ")
        return re.findall(r'[<>"()|:;{\n]|%%|\.-|\bend$', text, re.M)

    plain = drawing("plain")

    @settings(derandomize=True, max_examples=25, deadline=None)
    @given(words=HOSTILE)
    def has_no_more_markup(words):
        assert drawing(words) == plain

    has_no_more_markup()


def test_a_thread_stays_small_for_a_chip_and_keeps_words_as_text(lab):
    words = "# ![x](http://127.0.0.1/x) <b>\n- Measure T1 on all qubits"
    opening, stage, closing = instruction_graph(lab).invoke({"instruction": words, "device": "lattice:3x4"})[
        "messages"
    ]
    assert not re.search(r"(?<!\\)[<\[]", opening.text)
    assert "12 of 12 passed" in stage.text and "and 4 more" in stage.text
    assert [block["type"] for block in stage.content] == ["text", "image_url", "image_url"]
    assert "complete" in closing.text


def test_the_command_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "langgraph_api", None)
    assert "uv sync --extra studio" in str(CliRunner().invoke(app, ["studio"]).exception)
