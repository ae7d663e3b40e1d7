"""Other voices, rooms and microphones, imitated on spectrograms of [example, frame, band] in quarter octaves."""
import torch


def degraded(levels, is_clean):
    """An example that is already in a room gets only another voice."""
    count, frames, bands = levels.shape
    band = torch.arange(bands)
    uniform = lambda low, high: low + (high - low) * torch.rand(count, 1, 1)
    chance = lambda share: torch.rand(count, 1, 1) < share
    decibels = lambda low, high: 10 ** (uniform(low, high) / 10)
    colour = lambda spread: (spread * torch.randn(count, 1, bands).cumsum(2)).exp()
    # The narrower a band and the steadier a sound, the more deeply and slowly its power flutters.
    fading = lambda: torch.randn(count, frames + 3, bands).unfold(1, 4, 1).sum(3) / 2
    flutter = lambda: (uniform(0.3, 0.9) * 0.97**band * (0.85 * fading() + 0.5 * torch.randn(levels.shape))).exp()
    like = lambda other, power: other * power.mean((1, 2), keepdim=True) / other.mean((1, 2), keepdim=True)

    # The harmonics of a high voice make the lowest bands uneven.
    ripple = torch.sin(uniform(1.2, 3) * band + 0.15 * torch.randn(count, frames, 1).cumsum(1))
    levels = levels + chance(0.15) * 16 * 0.75**band * ripple
    # A longer or shorter vocal tract moves the bands.
    moved = ((band + 1) * (0.08 * torch.randn(count, 1, 1)).exp() - 1).clamp(0, bands - 1)
    power = 2 ** ((levels @ (1 - (band[:, None] - moved).abs()).clamp(min=0) - 160) / 4)
    others = power
    trouble = lambda share: chance(share) & is_clean[:, None, None]
    hum = power[..., :6].mean(2, keepdim=True) * colour(0.5) * (0.3 * torch.randn(levels.shape)).exp()
    power = torch.where(trouble(0.015), hum, power)

    decay = 10 ** (-6 * torch.arange(frames)[:, None] / uniform(20, 150))
    decay[:, 0] = 0
    spectrum = torch.fft.rfft(power.double(), 2 * frames, 1) * torch.fft.rfft(decay.double(), 2 * frames, 1)
    tail = torch.fft.irfft(spectrum, dim=1)[:, :frames].float().clamp(min=1e-20)
    power = power + trouble(0.2) * like(tail * flutter() * colour(0.15), power) * decibels(-15, 10)

    babble = sum(like(others.roll(shift, 0).flip(1), power) * chance(0.8) for shift in range(1, 6)) + 1e-20
    power = power + trouble(0.15) * like(babble, power) * decibels(-25, -3)
    notes = (1.5 * torch.randn(count, frames // 25 + 1, bands)).exp().repeat_interleave(25, 1)[:, :frames]
    noise = colour(0.4) * (-band * uniform(0, 0.4)).exp() * flutter() * torch.where(chance(0.3), notes, 1)
    power = power + trouble(0.35) * like(noise, power) * decibels(-35, -4)

    # A telephone and a whisper lack the lowest bands, and delexicalised speech the others.
    passed = torch.where(chance(0.12), 10 ** (-uniform(0.4, 1.5) * (uniform(2, 4) - band).clamp(min=0)), 1)
    passed = torch.where(trouble(0.03), 10 ** (-uniform(1, 2) * (band - uniform(2, 5)).clamp(0, 3)), passed)
    gain = torch.where(chance(0.1) & (torch.arange(frames)[:, None] > uniform(0, frames)), decibels(-20, 20), 1)
    masked = chance(0.2) & ((band - uniform(0, bands)).abs() < 1)
    return torch.where(masked, 100, 160 + 4 * (power * passed * gain).log2())
