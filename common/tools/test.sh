# shellcheck shell=bash disable=SC2154 # build.sh has the variables
# ./course test and ./course build. A test's labels say what to get and to build for it.

# A program may be out of reach, as on a machine with no network. That must not stop other tests.
do_without() {
  say "so the tests that use $1 will be skipped"
  export COURSE_LACKS="${COURSE_LACKS:-} $1"
}

# get_tools TOOL...: the names that tests give as TOOLS, in common/cmake/tests.cmake.
get_tools() {
  local tool modules=()
  for tool; do
    case $tool in
      scipy) modules+=(scipy) ;;
      charts) modules+=(matplotlib) ;;
      package) modules+=(numpy scipy pytest nanobind) ;;
      pkg-config) need pkg-config ;;
      *) if (need "$tool"); then need "$tool"; else do_without "$tool"; fi ;;
    esac
  done
  need_python "${modules[@]}"
}

use_build() { if [[ $1 == card ]]; then use_card; else use_practice_gpu; fi; }

# The tests' Python may have changed since CMake last ran.
build_for_tests() {
  if ! grep -qxF "COURSE_PYTHON:FILEPATH=$COURSE_PYTHON" "$build_dir/CMakeCache.txt"; then
    with_lock run_cmake "-DCOURSE_PYTHON:FILEPATH=$COURSE_PYTHON"
    touch "$build_dir/gpu.stamp" # that run of CMake was not by hand
  fi
  build "$@"
}

# Configures both builds, and lets one run of CTest in the card's have the tests of both.
join_builds() {
  use_practice_gpu
  build
  export COURSE_PRACTICE_BUILD=$build_dir
  need benchmark
  use_card
  build
}

# prepare_tests EVERYTHING CTEST_OPTION...: gets and builds what the chosen tests need.
prepare_tests() {
  local labels gpu wanted tests_dir=$build_dir
  labels=$(ctest --test-dir "$tests_dir" --print-labels "${@:2}") || die "CTest refused the options"
  mapfile -t wanted < <(sed -n 's/^  get://p' <<<"$labels")
  get_tools "${wanted[@]}"
  for gpu in practice card; do
    use_build $gpu
    mapfile -t wanted < <(sed -n "s/^  build_$gpu://p" <<<"$labels")
    if [[ -n $1 ]]; then
      build_for_tests all "${wanted[@]}" # which may lie outside `all`, as stored answers do
    elif [[ -n ${COURSE_PRACTICE_BUILD:-} || $build_dir == "$tests_dir" ]]; then
      build_for_tests "${wanted[@]}"
    fi
  done
  build_dir=$tests_dir
}

course_build() {
  no_arguments "$@"
  join_builds
  prepare_tests everything
}

course_test() {
  local argument options=() everything='' by_name='' choice=() status=0
  for argument; do
    case $argument in
      --require-gpu) export COURSE_REQUIRE_GPU=1 ;;
      --all) everything=yes ;;
      --cpu) export CUDA_VISIBLE_DEVICES='' ;;
      -R* | --tests-regex* | -L | --label-regex*) by_name=yes && options+=("$argument") ;;
      *) options+=("$argument") ;;
    esac
  done
  [[ " $* " != *" --cpu "* || " $* " != *" --require-gpu "* ]] || die "choose --cpu or --require-gpu"
  choose_gpu "$@"
  build # which also gets CTest
  # An older CTest ignores an option that it doesn't know, such as a misspelt --require-gpu.
  for argument in "${options[@]}"; do
    [[ $argument != --* || $(ctest --help) == *[\ ,]"${argument%%=*}"[[:space:],=\[]* ]] ||
      die "neither test nor ctest has the option '$argument'"
  done

  # Most tests are in both builds. Those of the other GPU are left out, unless --all has a card.
  unset COURSE_PRACTICE_BUILD
  if [[ -z $everything$by_name ]]; then
    choice=(-L '^quick$')
  else
    if [[ $preset == practice ]]; then
      choice=(-L '^for_practice$')
    elif [[ -z $everything ]]; then
      choice=(-L '^for_card$')
    fi
    join_builds
  fi
  [[ -z $by_name ]] || everything=''
  if [[ " $* " == *" -N "* ]]; then # CTest would also say, at length, that they are not built yet
    ctest --test-dir "$build_dir" "${choice[@]}" "${options[@]}" | grep -E '^ *(Total )?Test' | print
    exit
  fi
  prepare_tests "$everything" "${choice[@]}" "${options[@]}"
  ctest --test-dir "$build_dir" --output-on-failure --no-tests=error --no-label-summary \
    --parallel "$CMAKE_BUILD_PARALLEL_LEVEL" "${choice[@]}" "${options[@]}" || status=1
  echo | print # CTest does not notice a full disk
  exit "$status"
}
