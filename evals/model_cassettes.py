"""Records a real model's answers with vcrpy, and replays them with no server.

A request is matched by its model, its task and the question at the end of its prompt, such as the
instruction to translate. So rewording a docstring or adding an experiment does not break a cassette.
`Tape.changed` says how many prompts are no longer as they were recorded.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import vcr
import yaml
from vcr.errors import CannotOverwriteExistingCassetteException
from vcr.request import Request
from vcr.serialize import deserialize
from vcr.serializers import yamlserializer

from ..graph import Lab
from ..graph.models.settings import EMBEDDED, Model, Role
from ..tools.errors import InputError
from ..tools.text_files import read_text, replacing

MAX_BYTES = 50_000_000  # some 10,000 calls
SHIPPED = Path(__file__).parent / "cassettes"
ROLES: dict[str, Role] = {
    "plan": "planner",
    "translation": "translator",
    "phrasings": "translator",
    "inspection": "inspector",
    "advice": "adviser",
}
"""By the name of the task, which each request gives as that of its schema."""
_ADDRESS = "http://recorded.invalid/v1"
_PATH = "/chat/completions"
_KEPT = ("object", "model", "choices", "usage")
"""Of a reply. Ids and timings would only make each recording differ."""


@dataclass(frozen=True)
class Exchange:
    request: dict[str, Any]
    reply: dict[str, Any]

    @property
    def role(self) -> Role:
        return ROLES[_task(self.request)]

    @property
    def question(self) -> str:
        return _question(self.request)


class Tape:
    def __init__(self, exchanges: list[Exchange]) -> None:
        self.exchanges = exchanges
        self.asked: list[dict[str, Any]] = []

    @property
    def changed(self) -> int:
        recorded = [exchange.request for exchange in self.exchanges]
        return sum(request not in recorded for request in self.asked)


def read(path: Path) -> list[Exchange]:
    """The calls of a cassette that were answered."""
    text = read_text(path, MAX_BYTES)
    try:
        requests, responses, *_ = deserialize(text, yamlserializer)
        found = [
            Exchange(_body(request), json.loads(response["body"]["string"]))
            for request, response in zip(requests, responses, strict=True)
        ]
        if all(exchange.role and exchange.question and exchange.reply["choices"] for exchange in found):
            return found
    except (yaml.YAMLError, ValueError, LookupError, TypeError, AttributeError):
        pass
    raise InputError(f"{path} is not a cassette that tunegraph has recorded.")


def use_models(lab: Lab, **changes: Any) -> None:
    """Change the `[models]` of a lab that has not used its roles yet."""
    lab.settings = lab.settings.model_copy(update={"models": lab.settings.models.model_copy(update=changes)})


@contextmanager
def recording(lab: Lab, path: Path) -> Iterator[None]:
    """The file is replaced only if all goes well."""
    use_models(lab, cache=False, concurrency=1)
    with replacing(path) as draft:
        with _recorder(lab).use_cassette(str(draft), record_mode="all"):
            yield
        if not draft.exists():
            raise InputError("No model was called, so there is nothing to record. Name one with --model.")


@contextmanager
def replaying(lab: Lab, path: Path) -> Iterator[Tape]:
    """Gives each role to the model that played it in the cassette, and the others to the embedded ones."""
    tape = Tape(read(path))
    names = {exchange.role: exchange.request["model"] for exchange in tape.exchanges}
    if lab.model and lab.model not in names.values():
        raise InputError(f"{path} was recorded from {', '.join(sorted({*names.values()}))}, not {lab.model}.")
    lab.model = None
    models = {role: Model(name=names.get(role, EMBEDDED), base_url=_ADDRESS) for role in ROLES.values()}  # pyright: ignore
    use_models(lab, **models, cache=False, concurrency=1, retries=0)

    def noting(request: Request) -> Request | None:
        if (masked := _masked(request)) and (body := _body(masked)) not in tape.asked[-1:]:
            tape.asked.append(body)
        return masked

    with _recorder(lab).use_cassette(str(path), record_mode="none", before_record_request=noting):
        tape.asked.clear()  # loading passes the recorded requests through the same filter
        try:
            yield tape
        except CannotOverwriteExistingCassetteException:
            missing = _question(tape.asked[-1])[:120]
            raise InputError(f"{path} has no answer to '{missing}'. Record it again.") from None


def _recorder(lab: Lab) -> vcr.VCR:
    models = [model for role in ROLES.values() if (model := lab.settings.models.of(role, lab.model))]

    def cleaned(response: dict[str, Any]) -> dict[str, Any] | None:
        text = response["body"]["string"].decode(errors="replace")
        for model in models:
            text = model.without_key(text)
        try:
            reply = json.loads(text)
            if "model" in reply:  # a local server may name the model by the whole path of its file
                reply["model"] = Path(str(reply["model"])).name
            body = json.dumps({name: reply[name] for name in _KEPT if name in reply}).encode()
        except (ValueError, TypeError):
            return None
        if response["status"]["code"] != 200:  # the client has tried again, or the recording has failed
            return None
        return {
            "status": response["status"],
            "headers": {"content-type": ["application/json"]},
            "body": {"string": body},
        }

    recorder = vcr.VCR(
        before_record_request=_masked,
        before_record_response=cleaned,
        decode_compressed_response=True,
        match_on=["question"],
    )
    recorder.register_matcher("question", lambda one, other: _identity(one) == _identity(other))
    return recorder


def _masked(request: Request) -> Request | None:
    """Without its address, headers and images. Other requests, as for the embeddings, go their own way."""
    if not request.path.endswith(_PATH):
        return None
    body = _body(request)
    for message in body["messages"]:
        for part in message["content"] if isinstance(message["content"], list) else ():
            if "image_url" in part:
                part["image_url"]["url"] = "(image)"
    kept = {name: body[name] for name in ("model", "messages", "response_format")}
    return Request(request.method, _ADDRESS + _PATH, json.dumps(kept), {})


def _body(request: Any) -> dict[str, Any]:
    return json.loads(request.body)


def _identity(request: Request) -> tuple[str, str, str, int]:
    """Calls that have the same one, as a step and its retry do, are answered in the recorded order."""
    body = _body(request)
    return body["model"], _task(body), _question(body), len(body["messages"])


def _task(request: dict[str, Any]) -> str:
    return request["response_format"]["json_schema"]["name"]


def _question(request: dict[str, Any]) -> str:
    content = request["messages"][1]["content"]
    return (content if isinstance(content, str) else content[-1]["text"]).rpartition("\n\n")[2]
