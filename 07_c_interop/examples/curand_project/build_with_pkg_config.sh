#!/bin/sh
# Needs PKG_CONFIG_PATH to name the installed lib/pkgconfig.
# shellcheck disable=SC2046 # pkg-config prints several words
set -e
# [build]
gcc host.c -o host $(pkg-config --cflags --libs gpurand-curand)
nvcc device.cu -o device $(pkg-config --cflags --libs gpurand-curand)
# [/build]
