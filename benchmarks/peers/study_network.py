"""The study's network in PyTorch."""

from collections.abc import Sequence

import torch
from torch import nn

INPUT_SIZE = 128
FILTER_COUNTS = (16, 32, 64, 32)
STRIDES = (2, 2, 1, 1)
DENSE_UNIT_COUNT = 64


def create_backbone(filter_counts: Sequence[int] = FILTER_COUNTS) -> nn.Sequential:
    """Every layer but the output."""
    layers: list[nn.Module] = []
    channels, size = 3, INPUT_SIZE
    for filter_count, stride in zip(filter_counts, STRIDES, strict=True):
        layers += [nn.Conv2d(channels, filter_count, 3, stride), nn.BatchNorm2d(filter_count), nn.ReLU(inplace=True)]
        channels, size = filter_count, (size - 3) // stride + 1
    return nn.Sequential(
        *layers, nn.Flatten(), nn.Linear(channels * size * size, DENSE_UNIT_COUNT), nn.ReLU(inplace=True)
    )


def to_input_tensor(images: torch.Tensor, layout: torch.memory_format = torch.channels_last) -> torch.Tensor:
    """Converts uint8 NHWC images to float32 NCHW in the range 0 to 1."""
    return images.permute(0, 3, 1, 2).to(torch.float32, memory_format=layout).div_(255)
