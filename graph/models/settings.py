"""The `[models]` table of `lab.toml`. Every command loads this, so it imports nothing heavy."""

import os
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, JsonValue, SecretStr

from ..sections import Count, Duration, Section

Role = Literal["planner", "translator", "inspector", "adviser"]

EMBEDDED = "embedded"
"""In place of a model's name, it keeps a role from the default model."""
KEY_VARIABLE = "OPENAI_API_KEY"
_SHORTEST_SECRET = 6
"""A shorter key is a placeholder such as "x" or "none", and hiding it would garble every answer."""


class Model(Section):
    name: Annotated[str, Field(min_length=1)]
    base_url: SecretStr | None = None
    """By default that of OPENAI_BASE_URL. It may hold a password."""
    api_key_variable: str | None = None
    """The environment variable that holds the key. OPENAI_API_KEY is never sent to a `base_url` unasked."""
    options: dict[str, JsonValue] = {}
    """Added to each request, such as `reasoning_effort`."""

    @property
    def key_variable(self) -> str | None:
        return self.api_key_variable or (None if self.base_url else KEY_VARIABLE)

    @property
    def key(self) -> str:
        return os.environ.get(self.key_variable or "", "").strip()

    def without_key(self, text: str) -> str:
        """An endpoint may echo the key, and what it says is stored and shown."""
        return text.replace(self.key, "[key]") if len(self.key) >= _SHORTEST_SECRET else text


def _by_name(model: Any) -> Any:
    return {"name": model} if isinstance(model, str) else model


Choice = Annotated[Model | None, BeforeValidator(_by_name)]


class Price(Section):
    """US dollars for a million tokens."""

    input: Annotated[float, Field(ge=0)]
    output: Annotated[float, Field(ge=0)]


class Models(Section):
    default: Choice = None
    planner: Choice = None
    translator: Choice = None
    inspector: Choice = None
    adviser: Choice = None
    timeout: Duration = 120
    retries: Annotated[int, Field(ge=0, le=10)] = 2
    """After a timeout, a lost connection, a rate limit or a server's error."""
    concurrency: Count = 4
    """How many calls may be under way at once, over all roles."""
    cache: bool = True
    write_phrasings: bool = False
    """Whether the translator's model writes example instructions for the tools that have none."""
    prices: dict[str, Price] = {}

    def of(self, role: Role, override: str | None = None) -> Model | None:
        """The model that plays a role, or None for the embedded one. `override` is a name from --model."""
        chosen = getattr(self, role) or self.default
        if override:
            described = (chosen, self.default, self.planner, self.translator, self.inspector, self.adviser)
            chosen = next((m for m in described if m and m.name == override), None) or Model(name=override)
        return None if chosen is None or chosen.name == EMBEDDED else chosen
