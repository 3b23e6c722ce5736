from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from ..analysis import checks, retries
from ..analysis.charts import chart
from ..analysis.curves import Array, Curves
from ..analysis.decay import fit_decay, resolves_decay
from ..cliffords import FLIP, IDENTITY, PULSES_PER_CLIFFORD, clifford_blocks, random_cliffords
from ..errors import InputError
from ..experiment import Aliases, Output
from ..pulses import Sequence
from ..results import Analysis, Check, Trace, Value
from ..sweeps import MAX_POINTS, Column, Sweep, SweepExperiment, grid
from ..targets import Qubit, Target
from ..units import Number

MAX_LENGTH = 100_000
MAX_CLIFFORDS = 5_000_000
"""In all sequences of one job together."""
USEFUL_ERROR = 0.2
MAX_EXCESS = 1.6
"""An error that is clearly this many times the coherence limit comes from the pulses."""
DETUNING_ERROR = 0.3
"""The error per Clifford for each squared radian that a detuning turns during one pulse."""
Length = Annotated[int, Field(ge=0, le=MAX_LENGTH)]


class RandomizedBenchmarking(SweepExperiment):
    """Measure the average error of single-qubit gates by Clifford randomized benchmarking (RB).

    Random Clifford sequences of growing length are undone by a last gate. The decay of the survival
    probability gives the error per Clifford, and so the gate fidelity.

    The recovery gate is the inverse of the whole sequence. Errors accumulate with circuit depth, as the
    circuits get deeper. Twirling over the Clifford group turns any noise into a depolarizing channel, so the
    result is robust to state preparation and measurement (SPAM) errors.
    """

    aliases = (
        "RB",
        "randomised benchmarking",
        "single-qubit RB",
        "Clifford RB",
        "standard RB",
        "1Q RB",
        "SRB",
        "gate fidelity",
    )
    phrasings = (
        "run randomized benchmarking",
        "benchmark the single-qubit gates",
        "measure the error per Clifford",
        "how good are the gates",
        "apply random Clifford gates and an inverting gate to get the average gate error",
        "measure the average single-qubit gate fidelity",
        "what is the gate error rate",
        "play random Clifford sequences of growing length",
        "verify the calibration by benchmarking",
        "get the gate infidelity",
        "grade the quality of the gates",
        "measure the gate fidelity",
        "fit the decay of the survival probability under random Clifford circuits",
    )
    guidance = (
        "Good: the signal decays smoothly with length, with little scatter between sequences; those that "
        "end in 0 and in 1 approach one level. Bad: no decay, a decay that is over at once, or wide scatter."
    )
    benchmark = True
    columns = {
        "length": Column(
            "Cliffords", aliases=("n cliffords", "depth", "m", "sequence length", "num cliffords")
        ),
        "seed": Column("sequence", aliases=("sample", "iteration"), optional=True, text=True),
        "final_state": Column("final state", optional=True),
    }
    noted = ("t1", "t2_echo", "t2_star", "pulse_duration")
    outputs = {
        "error_per_clifford": Output(
            "average error of a Clifford gate, (1 - p) / 2",
            "",
            ("EPC", "gate error", "error rate", "infidelity"),
        )
    }
    writes = ("error_per_clifford",)

    class Arguments(Sweep[Length]):
        """Lengths grow geometrically to 2000 Cliffords, or evenly if a step is given."""

        stop: Length | None = Field(None, description="where the sweep stops; the same as max_length")
        max_length: Annotated[
            Length | None,
            Aliases(
                "up to", "maximum length", "length", "depth", "max depth", "Cliffords", "longest", "gates"
            ),
        ] = Field(None, description="the number of Cliffords in the longest sequence")
        sequences: Annotated[
            int | None, Aliases("seeds", "random sequences", "randomizations", "circuits", "kinds")
        ] = Field(None, ge=1, le=1000, description="how many random sequences are played at each length")
        max_excess: Number | None = Field(
            None, ge=1, description="the largest accepted multiple of the coherence limit"
        )

        @model_validator(mode="after")
        def _has_one_end(self) -> Self:
            if None not in (self.stop, self.max_length) and self.stop != self.max_length:
                raise ValueError("stop and max_length are the same thing: give one")
            return self

        def _range(self) -> tuple[Any, Any, Any]:
            return self.start, self.stop if self.max_length is None else self.max_length, self.step

        def values(self) -> Array:
            start, stop, step = self._range()
            if step is not None:
                return np.arange(start, stop + 1, step)
            # Short lengths would round to the same number, so each is at least one above the last.
            lengths = np.geomspace(max(start, 1), stop, self.points or 2).round().astype(int)
            lengths[0] = start
            return np.unique(np.maximum(lengths, start + np.arange(len(lengths))).clip(max=stop))

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        found = given.filled(1, 2000, points=8, shots=300) | {"sequences": given.sequences or 16}
        found["max_length"] = found["stop"]
        lengths, sequences = cls.validate(given.model_dump() | found).values(), found["sequences"]
        if len(lengths) * sequences > MAX_POINTS or lengths.sum() * sequences > MAX_CLIFFORDS:
            raise InputError(
                f"{cls.name}: {len(lengths) * sequences:,} sequences with {lengths.sum() * sequences:,} "
                f"Cliffords are too many. The limits are {MAX_POINTS:,} and {MAX_CLIFFORDS:,}."
            )
        return found

    def rows(self) -> dict[str, Array]:
        rows = grid(seed=np.arange(self.arguments.sequences), length=self.arguments.values())
        # Half of the sequences end in state 1. That fixes the level that both halves decay to.
        place = np.unique(rows["length"], return_inverse=True)[1]
        return rows | {"final_state": (rows["seed"] + place) % 2}

    @cached_property
    def _blocks(self) -> list[Sequence]:
        return clifford_blocks(self.target.qubit)

    def sequence(self, qubit: Qubit, seed: int, length: int, final_state: int) -> Sequence:
        gates = random_cliffords(length, seed, FLIP if final_state else IDENTITY)
        return Sequence((*map(self._blocks.__getitem__, gates), qubit.measure()))

    def analyse(self, trace: Trace) -> Analysis:
        curves = Curves.of(trace, self.columns, by="final_state")
        decay = fit_decay(curves, opposed=True)
        error = decay.derive(lambda log_rate: -np.expm1(-np.exp(log_rate)) / 2)
        lifetime = float(np.exp(-decay.best["log_rate"]))
        matched = retries.sweep(None, None) | {"max_length": round(min(max(2 * lifetime, 16), 10_000))}
        more = retries.more_shots(self.arguments) | {"sequences": 32}
        precise = checks.is_precise(
            "error per Clifford", error, "", USEFUL_ERROR * error.value, matched | more
        )
        found = [
            checks.has_enough_points(
                decay, retries.sweep(None, None) | {"max_length": None, "sequences": None}
            ),
            checks.stands_out_from_noise(decay, retries.sweep(None, None) | {"max_length": None} | more),
            resolves_decay(curves, lifetime, matched),
            checks.follows_model(decay, matched, "not_exponential"),
            replace(precise, diagnosis="window_too_short") if lifetime > 2 * curves.span else precise,
        ]
        analysis = checks.conclude(
            {"error_per_clifford": error}, found, chart(decay, "Randomized benchmarking")
        )
        # Pulse errors scatter the sequences, so their diagnosis goes before that of the precision.
        limit = _near_coherence_limit(error, trace.notes, self.arguments.max_excess or MAX_EXCESS)
        return replace(analysis, checks=[*found[:-1], *limit, found[-1]])


def _near_coherence_limit(error: Value, stored: dict[str, float], excess: float) -> list[Check]:
    """No check, unless both coherence times are stored."""
    if not {"t1", "t2_echo", "pulse_duration"} <= stored.keys():
        return []
    limit = PULSES_PER_CLIFFORD * stored["pulse_duration"] / 6 * (1 / stored["t1"] + 2 / stored["t2_echo"])
    if t2_star := stored.get("t2_star"):
        # The variance of the slow detuning that brings the Ramsey time down from the echo time, in (rad/s)^2.
        variance = 2 * max(1 - t2_star / stored["t2_echo"], 0) / t2_star**2
        limit += DETUNING_ERROR * variance * stored["pulse_duration"] ** 2
    reason = (
        f"The error per Clifford, {error.value:.2e}, is {error.value / limit:.2f} times what the stored "
        f"coherence times allow; up to {excess:g} times is accepted."
    )
    passed = error.value - 2 * error.stderr <= excess * limit
    certain = error.value - 4 * error.stderr > excess * limit
    return [Check("coherence_limit", passed, reason, "above_coherence_limit", final=bool(certain))]
