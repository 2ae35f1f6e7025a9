"""A test double of the vizdoom package, with the rules that FakeEngine.java describes."""

from __future__ import annotations

import enum
import subprocess
import sys
import types
from pathlib import Path

__version__ = "9.9.9"

GameVariable = enum.Enum("GameVariable", "HEALTH SELECTED_WEAPON_AMMO KILLCOUNT POSITION_X POSITION_Y")


class DoomGame:
    def load_config(self, path: str) -> bool:
        self.settings = dict(line.split(" = ") for line in Path(path).read_text().splitlines())
        self.buttons = self.settings["available_buttons"].split()[1:-1]
        if "nonsense" in self.settings:
            print("Unsupported key: nonsense", file=sys.stderr)
        return "nonsense" not in self.settings

    def init(self) -> None:
        print("Engines print to standard output.", flush=True)
        self.engine = subprocess.Popen(["sleep", "600"])

    def close(self) -> None:
        if hasattr(self, "engine"):
            self.engine.kill()
            self.engine.wait()

    def get_available_buttons_size(self) -> int:
        return len(self.buttons)

    def set_seed(self, seed: int) -> None:
        pass

    def new_episode(self) -> None:
        self.tic = int(self.settings["episode_start_time"])
        self.kills = 0
        self.pressed_button = ""

    def make_action(self, action: list[float], tics: int) -> float:
        self.pressed_button = "".join(name for name, pressed in zip(self.buttons, action, strict=True) if pressed)
        if self.pressed_button == "CROUCH":
            self.engine.wait()
        if self.pressed_button in ("CROUCH", "ZOOM"):
            raise RuntimeError("simulated engine error")
        elapsed_tics = 1 if self.is_episode_finished() else tics
        hits = elapsed_tics * (self.pressed_button == "ATTACK")
        self.tic += elapsed_tics
        self.kills += hits
        penalty = float(self.settings["death_penalty"]) * self.is_player_dead()
        return hits + elapsed_tics * float(self.settings["living_reward"]) - penalty

    def is_episode_finished(self) -> bool:
        return self.pressed_button in ("USE", "JUMP")

    def is_player_dead(self) -> bool:
        return self.pressed_button == "JUMP"

    def get_game_variable(self, variable: GameVariable) -> float:
        return self.kills if variable is GameVariable.KILLCOUNT else 0

    def get_state(self) -> types.SimpleNamespace:
        return types.SimpleNamespace(screen_buffer=bytes([self.tic % 256]) * (3 * 160 * 120))
