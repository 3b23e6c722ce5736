"""Arguments for a retry. They are valid whatever the first attempt set, and within the default limits."""

from typing import Any

MAX_SHOTS = 100_000
MAX_DELAY = 5e-3
MAX_POINTS = 1001


def more_shots(arguments: Any) -> dict[str, Any]:
    """Four times the shots, which halves the noise."""
    return {"shots": min(4 * (arguments.shots or 1000), MAX_SHOTS)}


def sweep(start: float | None, stop: float | None, points: float | None = None) -> dict[str, Any]:
    """A whole new sweep. None brings back a default."""
    ends = [None if end is None else float(f"{end:.4g}") for end in (start, stop)]
    count = None if points is None else round(min(points, MAX_POINTS))
    return {"start": ends[0], "stop": ends[1], "step": None, "points": count}


def delays(stop: float, points: float | None = None) -> dict[str, Any]:
    """A new sweep of times from zero."""
    return sweep(0, min(stop, MAX_DELAY), points)
