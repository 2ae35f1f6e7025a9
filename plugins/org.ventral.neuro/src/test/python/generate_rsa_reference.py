"""Writes rsatoolbox's results on seeded inputs to ../resources/reference/rsa.json."""

import json
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from rsatoolbox.data import Dataset, prec_from_unbalanced
from rsatoolbox.inference import boot_noise_ceiling, bootstrap_sample, eval_dual_bootstrap, eval_fixed
from rsatoolbox.inference.result import Result
from rsatoolbox.model import ModelFixed
from rsatoolbox.rdm import RDMs, calc_rdm, compare
from scipy.spatial.distance import pdist, squareform

STIMULUS_COUNT = 14
SUBJECT_COUNT = 6
METHODS = {"SPEARMAN": "spearman", "TAU_A": "tau-a", "WHITENED_COSINE": "cosine_cov"}


def convert_to_lower(condensed: np.ndarray) -> list[float]:
    return squareform(condensed, checks=False)[np.tril_indices(STIMULUS_COUNT, -1)].tolist()


def compute_distances(random: np.random.Generator) -> dict[str, Any]:
    signal = random.normal(size=(STIMULUS_COUNT, 1, 7))
    trials = (5 + signal + random.normal(size=(STIMULUS_COUNT, 4, 7)) @ random.normal(size=(7, 7)) / 2).round(2)
    descriptors = {"stimulus": np.repeat(range(STIMULUS_COUNT), 4), "fold": np.tile(range(4), STIMULUS_COUNT)}
    data = Dataset(trials.reshape(-1, 7), obs_descriptors=descriptors)
    rdms = {method.upper(): calc_rdm(data, method, "stimulus") for method in ("correlation", "euclidean")}
    for name, method in {"SHRINKAGE": "shrinkage_diag", "DIAGONAL": "diag", "IDENTITY": None}.items():
        noise = prec_from_unbalanced(data, "stimulus", method=method) if method else None
        rdms[name] = calc_rdm(data, "crossnobis", "stimulus", noise=noise, cv_descriptor="fold")
    return {"trials": trials.tolist()} | {name: convert_to_lower(rdm.dissimilarities[0]) for name, rdm in rdms.items()}


def evaluate_models(models: np.ndarray, subjects: RDMs, method: str) -> dict[str, Any]:
    samples = []

    def record_sample(*arguments: Any, **keywords: Any) -> Any:
        sample, subject_indices, stimulus_indices = bootstrap_sample(*arguments, **keywords)
        samples.append(
            [
                np.bincount(stimulus_indices, minlength=STIMULUS_COUNT).tolist(),
                np.bincount(subject_indices, minlength=SUBJECT_COUNT).tolist(),
            ]
        )
        return sample, subject_indices, stimulus_indices

    fixed = [ModelFixed(str(index), model) for index, model in enumerate(models)]
    np.random.seed(0)  # noqa: NPY002 - rsatoolbox samples from the global generator.
    with patch("rsatoolbox.inference.evaluate.bootstrap_sample", record_sample):
        result = eval_dual_bootstrap(fixed, subjects, method=method, N=20, verbose=-1)
    # rsatoolbox centres its tests on the bootstrap's mean, and Ventral on the estimate from the whole sample.
    means = eval_fixed(fixed, subjects, method=method).get_means()
    centered = Result(fixed, means[None], method, "bootstrap", np.zeros(2), result.variances, result.dof)
    centered.model_var, centered.diff_var = result.model_var, result.diff_var
    return {
        "similarities": compare(RDMs(models), subjects, method).tolist(),
        "ceiling": list(boot_noise_ceiling(subjects, method)),
        "samples": samples,
        "errors": result.get_sem().tolist(),
        "subject_errors": np.sqrt(np.diag(result.variances[1])[:3] * SUBJECT_COUNT / (SUBJECT_COUNT - 1)).tolist(),
        "stimulus_errors": np.sqrt(np.diag(result.variances[2])[:3] * STIMULUS_COUNT / (STIMULUS_COUNT - 1)).tolist(),
        "high": centered.get_ci(0.95)[1].tolist(),
        "p": centered.test_pairwise().tolist(),
    }


def main() -> None:
    random = np.random.default_rng(0)
    points = random.normal(size=(STIMULUS_COUNT, 4))
    # Rounding and the categorical third model give ties.
    subjects = np.array([pdist(points + random.normal(size=points.shape) * 0.7) for _ in range(SUBJECT_COUNT)]).round(1)
    models = np.array([pdist(points), pdist(points[:, :2]), pdist(1.0 * (points[:, :1] > 0))]).round(3)
    reference = {
        "distances": compute_distances(random),
        "models": [convert_to_lower(model) for model in models],
        "subjects": [convert_to_lower(subject) for subject in subjects],
    } | {name: evaluate_models(models, RDMs(subjects), method) for name, method in METHODS.items()}
    path = Path(__file__).parent.parent / "resources" / "reference" / "rsa.json"
    path.write_text(json.dumps(reference, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
