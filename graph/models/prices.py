"""What a call costs: by `lab.toml`, or else by the table that is installed with genai-prices."""

from collections.abc import Mapping
from typing import Any

from ..roles import ModelCall
from .settings import Price

MILLION = 1e6
_MOST_TOKENS = 10**9
"""In one call. An endpoint that reports more is not counting."""


def priced(role: str, model: str, usage: Any, prices: Mapping[str, Price]) -> ModelCall:
    """`usage` is whatever the endpoint reported. Without its counts the cost is unknown too."""
    used, made = (
        usage.get(name) if isinstance(usage, dict) else None
        for name in ("prompt_tokens", "completion_tokens")
    )
    if (
        isinstance(used, int)
        and isinstance(made, int)
        and 0 <= min(used, made) <= max(used, made) < _MOST_TOKENS
    ):
        return ModelCall(role, used, made, _cost_usd(model, used, made, prices))
    return ModelCall(role, 0, 0, None)


def _cost_usd(model: str, used: int, made: int, prices: Mapping[str, Price]) -> float | None:
    """With no discount for cached prompts, so that a budget errs on the safe side."""
    if price := prices.get(model):
        return (used * price.input + made * price.output) / MILLION
    from genai_prices import Usage, calc_price

    try:
        return float(calc_price(Usage(input_tokens=used, output_tokens=made), model).total_price)
    except LookupError:
        return None
