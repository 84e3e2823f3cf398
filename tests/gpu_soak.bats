#!/usr/bin/env bats
# Short soaks on the GPU; see tests/soak.c and soak_jobs.c.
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

@test "GPU soak: whole jobs find their planted models, through trials and turns" {
  run -0 "$BUILD/tests/soak_jobs" gpu 0 60 4 3600
  [[ ${lines[-1]} == '60 of 60 formulas '*' 0 faults' ]]
}
