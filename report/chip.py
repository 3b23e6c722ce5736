"""Maps of the chip: one for each thing that the run measured, errors first."""

import math
from dataclasses import dataclass
from typing import Any

from ..store import Run
from .colours import RISING, colour
from .layout import cells_of
from .numbers import number, scale_of

PITCH = 72  # pixels
TILE, SMALL_TILE = 52, 32  # a map of pairs needs the room between the qubits
_MOST_MAPS = 8
_OUTCOME_ALONE = {"label": "outcome", "tiles": {}, "pairs": False, "tile": TILE}
_LOG_SPAN = 10  # on a linear scale one value this many times the least would wash out the others


@dataclass(frozen=True)
class Quantity:
    label: str
    unit: str
    by_target: dict[str, float]


def failed_targets(run: Run) -> set[str]:
    """Those that the run gave up on, as the store names them, and their parts whose last step failed."""
    lost = {frozenset(target) for target in run.outcome.failed}
    qubits = {qubit for target in lost for qubit in target}
    last = {step.target: step for step in run.trail}
    return {
        target
        for target, step in last.items()
        if (own := frozenset(target.split("-"))) in lost or (own <= qubits and not step.success)
    }


def chip_of(run: Run) -> dict[str, Any] | None:
    """What the template draws, or None if the run has too few targets for a map to say anything."""
    chip, targets = run.setup.get("chip"), {step.target for step in run.trail if step.target}
    if not chip or len(targets) < 2:
        return None
    cells = cells_of(chip["qubits"], chip["couplings"])
    spots = {qubit: (x * PITCH + PITCH // 2, y * PITCH + PITCH // 2) for qubit, (x, y) in cells.items()}
    links = []
    for first, second in chip["couplings"]:
        name = next((key for key in (f"{first}-{second}", f"{second}-{first}") if key in targets), "")
        links.append((name, (*spots[first], *spots[second])))
    drawn = {*spots, *(name for name, _ in links if name)}
    quantities = [q for q in _quantities(run) if q.by_target and q.by_target.keys() <= drawn]
    return {
        "spots": spots,
        "links": links,
        "width": max(x for x, _ in spots.values()) + PITCH // 2,
        "height": max(y for _, y in spots.values()) + PITCH // 2,
        "failed": failed_targets(run),
        "maps": [_map(quantity) for quantity in quantities[:_MOST_MAPS]] or [_OUTCOME_ALONE],
    }


def _quantities(run: Run) -> list[Quantity]:
    found: dict[str, Quantity] = {}
    for step in run.steps:
        for name, value in step.values.items() if step.verdict and step.success else ():
            unit = step.verdict.units.get(name, "") if step.verdict else ""
            found.setdefault(name, Quantity(name, unit, {})).by_target[step.target] = value["value"]
    errors = [quantity for name, quantity in found.items() if "error" in name]
    errors += [
        Quantity(f"1 − {name}", "", {t: 1 - x for t, x in quantity.by_target.items() if t.count("-") < 2})
        for name, quantity in found.items()
        if "fidelity" in name
    ]
    stored: dict[str, Quantity] = {}
    for c in run.changes:
        if c.new is not None:
            stored.setdefault(c.name, Quantity(c.name, c.unit, {})).by_target[c.target] = c.new
    others = (stored or found).values()
    return errors + [q for q in others if "error" not in q.label and "fidelity" not in q.label]


def _map(quantity: Quantity) -> dict[str, Any]:
    low, high = min(quantity.by_target.values()), max(quantity.by_target.values())
    log = low > 0 and high > _LOG_SPAN * low
    along = math.log if log else float
    size = max(abs(low), abs(high))
    scale, unit = scale_of(size, quantity.unit)
    if not quantity.unit and 0 < size < 0.1:
        scale, unit = (1e-4, "× 10⁻⁴") if size < 0.01 else (1e-2, "%")
    tiles = {}
    for target, value in quantity.by_target.items():
        share = (along(value) - along(low)) / (along(high) - along(low)) if high > low else 0.25
        tiles[target] = {
            "fill": colour(RISING, share),
            "dark": share > 0.55,
            "text": f"{value / scale:.{4 if unit == 'GHz' else 3}g}",
            "full": number(value, quantity.unit),
        }
    ends = [f"{value / scale:.4g}" for value in (low, high)]
    pairs = all("-" in target for target in tiles)
    legend = {"label": quantity.label, "unit": unit, "log": log, "ends": ends}
    return legend | {"tiles": tiles, "pairs": pairs, "tile": SMALL_TILE if pairs else TILE}
