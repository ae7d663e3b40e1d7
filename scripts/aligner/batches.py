"""Random stretches of aligned examples, with the state that each 20 ms step should be heard as."""
from typing import NamedTuple

import numpy as np
import torch

STEPS = 128
GAP = 1 << 26
bits_of = lambda letters: sum(1 << ord(letter) - 97 for letter in letters)
VOWELS = bits_of("aeiouy")
# In place of a state: beyond the example, and in a filler.
UNKNOWN, FILLER = -1, -2


class Batch(NamedTuple):
    levels: torch.Tensor
    """[example, frame, band]"""
    states: torch.Tensor
    """[example, step]: twice the index in `letters`, and one more for a letter's second state."""
    onsets: torch.Tensor
    """[example, step]: how near its start a word begins, from 0 to 1."""
    is_clean: torch.Tensor
    letters: torch.Tensor
    durations: torch.Tensor
    """[letter, state], in steps."""


def batch_of(examples, bands, margin, random):
    levels, states, onsets, letters, durations = [], [], [], [], []
    for example in examples:
        own = bands[example["first"] : example["first"] + example["count"]].astype("float32")
        edges, is_gap = example["edges"], example["letters"] == GAP
        filler = np.zeros(2)
        if random.random() < 0.15:
            own, edges, filler = with_filler(own, edges, example["letters"], random)

        # The example's frame at each frame of the stretch, which is played at a random tempo.
        tempo = np.exp(random.normal(0, 0.12))
        bounds = edges[2] - 50, edges[-3] + 50 - 2 * STEPS * tempo
        start = random.uniform(min(bounds), max(bounds)) + random.uniform(-30, 30)
        frames = start + tempo * (np.arange(-margin, 2 * STEPS + margin) + 0.5)
        starts = (edges[2:-1:2][is_gap[:-1]] - start) / (2 * tempo)
        if edges[2] > 40 and random.random() < 0.05:
            frames, starts = np.abs(frames % (2 * edges[2] - 30) - (edges[2] - 15)), starts[:0]
        levels.append(own[frames.round().clip(0, len(own) - 1).astype(int)])

        middles = frames[margin:-margin].reshape(-1, 2).mean(1)
        state = np.searchsorted(edges, middles) - 1
        inside = (state >= 0) & (state < len(edges) - 1)
        used = state[inside] // 2
        first, last = (max(0, used.min() - 5), used.max() + 6) if len(used) else (0, 1)
        state = np.where(inside, state + 2 * (sum(map(len, letters)) - first), UNKNOWN)
        states.append(np.where((middles > filler[0]) & (middles < filler[1]), FILLER, state))
        onsets.append((1 - np.abs(np.arange(STEPS)[:, None] - starts)).clip(0).sum(1).clip(max=1))
        letters.append(example["letters"][first:last])
        durations.append(np.diff(example["edges"]).reshape(-1, 2)[first:last] / 2)
    is_clean = [not example.get("isCopy") for example in examples]
    by_example = map(np.stack, (levels, states, onsets, is_clean))
    return Batch(*map(torch.tensor, [*by_example, *map(np.concatenate, (letters, durations))]))


def with_filler(levels, edges, letters, random):
    """Read speech has no "uh" or "mm", so the middle of one of its long sounds is drawn out between two words."""
    lengths = np.diff(edges[::2])
    held = np.flatnonzero((letters & bits_of("aeoum") != 0) & (lengths > 6))
    if len(held) == 0:
        return levels, edges, np.zeros(2)
    middle = edges[2 * random.choice(held) :][:3:2].mean()
    gap = 2 * random.choice(np.flatnonzero(letters == GAP))
    chosen = random.choice([edges[gap], edges[gap + 2], edges[gap : gap + 3].mean()])
    at = int(np.clip(np.ceil(chosen), 1, len(levels) - 1))
    count = random.integers(20, 90)
    place = np.linspace(0, 1, count)[:, None]
    wander = middle + np.interp(place[:, 0], np.linspace(0, 1, 4), random.normal(0, 1.3, 4))
    below = wander.clip(0, len(levels) - 2).astype(int)
    filler = levels[below] + (wander % 1)[:, None] * (levels[below + 1] - levels[below])
    filler += random.uniform(-10, 2) - random.uniform(0, 10) * place
    filler += random.uniform(0.3, 2) * (random.normal(size=filler.shape) + random.normal(size=place.shape))
    for neighbour, distance in (levels[at - 1], place), (levels[at], 1 - place):
        filler += (neighbour - filler) * 0.7 * np.exp(-distance * count / random.uniform(1, 4))
    moved = edges + count * (np.arange(len(edges)) > gap)
    return np.concatenate([levels[:at], filler.astype("float32"), levels[at:]]), moved, np.array([at, at + count]) - 0.5
