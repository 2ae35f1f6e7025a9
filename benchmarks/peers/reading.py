"""Reads a CSV file with pandas, or a directory of images with Pillow: reading.py PATH.

Prints the seconds that the second of two reads took.
"""

import importlib
import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image


def decode_image(file: Path) -> None:
    with Image.open(file) as image:
        image.load()


def measure_read_seconds(path: Path) -> float:
    pandas = importlib.import_module("pandas")
    start = time.perf_counter()
    if path.is_dir():
        with ThreadPoolExecutor(int(os.environ["OMP_NUM_THREADS"])) as pool:
            list(pool.map(decode_image, sorted(path.iterdir())))
    else:
        pandas.read_csv(path, index_col="stimulus_id")
    return time.perf_counter() - start


def main(path: Path) -> None:
    measure_read_seconds(path)
    print(json.dumps({"seconds": measure_read_seconds(path)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
