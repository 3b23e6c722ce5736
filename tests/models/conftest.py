"""A scripted endpoint on loopback. It tests protocol, faults and sizes, and says nothing about accuracy."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tunegraph.graph import Lab
from tunegraph.knowledge_base import KnowledgeBase
from tunegraph.tools.experiments import BUILT_IN

KEY = "sk-made-up-for-tests-0123456789"


class Request(dict):
    @property
    def task(self):
        return self["response_format"]["json_schema"]["name"]

    @property
    def schema(self):
        return self["response_format"]["json_schema"]["schema"]

    @property
    def parts(self):
        contents = [message["content"] for message in self["messages"]]
        return [p for c in contents for p in (c if isinstance(c, list) else [{"type": "text", "text": c}])]

    @property
    def text(self):
        return "\n".join(part["text"] for part in self.parts if part["type"] == "text")

    @property
    def images(self):
        return [part["image_url"]["url"] for part in self.parts if part["type"] == "image_url"]


class Script:
    """Answers by task: a list, whose last item is repeated, or a function of the request.

    An answer is a form, a raw text, or a (status, body) of the whole reply.
    """

    key = KEY

    def __init__(self):
        self.requests, self.authorizations = [], []
        self.answers = {"inspection": [self.inspection()]}

    def of(self, task):
        return [request for request in self.requests if request.task == task]

    def reply(self, request):
        self.requests.append(request)
        answers = self.answers[request.task]
        turn = len(self.of(request.task))
        answer = answers(request) if callable(answers) else answers[min(turn, len(answers)) - 1]
        if isinstance(answer, tuple):
            return answer
        return self.completion({"content": answer if isinstance(answer, str) else json.dumps(answer)})

    @staticmethod
    def completion(message, finish="stop", usage=(100, 10)):
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
        tokens = usage and {
            "prompt_tokens": usage[0],
            "completion_tokens": usage[1],
            "total_tokens": sum(usage),
        }
        return 200, {"object": "chat.completion", "model": "scripted", "choices": [choice], "usage": tokens}

    @staticmethod
    def call(name, *qubits, **arguments):
        pairs = [{"name": name, "value": value} for name, value in arguments.items()]
        return {"experiment_or_procedure": name, "qubits": list(qubits), "arguments": pairs}

    @staticmethod
    def stage(step, instruction, **changes):
        rules = {"retries": None, "on_success": "next", "on_failure": "failed", "branches": []}
        flags = {"ask_person_first": False, "do_not_store": False}
        return {"step": step, "instruction": instruction, **rules, **flags, **changes}

    @staticmethod
    def branch(condition, go_to, after="success", max_times=None):
        return {"condition": condition, "after": after, "go_to": go_to, "max_times": max_times}

    @staticmethod
    def plan(*stages, requires=()):
        return {"stages": list(stages), "success_requires": list(requires)}

    @staticmethod
    def inspection(verdict="pass", next_stage="by_verdict", reason="The fit follows the points.", **changes):
        return {
            "reason": reason,
            "verdict": verdict,
            "diagnosis": "ok" if verdict == "pass" else "Odd shape",
            "next_stage": next_stage,
            "changed_arguments": [{"name": name, "value": value} for name, value in changes.items()],
        }


@pytest.fixture
def script(monkeypatch):
    script = Script()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            script.authorizations.append(self.headers["Authorization"])
            status, body = script.reply(
                Request(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            )
            data = (body if isinstance(body, str) else json.dumps(body)).encode()
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if isinstance(body, str) else "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")
            self.send_header("Set-Cookie", "session=crumbs")
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None  # a client that has timed out is gone by the time of the reply
    threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
    script.url = f"http://127.0.0.1:{server.server_port}/v1"
    monkeypatch.setenv("OPENAI_BASE_URL", script.url)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    yield script
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def knowledge_base():
    """Loading the embeddings would be most of each test's time."""
    return KnowledgeBase(BUILT_IN)


@pytest.fixture
def make_lab(script, tmp_path, knowledge_base):
    """A lab whose named roles are the scripted model's."""

    def make(*roles, name="scripted", models=None, **options):
        chosen = dict.fromkeys(roles, name) | (models or {})
        lab = Lab.simulated(**{"start": "tuned", "home": tmp_path / "home", "models": chosen} | options)
        if "tools" not in options:
            lab.knowledge_base = knowledge_base
        return lab

    return make
