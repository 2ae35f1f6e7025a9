# The peer of the benchmark brain-score, which needs NumPy 1: micromamba create -f benchmarks/environment-brain-score.yml
# Then set VENTRAL_BRAIN_SCORE_PEER to its Python.
name: ventral-brain-score
channels: [conda-forge]
dependencies: [python=3.12, pytorch-cpu, torchvision, safetensors, numpy<2, six, pip, {pip: [brainscore-vision]}]
