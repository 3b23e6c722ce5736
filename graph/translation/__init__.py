"""From one instruction in words to one typed call."""

from .calls import Call, Refusal, Scope, Translator
from .embedded import EmbeddedTranslator

__all__ = ["Call", "EmbeddedTranslator", "Refusal", "Scope", "Translator"]
