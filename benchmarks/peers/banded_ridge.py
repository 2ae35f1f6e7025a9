"""himalaya's banded ridge. Arguments: features, responses, stimuli, training stimuli, candidates.

Both files hold big-endian float32 values: three spaces x stimuli x features, and stimuli x voxels.
"""

import json
import sys
import time

import numpy as np
from himalaya.backend import set_backend  # type: ignore[import-untyped]
from himalaya.kernel_ridge import MultipleKernelRidgeCV  # type: ignore[import-untyped]
from numpy.typing import NDArray


def fit_shares(
    spaces: NDArray[np.float32], responses: NDArray[np.float32], training_count: int, candidate_count: int, name: str
) -> tuple[float, float, str]:
    """Returns the seconds, the mean R² about the training mean, and the back end's name."""
    backend = set_backend(name)
    start = time.perf_counter()
    spaces = spaces - spaces[:, :training_count].mean(1, keepdims=True)
    responses = responses - responses[:training_count].mean(0)
    kernels = np.stack([space @ space[:training_count].T for space in spaces])
    kernels *= training_count / np.trace(kernels, axis1=1, axis2=2)[:, None, None]
    parameters = {"n_iter": candidate_count, "alphas": np.logspace(-4, 5, 20), "progress_bar": False}
    model = MultipleKernelRidgeCV("precomputed", solver_params=parameters, cv=5, random_state=0)
    model.fit(kernels[:, :training_count], responses[:training_count])
    terms = backend.to_numpy(model.predict(kernels[:, training_count:], split=True))
    measured = responses[training_count:]
    shares = (terms * (2 * measured - terms.sum(0))).sum(1) / (measured**2).sum(0)
    return time.perf_counter() - start, float(shares.sum(0).mean()), name


def main() -> None:
    stimulus_count, training_count, candidate_count = (int(argument) for argument in sys.argv[3:6])
    spaces = np.fromfile(sys.argv[1], ">f4").astype(np.float32).reshape(3, stimulus_count, -1)
    responses = np.fromfile(sys.argv[2], ">f4").astype(np.float32).reshape(stimulus_count, -1)
    seconds, r2, backend = min(
        fit_shares(spaces, responses, training_count, candidate_count, name) for name in ("numpy", "torch")
    )
    print(json.dumps({"seconds": seconds, "r2": r2, "backend": backend}))


if __name__ == "__main__":
    main()
