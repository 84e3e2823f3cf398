#!/usr/bin/env bats
# A short soak on the GPU; see tests/soak.c and tests/soak.sh.
load helpers

setup() {
  require_gpu
  require_cadical
  cd "$BATS_TEST_TMPDIR" || return
}

@test "GPU soak: searches on several threads at once agree with CaDiCaL" {
  run -0 "$BUILD/tests/soak" gpu 0 600 4 3600
  [[ ${lines[-1]} == '600 of 600 formulas '*' 0 faults' ]]
}

@test "GPU soak: a sample passes through the command line" {
  "$ROOT/tests/soak.sh" "$BUILD" gpu 0 4 4 "$(command -v drat-trim)"
}
