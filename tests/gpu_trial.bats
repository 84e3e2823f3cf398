#!/usr/bin/env bats
# The trials on parts of a GPU, and the turns that learning and the walk take there.
load helpers

setup() {
  require_gpu
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS="--device=gpu --stats=stats --time=100 -v --set=race.head_start=100"
}

@test "GPU trials: tuning mends bad constants" {
  "$BUILD/tests/trial" gpu mends_bad_constants
}

@test "GPU trials: a count and a proof stay right through restarts" {
  generate queens 10 >queens.cnf
  run -10 "$PCUDASAT" --set="$EAGER_TRIALS" --no-simplify --count queens.cnf
  [[ $output == *'starting anew'*'exact arb int 724' ]]
  generate waerden 3 9 77 >waerden.cnf
  proves waerden.cnf --set="$EAGER_TRIALS"
  [[ $output == *'starting anew'* ]]
}

@test "GPU turns: learning and the walk each win where look-ahead cannot" {
  parity_chains 300 >chains.cnf
  proves chains.cnf --no-simplify --set=learning.membranes=8
  check_stats stats 'strategy == "learning"'
  generate random 3 1500 --ratio 4 >loose.cnf
  run -10 "$PCUDASAT" --set=challenge.plain_learning=1e-9 loose.cnf
  check_answer SATISFIABLE loose.cnf
  check_stats stats 'engine == "walk" and "GPU" in device'
}
