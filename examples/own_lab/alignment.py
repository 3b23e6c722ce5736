"""Coupling a laser into a fibre. These are plain classes, which know nothing of tunegraph."""

import numpy as np
from bench import bench
from matplotlib.figure import Figure


class RasterScan:
    """Search for first light, by moving the fibre over a square grid."""

    def run(self, width: float = 20, step: float = 3) -> dict:
        """Leaves the fibre at the brightest point.

        Args:
            width: side of the square, in µm.
            step: distance between points, in µm.

        Returns:
            power: the most light that was seen, in mW.
        """
        bench.shutter_open = True
        axis = np.arange(-width / 2, width / 2 + step / 2, step)
        points = [(x, y) for y in axis for x in axis]
        powers = np.array([_power_at(point) for point in points])
        bench.position = np.array(points[powers.argmax()])

        figure = Figure(figsize=(5, 4), layout="constrained")
        axes = figure.add_subplot(xlabel="x (µm)", ylabel="y (µm)")
        figure.colorbar(axes.pcolormesh(axis, axis, powers.reshape(len(axis), -1)), label="power (mW)")
        found = {"power": powers.max(), "figure": figure, "success": powers.max() > 0.1}
        if found["success"]:
            return found
        return found | {"reason": "No light in this square.", "suggestion": {"width": 2 * width}}


class HillClimb:
    """Maximise the coupled power, by stepping the fibre uphill."""

    def run(self, step: float = 0.5) -> dict:
        """Stops where no neighbouring point is brighter.

        Args:
            step: size of each move, in µm.

        Returns:
            power: coupled power at the top, in mW.
        """
        moves = step * np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])
        for _ in range(50):
            around = bench.position + moves
            best = np.argmax([_power_at(point) for point in around])
            power = _power_at(around[best])
            if best == 0:
                return {"power": power, "success": power > 0.1}
        return {"success": False, "reason": "Still climbing after 50 moves."}


class PowerStability:
    """Watch the coupled power, to see how much it fluctuates."""

    def run(self, samples: int = 100) -> dict:
        """Nothing is moved.

        Args:
            samples: how many readings to take.

        Returns:
            power: mean coupled power, in mW.
            fluctuation: standard deviation over mean, in percent.
        """
        readings = np.array([bench.power() for _ in range(samples)])
        fluctuation = 100 * readings.std() / abs(readings.mean())
        return {"power": readings.mean(), "fluctuation": fluctuation, "success": fluctuation < 5}


def _power_at(point: np.ndarray | tuple[float, float]) -> float:
    bench.position = np.array(point)
    return bench.power()
