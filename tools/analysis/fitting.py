"""Least squares for models that are a constant plus a weighted sum of terms.

The weights are solved exactly for any value of the other unknowns (variable projection). So a fit
needs no guess of the signal's sign, scale or level, and a scan of the few unknowns finds its start.
"""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..results import Value
from .curves import Array, Curves

Terms = Callable[..., list[Array]]
"""`terms(x, group, **unknowns)`. It must broadcast, as a scan passes each unknown as a column."""

RIDGE = 1e-12  # keeps a fit solvable when two terms coincide; what they share gets a huge error
NOISE_FLOOR = 1e-6  # of the signal's range, so that noiseless data still have an error bar
NUDGE = 1e-6  # of an unknown's scale, for derivatives
SCAN_BLOCK = 200_000  # candidates times rows held in memory at once


@dataclass(frozen=True)
class Unknown:
    """A parameter that enters the terms non-linearly."""

    starts: ArrayLike
    scale: float
    """A change that alters the curve noticeably."""
    low: float = -np.inf
    high: float = np.inf


def _design(terms: Terms, x: Array, group: Array, unknowns: Mapping[str, Array | float]) -> Array:
    """The constant and the terms, one a row."""
    return np.stack(np.broadcast_arrays(np.ones(len(x)), *terms(x, group, **unknowns)), axis=-2)


def _solve(design: Array, y: Array) -> tuple[Array, Array]:
    """The best weights, and the residuals that they leave."""
    gram = design @ design.swapaxes(-1, -2) + RIDGE * len(y) * np.eye(design.shape[-2])
    weights = np.linalg.solve(gram, design @ y[:, None])
    return weights[..., 0], y - (weights * design).sum(axis=-2)


def _standard(y: Array) -> Array:
    return (y - y.mean()) / (np.ptp(y) or 1)


def scan(curves: Curves, terms: Terms, candidates: Mapping[str, ArrayLike]) -> Array:
    """The squared residuals of each candidate, comparable with `Fit.misfit`."""
    table = np.column_stack(np.broadcast_arrays(*(np.atleast_1d(v) for v in candidates.values())))
    y, found = _standard(curves.y), []
    for block in np.array_split(table, min(len(table), 1 + len(table) * len(y) // SCAN_BLOCK)):
        unknowns = dict(zip(candidates, block.T[:, :, None], strict=True))
        found.append((_solve(_design(terms, curves.x, curves.group, unknowns), y)[1] ** 2).sum(axis=-1))
    return np.concatenate(found)


def fit(curves: Curves, terms: Terms, **unknowns: Unknown) -> "Fit":
    """Scan every combination of the unknowns' starts, and refine the best."""
    from scipy.optimize import least_squares

    scale, low, high = np.array([(u.scale, u.low, u.high) for u in unknowns.values()]).T
    starts = itertools.product(*(np.atleast_1d(u.starts) for u in unknowns.values()))
    table = np.clip(np.array(list(starts)), low, high)
    best = table[np.argmin(scan(curves, terms, dict(zip(unknowns, table.T, strict=True))))]
    y = _standard(curves.y)

    # Counted from 1, as the solver sizes its first step by the starting point.
    def at(point: Array) -> dict[str, float]:
        return dict(zip(unknowns, (best + (point - 1) * scale).tolist(), strict=True))

    def residuals(point: Array) -> Array:
        return _solve(_design(terms, curves.x, curves.group, at(point)), y)[1]

    bounds = (1 + (low - best) / scale, 1 + (high - best) / scale)
    result = least_squares(residuals, np.ones(len(best)), bounds=bounds, ftol=1e-6, max_nfev=40)
    return Fit(curves, terms, at(result.x), dict(zip(unknowns, scale.tolist(), strict=True)))


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model. Residuals and misfits are in units of the signal's range."""

    curves: Curves
    terms: Terms
    best: dict[str, float]
    scales: dict[str, float]

    @cached_property
    def _design(self) -> Array:
        return _design(self.terms, self.curves.x, self.curves.group, self.best)

    @cached_property
    def _solution(self) -> tuple[Array, Array]:
        return _solve(self._design, _standard(self.curves.y))

    @property
    def residuals(self) -> Array:
        return self._solution[1]

    @property
    def size(self) -> int:
        """How many numbers were fitted."""
        return len(self._design) + len(self.best)

    @property
    def freedom(self) -> int:
        return len(self.residuals) - self.size

    @property
    def misfit(self) -> float:
        return float(self.residuals @ self.residuals)

    @property
    def variance(self) -> float:
        return max(self.misfit / max(self.freedom, 1), NOISE_FLOOR**2)

    @property
    def explained(self) -> float:
        """The sum of squares that the model accounts for, beyond a constant."""
        return float(np.sum((_standard(self.curves.y) - self.residuals) ** 2))

    @property
    def crowding(self) -> float:
        """How many points count as one, because neighbouring residuals agree."""
        alike = np.clip(self.residuals[1:] @ self.residuals[:-1] / (self.misfit or 1), 0, 0.9)
        return float((1 + alike) / (1 - alike))

    @property
    def weights(self) -> Array:
        """Of the constant and then each term, in the signal's units."""
        return self._solution[0] * (np.ptp(self.curves.y) or 1)

    def predict(self, x: Array, group: Array) -> Array:
        return self.curves.y.mean() + self.weights @ _design(self.terms, x, group, self.best)

    def __getitem__(self, name: str) -> Value:
        return self.derive(lambda **unknowns: unknowns[name])

    def derive(self, function: Callable[..., float]) -> Value:
        """A function of the unknowns, with its standard error.

        The error is the larger of the classical one and the sandwich estimate, which allows for noise
        that differs between points. It grows when few points fix the noise or neighbouring residuals agree.
        """
        from scipy.special import stdtrit

        value = float(function(**self.best))
        gradient = np.array([(function(**nudged) - value) / NUDGE for nudged in self._nudged])
        sensitivity, leverage = self._sensitivity
        influence = gradient @ sensitivity
        classical = self.variance * np.sum(influence**2)
        sandwich = np.sum((influence * self.residuals) ** 2 / np.maximum(1 - leverage, 0.05))
        student = stdtrit(max(self.freedom, 1), 0.97725) / 2
        error = float(student * np.sqrt(max(classical, sandwich) * self.crowding))
        return Value(value, error or np.inf)  # no influence at all: the data say nothing about it

    @cached_property
    def _nudged(self) -> list[dict[str, float]]:
        return [{**self.best, name: self.best[name] + NUDGE * scale} for name, scale in self.scales.items()]

    @cached_property
    def _sensitivity(self) -> tuple[Array, Array]:
        """How far each point moves each unknown, in units of its scale; and each point's leverage."""
        x, group, weights = self.curves.x, self.curves.group, self._solution[0]
        slopes = [weights @ (_design(self.terms, x, group, p) - self._design) / NUDGE for p in self._nudged]
        jacobian = np.vstack([*slopes, self._design])
        norms = np.linalg.norm(jacobian, axis=1, keepdims=True).clip(1e-30)
        unit = jacobian / norms
        inverse = np.linalg.solve(unit @ unit.T + RIDGE * np.eye(len(unit)), unit)
        return (inverse / norms)[: len(slopes)], np.sum(inverse * unit, axis=0)
