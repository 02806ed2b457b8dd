#!/bin/sh
# Needs PKG_CONFIG_PATH to name the installed lib/pkgconfig.
# shellcheck disable=SC2046 # pkg-config prints several words
set -e
cd "$(dirname "$0")"

# [link]
gfortran "$(pkg-config --variable=fortran_source gpurand)" noise.f90 -o noise \
  $(pkg-config --libs gpurand) -Wl,-rpath,"$(pkg-config --variable=libdir gpurand)"
# [/link]
