"""Colour scales. Neither relies on telling red from green."""

from collections.abc import Sequence

Scale = Sequence[tuple[int, int, int]]

RISING: Scale = ((240, 247, 214), (161, 218, 190), (65, 170, 196), (40, 104, 172), (24, 40, 112))
"""It has no red, which is kept for failures."""
SIGNED: Scale = ((28, 86, 160), (130, 180, 218), (255, 255, 255), (240, 160, 128), (172, 28, 44))


def colour(scale: Scale, share: float) -> str:
    """The colour at a share, from 0 to 1, of the way along a scale."""
    place = min(max(share, 0), 1) * (len(scale) - 1)
    below = min(int(place), len(scale) - 2)
    mixed = (a + (b - a) * (place - below) for a, b in zip(scale[below], scale[below + 1], strict=True))
    return "#" + "".join(f"{round(part):02x}" for part in mixed)


def gradient(scale: Scale) -> str:
    return ", ".join(colour(scale, n / (len(scale) - 1)) for n in range(len(scale)))
