"""Stable-Baselines3 on real ViZDoom: doom_stable_baselines.py dqn|ppo STEPS TARGET_RETURN TIMEOUT_SECONDS."""

import sys
from functools import partial

import doom_task as task
import gymnasium
import torch
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import DummyVecEnv
from study_network import DENSE_UNIT_COUNT

DQN_LEARNING_RATE = 5e-4


class BackboneExtractor(BaseFeaturesExtractor):
    def __init__(self, space: gymnasium.spaces.Box) -> None:
        super().__init__(space, DENSE_UNIT_COUNT)
        self.backbone = task.AgentBackbone()

    def forward(self, frames: torch.Tensor) -> torch.Tensor:
        return self.backbone(frames)


class MeasurementCallback(BaseCallback):
    def __init__(self, measurement: task.Measurement) -> None:
        super().__init__()
        self.measurement = measurement

    def _on_step(self) -> bool:
        ended = [info["episode_extra_stats"] for info in self.locals["infos"] if "episode_extra_stats" in info]
        self.measurement.record_returns(statistics["scenario_return"] for statistics in ended)
        self.measurement.record_steps(self.num_timesteps)
        return not self.measurement.is_finished()


def create_agent(algorithm: str, step_count: int) -> BaseAlgorithm:
    """Each game is a process already, so a subprocess around it would only add copies of its frames."""
    environment_count = task.ENVIRONMENT_COUNT if algorithm == "ppo" else 1
    environments = DummyVecEnv([partial(task.DefendTheCenter, seed) for seed in range(environment_count)])
    policy = {"features_extractor_class": BackboneExtractor, "net_arch": [], "optimizer_kwargs": {"fused": True}}
    shared = {"gamma": task.DISCOUNT, "max_grad_norm": task.MAX_GRADIENT_NORM, "device": "cpu", "seed": 1}
    if algorithm == "ppo":
        return PPO(
            "CnnPolicy",
            environments,
            learning_rate=lambda remaining: task.PPO_LEARNING_RATE * min(1, 2 * remaining),
            n_steps=task.ROLLOUT_STEPS,
            batch_size=task.MINIBATCH_SIZE,
            n_epochs=task.EPOCH_COUNT,
            gae_lambda=task.GAE_LAMBDA,
            clip_range=task.CLIP_RANGE,
            ent_coef=task.ENTROPY_COEFFICIENT,
            vf_coef=task.VALUE_COEFFICIENT,
            policy_kwargs=policy | {"ortho_init": False},
            **shared,
        )
    return DQN(
        "CnnPolicy",
        environments,
        learning_rate=lambda remaining: DQN_LEARNING_RATE * min(1, 2 * remaining),
        buffer_size=step_count,
        learning_starts=300,
        batch_size=32,
        train_freq=4,
        n_steps=5,
        target_update_interval=200,
        exploration_fraction=0.3,
        policy_kwargs=policy,
        **shared,
    )


def main(algorithm: str, step_count: int, measurement: task.Measurement) -> None:
    agent = create_agent(algorithm, step_count)
    try:
        agent.learn(step_count, MeasurementCallback(measurement))
        measurement.record_steps(agent.num_timesteps)
    finally:
        agent.env.close()
    measurement.print_result()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), task.Measurement(float(sys.argv[3]), float(sys.argv[4])))
