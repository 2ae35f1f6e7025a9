"""Sample Factory's PPO on real ViZDoom: doom_sample_factory.py serial|async STEPS TARGET_RETURN TIMEOUT_SECONDS."""

import os
import sys
from typing import Any

import doom_task as task
import gymnasium
import torch
from sample_factory.algo.runners.runner import AlgoObserver, Runner
from sample_factory.algo.utils.context import global_model_factory
from sample_factory.algo.utils.misc import EPISODIC
from sample_factory.cfg.arguments import parse_full_cfg, parse_sf_args
from sample_factory.envs.env_utils import register_env
from sample_factory.model.encoder import Encoder
from sample_factory.train import make_runner
from study_network import DENSE_UNIT_COUNT

ROLLOUT_SIZE = task.ENVIRONMENT_COUNT * task.ROLLOUT_STEPS


class BackboneEncoder(Encoder):
    def __init__(self, config: Any, space: gymnasium.Space) -> None:
        super().__init__(config)
        self.backbone = task.AgentBackbone()

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        return self.backbone(observations["obs"])

    def get_out_size(self) -> int:
        return DENSE_UNIT_COUNT


class MeasurementObserver(AlgoObserver):
    """The measurement starts after the first iteration, which excludes the start of the worker processes."""

    def __init__(self, measurement: task.Measurement) -> None:
        self.measurement = measurement

    def on_init(self, runner: Runner) -> None:
        runner.register_episodic_stats_handler(self.record_episode)

    def on_training_step(self, runner: Runner, iteration: int) -> None:
        self.measurement.record_steps(iteration * ROLLOUT_SIZE)
        if self.measurement.is_finished():
            runner.cfg.train_for_env_steps = 0

    def record_episode(self, runner: Runner, message: dict[str, Any], policy_id: int) -> None:
        self.measurement.record_returns([message[EPISODIC]["episode_extra_stats"]["scenario_return"]])


def create_environment(
    name: str, config: Any, environment_config: Any, render_mode: str | None
) -> task.DefendTheCenter:
    return task.DefendTheCenter(environment_config.env_id if environment_config else 0)


def create_config(mode: str, step_count: int) -> Any:
    is_serial = mode == "serial"
    worker_count = 1 if is_serial else 2
    options = {
        "env": "defend_the_center",
        "experiment": f"run-{os.getpid()}",
        "device": "cpu",
        "seed": 1,
        "serial_mode": is_serial,
        "async_rl": not is_serial,
        "num_workers": worker_count,
        "num_envs_per_worker": task.ENVIRONMENT_COUNT // worker_count,
        "worker_num_splits": 1,
        "train_for_env_steps": step_count,
        "rollout": task.ROLLOUT_STEPS,
        "batch_size": task.MINIBATCH_SIZE,
        "num_batches_per_epoch": ROLLOUT_SIZE // task.MINIBATCH_SIZE,
        "num_epochs": task.EPOCH_COUNT,
        "shuffle_minibatches": True,
        "learning_rate": task.PPO_LEARNING_RATE,
        "gamma": task.DISCOUNT,
        "gae_lambda": task.GAE_LAMBDA,
        "ppo_clip_ratio": task.CLIP_RANGE,
        "exploration_loss_coeff": task.ENTROPY_COEFFICIENT,
        "value_loss_coeff": task.VALUE_COEFFICIENT,
        "max_grad_norm": task.MAX_GRADIENT_NORM,
        "value_bootstrap": True,
        "use_rnn": False,
        "normalize_input": False,
        "obs_scale": 255,
        "policy_initialization": "torch_default",
        "decorrelate_envs_on_one_worker": False,
        "save_every_sec": 1_000_000,
    }
    arguments = [f"--{key}={value}" for key, value in options.items()]
    return parse_full_cfg(parse_sf_args(arguments)[0], arguments)


def main(mode: str, step_count: int, measurement: task.Measurement) -> None:
    register_env("defend_the_center", create_environment)
    global_model_factory().register_encoder_factory(BackboneEncoder)
    _, runner = make_runner(create_config(mode, step_count))
    runner.register_observer(MeasurementObserver(measurement))
    if runner.init() or runner.run():
        sys.exit("Sample Factory failed")
    measurement.print_result()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), task.Measurement(float(sys.argv[3]), float(sys.argv[4])))
