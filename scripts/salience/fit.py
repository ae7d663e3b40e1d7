"""python fit.py EXAMPLES OUTPUT.json [EPOCHS]: fits the salience network to the file that examples.ts wrote."""
import base64
import json
import sys

import numpy as np
import torch
import torch.nn.functional as F

# As in src/signal/salience/.
SPECTRUM_STEPS, PITCH_STEPS, STEPS_PER_OCTAVE, LOWEST, UNVOICED_LOGIT = 128, 96, 24, 50, 10
COLUMNS, BATCH, BLUR = 128, 4, 0.8


def grid(steps, columns):
    return [(step, column) for step in (-steps, 0, steps) for column in (-columns, 0, columns)]


# Each layer's taps, as distances in steps and in columns, and its channels. The first tells partials that are new or
# gliding from those that ring on; the second gathers each pitch's harmonics and the gaps between them; the rest follow
# the contour, and the last weighs it against the octaves.
LAYERS = [
    (grid(1, 1) + [(0, side * far) for far in (2, 3, 5, 8, 12) for side in (-1, 1)] + [(-3, 0), (3, 0)], 8),
    ([(round(STEPS_PER_OCTAVE * np.log2(h)), 0) for h in (0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7)], 16),
    (grid(1, 1), 8),
    (grid(2, 2), 8),
    (grid(4, 5), 8),
    ([(-STEPS_PER_OCTAVE, 0), (0, 0), (STEPS_PER_OCTAVE, 0)], 1),
]


class Layer(torch.nn.Module):
    def __init__(self, taps, inputs, outputs, steps):
        super().__init__()
        self.taps, self.steps = taps, steps
        self.weight = torch.nn.Parameter(torch.randn(outputs, inputs, len(taps)) / (inputs * len(taps)) ** 0.5)
        self.bias = torch.nn.Parameter(torch.full((outputs,), 0.1))
        if inputs == 1:
            self.weight.data -= self.weight.data.mean(2, keepdim=True)
            self.weight.data[:2, 0, taps.index((0, 0))] += 1
        if inputs == outputs:
            self.weight.data[:, :, taps.index((0, 0))] += torch.eye(inputs)

    def forward(self, planes):
        reach = self.taps[-1]
        if self.taps == grid(*reach):
            return F.conv2d(planes, self.weight.unflatten(2, (3, 3)), self.bias, padding=reach, dilation=reach)
        padded = F.pad(planes, (12, 12, 24, 48))
        shifted = [padded[:, :, 24 + step :, 12 + column :][:, :, : self.steps, :COLUMNS] for step, column in self.taps]
        return F.conv2d(torch.cat(shifted, 1), self.weight.transpose(1, 2).flatten(1)[:, :, None, None], self.bias)

    def stored(self):
        """Four channels at a time: their biases, then their weights for each tap and input."""
        rows = torch.cat([self.bias[:, None], self.weight.transpose(1, 2).flatten(1)], 1).detach()
        groups = F.pad(rows, (0, 0, 0, -len(rows) % 4)).unflatten(0, (-1, 4)).transpose(1, 2)
        return {"taps": self.taps, "weights": [base64.b64encode(group.numpy().tobytes()).decode() for group in groups]}


def loss_of(layers, examples):
    planes = torch.from_numpy(examples["levels"] / np.float32(100))[:, None]
    for layer in layers[:-1]:
        planes = F.relu(layer(planes))
    logits = F.pad(layers[-1](planes)[:, 0], (0, 0, 0, 1))
    f0 = torch.from_numpy(examples["f0"].copy())[:, None]
    position = STEPS_PER_OCTAVE * torch.log2(f0.clamp(min=1) / LOWEST)
    bell = torch.softmax(-0.5 * ((torch.arange(PITCH_STEPS)[:, None] - position) / BLUR) ** 2, 1)
    return F.cross_entropy(logits, torch.cat([bell * (f0 > 0), (f0 == 0).float()], 1))


def main(examples_path, output_path, epochs=6):
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    examples = np.fromfile(examples_path, [("levels", "u1", (SPECTRUM_STEPS, COLUMNS)), ("f0", "<f4", COLUMNS)])
    inputs = [1] + [channels for _, channels in LAYERS]
    layers = torch.nn.ModuleList(
        Layer(taps, inputs[i], channels, PITCH_STEPS if i else SPECTRUM_STEPS) for i, (taps, channels) in enumerate(LAYERS)
    )
    layers[-1].bias.data -= 4
    batches = len(examples) // BATCH
    optimiser = torch.optim.Adam(layers.parameters(), betas=(0.9, 0.99))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.008, int(epochs) * batches, pct_start=0.1)
    for epoch in range(int(epochs)):
        total = 0
        for batch in torch.randperm(len(examples))[: batches * BATCH].view(-1, BATCH):
            loss = loss_of(layers, examples[batch.numpy()])
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(layers.parameters(), 1)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: cross-entropy {total / batches:.4f}", flush=True)
    # The product rectifies every layer, so the logits are lifted above zero.
    layers[-1].bias.data += UNVOICED_LOGIT
    with open(output_path, "w") as file:
        json.dump([layer.stored() for layer in layers], file)


if __name__ == "__main__":
    main(*sys.argv[1:])
