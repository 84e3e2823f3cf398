#!/usr/bin/env bats
# The script for Slurm, against mocks of its commands: sbatch runs the array's tasks in turn.
load helpers

mock() {
  printf '#!/bin/bash\n%s\n' "$2" >"mocks/$1"
  chmod +x "mocks/$1"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir mocks
  export PCUDASAT PCUDASAT_OPTIONS=--device=cpu PATH=$PWD/mocks:$PATH
  script=$ROOT/cli/scripts/slurm.sh
  # shellcheck disable=SC2016
  mock sbatch 'echo "$3" >>arrays; tasks=${3#--array=}; cp "${@: -4:1}" copy
    for task in ${tasks//,/ }; do
      [ -e cancelled ] || SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=$task bash copy "${@: -3}"
    done'
  mock squeue true
  mock scancel 'echo "$@" >cancelled'
  generate random 3 150 --ratio 4.6 >unsat.cnf
  "$PCUDASAT" -q --split=3 --output='the shares' unsat.cnf
}

@test "slurm: refutes every share, and submits again only those without an answer" {
  run -20 "$script" 'the shares' --gpus=1
  rm 'the shares/share-2.answer'
  run -20 "$script" 'the shares'
  run -20 "$script" 'the shares'
  [ "$(xargs <arrays)" = '--array=0,1,2 --array=1' ]
}

@test "slurm: cancels the array at the first model" {
  "$PCUDASAT" -q --split=3 --output=out "$ROOT/tests/labelled/formula.cnf"
  run -10 "$script" out
  check_answer SATISFIABLE "$ROOT/tests/labelled/formula.cnf"
  [ "$(cat cancelled)" = 7 ]
}

@test "slurm: submits nothing without a folder, or if the queue cannot be read" {
  run -1 "$script" --help
  [[ $output == *usage:* ]]
  mock squeue false
  run -1 "$script" 'the shares'
  [[ $output == *'cannot read the queue' ]]
  [ ! -e arrays ]
}
