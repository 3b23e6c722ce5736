"""Whether a condition is good or bad news. That decides what is safe where the author did not say."""

import re
from typing import Literal

COST = r"error|detun|offset|drift|loss|leak|noise|infidelity|ripple|residual"
"""In the names of values that are better when smaller."""
MERIT = r"(?<!in)fidelity|efficiency|contrast|visibility|coherence|lifetime|\bt\d"

_UP = r">|≥|\b(?:above|over|exceeds?|at least|(?:longer|greater|higher|larger|bigger|more) than)"
_DOWN = r"<|≤|\b(?:below|under|at most|(?:less|lower|smaller|shorter) than)"
_GOOD = re.compile(
    r"\b(?:already|within|between|ended|is over|finished|done|enough|converged|better)\b"
    rf"|(?:{MERIT})[^<>]{{0,30}}?(?:{_UP})|(?:{COST})[^<>]{{0,30}}?(?:{_DOWN})",
    re.I,
)
_BAD = re.compile(
    rf"\b(?:outside|worse|too)\b|(?:{MERIT})[^<>]{{0,30}}?(?:{_DOWN})|(?:{COST})[^<>]{{0,30}}?(?:{_UP})", re.I
)
_CHANGED = re.compile(
    r"\b(?:differ|deviat|chang|drop|f[ae]ll|mov|shift|decreas|degrad)\w*.* by (more|less)", re.I
)


def news_of(condition: str, *, negated: bool = False) -> Literal["good", "bad", ""]:
    """Empty if the words do not tell, as for a power above 1 mW."""
    if changed := _CHANGED.search(condition):
        good, bad = changed[1].lower() == "less", changed[1].lower() == "more"
    else:
        good, bad = bool(_GOOD.search(condition)), bool(_BAD.search(condition))
    denied = bool(re.search(r"\bnot?\b|n't", condition, re.I))
    if good == bad or (denied and re.search(r"\b(?:and|or|but)\b", condition, re.I)):
        return ""
    return "good" if good == (denied == negated) else "bad"
