"""Writes himalaya's results on the reference case `wide` to ../resources/reference/banded.json."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from himalaya.kernel_ridge import MultipleKernelRidgeCV
from himalaya.scoring import r2_score_split
from sklearn.model_selection import KFold

DIRECTORY = Path(__file__).parent.parent / "resources" / "reference"
TRAINING_COUNT = 105
CANDIDATES = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0.5, 0.5, 0], [0, 0.2, 0.8], [0.6, 0.3, 0.1], [0.1, 0.2, 0.7]])


def compute_kernel(features: np.ndarray) -> np.ndarray:
    centered = features - features[:TRAINING_COUNT].mean(0)
    kernel = centered @ centered[:TRAINING_COUNT].T
    return kernel * TRAINING_COUNT / np.trace(kernel)


def compute_shares(kernels: np.ndarray, responses: np.ndarray, cv: Any, **solver_parameters: Any) -> np.ndarray:
    responses = responses - responses[:TRAINING_COUNT].mean(0)
    model = MultipleKernelRidgeCV(
        "precomputed",
        solver_params=solver_parameters | {"progress_bar": False},
        fit_intercept=True,
        cv=cv,
        random_state=0,
    ).fit(kernels[:, :TRAINING_COUNT], responses[:TRAINING_COUNT])
    # The intercept, which only the folds need, is 0 for centred data. With one, himalaya does not split predictions.
    model.intercept_ = None
    predictions = model.predict(kernels[:, TRAINING_COUNT:], split=True)
    measured = responses[TRAINING_COUNT:]
    # Mirrored values have mean 0, so that himalaya measures the variance about the training mean.
    return r2_score_split(np.concatenate([measured, -measured]), np.concatenate([predictions, -predictions], axis=1))


def main() -> None:
    features = pd.read_csv(DIRECTORY / "wide_features.csv", index_col=0).sort_index().to_numpy()
    trials = pd.read_csv(DIRECTORY / "wide_responses.csv").drop(columns=["category", "repetition"])
    responses = trials.groupby("stimulus_id").mean().to_numpy()
    kernels = np.array([compute_kernel(space) for space in np.split(features, [10, 70], axis=1)])
    fixed = {"cv": KFold(TRAINING_COUNT), "alphas": np.array([0.5])}
    reference = {
        "candidates": CANDIDATES,
        "shares": compute_shares(kernels, responses, n_iter=CANDIDATES, **fixed),
        "first_two": compute_shares(kernels, responses, n_iter=CANDIDATES[CANDIDATES[:, 2] == 0], **fixed).sum(0),
        "searched": compute_shares(kernels, responses, 5, n_iter=20, alphas=np.logspace(-4, 5, 28)).sum(0),
    }
    text = json.dumps({key: value.round(9).tolist() for key, value in reference.items()}, separators=(",", ":"))
    (DIRECTORY / "banded.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
