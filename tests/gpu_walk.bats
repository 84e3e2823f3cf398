#!/usr/bin/env bats
# Local search on the GPU.
load helpers

setup() {
  require_gpu
  cd "$BATS_TEST_TMPDIR" || return
}

holds() { timeout 600 "$BUILD/tests/walk" gpu "$@"; }

@test "GPU walk: each rule finds models, and keeps its scores exact" {
  holds finds_models:200 keeps_exact_scores:100 folds_palindromes
}

@test "GPU walk: solves large random formulas and colourings" {
  holds solves_large_formulas solves_colourings
}

@test "GPU walk: repeats by seed, stops when asked, and names what it cannot take" {
  holds repeats_by_seed stops declines
}

@test "GPU walk: the program finds a good partition for w(2;3,16) at 237" {
  generate waerden 3 16 237 >waerden.cnf
  run -10 timeout 600 "$PCUDASAT" --engine=walk --device=gpu waerden.cnf
  check_answer SATISFIABLE waerden.cnf
  [[ $output == *'answered by: walk on GPU'* ]]
}

@test "GPU walk: compute-sanitizer finds nothing" {
  command -v compute-sanitizer >/dev/null || skip 'no compute-sanitizer'
  compute-sanitizer --error-exitcode=1 "$BUILD/tests/walk" gpu finds_models:10 keeps_exact_scores:20
}
