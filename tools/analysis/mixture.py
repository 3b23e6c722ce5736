"""Two Gaussian blobs of single shots, and the line that parts them."""

from dataclasses import dataclass

import numpy as np

from .curves import Array

BINS = 200
ROUNDS = 60


@dataclass(frozen=True)
class Mixture:
    """Along one axis: the blobs of states 0 and 1, and how the shots of each prepared state share them."""

    means: Array
    widths: Array
    shares: Array
    """By prepared state, then blob."""

    def blobs(self, x: Array) -> Array:
        z = (x - self.means[:, None]) / self.widths[:, None]
        return np.exp(-(z**2) / 2) / (self.widths[:, None] * np.sqrt(2 * np.pi))

    @property
    def threshold(self) -> float:
        """Where a shot is as likely to come from one blob as from the other."""
        between = np.linspace(self.means[0], self.means[1], 1001)
        first, second = np.abs(between - self.means[:, None]) / self.widths[:, None]
        return float(between[np.argmin(np.abs((first**2 - second**2) / 2 + np.log(np.divide(*self.widths))))])

    @property
    def separation(self) -> float:
        """The distance between the blobs, in widths."""
        return float(abs(self.means[1] - self.means[0]) / self.widths.mean())


def histograms(zeros: Array, ones: Array) -> tuple[Array, Array]:
    """Bin centres, and each prepared state's probability density. Far outliers are left out."""
    low, high = np.quantile(np.concatenate([zeros, ones]), [0.0005, 0.9995])
    width = (high - low) / BINS or max(abs(low), 1.0) / BINS
    edges = low + width * np.arange(BINS + 1)
    density = [np.histogram(shots, edges)[0] / (len(shots) * width) for shots in (zeros, ones)]
    return edges[:-1] + width / 2, np.array(density)


def fit_mixture(x: Array, density: Array) -> Mixture:
    """Expectation maximisation on `histograms`. State 1 lies towards larger x."""
    narrowest = (x[1] - x[0]) / 2
    density = density * narrowest + 1e-12
    means = density @ x / density.sum(axis=1)
    width = np.sqrt(density[0] @ (x - means[0]) ** 2 / density[0].sum()) + narrowest
    mixture = Mixture(means, np.full(2, width), np.array([[0.9, 0.1], [0.1, 0.9]]))
    for _ in range(ROUNDS):
        odds = mixture.shares[:, :, None] * (mixture.blobs(x) * narrowest + 1e-100)
        mass = density[:, None] * odds / odds.sum(axis=1, keepdims=True)
        blob = mass.sum(axis=0) / mass.sum(axis=(0, 2))[:, None]
        means = blob @ x
        widths = np.sqrt(np.sum(blob * (x - means[:, None]) ** 2, axis=1)).clip(narrowest)
        mixture = Mixture(means, widths, mass.sum(axis=2) / mass.sum(axis=(1, 2))[:, None])
    return mixture
