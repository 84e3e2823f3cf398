#!/bin/sh
# The run script of a SAT Competition submission. PCUDASAT may name the program.
set -eu
if [ $# -ne 2 ]; then
  echo "usage: $0 INSTANCE OUTPUT-FOLDER" >&2
  exit 1
fi
exec "${PCUDASAT:-$(dirname "$0")/../../build/pcudasat}" --stats="$2/stats.json" -- "$1"
