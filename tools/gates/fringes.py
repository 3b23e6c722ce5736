"""Each qubit's phase for either state of the other, all four from one preparation of |++>.

Arrays of coherences are indexed by point, by the qubit that is probed, and by the other qubit's state.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..pulses import Sequence
from ..results import Check
from ..targets import Target
from .counts import Array, Counts, face, prepare

PROBES = ("XZ", "YZ", "ZX", "ZY")
SIGNAL = 6
"""Standard deviations by which fringes must stand out. Noise gets there less than once in a million."""


def probing(target: Target, blocks: Iterable[Sequence]) -> list[Sequence]:
    start, ends = prepare(target, "++"), [face(target, basis) for basis in PROBES]
    return [start + block + end for block in blocks for end in ends]


def coherences(probabilities: Array) -> Array:
    """<X> + i<Y>, from the rows that `probing` made."""
    joint = probabilities.reshape(-1, 2, 2, 2, 2)  # point, probe, axis, first reading, second reading
    first, second = joint[:, 0, :, 0] - joint[:, 0, :, 1], joint[:, 1, :, :, 0] - joint[:, 1, :, :, 1]
    along = 2 * np.stack([first, second], axis=1)
    return along[:, :, 0] + 1j * along[:, :, 1]


def coherence_noise(counts: Counts, rows: slice) -> float:
    """The standard deviation of either part of a coherence."""
    redrawn = coherences(counts.resamples.probabilities[:, rows])
    spread = redrawn.reshape(len(counts.resamples.bodies), -1).std(axis=0)
    return max(float(np.sqrt(np.mean(spread**2) / 2)), counts.shots**-0.5)


@dataclass(frozen=True)
class Line:
    """Phases that grow at one rate, with an offset for each curve."""

    slope: float
    stderr: float
    offsets: Array
    contrast: float
    """The mean length of the coherences along the line."""
    misfit: float
    """The RMS of the phases about the line, in rad, beyond what the noise explains."""


def follow(x: Array, curves: Array, guess: float, noise: float) -> Line:
    """Refine a slope that is already good to a fraction of a turn. `curves` has a column for each curve."""
    slope, size = guess, np.abs(curves).mean(axis=1, keepdims=True).clip(1e-9)
    lever = x[:, None] - np.average(x, weights=size[:, 0] ** 2)
    inertia = max(float(np.sum((size * lever) ** 2)) * curves.shape[1], 1e-300)

    def unwound(slope: float) -> tuple[Array, Array]:
        turned = curves * np.exp(-1j * slope * x)[:, None]
        offsets = np.angle(np.sum(size * turned, axis=0))
        return turned * np.exp(-1j * offsets), offsets

    for _ in range(3):
        slope += float(np.sum(size * lever * np.imag(unwound(slope)[0]))) / inertia
    level, offsets = unwound(slope)
    scatter = float(np.sum(np.imag(level) ** 2)) / max(curves.size - curves.shape[1] - 1, 1)
    misfit = np.sqrt(max(scatter - 2 * noise**2, 0)) / float(size.mean())
    return Line(
        slope, float(np.sqrt(max(scatter, noise**2) / inertia)), offsets, float(np.real(level).mean()), misfit
    )


def has_fringes(contrast: float, noise: float, count: int, suggestion: dict[str, int]) -> Check:
    needed = max(SIGNAL * noise / np.sqrt(count), 0.1)
    reason = f"The fringes have a contrast of {contrast:.2f}; a signal needs {needed:.2f}."
    return Check("signal", contrast > needed, reason, "no_signal", suggestion)
