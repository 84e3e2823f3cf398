#!/usr/bin/env bats
# The GPU's walk on the emulated GPU, whose warps have 32 lanes.
load helpers

setup() { cd "$BATS_TEST_TMPDIR" || return; }

holds() { timeout 600 "$BUILD/emulated/tests/walk" gpu "$@"; }

@test "emulated walk: scores, weights and counts stay exact, in shared memory and outside" {
  holds keeps_exact_scores:60
}

@test "emulated walk: each rule finds models, also under cubes and folds" {
  holds finds_models:40 folds_palindromes
}

@test "emulated walk: repeats by seed, stops when asked, and names what it cannot take" {
  holds repeats_by_seed stops declines
}

@test "emulated walk: the program finds a model on one GPU, and on both" {
  generate random 3 40 --ratio 3 >random.cnf
  for device in gpu all; do
    run -10 timeout 600 "$BUILD/emulated/pcudasat" --engine=walk --device=$device --memory=8 \
      --set=walk.warps=2 random.cnf
    check_answer SATISFIABLE random.cnf
    [[ $output == *'answered by: walk on GPU'* ]]
  done
}
