"""The noise-free outcome of sequences on a cluster."""

from collections.abc import Callable

import numpy as np

from .channels import lone_populations
from .cluster import Cluster
from .matrices import Real
from .noise import Noise
from .score import Score
from .states import Player


def populations(cluster: Cluster, score: Score, measured: int, poll: Callable[[], None]) -> Real:
    """The probabilities after each sequence, with an axis for the level of each of the first members."""
    if len(cluster.members) == 1:
        joint = lone_populations(cluster, score, poll)
    else:
        player = Player(cluster, Noise(cluster, score.free_time), poll)
        joint = np.array(
            [state.diagonal().real for state in player.play(score.sequences, cluster.initial_state)]
        )
    kept = joint.reshape(len(joint), *cluster.shape[:measured], -1).sum(axis=-1).clip(min=0)
    return kept / kept.sum(axis=tuple(range(1, kept.ndim)), keepdims=True)
