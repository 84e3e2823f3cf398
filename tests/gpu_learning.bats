#!/usr/bin/env bats
# Membranes that learn, on the GPU.
load helpers

setup() {
  require_gpu
  cd "$BATS_TEST_TMPDIR" || return
}

holds() { "$BUILD/tests/learning" gpu "$@"; }

@test "GPU learning: agrees with brute force and CaDiCaL" {
  require_cadical
  holds agrees_with_brute_force:200 agrees_with_cadical:200
}

@test "GPU learning: loses no planted model, also through checkpoints" {
  holds finds_planted_models:50 keeps_its_model_through_checkpoints:10 regrows_a_stalled_tree
}

@test "GPU learning: loses no planted model with all warps busy" {
  holds finds_planted_models_with_all_warps:200
}

@test "GPU learning: takes large formulas, and fits itself to the memory" {
  holds takes_thousands_of_variables takes_200000_variables fits_itself_to_the_memory
}

@test "GPU learning: its proofs hold" {
  holds proves_its_refutations:25
  generate pigeonhole 7 >holes.cnf
  proves holes.cnf --engine=membrane --device=gpu --evolution=learning
}

@test "GPU learning: compute-sanitizer finds nothing" {
  command -v compute-sanitizer >/dev/null || skip 'no compute-sanitizer'
  compute-sanitizer --error-exitcode=1 "$BUILD/tests/learning" gpu proves_its_refutations:8 \
    takes_thousands_of_variables
}
