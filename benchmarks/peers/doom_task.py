"""Real ViZDoom's defend_the_center, with the observations, rewards and hyperparameters of Ventral's trainers."""

import json
import os
import time
from collections import deque
from collections.abc import Iterable
from typing import Any

import cv2
import gymnasium
import numpy as np
import torch
import vizdoom
from numpy.typing import NDArray
from study_network import INPUT_SIZE, create_backbone
from torch import nn

Frame = NDArray[np.uint8]

FRAME_SKIP = 4
SHOT_PENALTY = 0.1
DISCOUNT = 0.95
DENSE_RATE_FACTOR = 0.06
MAX_GRADIENT_NORM = 10
RETURN_WINDOW_SIZE = 20

PPO_LEARNING_RATE = 2.5e-4
ENVIRONMENT_COUNT = 8
ROLLOUT_STEPS = 32
MINIBATCH_SIZE = 64
EPOCH_COUNT = 4
CLIP_RANGE = 0.2
GAE_LAMBDA = 0.95
ENTROPY_COEFFICIENT = 0.01
VALUE_COEFFICIENT = 0.5


class DefendTheCenter(gymnasium.Env[Frame, np.int64]):
    """An episode's last `info` has its return without the shot penalty, as episode_extra_stats.scenario_return."""

    def __init__(self, seed: int) -> None:
        self.game = vizdoom.DoomGame()
        self.game.load_config(os.path.join(vizdoom.scenarios_path, "defend_the_center.cfg"))
        self.game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
        self.game.set_screen_format(vizdoom.ScreenFormat.RGB24)
        self.game.set_window_visible(False)
        self.game.set_seed(seed)
        self.game.init()
        button_count = self.game.get_available_buttons_size()
        self.actions = np.eye(button_count).tolist()
        self.action_space = gymnasium.spaces.Discrete(button_count)
        self.observation_space = gymnasium.spaces.Box(0, 255, (3, INPUT_SIZE, INPUT_SIZE), np.uint8)
        self.frame: Frame = np.zeros((3, INPUT_SIZE, INPUT_SIZE), np.uint8)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Frame, dict[str, Any]]:
        self.game.new_episode()
        return self.read_frame(), {}

    def step(self, action: np.int64) -> tuple[Frame, float, bool, bool, dict[str, Any]]:
        previous_ammo = self.read_ammo()
        reward = self.game.make_action(self.actions[action], FRAME_SKIP)
        reward -= SHOT_PENALTY * max(0, previous_ammo - self.read_ammo())
        if not self.game.is_episode_finished():
            return self.read_frame(), reward, False, False, {}
        is_dead = self.game.is_player_dead()
        info = {"episode_extra_stats": {"scenario_return": self.game.get_total_reward()}}
        return self.frame, reward, is_dead, not is_dead, info

    def close(self) -> None:
        self.game.close()

    def read_ammo(self) -> float:
        return self.game.get_game_variable(vizdoom.GameVariable.SELECTED_WEAPON_AMMO)

    def read_frame(self) -> Frame:
        self.frame = cv2.resize(self.game.get_state().screen_buffer, (INPUT_SIZE, INPUT_SIZE)).transpose(2, 0, 1)
        return self.frame


class SlowLinear(nn.Module):
    """A reparametrised dense layer, whose weight Adam moves at DENSE_RATE_FACTOR times the learning rate."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight = nn.Parameter(layer.weight.detach() / DENSE_RATE_FACTOR)
        self.bias = layer.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return nn.functional.linear(inputs, self.weight) * DENSE_RATE_FACTOR + self.bias


class AgentBackbone(nn.Module):
    """In channels-last order, PyTorch's faster one on a CPU."""

    def __init__(self) -> None:
        super().__init__()
        layers = [SlowLinear(layer) if isinstance(layer, nn.Linear) else layer for layer in create_backbone()]
        self.layers = nn.Sequential(*layers)

    def forward(self, frames: torch.Tensor) -> torch.Tensor:
        return self.layers(frames.contiguous(memory_format=torch.channels_last))


class Measurement:
    """Times training from the first `record_steps`, until the recent return reaches `target_return` or a timeout."""

    def __init__(self, target_return: float, timeout_seconds: float) -> None:
        self.target_return = target_return
        self.timeout_seconds = timeout_seconds
        self.returns: deque[float] = deque(maxlen=RETURN_WINDOW_SIZE)
        self.start: tuple[float, int] | None = None
        self.seconds = 0.0
        self.step_count = 0
        self.has_reached_target = False

    def record_returns(self, returns: Iterable[float]) -> None:
        self.returns.extend(returns)
        self.has_reached_target |= bool(self.returns) and sum(self.returns) / len(self.returns) >= self.target_return

    def record_steps(self, total_step_count: int) -> None:
        self.start = self.start or (time.perf_counter(), total_step_count)
        self.seconds = time.perf_counter() - self.start[0]
        self.step_count = total_step_count - self.start[1]

    def is_finished(self) -> bool:
        return self.has_reached_target or self.seconds > self.timeout_seconds

    def print_result(self) -> None:
        rate = self.step_count / self.seconds if self.seconds else 0
        print(json.dumps({"rate": rate, "seconds": self.seconds, "reached": self.has_reached_target}))
