#!/usr/bin/env bats
# Symmetries, with the search on the GPU.
load helpers

setup() {
  require_gpu
  cd "$BATS_TEST_TMPDIR" || return
}

@test "GPU symmetry: answers agree with brute force, also after stops" {
  "$BUILD/tests/symmetry" gpu agrees_with_brute_force:200 resumes_to_the_same_answer:600
}

@test "GPU symmetry: both sides of a van der Waerden number" {
  generate waerden 3 13 159 >below.cnf
  run -10 "$PCUDASAT" --engine=membrane --device=gpu below.cnf
  check_answer SATISFIABLE below.cnf
  generate waerden 3 13 160 >at.cnf
  run -20 "$PCUDASAT" --engine=membrane --device=gpu --stats=stats at.cnf
  check_stats stats 'symmetries == 1'
}
