#!/bin/bash
# Runs a sample of the formulas of tests/soak.c through the command line, and checks each answer,
# model and proof. CHECKER is drat-trim or a program like it; under cubes, or if it is empty, the
# proof goes to tests/check_proof. The files of a fault stay in the current folder.
set -uo pipefail

if [ $# -ne 6 ]; then
  echo "usage: $0 BUILD cpu|gpu FIRST COUNT JOBS CHECKER" >&2
  exit 2
fi
export BUILD=$1 DEVICE=$2 CHECKER=$6 TESTS
TESTS=$(dirname "$0")

# The race, the search alone with each form of proof, and the race with all engines from the start.
solve() {
  local turns=('--engine=auto' '--engine=membrane' '--engine=membrane --no-binary' '--sat')
  PCUDASAT_OPTIONS=${turns[$1 % ${#turns[@]}]} \
    "$BUILD/pcudasat" -t 600 --device="$DEVICE" "$2.cnf" "$2.drat" >"$2.log"
}

# Prints what was checked.
check() {
  local name=soak-$1 answer cubes status=0
  "$BUILD/tests/soak" write "$1" >"$name.cnf" || return
  read -r _ answer _ <"$name.cnf"
  cubes=$(grep -c '^a ' "$name.cnf")
  solve "$1" "$name" || status=$?
  case $answer$status,$cubes,$CHECKER in
  SAT,10,0,*)
    python3 -S "$TESTS/support/check_answer.py" SATISFIABLE "$name.cnf" <"$name.log" && echo models ;;
  SAT,10,*) echo 'satisfiable under cubes' ;;
  UNSAT,20,0,?*)
    [[ $("$CHECKER" "$name.cnf" "$name.drat") == *'s VERIFIED'* ]] &&
      echo "proofs verified by ${CHECKER##*/}" ;;
  UNSAT,20,*)
    "$BUILD/tests/check_proof" "$name.cnf" "$name.drat" >>"$name.log" &&
      echo 'proofs verified by check_proof' ;;
  *) false ;;
  esac && rm "$name".{cnf,drat,log}
}

export -f solve check
# shellcheck disable=SC2016
seq "$3" $(($3 + $4 - 1)) |
  xargs -n 1 -P "$5" bash -c 'check "$0" || { echo "FAULT in soak-$0.cnf"; false; }' | sort | uniq -c
