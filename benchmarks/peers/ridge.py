"""Per-voxel ridge with himalaya's KernelRidgeCV (20 penalties, 5 folds).

prepare DIRECTORY STIMULI FEATURES VOXELS: writes features.npy and responses.npy.
score DIRECTORY TRAINING_SHARE BACKEND...: times each available back end, and reports the fastest.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from sklearn.model_selection import ShuffleSplit  # type: ignore[import-untyped]

SIGNAL_COUNT = 200
ROW_BLOCK_SIZE = 512


def write_mixtures(path: Path, signals: np.ndarray, weights: np.ndarray, is_rectified: bool, seed: int) -> None:
    """Writes noisy mixtures of the signals in blocks of rows, so that they need not fit in memory."""
    random = np.random.default_rng(seed)
    values = np.lib.format.open_memmap(path, "w+", np.float32, (len(signals), weights.shape[1]))
    for start in range(0, len(signals), ROW_BLOCK_SIZE):
        block = signals[start : start + ROW_BLOCK_SIZE] @ weights
        block += random.standard_normal(block.shape, dtype=np.float32)
        values[start : start + ROW_BLOCK_SIZE] = np.maximum(block, 0) if is_rectified else block
    values.flush()


def write_data(directory: Path, stimulus_count: int, feature_count: int, voxel_count: int) -> None:
    random = np.random.default_rng(0)
    signals = random.standard_normal((stimulus_count, SIGNAL_COUNT), dtype=np.float32)
    signals /= np.sqrt(np.arange(1, SIGNAL_COUNT + 1, dtype=np.float32))
    feature_weights = random.standard_normal((SIGNAL_COUNT, feature_count), dtype=np.float32)
    write_mixtures(directory / "features.npy", signals, feature_weights, is_rectified=True, seed=1)
    voxel_weights = random.standard_normal((SIGNAL_COUNT, voxel_count), dtype=np.float32)
    voxel_weights *= random.uniform(0, 0.4, voxel_count).astype(np.float32)
    write_mixtures(directory / "responses.npy", signals, voxel_weights, is_rectified=False, seed=2)


def compute_score(directory: Path, training_share: float, backend_name: str) -> dict[str, float | str]:
    from himalaya.backend import set_backend  # type: ignore[import-untyped]
    from himalaya.kernel_ridge import KernelRidgeCV  # type: ignore[import-untyped]
    from himalaya.scoring import correlation_score  # type: ignore[import-untyped]

    backend = set_backend(backend_name)
    backend.asarray(np.zeros(1, np.float32))  # Initialises the device before the timing starts.
    start = time.perf_counter()
    features, responses = np.load(directory / "features.npy"), np.load(directory / "responses.npy")
    train, test = next(ShuffleSplit(1, train_size=training_share, random_state=1).split(features))
    # Centring fits the intercept, and is faster than fit_intercept=True.
    features -= features[train].mean(axis=0)
    responses -= responses[train].mean(axis=0)
    model = KernelRidgeCV(
        alphas=np.logspace(1, 8, 20).astype(np.float32),
        cv=5,
        solver_params={"n_targets_batch": 5000, "n_targets_batch_refit": 5000},
    ).fit(features[train], responses[train])
    r = backend.to_numpy(correlation_score(responses[test], model.predict(features[test])))
    return {"seconds": time.perf_counter() - start, "mean_r": float(r.mean()), "backend": backend_name}


def main() -> None:
    directory = Path(sys.argv[2])
    if sys.argv[1] == "prepare":
        write_data(directory, *map(int, sys.argv[3:]))
        print("{}")
        return
    names = sys.argv[4:]
    results = [compute_score(directory, float(sys.argv[3]), name) for name in names]
    print(json.dumps(min(results, key=lambda result: result["seconds"], default={})))


if __name__ == "__main__":
    main()
