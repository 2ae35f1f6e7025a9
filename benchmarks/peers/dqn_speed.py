"""Steps per second of Stable-Baselines3's DQN, on a no-op environment: dqn_speed.py STEPS WARM_UP."""

import json
import sys
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import DQN
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from study_network import DENSE_UNIT_COUNT, INPUT_SIZE, create_backbone

Frame = NDArray[np.uint8]
EPISODE_STEPS = 40


class NoOpEnvironment(gymnasium.Env[Frame, np.int64]):
    def __init__(self) -> None:
        self.observation_space = gymnasium.spaces.Box(0, 255, (3, INPUT_SIZE, INPUT_SIZE), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(3)
        self.frames = [self.observation_space.sample() for _ in range(EPISODE_STEPS + 1)]
        self.steps = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Frame, dict[str, Any]]:
        self.steps = 0
        return self.frames[0], {}

    def step(self, action: np.int64) -> tuple[Frame, float, bool, bool, dict[str, Any]]:
        self.steps += 1
        return self.frames[self.steps], float(action == 0), self.steps == EPISODE_STEPS, False, {}


class BackboneExtractor(BaseFeaturesExtractor):
    """In channels-last order, PyTorch's faster one on a CPU."""

    def __init__(self, space: gymnasium.spaces.Box) -> None:
        super().__init__(space, DENSE_UNIT_COUNT)
        self.backbone = create_backbone()

    def forward(self, frames: torch.Tensor) -> torch.Tensor:
        features: torch.Tensor = self.backbone(frames.contiguous(memory_format=torch.channels_last))
        return features


def measure_step_rate(steps: int, warm_up_steps: int) -> float:
    agent = DQN(
        "CnnPolicy",
        NoOpEnvironment(),
        buffer_size=steps,
        learning_starts=warm_up_steps,
        batch_size=32,
        train_freq=4,
        target_update_interval=200,
        exploration_fraction=0.3,
        policy_kwargs={
            "features_extractor_class": BackboneExtractor,
            "net_arch": [],
            "optimizer_kwargs": {"fused": True},
        },
        device="cpu",
        seed=1,
    )
    start = time.perf_counter()
    agent.learn(steps)
    return steps / (time.perf_counter() - start)


def main() -> None:
    measure_step_rate(16, 4)
    print(json.dumps({"rate": measure_step_rate(int(sys.argv[1]), int(sys.argv[2]))}))


if __name__ == "__main__":
    main()
