"""One model at an OpenAI-compatible endpoint. Whatever goes wrong there becomes a `RoleError`."""

import os
import re
from collections.abc import Callable
from threading import Semaphore
from typing import Any
from urllib.parse import urlsplit

import openai
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from ...tools.errors import InputError, NoAnswer, RoleError
from ...tools.units import show
from ..roles import ModelCall
from .prices import priced
from .settings import Model, Models

Message = dict[str, Any]

URL_VARIABLE = "OPENAI_BASE_URL"
_NO_KEY = "none"
"""The client insists on a key, and a local server ignores it."""
_QUOTED = 300
"""How many characters of the endpoint's own complaint are passed on."""
_ABOUT_IMAGES = re.compile(r"image|vision|multi-?modal", re.I)


class Endpoint:
    def __init__(
        self, role: str, model: Model, settings: Models, slots: Semaphore, charge: Callable[[ModelCall], None]
    ) -> None:
        """All endpoints of a lab share the `slots`, which limit the calls that are under way at once."""
        self.role, self.model, self._settings = role, model, settings
        self._slots, self._charge = slots, charge
        url = (
            model.base_url.get_secret_value() if model.base_url else os.environ.get(URL_VARIABLE, "").strip()
        )
        if not model.key and (model.api_key_variable or not url):
            local = "" if url else f", or {URL_VARIABLE} for a server of your own"
            raise InputError(f"The model {model.name} needs a key. Set {model.key_variable}{local}.")
        self._host = _host(url) if url else "OpenAI"
        self._chat = ChatOpenAI(
            model=model.name,
            base_url=url or None,
            api_key=SecretStr(model.key or _NO_KEY),
            timeout=settings.timeout,
            max_retries=settings.retries,
            extra_body=model.options or None,
            use_responses_api=False,  # few other servers have it
            cache=False,
            disable_streaming=True,  # LangGraph would turn it on, and not every server counts tokens then
        )

    def complete(self, messages: list[Message], schema: dict[str, Any]) -> str:
        """The text of the model's answer. `schema` is the `json_schema` of OpenAI's `response_format`."""
        try:
            with self._slots:
                reply = self._chat.invoke(
                    messages, response_format={"type": "json_schema", "json_schema": schema}
                )
        except openai.LengthFinishReasonError as error:
            self._count(error.completion.usage.model_dump() if error.completion.usage else None)
            raise self._error(
                "was cut off in mid-answer. Give it a longer context or output limit.", NoAnswer
            ) from None
        except openai.ContentFilterFinishReasonError:
            self._count(None)
            raise self._error("refused to answer: its content filter stopped it.", NoAnswer) from None
        except openai.APIError as error:
            raise self._error(self._explain(error, messages)) from None
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            # The client does not validate a reply, and trips over whichever part of it is missing.
            raise self._error(f"did not reply with a chat completion: {self._quote(error)}") from None
        self._count(reply.response_metadata.get("token_usage"))
        if refusal := reply.additional_kwargs.get("refusal"):
            raise self._error(f"refused to answer: {self._quote(refusal)}", NoAnswer)
        return self.model.without_key(reply.text)

    def _count(self, usage: Any) -> None:
        self._charge(priced(self.role, self.model.name, usage, self._settings.prices))

    def _explain(self, error: openai.APIError, messages: list[Message]) -> str:
        tries = f"{self._settings.retries + 1} tries" if self._settings.retries else "1 try"
        if isinstance(error, openai.APITimeoutError):
            return f"timed out after {show(self._settings.timeout, 's')} in {tries} (models.timeout)."
        if not isinstance(error, openai.APIStatusError):
            return f"could not be reached in {tries}."
        status = f"HTTP {error.status_code}"
        if isinstance(error, openai.AuthenticationError):  # its text may quote a part of the key
            source = self.model.key_variable or "its api_key_variable"
            return f"did not accept the API key ({status}). Check {source}."
        said = self._quote(
            error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        )
        if isinstance(error, openai.RateLimitError):
            return f"was still over its rate limit or quota after {tries} ({status}): {said}"
        if _has_images(messages) and _ABOUT_IMAGES.search(said):
            return (
                "takes no images. In the [models] of lab.toml, set `inspector` to a vision model or "
                f'to "embedded". ({status}: {said})'
            )
        if isinstance(error, openai.InternalServerError):
            return f"had a server error in {tries} ({status}): {said}"
        return f"rejected the request ({status}): {said}"

    def _error(self, what: str, kind: type[RoleError] = RoleError) -> RoleError:
        return kind(f"The {self.role}'s model, {self.model.name} at {self._host}, {what}")

    def _quote(self, text: object) -> str:
        return printable(self.model.without_key(str(text)), _QUOTED)


def printable(text: str, length: int) -> str:
    """A model's words on one line of bounded length."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * length]).split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


def _host(url: str) -> str:
    """The part of an address that is fit to be shown."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            return f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        pass
    raise InputError(f"The model's address ({URL_VARIABLE} or base_url) must look like http://host:8080/v1.")


def _has_images(messages: list[Message]) -> bool:
    return any(isinstance(message["content"], list) for message in messages)
