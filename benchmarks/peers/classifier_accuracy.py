"""Test accuracy of PyTorch with the Image Classifier Trainer's hyperparameters.

Usage: classifier_accuracy.py TRAIN TEST EPOCHS SEED, where TRAIN and TEST are zips of class directories.
"""

import copy
import json
import sys
import zipfile

import numpy as np
import torch
from PIL import Image
from study_network import DENSE_UNIT_COUNT, INPUT_SIZE, create_backbone, to_input_tensor
from torch import nn

BATCH_SIZE = 32
LEARNING_RATE = 1e-3
DENSE_LEARNING_RATE = 1e-4
VALIDATION_FRACTION = 0.1
MAX_GRADIENT_NORM = 10


def read_dataset(path: str) -> tuple[torch.Tensor, torch.Tensor]:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        decoded = (Image.open(archive.open(name)).convert("RGB") for name in names)
        images = np.stack(
            [np.asarray(image.resize((INPUT_SIZE, INPUT_SIZE), Image.Resampling.BILINEAR)) for image in decoded]
        )
    labels = np.unique([name.split("/")[-2] for name in names], return_inverse=True)[1]
    return torch.from_numpy(images), torch.from_numpy(labels)


def compute_accuracy(network: nn.Module, images: torch.Tensor, labels: torch.Tensor) -> float:
    network.eval()
    with torch.no_grad():
        predicted = torch.cat([network(to_input_tensor(batch)).argmax(1) for batch in torch.split(images, BATCH_SIZE)])
    return float((predicted == labels).float().mean())


def train_network(images: torch.Tensor, labels: torch.Tensor, epochs: int) -> nn.Module:
    order = torch.randperm(len(labels))
    by_class = [order[labels[order] == label] for label in range(int(labels.max()) + 1)]
    validation = torch.cat([members[: round(VALIDATION_FRACTION * len(members))] for members in by_class])
    training = order[~torch.isin(order, validation)]
    network = nn.Sequential(*create_backbone(), nn.Linear(DENSE_UNIT_COUNT, len(by_class)))
    features, dense, head = network[:-3], network[-3], network[-3:]
    assert isinstance(dense, nn.Linear)
    other_parameters = [parameter for parameter in network.parameters() if parameter is not dense.weight]
    optimiser = torch.optim.Adam(other_parameters, LEARNING_RATE, fused=True)
    optimiser.add_param_group({"params": [dense.weight], "lr": DENSE_LEARNING_RATE})
    batch_count = -(-len(training) // BATCH_SIZE)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda update_count: min(1, 2 * (1 - update_count / batch_count / epochs))
    )
    best_accuracy, best_network = -1.0, network
    for _ in range(epochs):
        network.train()
        for indices in training[torch.randperm(len(training))].tensor_split(batch_count):
            optimiser.zero_grad()
            inputs = features(to_input_tensor(images[indices]))
            torch.autograd.backward(nn.functional.cross_entropy(head(inputs), labels[indices]))
            # The centred update of the dense layer that docs/training.md describes.
            with torch.no_grad():
                assert dense.weight.grad is not None and dense.bias.grad is not None
                mean = inputs.mean(0)
                dense.weight.grad.addr_(dense.bias.grad, mean, alpha=-1)
                nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM)
                before = dense.weight @ mean
                optimiser.step()
                dense.bias.add_(before - dense.weight @ mean)
            schedule.step()
        accuracy = compute_accuracy(network, images[validation], labels[validation])
        if accuracy >= best_accuracy:
            best_accuracy, best_network = accuracy, copy.deepcopy(network)
    return best_network


def main() -> None:
    torch.manual_seed(int(sys.argv[4]))
    network = train_network(*read_dataset(sys.argv[1]), epochs=int(sys.argv[3]))
    print(json.dumps({"accuracy": compute_accuracy(network, *read_dataset(sys.argv[2]))}))


if __name__ == "__main__":
    main()
