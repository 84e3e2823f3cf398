#!/bin/sh
# The build script of a SAT Competition submission. It installs nothing; arguments go to make.
set -eu
exec make -C "$(dirname "$0")/../.." -j"$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)" "$@"
