"""Training speed of PyTorch, in the faster of its two memory layouts: classifier_speed.py MAPS BATCH IMAGES."""

import json
import sys
import time

import torch
from study_network import DENSE_UNIT_COUNT, INPUT_SIZE, create_backbone, to_input_tensor
from torch import nn

CLASS_COUNT = 10
WARM_UP_BATCH_COUNT = 3


def measure_image_rate(network: nn.Module, batch_size: int, count: int, layout: torch.memory_format) -> float:
    network.to(memory_format=layout)  # type: ignore[call-overload]
    optimiser = torch.optim.Adam(network.parameters(), lr=1e-4, fused=True)
    images = torch.randint(256, (count, INPUT_SIZE, INPUT_SIZE, 3), dtype=torch.uint8)
    labels = torch.randint(CLASS_COUNT, (count,))

    def train_batches(batches: tuple[torch.Tensor, ...]) -> None:
        for indices in batches:
            optimiser.zero_grad()
            torch.autograd.backward(
                nn.functional.cross_entropy(network(to_input_tensor(images[indices], layout)), labels[indices])
            )
            optimiser.step()

    batches = torch.randperm(count).chunk(max(1, count // batch_size))
    train_batches(batches[:WARM_UP_BATCH_COUNT])
    start = time.perf_counter()
    train_batches(batches)
    return count / (time.perf_counter() - start)


def main() -> None:
    filter_counts = [int(count) for count in sys.argv[1].split(",")]
    network = nn.Sequential(create_backbone(filter_counts), nn.Linear(DENSE_UNIT_COUNT, CLASS_COUNT))
    layouts = (torch.contiguous_format, torch.channels_last)
    rate = max(measure_image_rate(network, int(sys.argv[2]), int(sys.argv[3]), layout) for layout in layouts)
    print(json.dumps({"rate": rate}))


if __name__ == "__main__":
    main()
