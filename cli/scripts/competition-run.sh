#!/bin/sh
# The run script of a SAT Competition submission. It runs the program that PCUDASAT names, or the
# one built in this source tree, or the one on the PATH.
#
# By default it takes the whole machine and writes a proof. The sequential track allows one core.
# The parallel track asks for no proof, which leaves the solver free to break symmetries.
set -eu
track=
case ${1-} in --sequential | --parallel) track=$1 && shift ;; esac
if [ $# -ne 2 ]; then
  echo "usage: $0 [--sequential | --parallel] INSTANCE OUTPUT-FOLDER" >&2
  exit 1
fi
mkdir -p -- "$2"
PATH=$(dirname "$0")/../../build:$PATH
case $track in
--sequential) set -- --threads=1 --device=cpu --stats="$2/stats.json" -- "$1" "$2/proof.out" ;;
--parallel) set -- --stats="$2/stats.json" -- "$1" ;;
*) set -- --stats="$2/stats.json" -- "$1" "$2/proof.out" ;;
esac
exec "${PCUDASAT:-pcudasat}" "$@"
