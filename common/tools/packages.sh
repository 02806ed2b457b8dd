# shellcheck shell=bash
# Gets programs and libraries: from apt where it may be used, or into private conda-forge
# environments. Nothing here touches the network for a thing that is already present.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/gpurand

say() { printf 'course: %s\n' "${1//[[:cntrl:]]/ }" >&2; }
die() { say "$1" && exit 2; }
# Copies its input to standard output. Status 141 means only that the reader has left.
print() { cat 2>/dev/null || (($? == 141)) || die "cannot write the output; is the disk full?"; }
have() { command -v -- "$1" >/dev/null; }
prepend_path() { [[ ! -d $1 || :$PATH: == *:"$1":* ]] || PATH=$1:$PATH; }

# take_turn WORK: locks the file that is open as descriptor 9, until that is closed. Some network
# file systems have no locks, and there the command goes ahead without.
take_turn() {
  flock --nonblock 9 2>/dev/null || (($? != 1)) || {
    say "waiting for another command, which is $1"
    flock 9
  }
}

# installing NAME COMMAND...: runs the command while no other changes $cache/NAME. The installer
# inherits the lock, and so keeps it if only this script is killed.
installing() {
  mkdir -p "$cache" 2>/dev/null || true
  [[ -w $cache ]] || die "cannot write $cache; set XDG_CACHE_HOME to a folder of yours"
  {
    take_turn "installing in $cache/$1"
    "${@:2}"
  } 9>>"$cache/$1.lock"
}

# Fails quietly where apt would need a password. The caller looks again for what it wanted.
apt_install() {
  local package known=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq
    -o Acquire::Retries=1 -o Acquire::http::Timeout=15 -o DPkg::Lock::Timeout=120)
  [[ -z ${COURSE_NO_APT:-} ]] && have apt-get || return 1
  if [[ $(id -u) != 0 ]]; then
    have sudo && sudo -n true 2>/dev/null || return 1
    apt=(sudo -n "${apt[@]}")
  fi
  say "installing with apt (COURSE_NO_APT=1 forbids this): $*"
  # A second update fails at once. The lock is on apt-get itself, which all users share.
  {
    take_turn "using apt"
    "${apt[@]}" update 9<&- || say "apt could not update its lists"
    # One name that this release lacks would make apt refuse them all.
    for package; do
      if apt-cache show "$package" &>/dev/null; then known+=("$package"); fi
    done
    ((${#known[@]} > 0)) && "${apt[@]}" install -y --no-install-recommends "${known[@]}" 9<&-
  } 9<"$(command -v apt-get)" </dev/null >&2
}

find_conda() {
  local program
  # The variables serve where the program is a function of the user's own shell.
  for program in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    command -v -- "$program" && return
  done
}

# The list of packages is written last, so an interrupted environment never counts as made.
conda_environment_is_made() {
  [[ -f $cache/$1/course-packages && $(<"$cache/$1/course-packages") == "${*:2}" ]]
}

# made_path NAME PATH: a path in an environment, or nothing while that is missing or half made.
made_path() { [[ ! -f $cache/$1/course-packages ]] || echo "$cache/$1/$2"; }

# conda_environment NAME PACKAGE...: makes $cache/NAME, unless it is there.
conda_environment() { conda_environment_is_made "$@" || installing "$1" make_conda_environment "$@"; }

make_conda_environment() {
  conda_environment_is_made "$@" && return # by the command that this one waited for
  local conda prefix=$cache/$1
  conda=$(find_conda) ||
    die "install micromamba, mamba or conda (see docs/setup.md); it is needed to get: ${*:2}"
  say "making a private conda-forge environment in $prefix: ${*:2}"
  rm -rf "$prefix"
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "${@:2}" </dev/null >&2 || die "could not make that environment; it needs the network once"
  echo "${*:2}" >"$prefix/course-packages"
}

# For a program whose package has the same name.
need_program() {
  have "$1" || prepend_path "$(made_path "$1" bin)"
  have "$1" || apt_install "$1" || true
  if ! have "$1" && [[ $1 == pandoc ]] && find_conda >/dev/null; then
    conda_environment "$1" "$1"
    prepend_path "$cache/$1/bin"
  fi
  have "$1" || die "$1 is missing; install it, on Debian or Ubuntu with: sudo apt install $1"
}

# Only the system's Python sees Debian's matplotlib, and another may come first on PATH.
python_with_charts() {
  local python
  for python in python3 /usr/bin/python3 "$(made_path charts bin/python3)"; do
    "$python" -c 'import matplotlib' &>/dev/null && echo "$python" && return
  done
  echo python3
}

has_matplotlib() { "$(python_with_charts)" -c 'import matplotlib' &>/dev/null; }

# Without matplotlib a report only lacks its charts.
need_report_tools() {
  need_program python3
  has_matplotlib || apt_install python3-matplotlib || true
}

need_matplotlib() {
  need_report_tools
  has_matplotlib || ! find_conda >/dev/null || conda_environment charts python matplotlib-base
  has_matplotlib || die "pictures need matplotlib: sudo apt install python3-matplotlib, or pip install matplotlib"
}
