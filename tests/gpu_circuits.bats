#!/usr/bin/env bats
# The enumerating strategy on the GPU.

load helpers

setup() {
  require_gpu
}

@test "GPU circuits: agree with brute force, the other strategies and the CPU, and find a needle" {
  "$BUILD/tests/circuits" gpu agrees_with_brute_force:120 agrees_on_larger_circuits:12 \
    finds_a_needle:6 finds_the_same_model_anywhere:12
}

@test "GPU circuits: pass memcheck" {
  command -v compute-sanitizer >/dev/null || skip 'no compute-sanitizer'
  compute-sanitizer --error-exitcode=1 "$BUILD/tests/circuits" gpu finds_the_same_model_anywhere:2
}
