"""Against a real `langgraph dev`, through its SDK."""

import base64
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

from tunegraph.graph import Lab
from tunegraph.graph.studio import SHIPPED

pytest.importorskip("langgraph_api", reason="needs the studio extra")
pytestmark = pytest.mark.xdist_group("studio")

CONFIG = Path(__file__).parents[2] / "langgraph.json"
QUIET = {
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LANGGRAPH_NO_VERSION_CHECK": "true",
    "LANGSMITH_TRACING": "false",
}


@contextmanager
def serving(folder, program, *arguments):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name(program), *arguments, "--port", str(port)]
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | QUIET, stdout=output, stderr=output, start_new_session=True
        )
    try:
        deadline = time.monotonic() + 180
        while not answers(url):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield get_sync_client(url=url, api_key=None)
    finally:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGKILL)  # with the process that it reloads
        server.wait()


def answers(url):
    try:
        return httpx.get(f"{url}/ok", trust_env=False).is_success
    except httpx.TransportError:
        return False


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def client(folder):
    with serving(folder, "langgraph", "dev", "--no-browser", "--config", CONFIG) as client:
        yield client
    assert "Reloading" not in (folder / "server.log").read_text()


@pytest.fixture
def thread(client):
    return client.threads.create()["thread_id"]


def plots(message):
    urls = [block["image_url"]["url"] for block in message["content"][1:]]
    return [base64.b64decode(url.removeprefix("data:image/png;base64,")) for url in urls]


def test_every_shipped_procedure_is_served_with_a_form_that_needs_nothing(client):
    served = {found["graph_id"]: found["assistant_id"] for found in client.assistants.search(limit=50)}
    assert set(served) == {"instruction", *(file.stem for file in SHIPPED.glob("*.md"))}
    forms = {name: client.assistants.get_schemas(id_)["input_schema"] for name, id_ in served.items()}
    assert not any(form.get("required") for form in forms.values())
    starts = [forms[name]["properties"]["start"]["default"] for name in ("calibrate", "bring_up", "cz")]
    assert starts == ["drifted", "cold", "tuned"]
    assert forms["ghz"]["properties"]["duts"]["default"].count("Q") == 3
    assert "8.1 Run a Ramsey" in json.dumps(client.assistants.get_graph(served["bring_up"], xray=True))


def test_an_empty_input_calibrates_a_qubit_and_shows_each_plot(client, thread, folder):
    result = client.runs.wait(thread, "calibrate", input={})
    run = Lab.simulated(home=folder / ".tunegraph").show(result["run"])
    assert result["status"] == run.status == "complete"
    assert abs(run.truth["Q1"]["frequency_error"]) < 20e3
    pictures = [png for message in result["messages"] for png in plots(message)]
    assert len(pictures) == len(run.steps) and all(png.startswith(b"\x89PNG") for png in pictures)


def test_an_approval_shows_its_plot_and_resumes(client, thread):
    words = "- Run Ramsey on Q2\n- Ask me before measuring T1 on Q2"
    asked = client.runs.wait(thread, "instruction", input={"instruction": words, "seed": 3})
    assert (asked["status"], asked["__interrupt__"][0]["value"]["kind"]) == ("paused", "stage")
    assert len(plots(asked["messages"][-1])) == 1
    again = client.runs.wait(thread, "instruction", command={"resume": {"edit": {"shots": 10**7}}})
    assert "limits.shots" in again["messages"][-1]["content"][0]["text"]
    assert client.runs.wait(thread, "instruction", command={"resume": "approve"})["status"] == "complete"


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"seed": "x"}, "whole number"), ({"device": "ring"}, "ring"), ({"instruction": "Run T1 on Q9"}, "Q9")],
)
def test_bad_input_is_a_message_in_the_thread(client, thread, given, cause):
    result = client.runs.wait(thread, "instruction", input=given)
    assert result["status"] == "refused" and cause in result["messages"][-1]["content"]


def test_cancelling_pauses_the_run_and_frees_the_device(client, thread, folder):
    lab = Lab.simulated(seed=5, home=folder / ".tunegraph")
    for part in client.runs.stream(thread, "ghz", input={"seed": 5}, stream_mode="custom"):
        if part.event == "metadata":
            job = part.data["run_id"]
        elif part.data["event"] == "step_finished":
            assert lab.compile("Measure T1 on Q1").invoke({})["status"] == "refused"
            client.runs.cancel(thread, job, wait=True)
            run = part.data["run"]
            break
    while lab.store.heading(run).status == "running":
        time.sleep(0.1)
    assert lab.show(run).status == "paused"


def test_the_command_serves_a_labs_own_procedure_under_its_rules(tmp_path):
    (tmp_path / "lab.toml").write_text("[device]\nseed = 2\n[approval]\nwrites = true\n")
    (tmp_path / "my check.md").write_text("# Check `dut`\n- Run Ramsey on `dut`\n- Measure T1 on `dut`\n")
    with serving(tmp_path, "tunegraph", "studio", "--lab", "lab.toml", "my check.md") as client:
        thread = client.threads.create()["thread_id"]
        question = client.runs.wait(thread, "my_check", input={"dut": "Q8"})["messages"][-1]
        assert "| Q8 | frequency |" in question["content"][0]["text"] and plots(question)
        for reply in ({"command": {"resume": "approve"}}, {}):
            assert client.runs.wait(thread, "my_check", **reply)["__interrupt__"][0]["value"]["steps"] == [2]
        assert client.runs.wait(thread, "my_check", command={"resume": "approve"})["status"] == "complete"
