"""The graph node's loop in PyTorch: graph.py RESPONSES VOXELS,VOXELS,... EPISODES RESTARTS.

RESPONSES holds float32 values, stimuli x voxels. All restarts and regions run as one batch, which is the fastest
arrangement in PyTorch. Prints the seconds from the array in memory to the graph, and the graph's edges.
"""

import json
import math
import sys
import time

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

COMPONENT_COUNT = 10
HIDDEN_UNIT_COUNT = 16
POLICY_UNIT_COUNT = 32
BATCH_SIZE = 32
STEP_COUNT = 10
LEARNING_RATE = 0.01
KL_WEIGHT = 0.1
EDGE_COST = 0.014


def reduce_region(voxels: Tensor, training: int) -> tuple[Tensor, Tensor, Tensor]:
    """One region's inputs and targets, stimuli x components, and each stimulus's sum of squares."""
    finite = voxels[:, voxels.sum(0).isfinite()]
    finite -= finite[:training].mean(0)
    finite /= finite[:training].square().mean(0).sqrt()
    _, values, axes = torch.svd_lowrank(finite[:training], q=COMPONENT_COUNT + 10, niter=2)
    first = values[0] / math.sqrt(training)
    targets = finite @ axes[:, :COMPONENT_COUNT] / first
    inputs = (targets / (values[:COMPONENT_COUNT] / values[0]).sqrt()).clamp(-5, 5)
    return inputs, targets, (torch.linalg.vector_norm(finite, dim=1) / first).square()


class GraphTrainer:
    """Both networks. In the subscripts, n is the restart, i a source, j a target, b a stimulus or a graph."""

    def __init__(self, inputs: Tensor, targets: Tensor, squares: Tensor, training: int, restarts: int) -> None:
        self.inputs, self.targets, self.restarts = inputs, targets, restarts
        self.regions = regions = len(inputs)
        rotated = torch.stack([torch.arange(training).roll(-training * n // restarts) for n in range(restarts)])
        self.fitted, rewarded = rotated.split([training - training // 4, training // 4], dim=1)
        self.reward_inputs, self.reward_targets = self.gather_stimuli(rewarded)
        self.reward_squares = squares[:, rewarded].sum(2).T
        self.smoothing = 2.5 / math.sqrt(training // 4)
        self.cost = EDGE_COST + 0.5 / (training // 4)
        self.upper = torch.triu_indices(regions, regions, 1)
        self.pairs = pairs = self.upper.shape[1]
        self.off_diagonal = 1 - torch.eye(regions)
        endpoints = torch.zeros(pairs, regions, regions)
        endpoints[torch.arange(pairs), self.upper[0], self.upper[1]] = 1
        self.pair_to_adjacency = (endpoints + endpoints.mT).flatten(1)

        self.hidden = torch.randn(restarts, regions, COMPONENT_COUNT, HIDDEN_UNIT_COUNT) / math.sqrt(COMPONENT_COUNT)
        self.biases = 0.3 * torch.randn(restarts, regions, 1, HIDDEN_UNIT_COUNT)
        self.means = (self.gather_stimuli(self.fitted)[0] @ self.hidden + self.biases).abs().mean(2, keepdim=True)
        self.linear = torch.zeros(restarts, regions, COMPONENT_COUNT, regions * COMPONENT_COUNT)
        self.nonlinear = torch.zeros(restarts, regions, HIDDEN_UNIT_COUNT, regions * COMPONENT_COUNT)
        decay = 10 / self.fitted.shape[1]
        self.policy = [
            torch.randn(restarts, pairs, POLICY_UNIT_COUNT) / math.sqrt(pairs),
            torch.zeros(restarts, 1, POLICY_UNIT_COUNT),
            torch.zeros(restarts, POLICY_UNIT_COUNT, pairs),
            torch.zeros(restarts, 1, pairs),
        ]
        for weights in [self.hidden, self.biases, self.linear, self.nonlinear, *self.policy]:
            weights.requires_grad_()
        groups = [
            {"params": [self.hidden, self.linear], "weight_decay": decay},
            {"params": [self.nonlinear], "weight_decay": 10 * decay},
            {"params": [self.biases]},
        ]
        self.optimisers = [
            torch.optim.SGD(groups, lr=LEARNING_RATE, fused=True),
            torch.optim.Adam(self.policy, lr=LEARNING_RATE, fused=True),
        ]

    def gather_stimuli(self, stimuli: Tensor) -> tuple[Tensor, Tensor]:
        """Inputs as (n, i, b, component) and targets as (n, b, j, component)."""
        return self.inputs[:, stimuli].transpose(0, 1), self.targets[:, stimuli].permute(1, 2, 0, 3)

    def compute_parts(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """What each source adds to each target, as (n, i, b, j, component), and the hidden units."""
        units = (inputs @ self.hidden + self.biases).abs() - self.means
        parts = torch.cat([units, inputs], 3) @ torch.cat([self.nonlinear, self.linear], 2)
        return parts.unflatten(3, (self.regions, COMPONENT_COUNT)), units

    def compute_logits(self, graphs: Tensor) -> Tensor:
        first, first_biases, last, last_biases = self.policy
        return torch.baddbmm(last_biases, torch.baddbmm(first_biases, 2 * graphs - 1, first).tanh(), last)

    def to_adjacency(self, graphs: Tensor) -> Tensor:
        return (graphs @ self.pair_to_adjacency).unflatten(-1, (self.regions, self.regions))

    @torch.no_grad()
    def compute_products(self) -> tuple[Tensor, Tensor]:
        """The parts' dot products with each other, (n, j, i, i), and with the targets, (n, j, 1, i)."""
        parts = self.compute_parts(self.reward_inputs)[0].permute(0, 3, 1, 2, 4).flatten(3)
        return parts @ parts.mT, self.reward_targets.transpose(1, 2).flatten(2).unsqueeze(2) @ parts.mT

    def compute_smoothed_correlation(self, products: Tensor, predicted: Tensor) -> Tensor:
        r = products * (predicted.clamp(min=1e-9) * self.reward_squares[:, :, None, None]).rsqrt()
        return ((r.square() + self.smoothing**2).sqrt() - self.smoothing).copysign(r)

    def score_graphs(self, graphs: Tensor, gram: Tensor, cross: Tensor) -> tuple[Tensor, Tensor]:
        """Each graph's reward, and each edge's gain."""
        linked = self.to_adjacency(graphs).transpose(1, 2)
        overlaps = linked @ gram
        products, predicted = (linked * cross).sum(3, keepdim=True), (linked * overlaps).sum(3, keepdim=True)
        reward = self.compute_smoothed_correlation(products, predicted)
        change = 1 - 2 * linked
        diagonal = gram.diagonal(dim1=2, dim2=3).unsqueeze(2)
        flipped = self.compute_smoothed_correlation(
            products + change * cross, predicted + 2 * change * overlaps + diagonal
        )
        gains = (change * (flipped - reward)).transpose(1, 2).flatten(2) @ self.pair_to_adjacency.T - self.cost
        return reward.sum((1, 3)) - self.cost * graphs.sum(2), gains

    def compute_reward_loss(self, graphs: Tensor) -> Tensor:
        stimuli = self.fitted.gather(1, torch.randint(self.fitted.shape[1], (self.restarts, BATCH_SIZE)))
        inputs, targets = self.gather_stimuli(stimuli)
        parts, units = self.compute_parts(inputs)
        with torch.no_grad():
            self.means += 0.05 * units.mean(2, keepdim=True)
            present = self.to_adjacency(graphs.mean(1))[:, :, None, :, None] * parts
            errors = (present.sum(1) - targets).unsqueeze(1) + parts - present
            errors *= self.off_diagonal[:, None, :, None] / BATCH_SIZE
        return torch.dot(parts.flatten(), errors.flatten())

    def run_episode(self) -> None:
        gram, cross = self.compute_products()
        graphs = self.sample_random_graphs(BATCH_SIZE)
        _, gains = self.score_graphs(graphs, gram, cross)
        for _ in range(STEP_COUNT):
            logits = self.compute_logits(graphs)
            target_probabilities = (gains / 0.0035).clamp(-4, 4).sigmoid()
            graphs = torch.bernoulli(logits.detach().sigmoid())
            rewards, gains = self.score_graphs(graphs, gram, cross)
            deviation, mean = torch.std_mean(rewards, 1, correction=0, keepdim=True)
            advantages = ((rewards - mean) / (deviation + 1e-8)).unsqueeze(2)
            loss = binary_cross_entropy_with_logits(logits, graphs, advantages, reduction="sum")
            loss = loss + KL_WEIGHT * binary_cross_entropy_with_logits(logits, target_probabilities, reduction="sum")
            torch.autograd.backward(loss / BATCH_SIZE + self.compute_reward_loss(graphs))
            for optimiser in self.optimisers:
                optimiser.step()
                optimiser.zero_grad()

    def sample_random_graphs(self, chains: int) -> Tensor:
        return torch.bernoulli(torch.full((self.restarts, chains, self.pairs), 0.5))

    @torch.no_grad()
    def estimate_edge_probabilities(self) -> Tensor:
        last = self.compute_logits(self.sample_random_graphs(256)).sigmoid()
        for _ in range(STEP_COUNT - 1):
            last = self.compute_logits(torch.bernoulli(last)).sigmoid()
        return last.mean((0, 1))


def learn_graph(responses: Tensor, voxels: list[int], episodes: int, restarts: int) -> list[int]:
    training = len(responses) - len(responses) // 5
    regions = [
        reduce_region(region, training) for region in responses[torch.randperm(len(responses))].split(voxels, dim=1)
    ]
    inputs, targets, squares = (torch.stack(tensors) for tensors in zip(*regions, strict=True))
    trainer = GraphTrainer(inputs, targets, squares, training, restarts)
    for _ in range(episodes):
        trainer.run_episode()
    return [int(pair) for pair in (trainer.estimate_edge_probabilities() > 0.5).nonzero()]


def main(path: str, voxels: list[int], episodes: int, restarts: int) -> None:
    torch.manual_seed(0)
    responses = torch.from_numpy(np.fromfile(path, np.float32)).view(-1, sum(voxels))
    # The first optimiser imports much of PyTorch, which is start-up and not work.
    learn_graph(torch.randn(200, 60), [30, 30], 1, restarts)
    start = time.perf_counter()
    edges = learn_graph(responses, voxels, episodes, restarts)
    print(json.dumps({"seconds": time.perf_counter() - start, "edges": edges}))


if __name__ == "__main__":
    main(sys.argv[1], [int(count) for count in sys.argv[2].split(",")], int(sys.argv[3]), int(sys.argv[4]))
