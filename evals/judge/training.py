"""Fits the judge to the examples, and writes it where the translator reads it."""
# pyright: reportMissingImports=false

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor
from torch.nn.functional import logsigmoid

from ...graph.translation.judge import UNKNOWN_WORD, WEIGHTS, WORDS
from ..translation import TUNING
from .examples import Example, examples_of
from .network import ForOneReading, Network

CASES = Path(__file__).with_name("cases")
_REPEATS = 3
"""The tuning cases hold what the manual promises, so they count more."""
NETWORKS, EPOCHS, BATCH, RATE = 4, 14, 64, 1.2e-3
_COMMON = 25
"""A word gets weights of its own if so many examples have it, which is about five cases."""
_FORGET_WORD, _FORGET_SUBJECT = 0.05, 0.25
"""How often a word or a tool is shown as a stranger, as a lab's own would be."""
_EASY, _EASY_MEANT = 0.08, 0.5
"""The share of what it already gets right that an epoch still shows, for other tools and the one meant."""
_INPUTS = ["context", "words", "tokens", "subject", "whole", "slots", "pairs", "places"]


def vocabulary_of(examples: Sequence[Example]) -> dict[str, int]:
    counts = Counter(word for example in examples for word in set(example.words))
    common = sorted(word for word, count in counts.items() if count >= _COMMON)
    return {word: number for number, word in enumerate(common, UNKNOWN_WORD + 1)}


def fit(examples: Sequence[Example], vocabulary: dict[str, int], seed: int, epochs: int = EPOCHS) -> Network:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    network = Network(len(vocabulary), examples[0].arrays)
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.05, fused=True)
    need = np.array([1 if example.is_meant else 0.3 for example in examples])
    for epoch in range(epochs):
        batches = list(_batches(examples, [i for i, p in enumerate(need) if chance.random() < p], chance))
        total = 0.0
        for step, batch in enumerate(chance.sample(batches, len(batches))):
            progress = (epoch + step / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = RATE * min(30 * progress + 0.01, 1 - progress)
            losses = _losses(network, [examples[index] for index in batch], vocabulary)
            optimizer.zero_grad()
            (losses.sum() / BATCH).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimizer.step()
            for index, loss in zip(batch, losses.tolist(), strict=True):
                need[index] = (_EASY_MEANT if examples[index].is_meant else _EASY) + 20 * loss
                total += loss
        print(f"seed {seed}, epoch {epoch + 1}: loss {total / len(examples):.4f}", flush=True)
    return network.eval()


def _batches(examples: Sequence[Example], chosen: list[int], chance: random.Random) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for index in chance.sample(chosen, len(chosen)):
        by_length[len(examples[index].words)].append(index)
    for group in by_length.values():
        yield from (group[start : start + BATCH] for start in range(0, len(group), BATCH))


def _losses(network: Network, batch: list[Example], vocabulary: dict[str, int]) -> Tensor:
    inputs, allowed = _tensors(batch, vocabulary)
    meant, strays, choices = network(**inputs)
    owners, places = inputs["owners"], inputs["places"]
    placed = choices.log_softmax(-1)[:, :-1].masked_fill(~allowed, -1e4).logsumexp(-1)
    harmless = logsigmoid(-strays).index_put((owners, places), placed, accumulate=True)
    right = logsigmoid(meant) + harmless.sum(1)
    causes = torch.from_numpy(np.stack([example.causes for example in batch]))
    flags = [(one.is_right, one.is_meant is True, one.is_meant is False) for one in batch]
    is_right, is_meant, is_not_meant = torch.tensor(flags).T
    losses = torch.where(is_right, -right, -_log_not(right))
    # The rest only tells it why, so that it learns sooner and its refusals name the right words.
    which_tool = 0.5 * is_not_meant * logsigmoid(-meant) + 0.3 * (is_meant & ~is_right) * logsigmoid(meant)
    which_words = 0.5 * _log_not((harmless * causes).sum(1)) + 0.09 * (harmless * ~causes).sum(1)
    return losses - which_tool - (is_meant & causes.any(1)) * which_words


def _log_not(log_chance: Tensor) -> Tensor:
    return torch.log(-torch.expm1(log_chance.clamp(max=-1e-7)))


def _tensors(batch: list[Example], vocabulary: dict[str, int]) -> tuple[dict[str, Tensor], Tensor]:
    counts = [len(example.arrays["places"]) for example in batch]
    most = max(len(example.arrays["slots"]) for example in batch)
    arrays = {
        name: np.stack([example.arrays[name] for example in batch])
        for name in ("context", "tokens", "subject", "whole")
    }
    arrays["words"] = np.array([[vocabulary.get(word, UNKNOWN_WORD) for word in one.words] for one in batch])
    arrays["places"] = np.concatenate([example.arrays["places"] for example in batch])
    arrays["owners"] = owners = np.repeat(np.arange(len(batch)), counts)
    arrays["slots"] = np.zeros((len(batch), most, arrays["subject"].shape[-1]), np.float32)
    arrays["pairs"] = np.zeros((len(owners), most, batch[0].arrays["pairs"].shape[-1]), np.float32)
    allowed = np.zeros((len(owners), most + 1), bool)
    for number, example in enumerate(batch):
        rows, slots = owners == number, len(example.arrays["slots"])
        arrays["slots"][number, :slots] = example.arrays["slots"]
        arrays["pairs"][rows, :slots] = example.arrays["pairs"]
        allowed[rows, :slots], allowed[rows, -1] = example.choices[:, :-1], example.choices[:, -1]
    inputs = {name: torch.from_numpy(array) for name, array in arrays.items()}
    inputs["words"] *= torch.rand(inputs["words"].shape) > _FORGET_WORD
    inputs["subject"] *= torch.rand(len(batch), 1) > _FORGET_SUBJECT
    return inputs, torch.from_numpy(allowed)


def save(network: Network, sample: Example, path: Path) -> None:
    arrays = sample.arrays | {"words": np.zeros(len(sample.words), np.int64)}
    sizes = {name: {0: "tokens"} for name in ("context", "words", "tokens")}
    sizes |= {"slots": {0: "slots"}, "pairs": {0: "amounts", 1: "slots"}, "places": {0: "amounts"}}
    inputs = tuple(torch.from_numpy(arrays[name]) for name in _INPUTS)
    module = ForOneReading(network).eval()
    torch.onnx.export(module, inputs, path, input_names=_INPUTS, dynamic_axes=sizes, dynamo=False)
    quantize_dynamic(
        path, path, op_types_to_quantize=["MatMul", "LSTM", "Gather"], per_channel=True, reduce_range=True
    )


def main() -> None:
    examples = list(examples_of(TUNING)) * _REPEATS
    examples += (example for path in sorted(CASES.rglob("*.jsonl")) for example in examples_of(path))
    vocabulary = vocabulary_of(examples)
    sample = next(example for example in examples if example.arrays["pairs"].size)
    networks = [fit(examples, vocabulary, seed) for seed in range(NETWORKS)]
    (WEIGHTS / WORDS).write_text("".join(f"{word}\n" for word in vocabulary), encoding="utf-8")
    for seed, network in enumerate(networks):
        save(network, sample, WEIGHTS / f"{seed}.onnx")


if __name__ == "__main__":
    main()
