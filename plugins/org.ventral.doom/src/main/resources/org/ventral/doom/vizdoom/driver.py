"""Runs one ViZDoom game for the JVM, through the package's public API alone.

Usage: driver.py TEMP_DIRECTORY PACKAGE_PARENT SCENARIO_WAD GAME_WAD. Either WAD may be empty, and the
settings are in TEMP_DIRECTORY/scenario.cfg. PythonTransport.java is the other end of the pipes. The game ends
when standard input does, however the JVM stops. A failure is the last line on standard error.
"""

from __future__ import annotations

import contextlib
import importlib
import os
import re
import select
import shutil
import signal
import struct
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

REQUEST = struct.Struct("<iI")  # button or NEW_EPISODE; tics or seed
# Status, reward and the game variables. A frame follows while the status is RUNNING.
REPLY = struct.Struct("<i6d")
VERSION = struct.Struct("32s")
NEW_EPISODE = -2
RUNNING, DEATH, EXIT = range(3)
GAME_VARIABLES = ("HEALTH", "SELECTED_WEAPON_AMMO", "KILLCOUNT", "POSITION_X", "POSITION_Y")
GRACE_SECONDS = 1
POLL_MILLIS = 5


def redirect_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Moves the JVM's pipes off descriptors 0 and 1, so that the engine cannot inherit or write to them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as null_device:
        os.dup2(null_device.fileno(), 0)
    os.dup2(2, 1)
    return requests, replies


def find_instance_ids(driver_pid: int) -> set[str]:
    """The instance ids in the names of the /dev/shm files that a process has mapped. Linux only."""
    try:
        maps = Path(f"/proc/{driver_pid}/maps").read_text(errors="replace")
    except OSError:
        return set()
    return set(re.findall(r"/dev/shm/ViZDoomMQDoom(\w+)", maps))


def unlink_shared_memory(instance_ids: set[str]) -> None:
    """Unlinks the files, so that the memory is freed when its last mapping ends."""
    for instance_id in instance_ids:
        for file in Path("/dev/shm").glob(f"ViZDoom*{instance_id}"):
            file.unlink(missing_ok=True)


def clean_up_on_hangup(driver_pid: int, requests: BinaryIO, temp_directory: Path) -> None:
    """Waits for the JVM to close the pipe or die, then removes the driver's files."""
    hangup = select.poll()
    hangup.register(requests, select.POLLHUP)
    # The names are needed early: ViZDoom crashes its Python if the engine fails to start.
    instance_ids: set[str] = set()
    while sys.platform == "linux" and not instance_ids and not hangup.poll(POLL_MILLIS):
        instance_ids = find_instance_ids(driver_pid)
    hangup.poll()
    time.sleep(GRACE_SECONDS)
    unlink_shared_memory(instance_ids | find_instance_ids(driver_pid))
    shutil.rmtree(temp_directory, ignore_errors=True)


@contextlib.contextmanager
def run_guard_process(requests: BinaryIO, replies: BinaryIO, temp_directory: Path) -> Iterator[None]:
    """Kills this process and its engine if they outlive the JVM's pipe.

    The guard is a process, since ViZDoom can crash, or hang while it holds the GIL.
    """
    if sys.platform == "win32":
        yield
        return
    os.setsid()
    driver_pid = os.getpid()
    guard = os.fork()
    if guard == 0:
        try:
            replies.close()
            clean_up_on_hangup(driver_pid, requests, temp_directory)
        finally:
            os.killpg(driver_pid, signal.SIGKILL)
    # After an exception the guard keeps running: an engine that fails to start leaves its shared memory.
    yield
    os.kill(guard, signal.SIGKILL)
    os.waitpid(guard, 0)


def serve_requests(vizdoom: Any, game: Any, requests: BinaryIO, replies: BinaryIO) -> None:
    variables = [getattr(vizdoom.GameVariable, name) for name in GAME_VARIABLES]
    buttons = range(game.get_available_buttons_size())
    replies.write(VERSION.pack(vizdoom.__version__.encode()))
    replies.flush()
    while request := requests.read(REQUEST.size):
        button, argument = REQUEST.unpack(request)
        reward = 0.0
        if button == NEW_EPISODE:
            game.set_seed(argument)
            game.new_episode()
        else:
            reward = game.make_action([float(index == button) for index in buttons], argument)
        status = RUNNING
        if game.is_episode_finished():
            status = DEATH if game.is_player_dead() else EXIT
        replies.write(REPLY.pack(status, reward, *map(game.get_game_variable, variables)))
        if status == RUNNING:
            replies.write(game.get_state().screen_buffer)
        replies.flush()


def main(temp_directory: Path, package_parent: str, scenario_wad: str, game_wad: str) -> None:
    requests, replies = redirect_standard_streams()
    with run_guard_process(requests, replies, temp_directory), contextlib.ExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, temp_directory, ignore_errors=True)
        sys.path[0] = package_parent
        vizdoom = importlib.import_module("vizdoom")
        game = vizdoom.DoomGame()
        cleanup.callback(game.close)
        if not game.load_config("scenario.cfg"):
            sys.exit(1)  # ViZDoom has printed which line it rejects.
        if scenario_wad:
            game.set_doom_scenario_path(scenario_wad)
        if game_wad:
            game.set_doom_game_path(game_wad)
        game.init()
        unlink_shared_memory(find_instance_ids(os.getpid()))
        serve_requests(vizdoom, game, requests, replies)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
