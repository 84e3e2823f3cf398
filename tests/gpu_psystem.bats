#!/usr/bin/env bats
# The P system's simulation on a GPU, against the same oracles as on the CPU.
load helpers

setup() {
  require_gpu
}

@test "every configuration on the GPU equals the closed form" {
  "$BUILD/tests/psystem_trace" gpu closed-form
}

@test "the worked example comes out line for line on the GPU" {
  "$BUILD/tests/psystem_trace" gpu example | diff - "$ROOT/tests/psystem/example.trace"
}

@test "the GPU's counts equal brute force, its models equal the CPU's, and it can be stopped" {
  "$BUILD/tests/psystem_count" gpu random:150 large:6 edges past-32-bits endless
}

@test "-s 1 and -s 2 run on the GPU that DEFAULT_DEVICE names" {
  for mode in 1 2; do
    run -10 env DEFAULT_DEVICE=0 "$PCUDASAT" -s "$mode" -f "$ROOT/tests/psystem/example.cnf" -v 1
    [[ $output == *'c device: GPU 0 '*$'\ns SATISFIABLE\nv -1 2 0' ]]
  done
}
