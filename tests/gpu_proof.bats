#!/usr/bin/env bats
# Proofs from the GPU.
load helpers

setup() {
  require_gpu
  cd "$BATS_TEST_TMPDIR" || return
}

@test "GPU proof: hundreds of seeded formulas and cubes, under both strategies" {
  "$BUILD/tests/proof" gpu proves_odd_formulas:50 proves_hard_formulas:50 proves_cubes:25
}

@test "GPU proof: from the search alone with either strategy, and from the race" {
  generate random 3 190 --ratio 4.6 >random.cnf
  proves random.cnf --engine=membrane --evolution=probing
  proves random.cnf --engine=membrane --evolution=slicing --no-binary
  generate random 5 45 --ratio 23 >wide.cnf
  proves wide.cnf --device=gpu --stats=stats.json
  check_stats stats.json 'engine == "cdcl" or "CPU" not in device'
}
