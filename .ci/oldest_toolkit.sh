#!/usr/bin/env bash
# Builds the course with CUDA 12.0, the oldest toolkit that it supports, and runs the tests of
# its compiled code under AddressSanitizer and UBSan.
# With targets as arguments, it only builds those.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
source "$root/common/tools/build.sh"

need_python matplotlib # for the tests that draw

# The course's own environment has a later CUDA, so this one stands apart.
environment=$cache/toolkit-oldest

get_oldest_toolkit() {
  [[ ! -f $environment/course-libraries ]] || return 0
  conda_install cuda-version=12.0 cuda-nvcc cuda-cudart-dev cuda-cudart-static cuda-cccl \
    gcc=12 gxx=12 'cmake>=3.25' ninja cli11 doctest benchmark
  # Not every mirror of conda-forge has the cuRAND and NVRTC of CUDA 12.0, so these are from 12.1.
  conda_install --no-deps libcurand=10.3.2 libcurand-dev=10.3.2 cuda-nvrtc=12.1
  touch "$environment/course-libraries"
}
installing get_oldest_toolkit
use_private_nvcc
use_private_compiler
PATH=$environment/bin:$PATH
[[ $nvcc_release == 12.0 ]] || die "expected nvcc 12.0, but found $nvcc_release"

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(count_jobs)}
build_dir=$root/build-oldest
with_lock cmake --preset oldest "-DCOURSE_PYTHON=$COURSE_PYTHON"
with_lock cmake --build --preset oldest --target "${@:-all}"
(($# == 0)) || exit 0
ctest --preset oldest --parallel "$CMAKE_BUILD_PARALLEL_LEVEL"
ctest --test-dir build-oldest --output-on-failure --no-tests=error --tests-regex NVRTC

# The practice GPU with that toolkit's headers. The lessons' host code has the sanitizers here too.
lessons=(0[1-9]_*)
build_dir=$root/build-oldest-practice
with_lock cmake --preset oldest-practice
with_lock cmake --build "$build_dir" --target practice_gpu_test "${lessons[@]}"
"$build_dir/tests/practice_gpu_test"
for lesson in "${lessons[@]}"; do "$build_dir/bin/$lesson" --n 4099 | tail -n 1; done
