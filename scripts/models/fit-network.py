"""Fits the network of 3PRO+. scripts/fit-network.ts writes the examples, and runs this.

    fit-network.py FOLDER FOLD OUTPUT

FOLDER holds examples.json and inputs.bin. FOLD is the language to leave out, or "all".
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

WIDTH, DILATIONS = 40, (1, 2, 4, 8, 2)
BATCH_FRAMES, RATE = 6000, 0.01
# `shares` is how often each kind of example comes. Only the retuned ones have known accents, so the network that they
# taught labels the others for the second stage.
Stage = namedtuple("Stage", "updates shares")
FIRST = Stage(2500, dict(retuned=1))
SECOND = Stage(9000, dict(retuned=0.42, transcribed=0.45, rated=0.13))
# A word's length has this share in the log-odds of such a label.
LENGTH_SHARE = 0.2
# How often an example is heard in a room, and comes without its words.
IN_ROOM, WORDLESS = 0.35, 0.55
# A boundary is heard in a word's last frames.
ENDING = 6
UNKNOWN = -1


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        first = Layer(INPUTS, WIDTH, FRAMES_PER_STEP, stride=FRAMES_PER_STEP)
        self.trunk = nn.Sequential(first, *(Layer(WIDTH, WIDTH, 3, dilation) for dilation in DILATIONS))
        self.output = Layer(WIDTH, FRAMES_PER_STEP * OUTPUTS, 1, rectified=False)
        self.output.linear.weight.data *= 0.1
        # The ends of words are learnt only because that helps the rest.
        self.ends = nn.Linear(WIDTH, FRAMES_PER_STEP)
        self.margin = FRAMES_PER_STEP * sum(DILATIONS)

    def forward(self, inputs):
        hidden = self.trunk(F.pad(inputs, (0, 0, self.margin, self.margin + -len(inputs) % FRAMES_PER_STEP))[None])
        outputs = torch.cat([self.output(hidden).view(-1, OUTPUTS), self.ends(hidden).view(-1, 1)], 1)
        return outputs[: len(inputs)].clamp(-15, 15)


def read_examples(folder, fold):
    inputs, first = np.fromfile(folder / "inputs.bin", np.int16), 0
    examples = json.loads((folder / "examples.json").read_text())
    for example in examples:
        shape, words = example["shape"], example["words"]
        example["inputs"] = inputs[first : first + np.prod(shape)].reshape(shape)
        first += np.prod(shape)
        word, vowel, boundary, stressed, end = frames = np.zeros((5, shape[1]), "float32")
        word[:] = boundary[:] = UNKNOWN
        for i, own in enumerate(words):
            word[own["from"] : own["to"]] = i
            end[max(0, own["to"] - 3) : own["to"] + 2] = 1
            for span in own["vowels"]:
                vowel[span["from"] : span["to"]] = 1
            if "punctuated" in own and example["punctuationFold"] != fold:
                boundary[max(own["from"], own["to"] - ENDING) : own["to"]] = own["punctuated"]
            if "stressed" in own:
                stressed[own["stressed"]["from"] : own["stressed"]["to"]] = 1
        example["frames"] = frames.T.copy()
        targets = [[own.get("accented", 0), own.get("focused", 0), "stressed" in own] for own in words]
        example["targets"] = np.array(targets, "float32")
    return [example for example in examples if example["language"] != fold]


def batch_of(examples, shares, random):
    """Examples end to end, each at a random tempo and pitch range, with a gap that the network barely hears across."""
    inputs, frames, words = [], [], []
    kinds = iter(random.choice(list(shares), 200, p=list(shares.values())))
    while sum(map(len, inputs)) < BATCH_FRAMES:
        source = examples[next(kinds)]
        example = source[random.integers(len(source))]
        length = len(example["frames"])
        count = int(length * np.exp(random.uniform(-0.25, 0.12)))
        times = ((np.arange(count) + 0.5) * (length / count)).astype(int)
        heard = example["inputs"][-int(random.random() < IN_ROOM)][times] / np.float32(ONE)
        heard[:, PITCH] *= np.exp(random.normal(0, 0.15))
        heard[:, WORDS] *= random.random() > WORDLESS
        known, targets = example["frames"][times], example["targets"]
        known[:, 0] += sum(map(len, words)) * (known[:, 0] != UNKNOWN)
        gap = random.integers(36, 48)
        inputs += heard, np.zeros((gap, INPUTS), "float32")
        frames += known, np.full((gap, 5), UNKNOWN, "float32")
        words.append(np.insert(targets, 0, len(words), axis=1))
    return (torch.from_numpy(np.concatenate(parts)) for parts in (inputs, frames, words))


def loss_of(network, inputs, frames, words):
    accent, stress, boundary, focus, end = network(inputs).unbind(1)
    word, is_vowel, is_boundary, is_stressed, is_end = frames.unbind(1)
    utterance, prominence, is_focused, has_stress = words.unbind(1)
    index = torch.where(word == UNKNOWN, len(words), word.long())
    by_word = lambda values: torch.zeros(len(words) + 1).index_add(0, index, values)[:-1] + 1e-20
    by_utterance = lambda values: torch.zeros(len(words)).index_add(0, utterance.long(), values)[utterance.long()]
    binary = lambda odds, target, weight: F.binary_cross_entropy_with_logits(odds, target.clamp(min=0), weight.float())

    def strongest(odds):
        credit = (2 * odds).exp().detach()
        return by_word(credit * odds) / by_word(credit)

    # A word is as prominent as its strongest frame, softly. Its frames compete for the stress, and words for the focus.
    stress_share = by_word(stress.exp() * is_stressed) / by_word(stress.exp())
    claim = strongest(focus).exp()
    return (
        F.binary_cross_entropy_with_logits(strongest(accent), prominence)
        - 5 * (has_stress * (prominence + 0.2) * (stress_share + 1e-4).log()).mean()
        - 3 * (is_focused * (claim / by_utterance(claim)).log()).mean()
        + 0.25 * binary(accent, is_vowel, is_vowel == 0)
        + 12 * binary(boundary, is_boundary, torch.where(is_boundary == UNKNOWN, 0.01 * (word != UNKNOWN), 1))
        + binary(end, is_end, word != UNKNOWN)
    )


@torch.no_grad()
def label(network, example):
    """From the clean recording with its words, which the network must then do without."""
    accent = network(torch.from_numpy(example["inputs"][0]) / ONE)[:, 0].numpy()
    odds = np.array([[accent[own["from"] : own["to"]].max(), own["oddsByLength"]] for own in example["words"]])
    example["targets"][:, 0] = 1 / (1 + np.exp(-odds @ [1 - LENGTH_SHARE, LENGTH_SHARE]))


def train(network, examples, stage, random):
    network.train()
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    for update in range(stage.updates):
        optimiser.param_groups[0]["lr"] = RATE * min((update + 1) / 30, 1, 1.5 * (1 - update / stage.updates))
        optimiser.zero_grad()
        loss_of(network, *batch_of(examples, stage.shares, random)).backward()
        optimiser.step()
    network.eval()


def main(folder, fold, path):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    everything = read_examples(folder, fold)
    examples = {kind: [one for one in everything if one["kind"] == kind] for kind in SECOND.shares}
    network = Network()
    train(network, examples, FIRST, random)
    for example in examples["transcribed"] + examples["rated"]:
        label(network, example)
    train(network, examples, SECOND, random)
    with torch.no_grad():
        layers = [layer.stored() for layer in (*network.trunk, network.output)]
    path.write_text(json.dumps(layers, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
