"""Runs, raw data, plots, and parameters with their history. It is quick to import."""

from .errors import DeviceBusy, StoreError
from .records import Change, Heading, Outcome, Run, Step, Verdict
from .store import Store

__all__ = ["Change", "DeviceBusy", "Heading", "Outcome", "Run", "Step", "Store", "StoreError", "Verdict"]
