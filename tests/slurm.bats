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
  CHECKER=$(printf %q "$BUILD/tests/check_proof")' --lrat'
  script=$ROOT/cli/scripts/slurm.sh
  # shellcheck disable=SC2016
  mock sbatch 'echo "$3" >>arrays; ranges=${3#--array=}; cp "${@: -6:1}" copy
    for range in ${ranges//,/ }; do
      for task in $(seq ${range/-/ }); do
        [ -e cancelled ] || env -u PCUDASAT_OPTIONS -u PCUDASAT_CHECKER -u PCUDASAT_KEEP \
          SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=$task bash copy "${@: -5}"
        echo $? >>statuses
      done
    done'
  mock squeue true
  mock scancel 'echo "$@" >cancelled'
  generate random 3 150 --ratio 4.6 >unsat.cnf
  "$PCUDASAT" -q --no-binary --split=3 --output='the shares' unsat.cnf 'the shares/cover.lrat'
}

@test "slurm: refutes every share, and submits again only those without an answer" {
  run -20 "$script" 'the shares' --gpus=1
  rm 'the shares/share-2.answer'
  run -20 "$script" 'the shares'
  run -20 "$script" 'the shares'
  [ "$(xargs <arrays)" = '--array=0-2 --array=1-1' ]
  [ "$(xargs <statuses)" = '0 0 0 0' ]
}

@test "slurm: its tasks check their proofs and keep them" {
  PCUDASAT_CHECKER=true run -1 "$script" 'the shares'
  [ "$(xargs <statuses)" = '1 1 1' ]
  PCUDASAT_CHECKER=$CHECKER PCUDASAT_KEEP=1 run -20 "$script" 'the shares'
  [[ $output == *'c VERIFIED: '* ]]
  "$BUILD/tests/check_proof" --lrat unsat.cnf 'the shares/joined.lrat'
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

@test "slurm: a count cancels nothing, and adds up" {
  require_gmp
  command -v bc >/dev/null || skip 'no bc'
  "$PCUDASAT" -q --split=3 --output=out "$ROOT/tests/labelled/formula.cnf"
  PCUDASAT_OPTIONS+=' --count'
  run -10 "$script" out
  [ "$output" = "$("$PCUDASAT" -q "$ROOT/tests/labelled/formula.cnf")" ]
  [ ! -e cancelled ]
}

@test "slurm: waits for an array in a hidden partition, also when the queue fails to answer" {
  mock sleep true
  # shellcheck disable=SC2016
  mock squeue 'echo >>asked; [[ " $* " == *" --all "* && ! $SQUEUE_PARTITION ]] || exit 0
    case $(wc -l <asked) in 1 | 3) echo 7_1 ;; 2) exit 1 ;; esac'
  SQUEUE_PARTITION=other run -0 "$script" 'the shares'
  [ "$(wc -l <asked)" -eq 4 ]
  [ ! -e arrays ]
}

@test "slurm: a task fails if its solver does, but not at a time limit" {
  # shellcheck disable=SC2016
  mock solver 'case ${*: -1} in *1.icnf) exit 1 ;; *2.icnf) kill -9 $$ ;; esac'
  PCUDASAT=solver run -1 "$script" 'the shares'
  [ "$(xargs <statuses)" = '1 137 0' ]
}

@test "slurm: thousands of scattered shares fit Slurm's list, and finished ones are not run again" {
  mkdir many
  awk 'BEGIN { for (i = 1; i <= 1500; i++) {
    stem = sprintf("many/share-%04d", i); share = stem ".icnf"; answer = stem ".answer"
    print "c pcudasat-icnf scope share " i "/1500\nc pcudasat-icnf split 5" >share
    if (i % 3 == 0) print "c scope: share " i "/1500 of split 5;\ns UNSATISFIABLE" >answer
    close(share); close(answer) } }'
  # shellcheck disable=SC2016
  mock sbatch 'echo "${3#--array=}" >ranges; PCUDASAT=false SLURM_ARRAY_TASK_ID=1496 "${@: -6}"'
  run -0 "$script" many
  [ "$(wc -c <ranges)" -le 4096 ]
  [[ $(<ranges) == 0-1,3-4,*-1498 ]]
  tr ',-' '\n ' <ranges | xargs -n 2 seq >tasks
  [ "$(awk '$1 % 3 != 2' tasks | wc -l)" -eq 1000 ]
  grep -qx 1496 tasks
  [ ! -e many/share-1497.log ]
}
