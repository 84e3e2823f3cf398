#!/usr/bin/env bats
# Counts and lists of models from the GPU.
load helpers

setup() {
  require_gpu
  cd "$BATS_TEST_TMPDIR" || return
}

@test "GPU count: lists agree with brute force" {
  "$BUILD/tests/count" gpu lists_each_model_once:100
}

@test "GPU count: large totals, and queens on the GPU alone and after a start on the CPU" {
  require_gmp
  "$BUILD/tests/count" gpu totals_any_size
  generate queens 12 >queens.cnf
  counts 14200 --device=gpu --evolution=probing queens.cnf
  counts 14200 --device=gpu --evolution=slicing queens.cnf
  generate queens 14 >queens.cnf
  counts 365596 --threads=2 queens.cnf
}

@test "GPU count: projections agree with brute force, and with the CPU on a large tree" {
  require_gmp
  "$BUILD/tests/projection" gpu projects_like_brute_force:40 finds_hard_witnesses:10 splits_on_shown_variables:5
  generate subsets 40 13 >subsets.cnf
  for option in --evolution=probing --evolution=slicing --no-simplify; do
    counts 25991 --engine=membrane --device=gpu $option subsets.cnf
  done
}

@test "GPU count: --all gives each placement of the queens once" {
  generate queens 10 >queens.cnf
  "$PCUDASAT" --all queens.cnf | grep '^v' | sort >models
  [ "$(wc -l <models)" -eq 724 ]
  [ -z "$(uniq -d models)" ]
}
