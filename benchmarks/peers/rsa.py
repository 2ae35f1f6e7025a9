"""rsatoolbox's bootstrap over subjects and stimuli. Arguments: features, RDMs, layers, stimuli, metric, samples.

Both files hold big-endian float32 values: layers x stimuli x features, and subjects x stimuli x stimuli.
"""

import json
import sys
import time
import warnings

import numpy as np
from rsatoolbox.data import Dataset  # type: ignore[import-untyped]
from rsatoolbox.inference import eval_bootstrap  # type: ignore[import-untyped]
from rsatoolbox.model import ModelFixed  # type: ignore[import-untyped]
from rsatoolbox.rdm import RDMs, calc_rdm, compare  # type: ignore[import-untyped]

METHODS = {"spearman": "spearman", "tau_a": "tau-a", "whitened_cosine": "cosine_cov"}


def main() -> None:
    warnings.filterwarnings("ignore", "Noise ceiling for tau")
    layer_count, stimulus_count = int(sys.argv[3]), int(sys.argv[4])
    layers = np.fromfile(sys.argv[1], ">f4").astype(np.float64).reshape(layer_count, stimulus_count, -1)
    subjects = RDMs(np.fromfile(sys.argv[2], ">f4").astype(np.float64).reshape(-1, stimulus_count, stimulus_count))
    method = METHODS[sys.argv[5]]
    rdms = [calc_rdm(Dataset(layer), "correlation") for layer in layers]
    models = [ModelFixed(str(index), rdm) for index, rdm in enumerate(rdms)]
    start = time.perf_counter()
    eval_bootstrap(models, subjects, method=method, N=int(sys.argv[6]), boot_noise_ceil=False, verbose=-1)
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "rsa": float(compare(rdms[0], subjects, method).mean())}))


if __name__ == "__main__":
    main()
