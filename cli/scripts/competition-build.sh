#!/bin/sh
# The build script of a SAT Competition submission. It installs nothing; arguments go to make.
set -eu
exec make -C "$(dirname "$0")/../.." -j"$(nproc)" "$@"
