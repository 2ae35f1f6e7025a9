"""Random play in ViZDoom through its own Python API: doom.py CFG STEPS.

Run it with ViZDoom's Python. Prints the steps per CPU-second of client and engine together.
"""

import importlib
import json
import os
import random
import sys

FRAME_SKIP = 4


def measure_cpu_seconds(cfg: str, steps: int) -> float:
    """Includes start-up, since the engine's time is known only once it has ended."""
    vizdoom = importlib.import_module("vizdoom")
    start_seconds = sum(os.times()[:4])
    game = vizdoom.DoomGame()
    game.load_config(cfg)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    game.set_window_visible(False)
    game.set_seed(1)
    game.init()
    try:
        buttons = range(game.get_available_buttons_size())
        actions = [[float(button == pressed) for button in buttons] for pressed in buttons]
        generator = random.Random(1)
        for _ in range(steps):
            if game.is_episode_finished():
                game.new_episode()
            game.get_state()
            game.make_action(generator.choice(actions), FRAME_SKIP)
    finally:
        game.close()
    return sum(os.times()[:4]) - start_seconds


def main(cfg: str, steps: int) -> None:
    seconds = measure_cpu_seconds(cfg, steps) - measure_cpu_seconds(cfg, 0)
    print(json.dumps({"rate": steps / seconds}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
