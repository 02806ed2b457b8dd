# shellcheck shell=bash
# One rule meets every need: the machine has it, or apt installs it, or it is added to the private
# environment. Nothing here touches the network for a thing that is present.
source "${root:?}/common/tools/packages.sh"

# row NEED PROBE APT CONDA [PROGRAMS]. The probe succeeds where the machine has it. Of a need that
# the environment meets, only the programs named here go on PATH, so that they hide nothing else.
declare -A probe_of apt_of conda_of programs_of
row() { probe_of[$1]=$2 apt_of[$1]=$3 conda_of[$1]=$4 programs_of[$1]=${5-}; }

cuda='cuda-version=12 cuda-nvcc cuda-cudart-dev cuda-cudart-static cuda-cccl cuda-nvrtc'
cuda+=' cuda-sanitizer-api libcurand-dev'
compiler='gcc=12 gxx=12 conda-gcc-specs binutils' # with the specs, it finds its own libraries
linters='clang-tools=22 clang-22 llvm-openmp ruff mypy shellcheck actionlint biome=2 selene'
mkdocs='mkdocs=1 mkdocs-material=9 markdown-it-py=4 mdit-py-plugins=0'
browser='firefox geckodriver selenium=4 gtk3 nss alsa-lib' # Firefox's package leaves out its libraries

row nvcc       find_nvcc                           ''                 "$cuda"
row g++        find_compiler                       g++                "$compiler"              'gcc g++ cc c++ ar'
row cmake      has_recent_cmake                    cmake              'cmake>=3.25'            'cmake ctest cpack'
row ninja      has_build_tool                      ninja-build        ninja                    ninja
row python3    'have python3'                      python3            python=3.12              python3
row pkg-config 'have pkg-config'                   pkg-config         pkg-config               pkg-config
row gdb        'have gdb'                          gdb                gdb                      gdb
row pandoc     'have pandoc'                       pandoc             pandoc                   pandoc
row dieharder  'have dieharder'                    dieharder          ''
row CLI11      'has_header CLI/CLI.hpp'            libcli11-dev       cli11
row doctest    'has_header doctest/doctest.h'      doctest-dev        doctest
row benchmark  'has_header benchmark/benchmark.h'  libbenchmark-dev   benchmark
# Other versions of these give other results, so the machine's own never serve.
row linters    false                               ''                 "$linters"
row mkdocs     false                               ''                 "$mkdocs"
row browser    false                               ''                 "$browser"
# Python's modules, for which find_python is the probe.
row numpy      ''                                  python3-numpy      numpy
row scipy      ''                                  python3-scipy      scipy
row matplotlib ''                                  python3-matplotlib matplotlib-base
row pytest     ''                                  python3-pytest     pytest
row nanobind   ''                                  ''                 nanobind
row torch      ''                                  ''                 pytorch-cpu
row pandas     ''                                  python3-pandas     pandas
row sklearn    ''                                  python3-sklearn    scikit-learn

# keep_private NEED...: for these, neither the machine nor apt will do.
keep_private() {
  local name
  for name; do probe_of[$name]=false apt_of[$name]=''; done
}

# Each need that the environment meets has a folder beside bin, with links to its programs. Its
# list of packages is written last, so an interrupted installation never counts.
in_environment() {
  local name list
  for name; do
    list=$environment/for-$name/packages
    [[ -f $list && $(<"$list") == "${conda_of[$name]}" ]] || return 1
  done
}

use_from_environment() {
  [[ -z ${programs_of[$1]} || :$PATH: == *:"$environment/for-$1":* ]] || PATH=$environment/for-$1:$PATH
  case $1 in
    nvcc) use_private_nvcc ;;
    g++) use_private_compiler ;;
    browser) export COURSE_BROWSER_TOOLS=$environment/bin ;;
    CLI11 | doctest | benchmark) export "$1_ROOT=$environment" ;; # for CMake's find_package
  esac
}

# packages_for TABLE NEED...: sets packages.
packages_for() {
  local -n table=$1
  local name names=''
  for name in "${@:2}"; do names+=" ${table[$name]}"; done
  read -ra packages <<<"$names"
}

# Runs under the lock, so the command that this one waited for may have done the work.
grow_environment() {
  local name program packages new=() advice
  for name; do in_environment "$name" || new+=("$name"); done
  ((${#new[@]} > 0)) || return 0
  packages_for apt_of "${new[@]}"
  advice=${packages[*]:+; or: sudo apt install ${packages[*]}}
  packages_for conda_of "${new[@]}"
  conda_install "${packages[@]}" || die "could not get ${new[*]}, which takes the network once$advice"
  for name in "${new[@]}"; do
    mkdir -p "$environment/for-$name"
    for program in ${programs_of[$name]}; do ln -sf "../bin/$program" "$environment/for-$name/"; done
    echo "${conda_of[$name]}" >"$environment/for-$name/packages"
  done
}

# has NEED: installs nothing, but makes it ready to use if the machine or the environment has it.
has() { ${probe_of[$1]} || { in_environment "$1" && use_from_environment "$1"; }; }

# look_for NEED...: sets missing.
look_for() {
  local name
  missing=()
  for name; do has "$name" || missing+=("$name"); done
}

need() {
  local name missing packages
  look_for "$@"
  packages_for apt_of "${missing[@]}"
  if apt_install "${packages[@]}"; then hash -r && look_for "${missing[@]}"; fi
  ((${#missing[@]} > 0)) || return 0
  for name in "${missing[@]}"; do
    [[ -n ${conda_of[$name]} ]] ||
      die "$name is missing; install it, on Debian or Ubuntu with: sudo apt install ${apt_of[$name]}"
  done
  installing grow_environment "${missing[@]}"
  for name in "${missing[@]}"; do use_from_environment "$name"; done
}

chosen_python=${COURSE_PYTHON:-}

# find_python MODULE...: exports COURSE_PYTHON, the first Python that has them all. Only the
# system's own sees apt's modules, and another may come before it on PATH.
find_python() {
  local python pythons=(${chosen_python:+"$chosen_python"} python3 /usr/bin/python3)
  ! in_environment "$@" || pythons+=("$environment/bin/python3")
  for python in "${pythons[@]}"; do
    if "$python" "$root/common/tools/python_has.py" "$@" &>/dev/null; then
      COURSE_PYTHON=$(command -v -- "$python")
      [[ $COURSE_PYTHON == /* ]] || COURSE_PYTHON=$PWD/$COURSE_PYTHON
      export COURSE_PYTHON
      return
    fi
    # To test the package in any other would mislead.
    [[ $python != "$chosen_python" || " $* " != *' nanobind '* ]] ||
      die "COURSE_PYTHON must be a Python 3.10 or later with its headers, and with: $*"
  done
  return 1
}

need_python() {
  local packages
  find_python "$@" && return
  packages_for apt_of "$@"
  ((${#packages[@]} == $#)) && apt_install "${packages[@]}" && find_python "$@" && return
  installing grow_environment "$@"
  find_python "$@" || die "the Python in $environment cannot import $*; delete that folder and try again"
}

# want_python MODULE...: the same, for a tool that can do without them.
want_python() {
  find_python "$@" && return
  (need_python "$@") && find_python "$@" && return
  need python3
  COURSE_PYTHON=$(command -v python3)
  export COURSE_PYTHON
}

# conda-forge lacks Fortran's linter, so pip puts it beside the other linters.
need_linters() {
  need linters
  [[ -x $environment/bin/fortitude ]] ||
    PIP_ROOT_USER_ACTION=ignore PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0 \
      installing "$environment/bin/python3" -m pip install --quiet 'fortitude-lint==0.10.*' ||
    die "could not get Fortitude, which takes the network once"
}
