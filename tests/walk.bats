#!/usr/bin/env bats
# Local search on the CPU. A broken walk never ends, hence the generous timeout.
load helpers

setup() { cd "$BATS_TEST_TMPDIR" || return; }

holds() { timeout 600 "$BUILD/tests/walk" cpu "$@"; }

@test "walk: each rule finds a model of satisfiable formulas of mixed shapes, also under cubes" {
  holds finds_models:1000
}

@test "walk: scores, weights and counts stay exact through flips and divisions" {
  holds keeps_exact_scores:150
}

@test "walk: a variant keeps a model, and the way back falsifies nothing more" {
  holds variants_keep_their_models:1000
}

@test "walk: folds colourings into palindromes" {
  holds folds_palindromes
}

@test "walk: solves large random formulas of each width" {
  holds solves_large_formulas
}

# bats test_tags=long
@test "walk: solves colourings that need another setting than the first" {
  holds solves_colourings
}

@test "walk: the same seed gives the same model, with or without a pause" {
  holds repeats_by_seed
}

@test "walk: stops when asked, and never refutes" {
  holds stops
}

@test "walk: names an empty clause, and too little memory" {
  holds declines
}

@test "walk: a stopped run says how few clauses it has falsified" {
  generate pigeonhole 4 >holes.cnf
  for limit in 0.1 2 40; do # a busy machine may not get to a step in time
    run -0 "$PCUDASAT" --engine=walk -t $limit --stats=stats holes.cnf
    [[ $output != *'c flips:'* ]] || break
  done
  [[ $output == *'c best assignment: falsifies 1 of 45 clauses'* ]]
  check_stats stats 'falsified == 1 and seconds["evolution"] > 0'
}
