"""Times PyTorch reading every layer of the study's network: forward.py PNG_DIRECTORY MAPS."""

import io
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import nn

STRIDES = (2, 2, 1, 1)
BATCH_SIZE = 32
WARM_UP_IMAGE_COUNT = 200


def create_layers(filter_counts: list[int]) -> nn.ModuleList:
    """One module for each layer that is read."""
    blocks = [
        nn.Sequential(
            nn.Conv2d(inputs, outputs, 3, stride),
            nn.BatchNorm2d(outputs),
            nn.ReLU(inplace=True),
        )
        for inputs, outputs, stride in zip([3, *filter_counts[:-1]], filter_counts, STRIDES, strict=True)
    ]
    dense = nn.Sequential(nn.Flatten(), nn.Linear(27 * 27 * filter_counts[-1], 64), nn.ReLU(inplace=True))
    return nn.ModuleList([*blocks, dense, nn.Linear(64, 10)]).eval()


def compute_activations(
    network: nn.ModuleList, pixels: NDArray[np.uint8], layout: torch.memory_format
) -> Iterator[NDArray[np.float32]]:
    """Each layer's response to a batch, as a row per image."""
    values = torch.from_numpy(pixels).permute(0, 3, 1, 2).contiguous(memory_format=layout).float().div_(255)
    for layer in network:
        values = layer(values)
        yield values.flatten(1).numpy()


def decode_images(files: list[bytes]) -> NDArray[np.uint8]:
    return np.stack([np.asarray(Image.open(io.BytesIO(file))) for file in files])


def measure_in_memory_rate(network: nn.ModuleList, pixels: NDArray[np.uint8], layout: torch.memory_format) -> float:
    start = time.perf_counter()
    for offset in range(0, len(pixels), BATCH_SIZE):
        list(compute_activations(network, pixels[offset : offset + BATCH_SIZE], layout))
    return len(pixels) / (time.perf_counter() - start)


def measure_to_disk_rate(network: nn.ModuleList, files: list[bytes], layout: torch.memory_format) -> float:
    with ExitStack() as stack:
        outputs = [stack.enter_context(tempfile.TemporaryFile(dir=".")) for _ in network]
        start = time.perf_counter()
        for offset in range(0, len(files), BATCH_SIZE):
            for output, rows in zip(
                outputs,
                compute_activations(network, decode_images(files[offset : offset + BATCH_SIZE]), layout),
                strict=True,
            ):
                output.write(rows.data)
        return len(files) / (time.perf_counter() - start)


def main() -> None:
    files = [path.read_bytes() for path in Path(sys.argv[1]).glob("*.png")]
    pixels = decode_images(files)
    network = create_layers([int(count) for count in sys.argv[2].split(",")])
    best = {"in_memory": 0.0, "to_disk": 0.0}
    # PyTorch gets the faster of its two memory layouts.
    for layout in (torch.contiguous_format, torch.channels_last):
        for weight in network.parameters():
            if weight.dim() == 4:
                weight.data = weight.data.contiguous(memory_format=layout)
        with torch.inference_mode():
            measure_in_memory_rate(network, pixels[:WARM_UP_IMAGE_COUNT], layout)
            best["in_memory"] = max(
                best["in_memory"],
                *(measure_in_memory_rate(network, pixels, layout) for _ in range(2)),
            )
            best["to_disk"] = max(best["to_disk"], measure_to_disk_rate(network, files, layout))
    print(json.dumps(best))


if __name__ == "__main__":
    main()
