"""One round of fitting the aligner's networks to alignments. scripts/fit-aligner.ts writes those, and runs this.

    fit.py FOLDER UPDATES RATE CONTEXT

FOLDER holds examples.json, bands.bin and the last round's weights, and gets model.json. CONTEXT is a key of NARROWED.
"""
import json
import sys
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

sys.path.append(str(Path(__file__).parents[1]))
from batches import FILLER, GAP, UNKNOWN, VOWELS, batch_of
from layer import Layer
from rooms import degraded

BANDS, FEATURES, WIDTH, HEADS = 16, 32, 32, 5
INPUT = {"emphasis": 1 / 8, "fading": 0.99, "floor": -60, "scale": 1 / 20}
BATCH, RIVALS = 20, 48
# For each amount of context, the first layer of each network that sees no neighbours.
NARROWED = {"none": {"sounds": 2, "letters": 0}, "some": {"sounds": 3}, "all": {}}


def networks():
    sounds = [Layer(BANDS, 96, 6, stride=2), *(Layer(96, 96, 3, dilation) for dilation in (1, 1, 2, 3, 2, 1))]
    letters = [Layer(FEATURES, 96, 5, dropout=0.1), Layer(96, 96, 3, dropout=0.2), Layer(96, 96, 3, 2, dropout=0.2)]
    sounds.append(Layer(96, WIDTH, 1, rectified=False))
    letters.append(Layer(96, 2 * WIDTH + 8, 1, rectified=False))
    for last in sounds[-1], letters[-1]:
        last.linear.weight.data *= 0.1
        last.linear.bias.data.zero_()
    return nn.ModuleDict({"sounds": nn.Sequential(*sounds), "letters": nn.Sequential(*letters)})


def centred(levels):
    """Each band less its mean over the loud frames nearby, as the kernel centreBands has it."""
    frames = torch.arange(levels.shape[1])
    nearness = INPUT["fading"] ** (frames[:, None] - frames).abs()
    weights = 2 ** (INPUT["emphasis"] * levels.amax(2, keepdim=True))
    means = nearness @ (weights * levels) / (nearness @ weights)
    return (levels - means).clamp(min=INPUT["floor"]) * INPUT["scale"]


def losses(model, batch):
    letters, states = batch.letters, batch.states.clamp(min=0)
    spoken = (batch.states >= 0) & (letters[states // 2] != GAP)
    known, filled = batch.states != UNKNOWN, batch.states == FILLER

    # Some letters are swapped for others, as an unknown language will spell some sounds in a way of its own.
    is_swapped = (torch.rand(len(letters)) < 0.04) & (letters != GAP)
    swapped = torch.where(is_swapped, 1 << torch.randint_like(letters, 26), letters)
    reach = sum(layer.reach for layer in model["letters"]) // 2
    features = (F.pad(swapped, (reach, reach), value=GAP)[:, None] >> torch.arange(FEATURES) & 1).float()
    levels = centred(degraded(batch.levels, batch.is_clean))
    with torch.autocast("cpu", torch.bfloat16):
        heard, read = model["sounds"](levels).float(), model["letters"](features[None])[0].float()
    pause, onset, vowel, clarity, filler = heard[..., :HEADS].unbind(2)

    # Each step must pick its own state from those of other steps, in its example and in the others.
    vectors = read[:, : 2 * WIDTH].reshape(-1, WIDTH)[:, HEADS:]
    near = states.gather(1, torch.multinomial(spoken + 1e-6, RIVALS, True))
    far = states[spoken][torch.randint(int(spoken.sum()), (BATCH, RIVALS))]
    own = (heard[..., HEADS:] * F.embedding(states, vectors)).sum(2)
    rivals = heard[..., HEADS:] @ F.embedding(torch.cat([near, far], 1), vectors).transpose(1, 2)
    normaliser = torch.cat([own[..., None], rivals], 2).logsumexp(2) - np.log(2 * RIVALS + 1)
    binary = lambda odds, target: F.binary_cross_entropy_with_logits(odds[known], target[known].float())
    return {
        "letter": (normaliser - own)[spoken].mean(),
        "normaliser": 0.2 * normaliser[known].square().mean(),
        "pause": binary(pause, ~spoken & ~filled),
        "onset": 2 * binary(onset, batch.onsets),
        "vowel": 0.3 * binary(vowel, spoken & (letters[states // 2] & VOWELS != 0)),
        "clarity": 0.03 * (clarity - (own - normaliser).detach())[spoken].square().mean(),
        "filler": 0.5 * binary(filler, filled),
        "duration": 0.3 * duration_loss(read[:, 2 * WIDTH :], batch.durations, letters != GAP),
    }


def duration_loss(odds, steps, is_letter):
    """How unlikely each letter's transitions are: skipping it, staying early, going on, and staying late."""
    sounded = steps.sum(1).clamp(max=1)
    first = torch.maximum(steps[:, 0], sounded)
    second = steps.sum(1) - first
    went_on = second.clamp(max=1)
    taken = torch.stack([1 - sounded, first - sounded, went_on, second - went_on], 1)
    passed = torch.stack([sounded, sounded, sounded - went_on, went_on], 1)
    return (taken * F.softplus(-odds[:, :4]) + passed * F.softplus(odds[:, :4]))[is_letter].sum(1).mean()


def main(folder, updates, rate, context):
    examples = json.loads((folder / "examples.json").read_text())
    for example in examples:
        example["letters"], example["edges"] = np.array(example["letters"]), np.array(example["edges"])
    shares = np.array([example["weight"] * (example["edges"][-3] - example["edges"][2]) for example in examples])
    bands = np.fromfile(folder / "bands.bin", np.uint8).reshape(-1, BANDS)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    model, checkpoint, done = networks(), folder / "weights.pt", 0
    if checkpoint.exists():
        weights, done = torch.load(checkpoint)
        model.load_state_dict(weights)
    torch.manual_seed(done)
    random = np.random.default_rng(done)
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    margin = model["sounds"][0].reach // 2 + sum(layer.reach for layer in model["sounds"][1:])
    recent = {}
    for update in range(updates):
        chosen = random.choice(len(examples), BATCH, p=shares / shares.sum())
        optimiser.param_groups[0]["lr"] = rate * min((update + 1) / 30, 1, 2 * (1 - update / updates))
        terms = losses(model, batch_of([examples[i] for i in chosen], bands, margin, random))
        optimiser.zero_grad()
        sum(terms.values()).backward()
        optimiser.step()
        for name, first in NARROWED[context].items():
            for layer in model[name][first:]:
                layer.narrow()
        recent = {name: 0.98 * recent.get(name, term.item()) + 0.02 * term.item() for name, term in terms.items()}
    print(", ".join(f"{name} {value:.3f}" for name, value in recent.items()))
    torch.save((model.state_dict(), done + updates), checkpoint)
    with torch.no_grad():
        last = model["letters"][-1].linear
        for first in 0, WIDTH:
            last.weight[first : first + HEADS] = last.bias[first : first + HEADS] = 0
        stored = {name: [layer.stored() for layer in layers] for name, layers in model.items()}
    (folder / "model.json").write_text(json.dumps({"input": INPUT, **stored}, separators=(",", ":")) + "\n")


main(Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), sys.argv[4])
