"""A model answers by filling in a typed form. The answer is checked, repaired once, and may be cached."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from langchain_core.utils.function_calling import convert_to_openai_function
from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema, create_model

from ...store.cache import Answers
from ...tools.errors import InputError
from ...tools.experiment import describe
from .endpoint import Endpoint, Message, printable

MAX_ANSWER = 200_000
"""Characters. The outline of the longest procedure that may be written fits."""
_SHOWN_PROBLEM = 500

T = TypeVar("T")


class Form(BaseModel):
    # OpenAI's strict mode wants every field required, and no others allowed. So no field has a default.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


class InvalidAnswer(InputError):
    """The model's answer was still wrong after it had been told why."""


def one_of(words: Iterable[str]) -> Any:
    """A type for these words. Its schema is an `enum` even for one, since not every server knows `const`."""
    unique = tuple(dict.fromkeys(words))
    return Annotated[Literal[unique], WithJsonSchema({"type": "string", "enum": list(unique)})]  # pyright: ignore


def form(name: str, /, **fields: Any) -> type[Any]:
    return create_model(name, __base__=Form, **fields)


def assignments(names: Iterable[str]) -> Any:
    """A type for a list of values with names, which is much shorter than a schema with a field for each.

    The value comes first: a small model that starts with the names goes on to invent a value for each.
    The list is bounded, or such a model may repeat itself until it is cut off.
    """
    unique = list(dict.fromkeys(names))
    item = form("Argument", value=str | None, name=one_of(unique or ["none"]))
    return Annotated[list[item], Field(json_schema_extra={"maxItems": len(unique)})]


@cache
def prompt(name: str) -> str:
    return (Path(__file__).parent / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()


@dataclass(frozen=True)
class Asker:
    endpoint: Endpoint
    answers: Answers | None = None
    """The cache, if this role has one."""

    def ask(self, task: str, content: str | list[Message], shape: type[Any], read: Callable[[Any], T]) -> T:
        """What `read` makes of the filled form. It raises `InputError` to send the model back to its answer.

        `task` names the fixed prompt. The last paragraph of `content` is the question itself.
        """
        messages = [{"role": "system", "content": prompt(task)}, {"role": "user", "content": content}]
        parameters = convert_to_openai_function(shape, strict=True)["parameters"]
        schema = {"name": task, "strict": True, "schema": parameters}
        key = hashlib.sha256(json.dumps([self.endpoint.model.name, messages, schema]).encode()).hexdigest()

        # A cached answer is checked like a new one: the device or the variables may be others now.
        if self.answers and (known := self.answers.get(key)):
            try:
                return read(_filled(shape, known))
            except InputError:
                pass

        answer = self.endpoint.complete(messages, schema)
        try:
            result = read(_filled(shape, answer))
        except InputError as error:
            messages += [
                {"role": "assistant", "content": answer[:MAX_ANSWER] or "(nothing)"},
                {"role": "user", "content": f"That is invalid: {_shown(error)}\nAnswer again in full."},
            ]
            answer = self.endpoint.complete(messages, schema)
            try:
                result = read(_filled(shape, answer))
            except InputError as error:
                who = f"The {self.endpoint.role}'s model, {self.endpoint.model.name},"
                raise InvalidAnswer(f"{who} gave an invalid answer twice: {_shown(error)}") from None
        if self.answers:
            self.answers.put(key, answer)
        return result


def _filled(shape: type[BaseModel], answer: str) -> Any:
    if len(answer) > MAX_ANSWER:
        raise InputError(f"The answer has more than {MAX_ANSWER:,} characters.")
    try:
        return shape.model_validate_json(answer)
    except ValidationError as error:
        raise InputError(describe(error)) from None


def _shown(error: InputError) -> str:
    return printable(str(error), _SHOWN_PROBLEM)
