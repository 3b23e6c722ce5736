"""What a lab knows: its tools, its procedures, and which of them an instruction resembles."""

from .catalogue import KnowledgeBase

__all__ = ["KnowledgeBase"]
