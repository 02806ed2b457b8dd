# shellcheck shell=bash
# Finds nvcc, and gets what a build needs beside it. docs/setup.md describes each decision.
source "${root:?}/common/tools/packages.sh"

mapfile -t toolkit_packages < <(sed -n '/^dependencies:/,$s/^  - \([^ ]*\).*/\1/p' "$root/environment.yml")

# Sets nvcc and nvcc_release if the program is an nvcc of version 12 or later.
try_nvcc() {
  [[ $("$1" --version 2>/dev/null) =~ release\ (([0-9]+)\.[0-9]+) ]] && ((BASH_REMATCH[2] >= 12)) ||
    return 1
  nvcc_release=${BASH_REMATCH[1]}
  nvcc=$(command -v -- "$1")
  [[ $nvcc == /* ]] || nvcc=$PWD/$nvcc
}

find_system_nvcc() {
  local candidate folders
  IFS=: read -ra folders <<<"${COURSE_CUDA_FOLDERS-/usr/local/cuda:/opt/cuda}"
  if [[ -n ${CUDACXX:-} ]]; then
    try_nvcc "$CUDACXX"
    return
  fi
  for candidate in nvcc "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" "${folders[@]/%//bin/nvcc}"; do
    try_nvcc "$candidate" && return
  done
}

# The environment's own compilers take the place of the user's, since its libraries need them.
# use_conda_toolkit [NAME]
use_conda_toolkit() {
  local prefix=$cache/${1:-toolkit}
  PATH=$prefix/bin:$PATH
  export CC=$prefix/bin/gcc CXX=$prefix/bin/g++ CUDAHOSTCXX=$prefix/bin/g++
  export CMAKE_PREFIX_PATH=$prefix CUDA_HOME=$prefix/targets/$HOSTTYPE-linux
  [[ -d $CUDA_HOME ]] || CUDA_HOME=$prefix/targets/sbsa-linux # conda-forge's name for 64-bit Arm
  unset CUDA_PATH CUDACXX
  try_nvcc "$prefix/bin/nvcc"
}

# Looks only, and quickly: every command starts with this. Leaves nvcc empty where there is none.
use_installed_tools() {
  nvcc=''
  [[ ${COURSE_TOOLKIT:-conda} == conda ]] || die "COURSE_TOOLKIT must be conda, or unset"
  if [[ ${COURSE_TOOLKIT:-} != conda ]] && { find_system_nvcc || [[ -n ${CUDACXX:-} ]]; }; then
    prepend_path "$(made_path cmake bin)"
    prepend_path "$cache/cmake/cmake/data/bin"
    prepend_path "$cache/gcc-for-cuda-${nvcc_release:-}"
  elif conda_environment_is_made toolkit "${toolkit_packages[@]}"; then
    use_conda_toolkit || true
  fi
}

need_nvcc() {
  [[ -z $nvcc ]] || return 0
  if [[ ${COURSE_TOOLKIT:-} != conda ]]; then
    [[ -z ${CUDACXX:-} ]] || die "CUDACXX is '$CUDACXX', which is not an nvcc of version 12 or later"
    find_conda >/dev/null ||
      die "no nvcc of version 12 or later: install the CUDA Toolkit, or install micromamba, mamba or conda and this script gets one (see docs/setup.md)"
  fi
  conda_environment toolkit "${toolkit_packages[@]}"
  use_conda_toolkit || die "the nvcc in $cache/toolkit does not run; delete that folder and try again"
}

cmake_is_recent() {
  [[ $(cmake --version 2>/dev/null) =~ version\ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 325))
}

has_header() {
  local flags
  read -ra flags <<<"${CXX:-g++} ${CXXFLAGS:-}"
  "${flags[@]}" -E -x c++ - &>/dev/null <<<"#if !__has_include(<$1>)"$'\n#error\n#endif'
}

missing_libraries() {
  has_header CLI/CLI.hpp || echo libcli11-dev
  has_header doctest/doctest.h || echo doctest-dev
  has_header benchmark/benchmark.h || echo libbenchmark-dev
}

missing_programs() {
  [[ -n ${CXX:-} ]] || have g++ || echo g++
  have ninja || have make || echo ninja-build
  have python3 || echo python3
}

# The course works without this, but skips a test of the installed library.
missing_extras() { have pkg-config || echo pkg-config; }

get_cmake_with_pip() {
  use_installed_tools
  cmake_is_recent && return # from the command that this one waited for
  say "installing CMake with pip in $cache/cmake"
  python3 -m pip install --quiet --upgrade --target "$cache/cmake" 'cmake>=3.25' </dev/null >&2 || true
}

# Ubuntu 22.04's own CMake is too old, so there the choice is conda-forge's or PyPI's.
need_cmake() {
  cmake_is_recent && return
  if find_conda >/dev/null; then
    conda_environment cmake 'cmake>=3.25'
  elif python3 -m pip --version &>/dev/null || apt_install python3-pip; then
    installing cmake get_cmake_with_pip
  fi
  use_installed_tools
  cmake_is_recent || die "CMake 3.25 or later is missing; install it, for example with: pip install cmake"
}

# Each nvcc refuses a gcc newer than it knows. An older one that is installed is put first on
# PATH, where CMake, nvcc and the lessons' bare compiler lines all find it.
need_host_compiler() {
  local complaint newest version wrappers=$cache/gcc-for-cuda-$nvcc_release name
  complaint=$("$nvcc" -ccbin "$(host_compiler)" -E -x cu /dev/null 2>&1 >/dev/null) && return
  [[ $complaint =~ gcc\ versions\ later\ than\ ([0-9]+) ]] ||
    die "$nvcc does not work with $(host_compiler): $complaint"
  newest=${BASH_REMATCH[1]}
  [[ -z ${CXX:-}${CUDAHOSTCXX:-} ]] ||
    die "$(host_compiler) is too new for nvcc $nvcc_release; set CXX and CUDAHOSTCXX to g++-$newest or older, or unset them"
  for ((version = newest; version >= 9; version--)); do
    if ! have "g++-$version" || ! have "gcc-$version"; then continue; fi
    say "g++ is too new for nvcc $nvcc_release; using g++-$version"
    mkdir -p "$wrappers"
    # Another command may be running these. Each arrives whole, and g++, by which all are judged, last.
    for name in gcc:gcc cc:gcc c++:g++ g++:g++; do
      printf '#!/bin/sh\nexec %s "$@"\n' "${name#*:}-$version" >"$wrappers/part$$"
      chmod +x "$wrappers/part$$"
      mv -f "$wrappers/part$$" "$wrappers/${name%:*}"
    done
    prepend_path "$wrappers"
    return
  done
  die "g++ is too new for nvcc $nvcc_release; install g++-$newest (sudo apt install g++-$newest), or set COURSE_TOOLKIT=conda"
}

host_compiler() { command -v -- "${CUDAHOSTCXX:-${CXX:-g++}}" || echo "${CUDAHOSTCXX:-g++}"; }

# Everything that any later build needs, so that those work offline. matplotlib is left to the
# commands that draw, because it takes longer to install than a lesson takes to build.
install_dependencies() {
  local missing
  mapfile -t missing < <(missing_programs; have cmake || echo cmake; missing_libraries; missing_extras)
  if ((${#missing[@]} > 0)); then
    have ninja || [[ ${missing[*]} == *ninja-build* ]] || missing+=(ninja-build)
    have git || missing+=(git ca-certificates) # for a library that apt has too old
    apt_install "${missing[@]}" || true
  fi
  mapfile -t missing < <(missing_programs)
  ((${#missing[@]} == 0)) ||
    die "programs are missing; on Debian or Ubuntu: sudo apt install ${missing[*]}; or set COURSE_TOOLKIT=conda"
  need_cmake
  need_host_compiler
  # These two are only headers, so conda-forge's suit any compiler. CMake fetches what remains.
  if [[ $(missing_libraries) =~ cli11|doctest ]] && find_conda >/dev/null; then
    (conda_environment headers cli11 doctest) || true
  fi
}
