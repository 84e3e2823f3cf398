#!/usr/bin/env bats
# The P system's simulation on the CPU, with every kind of vector register that this one has.
load helpers

@test "every configuration equals the closed form" {
  "$BUILD/tests/psystem_trace" cpu closed-form
}

@test "the worked example comes out line for line" {
  "$BUILD/tests/psystem_trace" cpu example | diff - "$ROOT/tests/psystem/example.trace"
}

@test "a refutation ends with the clock leaving as no" {
  "$BUILD/tests/psystem_trace" cpu refuted | tail -n 4 | diff - "$ROOT/tests/psystem/refuted.trace"
}

@test "counts equal brute force, and models agree, in both modes and across tiles" {
  "$BUILD/tests/psystem_count" cpu random large
}

@test "no variables, no clauses, empty clauses and thousands of literals count right" {
  "$BUILD/tests/psystem_count" cpu edges
}

@test "the hybrid mode counts past 2^32" {
  "$BUILD/tests/psystem_count" cpu past-32-bits
}

@test "cubes, 64 variables and unreadable traces are refused" {
  "$BUILD/tests/psystem_count" cpu refusals
}

@test "an endless run is forecast, and can be stopped" {
  "$BUILD/tests/psystem_count" cpu endless
}
