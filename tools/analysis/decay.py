"""Exponential decays."""

import numpy as np

from ..results import Analysis, Check, Value
from ..sweeps import TYPICAL_COHERENCE, Shots
from . import retries
from .charts import chart
from .checks import conclude, follows_model, has_enough_points, is_precise, stands_out_from_noise
from .curves import Array, Curves
from .fitting import Fit, Unknown, fit

MIN_LIFETIMES = 1.5
"""In a shorter window the end level is a guess, and the decay time follows that guess."""
USEFUL_ERROR = 0.15
CLEAR = 9
"""In chi-squared: three standard deviations. Sound decays of real qubits reach over two."""
_PHASE_MISSING = Check(
    "linear",
    False,
    "A magnitude alone can decay up to twice as fast as the qubit does, with no sign of it in the fit. "
    "Add the phase, or name the column 'signal' if it is known to be linear in the population.",
    "phase_missing",
    final=True,
)


def fit_decay(curves: Curves, opposed: bool = False) -> Fit:
    """exp(-rate x). If `opposed`, group 1 approaches the end level from the other side than group 0."""

    def terms(x: Array, group: Array, log_rate: Array) -> list[Array]:
        return [np.exp(-np.exp(log_rate) * (x - curves.start)) * (1 - 2 * (group == 1) if opposed else 1)]

    slowest, fastest = np.log(1e-3 / curves.span), np.log(5 / np.diff(curves.places).min(initial=curves.span))
    return fit(curves, terms, log_rate=Unknown(np.linspace(slowest, fastest, 30), 1, slowest, fastest))


def resolves_decay(curves: Curves, lifetime: float, suggestion: dict) -> Check:
    early = int(np.sum(curves.places <= curves.start + 2 * lifetime))
    reason = f"Settings within the first two decay times: {early}; at least 3 are needed."
    return Check("sampling", early >= 3, reason, "sampling_too_coarse", suggestion)


def analyse_lifetime(curves: Curves, arguments: Shots, name: str, label: str) -> Analysis:
    """The whole analysis of an experiment whose one value, `name`, is a decay time."""
    decay = fit_decay(curves := curves.without_stray_ends())
    lifetime = _allowing_for_shape(decay)
    more = retries.more_shots(arguments)
    matched = retries.delays(4 * min(lifetime.value, 10 * curves.stop or curves.span))
    longer = retries.delays(max(curves.stop, 4 * TYPICAL_COHERENCE))
    signal = stands_out_from_noise(decay, longer | more)
    covered = curves.span >= MIN_LIFETIMES * lifetime.value
    reason = f"The window of {curves.show(curves.span)} is {'long enough' if covered else 'too short'}."
    window = Check("window", covered, reason, "window_too_short", matched)
    if not signal.passed and _is_still_excited(curves):
        reason = f"The window of {curves.show(curves.span)} is too short: the population is still near 1."
        signal = Check("window", False, reason, "window_too_short", longer)
    checks = [
        has_enough_points(decay, retries.sweep(None, None)),
        signal,
        *([_PHASE_MISSING] if curves.magnitude_only else []),
        window,
        resolves_decay(curves, lifetime.value, retries.delays(max(4 * lifetime.value, 2 * curves.step))),
        follows_model(decay, matched, "not_exponential"),
        is_precise(label, lifetime, "s", USEFUL_ERROR * lifetime.value, matched | more),
    ]
    return conclude({name: lifetime}, checks, chart(decay, label, [curves.start + lifetime.value]))


def _allowing_for_shape(decay: Fit) -> Value:
    """The decay time. Its error includes how far a clear drift or stretch of the curve would move it."""
    curves, lifetime = decay.curves, decay.derive(lambda log_rate: np.exp(-log_rate))
    start = decay.best["log_rate"]
    near = Unknown(start, 1, start - 2, start + 2)
    sloped = fit(
        curves,
        lambda x, group, log_rate: [*decay.terms(x, group, log_rate), (x - curves.start) / curves.span],
        log_rate=near,
    )
    stretched = fit(
        curves,
        lambda x, _, log_rate, stretch: [np.exp(-((np.exp(log_rate) * (x - curves.start)) ** stretch))],
        log_rate=near,
        stretch=Unknown(1, 1, 0.3, 3),
    )
    # The two look alike. Slow noise often steepens an echo, so that gets the benefit of the doubt.
    steeper = stretched.best["stretch"] > 1 and stretched.misfit - sloped.misfit < CLEAR * sloped.variance
    other = stretched if steeper else sloped
    if decay.misfit - other.misfit < CLEAR * other.variance * other.crowding:
        return lifetime
    shift = np.exp(-other.best["log_rate"]) - lifetime.value
    return Value(lifetime.value, float(np.hypot(lifetime.stderr, shift)))


def _is_still_excited(curves: Curves) -> bool:
    """A flat trace is a dead qubit or a short window. Only a probability shows which."""
    return not curves.projected and 0.85 < curves.y.mean() <= 1.02
