"""Scores ResNet-50 with brainscore-vision's model wrapper and PLS metric, on local files.

`prepare DIRECTORY` writes a randomly initialised ResNet-50 as a timm repository.
`score DIRECTORY IMAGES RESPONSES LAYER...` scores the first of Brain-Score's ten splits. RESPONSES holds big-endian
float32 values, a row for each image.

No registry of the package is used, so it downloads nothing. Without a stimuli identifier it caches nothing either.
"""

import functools
import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from brainscore_core.supported_data_standards.brainio.assemblies import NeuroidAssembly  # type: ignore[import-untyped]
from brainscore_vision.metrics.regression_correlation import (  # type: ignore[import-untyped]
    CrossRegressedCorrelation,
    pearsonr_correlation,
    pls_regression,
)
from brainscore_vision.model_helpers.activations.pytorch import (  # type: ignore[import-untyped]
    PytorchWrapper,
    load_preprocess_images,
)
from safetensors.torch import load_file, save_file
from torchvision.models import resnet50  # type: ignore[import-untyped]

IMAGE_SIZE = 224


def write_repository(directory: Path) -> None:
    torch.manual_seed(0)
    directory.mkdir()
    save_file(resnet50().state_dict(), directory / "model.safetensors")
    preprocessing = {
        "input_size": [3, IMAGE_SIZE, IMAGE_SIZE],
        "interpolation": "bilinear",
        "mean": [0.485, 0.456, 0.406],
        "std": [0.229, 0.224, 0.225],
    }
    config = {"architecture": "resnet50", "num_classes": 1000, "pretrained_cfg": preprocessing}
    (directory / "config.json").write_text(json.dumps(config))


def create_assembly(values: np.ndarray, stimulus_ids: list[str]) -> NeuroidAssembly:
    coordinates = {
        "stimulus_id": ("presentation", stimulus_ids),
        "presentation_index": ("presentation", np.arange(len(stimulus_ids))),
        "neuroid_id": ("neuroid", np.arange(values.shape[1])),
        "neuroid_index": ("neuroid", np.arange(values.shape[1])),
    }
    return NeuroidAssembly(values, coords=coordinates, dims=["presentation", "neuroid"])


def score_layers(repository: Path, image_directory: Path, responses: Path, layers: list[str]) -> dict[str, object]:
    paths = sorted(image_directory.iterdir())
    stimulus_ids = [path.stem for path in paths]
    target = create_assembly(
        np.fromfile(responses, dtype=">f4").reshape(len(paths), -1).astype(np.float64), stimulus_ids
    )

    start = time.perf_counter()
    model = resnet50()
    model.load_state_dict(load_file(repository / "model.safetensors"))
    wrapper = PytorchWrapper(model, functools.partial(load_preprocess_images, image_size=IMAGE_SIZE))
    activations = wrapper([str(path) for path in paths], layers=layers, stimuli_identifier=False)
    extraction_seconds = time.perf_counter() - start

    metric = CrossRegressedCorrelation(
        pls_regression(), pearsonr_correlation(), {"splits": 1, "stratification_coord": None}
    )
    split_seconds = 0.0
    scores = []
    for layer in layers:
        source = create_assembly(activations.values[:, activations["layer"].values == layer], stimulus_ids)
        start = time.perf_counter()
        scores.append(float(metric(source, target)))
        split_seconds += time.perf_counter() - start
    return {"extraction_seconds": extraction_seconds, "split_seconds": split_seconds, "raw": scores}


def main() -> None:
    if sys.argv[1] == "prepare":
        write_repository(Path(sys.argv[2]))
        print("{}")
    else:
        print(json.dumps(score_layers(Path(sys.argv[2]), Path(sys.argv[3]), Path(sys.argv[4]), sys.argv[5:])))


if __name__ == "__main__":
    main()
