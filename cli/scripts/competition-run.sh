#!/bin/sh
# The run script of a SAT Competition submission. It runs the program that PCUDASAT names, or the
# one built in this source tree, or the one on the PATH.
set -eu
if [ $# -ne 2 ]; then
  echo "usage: $0 INSTANCE OUTPUT-FOLDER" >&2
  exit 1
fi
mkdir -p -- "$2"
PATH=$(dirname "$0")/../../build:$PATH
exec "${PCUDASAT:-pcudasat}" --stats="$2/stats.json" -- "$1" "$2/proof.out"
