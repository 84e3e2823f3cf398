#!/usr/bin/env bats
# The script for GNU parallel, and with it what the script for Slurm shares.
# shellcheck disable=SC2030,SC2031
load helpers

setup() {
  parallel --version 2>/dev/null | grep -q GNU || skip 'no GNU parallel'
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT PCUDASAT_OPTIONS=--device=cpu PARALLEL_HOME=$BATS_TEST_TMPDIR
  script=$ROOT/cli/scripts/parallel.sh
  folder="-it's \$(touch x) {1} [a]*"
  generate random 3 150 --ratio 4.6 >unsat.cnf
  "$PCUDASAT" -q --split=4 --output="$folder" unsat.cnf
}

# wrapped CODE: each job runs the code, with its share's number in $n, before it runs the program.
wrapped() {
  # shellcheck disable=SC2016
  printf '#!/bin/bash\nn=${*: -1} && n=${n: -6:1}\necho $n >>started\n%s\nexec %q "$@"\n' \
    "$1" "$BUILD/pcudasat" >wrapper
  chmod +x wrapper
  PCUDASAT=$PWD/wrapper
}

@test "parallel: refutes every share, each job on a GPU of its own, whatever the folder's name" {
  # shellcheck disable=SC2016
  wrapped 'mkdir gpu$DEFAULT_DEVICE || exit 1; sleep 0.3; rmdir gpu$DEFAULT_DEVICE'
  run -20 "$script" "$folder" 2
  [ "$output" = 's UNSATISFIABLE' ]
  [ "$(sort started | xargs)" = '1 2 3 4' ]
  [ ! -e x ]
}

@test "parallel: runs on other hosts, and reports an option that parallel refuses" {
  # shellcheck disable=SC2016
  printf '#!/bin/bash\ncd / && exec env -i PATH="$PATH" SHELL=/bin/sh HOSTNAME=$1 sh -c "${*:3}"\n' >hop
  chmod +x hop
  run -1 "$script" "$folder" 1 --no-such-option
  run -20 "$script" "$folder" 1 --ssh "$PWD/hop" --sshlogin one,two
  [ -e "$folder/.gpu-one-0" ]
  [ -e "$folder/.gpu-two-0" ]
}

@test "parallel: other hosts check their proofs, and a killed solver starts again" {
  ((${ROUNDS_PERCENT:-0} > 100)) || skip 'only under make soak'
  "$PCUDASAT" -q --no-binary --split=2 --output=out unsat.cnf out/cover.lrat
  # shellcheck disable=SC2016
  printf '#!/bin/bash\nexec env -i PATH="$PATH" SHELL=/bin/sh sh -c "${*:3}"\n' >hop
  chmod +x hop
  # shellcheck disable=SC2016
  wrapped 'if [ $n = 2 ] && mkdir killed; then kill -9 $$; fi'
  sed -i 's/-1} \&\&/-2:1} \&\&/' wrapper
  PCUDASAT_CHECKER="$(printf %q "$BUILD/tests/check_proof") --lrat" \
    run -20 "$script" out 1 --ssh "$PWD/hop" --sshlogin one --workdir "$PWD"
  [[ $output == *'killed on try 1'*'c VERIFIED: '* ]]
  [ "$(xargs <started)" = '1 2 2' ]
}

@test "parallel: stops the rest at the first model" {
  "$PCUDASAT" -q --split=9 --output=out "$ROOT/tests/labelled/formula.cnf"
  # shellcheck disable=SC2016
  wrapped '[ $n = 1 ] || exec sleep 100'
  run -10 --separate-stderr "$script" out 2
  check_answer SATISFIABLE "$ROOT/tests/labelled/formula.cnf"
  [ "$(wc -l <started)" -le 2 ]
}

@test "parallel: a killed solver starts again, and a killed job is taken up by the next run" {
  # shellcheck disable=SC2016
  wrapped 'if [ $n -le 3 ] && [ $n -ge 2 ] && mkdir killed$n 2>/dev/null; then
    if [ $n = 3 ]; then kill -9 $PPID; fi; kill -9 $$; fi'
  run -0 "$script" "$folder" 1
  [[ $output == *'1 of 4 shares are unfinished'*'s UNKNOWN' ]]
  run -20 "$script" "$folder" 1
  [ "$(xargs <started)" = '1 2 2 3 4 3' ]
}

@test "parallel: a missing, foreign or damaged share never gives UNSAT" {
  mv -- "$folder" out
  "$PCUDASAT" -q --split=4 --output=other out/share-1.icnf
  mv out/share-4.icnf spare
  run -1 "$script" out 2
  [[ $output == *'one whole split'* ]]
  cp other/share-4.icnf out
  run -1 "$script" out 2
  [[ $output == *'one whole split'* ]]
  sed '$d' spare >out/share-4.icnf
  run -1 "$script" out 2
  [[ $output == *'not a good checkpoint or share'*'s UNKNOWN' ]]
  run -20 "$script" other 2
  [[ $output == 'c scope: share 1/4;'* ]]
}

@test "parallel: the answers of an earlier split count for nothing" {
  run -20 "$script" "$folder" 2
  rm -- "$folder"/*.icnf "$folder"/*.checkpoint
  "$PCUDASAT" -q --split=4 --output="$folder" "$ROOT/tests/labelled/formula.cnf"
  run -10 "$script" "$folder" 2
}

@test "parallel: a count is the sum over all shares, of any size, whatever was decided before" {
  require_gmp
  command -v bc >/dev/null || skip 'no bc'
  sed '1s/cnf 15/cnf 400/' "$ROOT/tests/labelled/formula.cnf" >wide.cnf
  "$PCUDASAT" -q --split=3 --output=out wide.cnf
  run -10 "$script" out 1
  PCUDASAT_OPTIONS+=' --count'
  run -10 "$script" out 2
  [ "$output" = "$("$PCUDASAT" -q wide.cnf)" ]
  run -20 "$script" "$folder" 2
  [ "$output" = "$("$PCUDASAT" -q unsat.cnf)" ]
  "$PCUDASAT" -q --no-simplify --project=1-9,400 --split=3 --output=projected wide.cnf
  run -10 "$script" projected 2
  [ "$output" = "$("$PCUDASAT" -q --project=1-9,400 wide.cnf)" ]
  rm out/share-2.count.*
  wrapped 'exit 0'
  run -0 "$script" out 2
  [ "$output" = $'c o 1 of 3 shares are unfinished; the same command goes on with them\ns UNKNOWN' ]
  PCUDASAT_OPTIONS+=' --no-count'
  run -10 "$script" out 2
  check_answer SATISFIABLE wide.cnf
}

@test "parallel: options that make no sense for a job are refused before any starts" {
  wrapped ''
  for option in --all --estimate --split=2 --checkpoint=c --stats=s '-s 2' -qs2 --help --device=1; do
    PCUDASAT_OPTIONS="-t 9 $option" run -1 "$script" "$folder" 2
    [[ $output == 'parallel.sh: error: PCUDASAT_OPTIONS: '* ]]
  done
  [ ! -e started ]
  PCUDASAT_OPTIONS=--nonsense run -1 "$script" "$folder" 2
  [ "$(grep -c 'error: .*--nonsense' <<<"$output")" -eq 1 ]
}

@test "parallel: the summary names jobs without a GPU, and solvers that crash" {
  # shellcheck disable=SC2016
  wrapped '[ $n -gt 2 ] || echo "c going on without the GPU: it is away"; [ $n != 4 ] || kill -9 $$'
  run -1 "$script" "$folder" 2
  [[ $output == *'c 2 of 4 shares ran on the CPU, without a GPU: it is away'* ]]
  [[ $output == *'error: the solver of share-4.icnf ended with status 137'*'s UNKNOWN' ]]
}

@test "parallel: OpenMP's variables take no threads away, and --threads is heeded" {
  # shellcheck disable=SC2016
  printf '#!/bin/sh\necho "${OMP_NUM_THREADS:-${OMP_THREAD_LIMIT:-6}}"\n' >nproc
  chmod +x nproc
  PATH=$PWD:$PATH OMP_NUM_THREADS=1 OMP_THREAD_LIMIT=1 run -20 "$script" "$folder" 2
  grep -q 'CPU (3 threads' -- "$folder/share-1.answer"
  rm -- "$folder"/share-1.{answer,checkpoint}
  PCUDASAT_OPTIONS+=' --threads=5'
  run -20 "$script" "$folder" 2
  grep -q 'CPU (5 threads' -- "$folder/share-1.answer"
}
