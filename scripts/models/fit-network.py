"""Fits the network of 3PRO+. scripts/fit-network.ts writes the examples, and runs this.

    fit-network.py FOLDER OUTPUT

FOLDER holds examples.json and inputs.bin.
"""
import json
import sys
from collections import namedtuple
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

sys.path.append(str(Path(__file__).parents[1]))
from layer import Layer

# As in src/prominence/plus/network.ts.
INPUTS, FRAMES_PER_STEP, OUTPUTS, ONE = 26, 4, 4, 256
PITCH, WORDS = slice(16, 18), slice(24, 26)

WIDTH, DILATIONS = 32, (1, 2, 4, 8, 2)
BATCH_FRAMES = 6000
# `labelled` is how often an example has people's labels. They are few, so they prevail only in a short last stage.
Stage = namedtuple("Stage", "updates rate labelled stress_weight")
STAGES = Stage(8000, 0.01, 0.2, 3), Stage(1600, 0.004, 0.75, 6)
# How often an example is heard in a room, and comes without its words.
IN_ROOM, WORDLESS = 0.35, 0.55
# A boundary is heard in a word's last frames.
ENDING = 6
UNKNOWN = -1


def read_examples(folder):
    inputs, first = np.fromfile(folder / "inputs.bin", np.int16).reshape(-1, INPUTS), 0
    examples = json.loads((folder / "examples.json").read_text())
    for example in examples:
        count, words = example["count"], example["words"]
        example["inputs"] = inputs[first : first + 2 * count].reshape(2, count, INPUTS)
        first += 2 * count
        word, vowel, boundary, stressed, end = frames = np.zeros((5, count), "float32")
        frames[:3] = UNKNOWN
        if "vowels" in example:
            vowel[:] = 0
            for span in example["vowels"]:
                vowel[span["from"] : span["to"]] = 1
        for i, own in enumerate(words):
            word[own["from"] : own["to"]] = i
            end[max(0, own["to"] - 3) : own["to"] + 2] = 1
            if "punctuated" in own:
                boundary[max(own["from"], own["to"] - ENDING) : own["to"]] = own["punctuated"]
            if "stressed" in own:
                stressed[own["stressed"]["from"] : own["stressed"]["to"]] = 1
        example["frames"] = frames.T.copy()
        example["words"] = np.array([[own["accent"], own["weight"], "stressed" in own] for own in words], "float32")
    return examples


def batch_of(labelled, taught, stage, random):
    """Examples end to end, each at a random tempo and pitch range, with a gap that the network barely hears across."""
    inputs, frames, words = [], [], []
    while sum(map(len, inputs)) < BATCH_FRAMES:
        source = labelled if random.random() < stage.labelled else taught
        example = source[random.integers(len(source))]
        count = int(example["count"] * np.exp(random.uniform(-0.25, 0.12)))
        times = ((np.arange(count) + 0.5) * (example["count"] / count)).astype(int)
        heard, known = example["inputs"][int(random.random() < IN_ROOM)][times] / np.float32(ONE), example["frames"][times]
        heard[:, PITCH] *= np.exp(random.normal(0, 0.15))
        heard[:, WORDS] *= random.random() > WORDLESS
        known[:, 0] += sum(map(len, words)) * (known[:, 0] != UNKNOWN)
        gap = random.integers(36, 48)
        inputs += heard, np.zeros((gap, INPUTS), "float32")
        frames += known, np.full((gap, 5), UNKNOWN, "float32")
        words.append(example["words"])
    inputs, frames, words = (torch.from_numpy(np.concatenate(parts)) for parts in (inputs, frames, words))
    count = len(inputs) - len(inputs) % FRAMES_PER_STEP
    return inputs[:count], frames[:count], words


def loss_of(trunk, output, stage, inputs, frames, words):
    margin = FRAMES_PER_STEP * sum(DILATIONS)
    hidden = trunk(F.pad(inputs, (0, 0, margin, margin))[None])
    accent, stress, boundary, end = output(hidden).view(-1, OUTPUTS).clamp(-15, 15).unbind(1)
    word, is_vowel, is_boundary, is_stressed, is_end = frames.unbind(1)
    prominence, weight, has_stress = words.unbind(1)
    index = torch.where(word == UNKNOWN, len(words), word.long())
    by_word = lambda values: torch.zeros(len(words) + 1).index_add(0, index, values)[:-1] + 1e-20
    binary = lambda odds, target, weight: F.binary_cross_entropy_with_logits(odds, target.clamp(min=0), weight.float())

    # A word is as prominent as its strongest frame, softly. Its frames compete for the stress.
    credit, rank = (2 * accent).exp().detach(), stress.exp()
    stress_share = by_word(rank * is_stressed) / by_word(rank)
    return (
        binary(by_word(credit * accent) / by_word(credit), prominence, weight)
        - stage.stress_weight * (has_stress * weight * (prominence + 0.2) * (stress_share + 1e-4).log()).mean()
        + 0.25 * binary(accent, is_vowel, is_vowel == 0)
        + 8 * binary(boundary, is_boundary, torch.where(is_boundary == UNKNOWN, 0.01 * (word != UNKNOWN), 1))
        + binary(end, is_end, word != UNKNOWN)
    )


def main(folder, path):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    examples = read_examples(folder)
    labelled, taught = ([one for one in examples if one["isLabelled"] == kind] for kind in (True, False))
    first = Layer(INPUTS, WIDTH, FRAMES_PER_STEP, stride=FRAMES_PER_STEP)
    trunk = nn.Sequential(first, *(Layer(WIDTH, WIDTH, 3, dilation) for dilation in DILATIONS))
    output = Layer(WIDTH, FRAMES_PER_STEP * OUTPUTS, 1, rectified=False)
    output.linear.weight.data *= 0.1
    parts = nn.ModuleList([trunk, output])
    for stage in STAGES:
        optimiser = torch.optim.AdamW(parts.parameters(), betas=(0.9, 0.98), weight_decay=0.03, fused=True)
        for update in range(stage.updates):
            optimiser.param_groups[0]["lr"] = stage.rate * min((update + 1) / 30, 1, 1.5 * (1 - update / stage.updates))
            optimiser.zero_grad()
            loss_of(*parts, stage, *batch_of(labelled, taught, stage, random)).backward()
            optimiser.step()
    with torch.no_grad():
        path.write_text(json.dumps([layer.stored() for layer in (*trunk, output)], separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
