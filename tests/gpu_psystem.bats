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
  "$BUILD/tests/psystem_count" gpu random large edges past-32-bits endless
}
