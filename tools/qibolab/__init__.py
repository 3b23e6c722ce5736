"""The backend for instruments that qibolab drives. It needs the extra `qibolab`."""

from .backend import Qibolab, open_platform

__all__ = ["Qibolab", "open_platform"]
