# The peers: micromamba create -f benchmarks/environment.yml
name: ventral-peers
channels: [conda-forge]
dependencies:
  - python=3.12
  - pytorch-cpu
  - torchvision
  - stable-baselines3
  - scikit-learn
  - scipy
  - pillow
  - pandas
  - pip
  - pip: [himalaya, rsatoolbox]
