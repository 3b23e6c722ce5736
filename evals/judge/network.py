"""The judge's network. It needs PyTorch, which only training does."""
# pyright: reportMissingImports=false

from typing import Any

import torch
from torch import Tensor, nn

from ...graph.translation.features import SIGNS, WINDOW
from ...knowledge_base.embedding import Embedder

_WIDTH, _CONTEXT, _WORD, _MATCH, _SLOT, _HEADS = 128, 80, 32, 48, 16, 4
_SCALE = Embedder.SIZE**0.5
"""Brings the parts of a unit vector to about 1."""
_DROPOUT = 0.05
_IMPOSSIBLE = -1e4


def _head(inputs: int, outputs: int, width: int = _WIDTH) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Dropout(0.1), nn.Linear(width, outputs))


class Network(nn.Module):
    """Takes a batch of readings with as many tokens each, and gives logits."""

    def __init__(self, words: int, sample: dict[str, Any]) -> None:
        super().__init__()
        tokens, whole, pairs = (sample[name].shape[-1] for name in ("tokens", "whole", "pairs"))
        self.noise, self.dropout = nn.Dropout(0.15), nn.Dropout(_DROPOUT)
        self.word = nn.Embedding(words + 1, _WORD)
        nn.init.normal_(self.word.weight, std=0.3)
        self.context = nn.Linear(Embedder.LAYERS * Embedder.SIZE, _CONTEXT + _MATCH)
        self.subject = nn.Linear(Embedder.SIZE, _MATCH, bias=False)
        self.slot = nn.Linear(Embedder.SIZE, _SLOT)
        self.mix = nn.Linear(_CONTEXT + _MATCH + _WORD + tokens + whole, _WIDTH)
        self.layers = nn.ModuleList(
            nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True) for _ in range(2)
        )
        self.meant = _head(2 * _WIDTH + _MATCH + whole, 1)
        self.stray = _head(_WIDTH, 1, 64)
        self.field = _head(_WIDTH + _SLOT + pairs + _HEADS * SIGNS, 1)
        self.attention = _head(2 * _WIDTH + len(WINDOW), _HEADS, 48)
        self.no_field = _head(2 * _WIDTH, 2, 64)
        self.evidence = nn.Linear(pairs, _WIDTH)

    def forward(
        self,
        context: Tensor,
        words: Tensor,
        tokens: Tensor,
        subject: Tensor,
        whole: Tensor,
        slots: Tensor,
        pairs: Tensor,
        places: Tensor,
        owners: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Amounts are listed for the whole batch: `owners` gives the reading of each, `places` its token."""
        # One mask for all of a reading's tokens, since drawing masks is what takes the time.
        context = context * self.noise(torch.full_like(context[:, :1], _SCALE))
        context, asked = self.context(context).split([_CONTEXT, _MATCH], dim=-1)
        match = asked * self.subject(self.noise(subject * _SCALE))[:, None]
        everywhere = whole[:, None].expand(-1, tokens.shape[1], -1)
        parts = [self.dropout(torch.cat([context, match, self.word(words)], -1)), tokens, everywhere]
        states = self.mix(torch.cat(parts, -1)).relu()
        for layer in self.layers:
            states = states + layer(self.dropout(states))[0]
        summary = torch.cat([states.amax(1), states.mean(1), match.mean(1), whole], -1)
        amounts = states[owners, places]
        slots = self.dropout(self.slot(self.noise(slots * _SCALE)))[owners]
        labels = self._labels(states, owners, places, pairs)
        repeated = amounts[:, None].expand(-1, pairs.shape[1], -1)
        fields = self.field(torch.cat([repeated, slots, pairs, labels], -1))
        # The last feature of a pair is 0 only where a batch is padded.
        fields = fields[..., 0].masked_fill(pairs[..., -1] == 0, _IMPOSSIBLE)
        best = (fields.softmax(-1)[..., None] * self.evidence(pairs).relu()).sum(1)
        choices = torch.cat([fields, self.no_field(torch.cat([amounts, best], -1))], -1)
        return self.meant(summary)[:, 0], self.stray(states)[..., 0] - 5, choices

    def _labels(self, states: Tensor, owners: Tensor, places: Tensor, pairs: Tensor) -> Tensor:
        """By amount and field, the signs of those neighbours that the grammar makes its label."""
        around = (places[:, None] + torch.from_numpy(WINDOW)).clamp(0, states.shape[1] - 1)
        neighbours = states[owners[:, None], around]
        own = states[owners, places][:, None].expand(-1, len(WINDOW), -1)
        offsets = torch.eye(len(WINDOW))[None] + torch.zeros_like(own[..., :1])
        weights = self.attention(torch.cat([neighbours, own, offsets], -1)).sigmoid()
        signs = torch.stack([pairs[..., sign : len(WINDOW) * SIGNS : SIGNS] for sign in range(SIGNS)], -1)
        return torch.cat([(signs * weights[:, None, :, head, None]).amax(2) for head in range(_HEADS)], -1)


class ForOneReading(nn.Module):
    """A network as the translator runs it: with no batch, and giving probabilities."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *reading: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        *rest, pairs, places = reading
        batch = (*(part[None] for part in rest), pairs, places, torch.zeros_like(places))
        meant, strays, choices = self.network(*batch)
        return meant[0].sigmoid(), strays[0].sigmoid(), choices.softmax(-1)
