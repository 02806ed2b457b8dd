# shellcheck shell=bash
# What every build needs, and the probes that look for it.
source "${root:?}/common/tools/needs.sh"

nvcc=''

# Sets nvcc and nvcc_release if the program is an nvcc of version 12 or later.
try_nvcc() {
  [[ $("$1" --version 2>/dev/null) =~ release\ (([0-9]+)\.[0-9]+) ]] && ((BASH_REMATCH[2] >= 12)) ||
    return 1
  nvcc_release=${BASH_REMATCH[1]}
  nvcc=$(command -v -- "$1")
  [[ $nvcc == /* ]] || nvcc=$PWD/$nvcc
}

# A command that another one runs inherits its settings, which are not the user's choice.
is_private() { [[ $1 == "$environment"/* ]]; }

find_nvcc() {
  local candidate folders
  [[ ${COURSE_TOOLKIT:-conda} == conda ]] || die "COURSE_TOOLKIT must be conda, or unset"
  [[ -z ${COURSE_TOOLKIT:-} ]] && ! is_private "${CUDACXX:-}" || return 1
  if [[ -n ${CUDACXX:-} ]]; then
    try_nvcc "$CUDACXX" || die "CUDACXX is '$CUDACXX', which is not an nvcc of version 12 or later"
    return 0
  fi
  IFS=: read -ra folders <<<"${COURSE_CUDA_FOLDERS-/usr/local/cuda:/opt/cuda}"
  for candidate in nvcc "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" "${folders[@]/%//bin/nvcc}"; do
    try_nvcc "$candidate" && return
  done
}

use_private_nvcc() {
  try_nvcc "$environment/bin/nvcc" ||
    die "the nvcc in $environment does not run; delete that folder and try again"
  export CUDACXX=$nvcc CMAKE_PREFIX_PATH=$environment CUDA_HOME=$environment/targets/$HOSTTYPE-linux
  [[ -d $CUDA_HOME ]] || CUDA_HOME=$environment/targets/sbsa-linux # conda-forge's name for 64-bit Arm
  unset CUDA_PATH
}

host_compiler() { command -v -- "${CUDAHOSTCXX:-${CXX:-g++}}" || echo "${CUDAHOSTCXX:-${CXX:-g++}}"; }

nvcc_accepts() { "$nvcc" -ccbin "$1" -E -x cu /dev/null >/dev/null; }

# Each nvcc refuses a gcc newer than it knows, but all of them know gcc 12.
find_compiler() {
  local version
  ! is_private "${CXX:-}" || return 1
  if [[ -n ${CXX:-}${CUDAHOSTCXX:-} ]]; then
    nvcc_accepts "$(host_compiler)" && return
    die "nvcc $nvcc_release does not work with $(host_compiler); set CXX and CUDAHOSTCXX to another, or unset them"
  fi
  have g++ || return
  nvcc_accepts g++ 2>/dev/null && return
  for version in {15..9}; do
    if have "gcc-$version" && have "g++-$version" && nvcc_accepts "g++-$version" 2>/dev/null; then
      CC=$(command -v "gcc-$version") CXX=$(command -v "g++-$version")
      export CC CXX CUDAHOSTCXX=$CXX NVCC_PREPEND_FLAGS="${NVCC_PREPEND_FLAGS:-} -ccbin $CXX"
      return
    fi
  done
  apt_of[g++]=g++-12
  return 1
}

# This compiler has a C library of its own, and cannot use the machine's headers.
use_private_compiler() {
  export CC=$environment/bin/gcc CXX=$environment/bin/g++ CUDAHOSTCXX=$environment/bin/g++
  keep_private CLI11 doctest benchmark
}

has_recent_cmake() {
  [[ $(cmake --version 2>/dev/null) =~ version\ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 325))
}

has_build_tool() { have ninja || have make; }

has_header() {
  local compiler prefixes
  read -ra compiler <<<"${CXX:-g++} ${CXXFLAGS:-}"
  IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}"
  prefixes=("${prefixes[@]/%//include}")
  "${compiler[@]}" "${prefixes[@]/#/-I}" -E -x c++ - &>/dev/null <<<"#if !__has_include(<$1>)"$'\n#error\n#endif'
}

# The characters that the CMake files refuse. This says so in one line, before anything is installed.
require_usable_path() {
  local breaks=$'[,\'"`$#;<>|\\[:cntrl:]]' no_opening=${root//\[/} no_closing=${root//\]/}
  ((${#no_opening} == ${#no_closing})) || breaks='[][]'
  [[ ! $root =~ $breaks ]] ||
    die "the build tools cannot work with the character ${BASH_REMATCH[0]} in '$root'; move or rename the folder"
}

# This comes before the need for any library, which must suit the compiler.
need_toolchain() {
  [[ -z ${has_toolchain:-} ]] || return 0
  require_usable_path
  if find_nvcc; then
    need g++
    need python3 cmake ninja CLI11 doctest
  else # CUDA 12's headers clash with those of a recent C library, so it brings its own compiler
    keep_private nvcc g++ CLI11 doctest
    apt_of[cmake]='' apt_of[ninja]='' # one installation is quicker than two
    need nvcc g++ python3 cmake ninja CLI11 doctest
  fi
  has_toolchain=yes
}
