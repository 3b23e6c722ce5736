"""A whole chip: calibrating it in batches, and the daily check that finds the qubits which have drifted."""

import random
import time

from ..graph import Lab
from ..store import Run
from .scores import Figure, Scores, share
from .trials import GOOD, over_limit, scratch_lab

DRIFTED_SHARE = 0.1


def evaluate(side: int, seed: int = 0) -> Scores:
    """On a lattice of `side` by `side` qubits."""
    with scratch_lab(f"lattice:{side}x{side}", seed) as lab:
        qubits = lab.backend.chip.qubits
        began = time.perf_counter()
        full = lab.run("Fully calibrate all qubits")
        seconds = time.perf_counter() - began
        lab.store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        stored = sum(file.stat().st_size for file in lab.home.glob("*.sqlite"))
        drifted = _drift(lab, random.Random(seed))
        daily = lab.run("Run the daily check on all qubits")
    with scratch_lab(f"lattice:{side}x{side}", seed) as lab:
        one_by_one = len(qubits) * lab.run(f"Fully calibrate {qubits[0]}").usage["device_seconds"]
    redone = {change.target for change in daily.changes}
    name = f"Chip of {len(qubits)}"
    return Scores(
        [
            share(f"{name}: within {GOOD} x the coherence limit", _good(full, qubits)),
            Figure(f"{name}: wall seconds a qubit", seconds / len(qubits)),
            Figure(f"{name}: stored kB a qubit", stored / 1e3 / len(qubits)),
            Figure(
                f"{name}: device time saved by batches, factor", one_by_one / full.usage["device_seconds"]
            ),
            share("Daily check: drifted qubits recalibrated", [qubit in redone for qubit in drifted]),
            share(
                "Daily check: others left alone",
                [qubit not in redone for qubit in qubits if qubit not in drifted],
            ),
            share(f"Daily check: within {GOOD} x afterwards", _good(daily, qubits)),
            Figure(
                "Daily check: shots over a full calibration's",
                daily.usage["shots"] / full.usage["shots"],
                percent=True,
            ),
        ]
    )


def _good(run: Run, qubits: tuple[str, ...]) -> list[bool]:
    return [over_limit(run, qubit) <= GOOD for qubit in qubits]


def _drift(lab: Lab, chance: random.Random) -> list[str]:
    """Mis-set one parameter each of some qubits, from just past the 1.2 x margin to far beyond it."""
    parameters, qubits = lab.parameters, lab.backend.chip.qubits
    drifted = chance.sample(qubits, max(1, round(DRIFTED_SHARE * len(qubits))))
    for index, qubit in enumerate(drifted):
        stored, sign, size = parameters[qubit], chance.choice((-1, 1)), chance.random()
        name, value = [
            ("frequency", stored["frequency"] + sign * 100e3 * 30**size),
            ("pi_amplitude", stored["pi_amplitude"] * (1 + sign * 0.01 * 30**size)),
            ("beta", stored["beta"] + sign * 0.15 * 3**size),
        ][index % 3]
        lab.set_parameters(qubit, **{name: value})
    return drifted
