# The whole toolchain, for plain CMake on a machine with no CUDA Toolkit. ./course does not need it.
# micromamba create -f environment.yml && micromamba activate gpurand
name: gpurand
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cuda-version=12 # runs on more drivers and cards than 13
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-cccl
  - cuda-nvrtc
  - cuda-sanitizer-api
  - libcurand-dev
  - gcc=12
  - gxx=12
  - conda-gcc-specs
  - cmake>=3.25
  - ninja
  - pkg-config
  - cli11
  - doctest
  - benchmark
  - python
  - scipy
  - matplotlib-base
