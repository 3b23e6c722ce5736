"""Whether a condition is good or bad news. That decides what is safe where the author did not say."""

import re
from typing import Literal

from .vocabulary import pattern

_CHANGED = re.compile(
    r"\b(?:differ|deviat|chang|drop|f[ae]ll|mov|shift|decreas|degrad)\w*.* by (more|less)", re.I
)


def news_of(condition: str, *, negated: bool = False) -> Literal["good", "bad", ""]:
    """Empty if the words do not tell, as for a power above 1 mW."""
    if changed := _CHANGED.search(condition):
        good, bad = changed[1].lower() == "less", changed[1].lower() == "more"
    else:
        good, bad = (bool(pattern(news).search(condition)) for news in ("{GOOD_NEWS}", "{BAD_NEWS}"))
    denied = bool(re.search(r"\bnot?\b|n't", condition, re.I))
    if good == bad or (denied and re.search(r"\b(?:and|or|but)\b", condition, re.I)):
        return ""
    return "good" if good == (denied == negated) else "bad"
