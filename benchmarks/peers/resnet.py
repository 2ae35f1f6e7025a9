"""torchvision's ResNets, in the faster of two memory layouts: resnet.py extract PNG_DIRECTORY, or train IMAGE_COUNT."""

import json
import sys
import tempfile
import time
from pathlib import Path

import torch
import torchvision
from classifier_speed import CLASS_COUNT, measure_image_rate
from PIL import Image
from torchvision import transforms
from torchvision.models.feature_extraction import create_feature_extractor

LAYOUTS = (torch.contiguous_format, torch.channels_last)
LAYERS = ["layer1", "layer2", "layer3", "layer4"]
EXTRACTION_BATCH_SIZES = (2, 8)
TRAINING_BATCH_SIZE = 32
PREPROCESS = transforms.Compose(
    [
        transforms.Resize(224, transforms.InterpolationMode.BICUBIC),
        transforms.ToTensor(),
        transforms.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225]),
    ]
)


def measure_extraction_rate(paths: list[Path], batch_size: int, layout: torch.memory_format) -> float:
    """From image files to the four stages' activations on disk, after one batch of warm-up."""
    network = create_feature_extractor(torchvision.models.resnet50().eval().to(memory_format=layout), LAYERS)
    with tempfile.TemporaryFile(dir=".") as output, torch.inference_mode():

        def extract_batch(batch: list[Path]) -> None:
            images = torch.stack([PREPROCESS(Image.open(path)) for path in batch])
            for activations in network(images.contiguous(memory_format=layout)).values():
                output.write(activations.flatten(1).numpy().data)

        extract_batch(paths[:batch_size])
        start = time.perf_counter()
        for offset in range(0, len(paths), batch_size):
            extract_batch(paths[offset : offset + batch_size])
        return len(paths) / (time.perf_counter() - start)


def main() -> None:
    if sys.argv[1] == "extract":
        paths = sorted(Path(sys.argv[2]).glob("*.png"))
        rates = [measure_extraction_rate(paths, size, layout) for size in EXTRACTION_BATCH_SIZES for layout in LAYOUTS]
    else:
        network = torchvision.models.resnet18(num_classes=CLASS_COUNT)
        rates = [measure_image_rate(network, TRAINING_BATCH_SIZE, int(sys.argv[2]), layout) for layout in LAYOUTS]
    print(json.dumps({"rate": max(rates)}))


if __name__ == "__main__":
    main()
