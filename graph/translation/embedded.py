"""The translator that needs no language model."""

from ...knowledge_base import KnowledgeBase
from ...tools.chip import Chip
from .calls import Call, Scope


class EmbeddedTranslator:
    def __init__(self, knowledge_base: KnowledgeBase, chip: Chip) -> None:
        self.knowledge_base = knowledge_base
        self.chip = chip

    def translate(self, text: str, scope: Scope) -> Call:
        raise NotImplementedError
