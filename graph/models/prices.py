"""What tokens cost: by `lab.toml`, or else by the table that comes with genai-prices."""

from collections.abc import Mapping

from genai_prices import Usage, calc_price

from .settings import Price

MILLION = 1e6


def cost_usd(model: str, input_tokens: int, output_tokens: int, prices: Mapping[str, Price]) -> float | None:
    """None if the price is unknown. No discount for cached prompts is assumed, so a budget errs on the safe side."""
    if price := prices.get(model):
        return (input_tokens * price.input + output_tokens * price.output) / MILLION
    try:
        return float(
            calc_price(Usage(input_tokens=input_tokens, output_tokens=output_tokens), model).total_price
        )
    except LookupError:
        return None
