#!/bin/sh
# Needs PKG_CONFIG_PATH to name the installed lib/pkgconfig.
# shellcheck disable=SC2046 # pkg-config prints several words
set -e
gcc -std=c99 -pedantic-errors -Wall -Wextra -Werror -fsyntax-only words.c $(pkg-config --cflags gpurand)

# [link]
gcc words.c -o words $(pkg-config --cflags --libs gpurand) \
  -Wl,-rpath,"$(pkg-config --variable=libdir gpurand)"

gcc words.c -o words_static -Wl,--as-needed -l:libgpurand.a \
  $(pkg-config --static --cflags --libs gpurand)
# [/link]
