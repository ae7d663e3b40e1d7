"""A layer of a network, for the scripts that fit one."""
import base64

import torch
import torch.nn.functional as F
from torch import nn


class Layer(nn.Module):
    """A convolution over [batch, time, channel], as src/signal/network.ts runs it."""

    def __init__(self, inputs, outputs, taps, dilation=1, stride=1, rectified=True, dropout=0.0):
        super().__init__()
        residual = rectified and inputs == outputs
        self.shape = dict(taps=taps, dilation=dilation, stride=stride, rectified=rectified, residual=residual)
        self.reach = (taps - 1) * dilation
        self.linear = nn.Linear(taps * inputs, outputs, bias=not rectified)
        self.norm = nn.BatchNorm1d(outputs) if rectified else None
        self.dropout = nn.Dropout(dropout)

    def forward(self, x):
        count, shape = x.shape[1] - self.reach, self.shape
        taps = [x[:, at : at + count : shape["stride"]] for at in range(0, self.reach + 1, shape["dilation"])]
        y = self.linear(torch.cat(taps, 2))
        if self.norm:
            y = self.dropout(F.relu(self.norm(y.flatten(0, 1)).view_as(y)))
        return y + taps[len(taps) // 2] if shape["residual"] else y

    def narrow(self):
        """Leaves only the middle tap."""
        taps = self.shape["taps"]
        self.linear.weight.data.view(self.linear.out_features, taps, -1)[:, torch.arange(taps) != taps // 2] = 0

    def stored(self):
        weights, biases = self.linear.weight, self.linear.bias
        if self.norm:
            gain = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
            weights, biases = weights * gain[:, None], self.norm.bias - gain * self.norm.running_mean
        scales = weights.abs().amax(1).clamp(min=1e-9) / 127
        packed = (weights / scales[:, None]).round().to(torch.int8).view(len(scales) // 8, 8, -1, 2).transpose(1, 2)
        short = lambda values: [float(f"{value:.4g}") for value in values.tolist()]
        text = base64.b64encode(packed.contiguous().numpy().tobytes()).decode()
        return {**self.shape, "weights": text, "scales": short(scales), "biases": short(biases)}
