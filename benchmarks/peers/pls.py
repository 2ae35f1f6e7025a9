"""Brain-Score's PLS score with scikit-learn. Arguments: features, responses, stimuli, splits.

Both files hold big-endian float32 values, a row for each stimulus.
"""

import json
import sys
import time

import numpy as np
from numpy.typing import NDArray
from scipy.stats import pearsonr  # type: ignore[import-untyped]
from sklearn.cross_decomposition import PLSRegression  # type: ignore[import-untyped]
from sklearn.model_selection import ShuffleSplit  # type: ignore[import-untyped]


def read_matrix(path: str, stimulus_count: int) -> NDArray[np.float64]:
    return np.fromfile(path, dtype=">f4").reshape(stimulus_count, -1).astype(np.float64)


def compute_score(features: NDArray[np.float64], responses: NDArray[np.float64], split_count: int) -> float:
    medians = []
    for train, test in ShuffleSplit(split_count, train_size=0.9, random_state=1).split(features):
        pls = PLSRegression(min(25, features.shape[1]), scale=False).fit(features[train], responses[train])
        r = pearsonr(pls.predict(features[test]), responses[test]).statistic
        medians.append(np.median(r))
    return float(np.mean(medians))


def main() -> None:
    stimulus_count = int(sys.argv[3])
    features, responses = read_matrix(sys.argv[1], stimulus_count), read_matrix(sys.argv[2], stimulus_count)
    start = time.perf_counter()
    raw = compute_score(features, responses, int(sys.argv[4]))
    print(json.dumps({"seconds": time.perf_counter() - start, "raw": raw}))


if __name__ == "__main__":
    main()
