"""Names for a graph's nodes and edges: readable, and with nothing that LangGraph or Mermaid acts on."""

import re
import textwrap

from .plan import Plan, Stage
from .walk import edges

NAME_LENGTH = 56  # what fits a node in a drawing
LABEL_LENGTH = 80

_LOOKALIKES = {"<=": "≤", ">=": "≥", "!=": "≠", "<": "＜", ">": "＞", "`": ""}
_SIGN = re.compile("|".join(_LOOKALIKES))
_MARKUP = re.compile(r"[^\w ,.%=+/±≤≥≠＜＞-]|[-.%]{2,}")
_KEYWORD = re.compile(r"\b(end|graph|subgraph|flowchart|style|class|click|call|href|default|direction)\b")


def node_name(stage: Stage) -> str:
    """The stage's path, which makes it unique among all subgraphs, and then its words."""
    if not stage.procedure:
        return _as_text(f"{stage.path} {stage.instruction.rstrip('.')}", NAME_LENGTH)
    # Mermaid gets a subgraph's name unquoted, so it may hold neither punctuation nor a keyword.
    words = _KEYWORD.sub(lambda word: word[0].title(), " ".join(re.findall(r"\w+", stage.procedure.title)))
    return textwrap.shorten(f"{stage.path} {words}", NAME_LENGTH, placeholder="")


def edge_labels(plan: Plan) -> dict[str, dict[str, str]]:
    """For each stage and each place that it leads to, a label that none of its other edges has."""
    found = {}
    for stage, written in edges(plan).items():
        labels = {place: _as_text(text, LABEL_LENGTH) for place, text in written.items()}
        texts = list(labels.values())
        found[stage] = {
            place: text if texts.count(text) == 1 else f"{text}, to {place}" for place, text in labels.items()
        }
    return found


def _as_text(words: str, length: int) -> str:
    safe = _MARKUP.sub(" ", _SIGN.sub(lambda sign: _LOOKALIKES[sign[0]], words))
    return textwrap.shorten(safe, length, placeholder="…")
