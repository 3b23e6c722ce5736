"""Finding CZ gates on random pairs, beside a blind search, and making Bell and GHZ states on chain3."""

import time
from dataclasses import asdict, dataclass
from random import Random

import numpy as np

from ..graph import Lab
from ..store import Run
from ..tools.chip import key_of
from ..tools.experiments.stark_search import StarkSearch
from ..tools.gates.stark_model import Prediction, StarkModel
from ..tools.search import Observation, Point
from .scores import Figure, Scores, median, share
from .trials import scratch_lab

LATTICE = "lattice:4x4"
GOOD_GATE, BAD_GATE = 0.98, 0.95
PAPER_BUDGET = 100
PAIRS_PER_STATE = 8
"""A GHZ run tunes three qubits and two pairs, so one is made for this many pairs."""


class BlindSearch(StarkSearch):
    """Tries random points of the same safe region, until one's measured rate promises a 98% gate."""

    name = StarkSearch.name

    def exhausted(self, history: list[Observation]) -> bool:
        return len(history) >= PAPER_BUDGET

    def propose(self, history: list[Observation]) -> Point | None:
        if (best := self.best(history)) and self._error(best["zz_rate"]) <= 1 - GOOD_GATE:
            return None
        random = Random(f"{self.target.qubits[0]['frequency']} {len(history)}")
        while True:
            point = {name: random.uniform(*ends) for name, ends in self.region().items()}
            if not self.objection(point, history):
                return point

    def best(self, history: list[Observation]) -> Point | None:
        failed = {seen.arguments["frequency"] for seen in history if not seen.success}
        points = [
            {name: seen.arguments[name] for name in self.region()} | {"zz_rate": seen.values["zz_rate"].value}
            for seen in history
            if "zz_rate" in seen.values and seen.arguments["frequency"] not in failed
        ]
        return max(points, key=lambda point: abs(point["zz_rate"]), default=None)

    def _error(self, zz_rate: float) -> float:
        return float(
            StarkModel(self.target).gate_error(Prediction(np.array(zz_rate), np.zeros(()), np.zeros(())))
        )


@dataclass(frozen=True)
class Trial:
    seed: int
    pair: str
    complete: bool
    steps: int
    shots: int
    true_fidelity: float | None
    """Of the gate that was stored, if one was."""
    measured_fidelity: float | None


def evaluate(count: int, first_seed: int = 0) -> Scores:
    """Each seed is a lattice and one of its pairs. Every fidelity is simulated."""
    seeds = range(first_seed, first_seed + count)
    ours, blind = ([find_gate(seed, blind=blind) for seed in seeds] for blind in (False, True))
    figures = _search_figures("CZ", ours, f"a budget of {PAPER_BUDGET}") + _search_figures(
        "CZ by blind search", blind
    )
    misses = [asdict(trial) for trial in ours if (trial.true_fidelity or 0) < BAD_GATE]
    return Scores(figures, {"gate_misses": misses}) + _entangled_states(seeds[::PAIRS_PER_STATE])


def find_gate(seed: int, *, blind: bool = False) -> Trial:
    tools = [BlindSearch] if blind else []
    with scratch_lab(LATTICE, seed, "tuned", tools=tools, budget={"experiments": 4 * PAPER_BUDGET}) as lab:
        pair = Random(seed).choice(lab.backend.chip.couplings)
        run = lab.run(f"Calibrate a CZ gate between {pair[0]} and {pair[1]}")
    result, key = run.to_json(), key_of(pair)
    return Trial(
        seed,
        key,
        run.status == "complete",
        sum(step["experiment"] == "zz_tomography" for step in result["steps"]),
        result["usage"]["shots"],
        result["truth"].get(key, {}).get("cz_fidelity"),
        result["parameters"].get(key, {}).get("cz_fidelity"),
    )


def _search_figures(name: str, trials: list[Trial], peer_steps: str = "") -> list[Figure]:
    stored = [trial.true_fidelity for trial in trials if trial.true_fidelity is not None]
    return [
        share(f"{name}: a gate is stored", [trial.complete for trial in trials]),
        share(f"{name}: stored, but below {BAD_GATE:.0%}", [fidelity < BAD_GATE for fidelity in stored]),
        median(f"{name}: ZZ tomographies, median", [trial.steps for trial in trials], peer_steps),
        median(f"{name}: shots, median", [trial.shots for trial in trials]),
        median(f"{name}: true fidelity, median", stored, percent=True),
    ]


def _entangled_states(seeds: range) -> Scores:
    ghz: list[Run] = []
    bell: list[Run] = []
    seconds = []
    for seed in seeds:
        with scratch_lab(seed=seed) as lab:
            started = time.perf_counter()
            ghz.append(lab.run("Make a GHZ state on Q2, Q1 and Q8"))
            seconds.append(time.perf_counter() - started)
            bell += _bell_states(lab) if ghz[-1].status == "complete" else []
    gaps = [abs(_measured(run) - _true(run)) for run in ghz + bell if run.status == "complete"]
    caveat = "theirs is from hardware, and is not comparable with a simulated one"
    return Scores(
        [
            share("GHZ from drifted chain3: complete", [run.status == "complete" for run in ghz]),
            median("GHZ: true fidelity, median", [_true(run) for run in ghz], "83.83%", caveat, percent=True),
            median("GHZ: seconds, median", seconds),
            Figure(
                "Bell: lowest true fidelity", min(map(_true, bell), default=None), len(bell), percent=True
            ),
            Figure(
                "Bell and GHZ: largest gap of measured to true",
                max(gaps, default=None),
                len(gaps),
                percent=True,
            ),
        ]
    )


def _bell_states(lab: Lab) -> list[Run]:
    pairs = lab.backend.chip.couplings
    return [lab.run(f"State tomography of a Bell state on {first} and {second}") for first, second in pairs]


def _true(run: Run) -> float:
    return (run.truth or {}).get("state_fidelity", 0.0)


def _measured(run: Run) -> float:
    return run.to_json()["steps"][-1]["values"]["fidelity"]["value"]
