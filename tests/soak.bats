#!/usr/bin/env bats
# A short soak on the CPU; see tests/soak.c and tests/soak.sh.
load helpers

setup() {
  require_cadical
  cd "$BATS_TEST_TMPDIR" || return
}

@test "soak: every engine agrees with CaDiCaL on formulas of every shape" {
  count=$((${ROUNDS_PERCENT:-0} > 100 ? 2 * ROUNDS_PERCENT : 200))
  run -0 "$BUILD/tests/soak" cpu 0 $count 2 3600
  [[ ${lines[-1]} == "$count of $count formulas "*' 0 faults' ]]
  run ! grep -E '^(random|mixed|circuit|miter|membranes, auto|walk).* 0 +[0-9]+ +[0-9]+$' <<<"$output"
}

@test "soak: says how far it got when the time is up" {
  run -0 "$BUILD/tests/soak" cpu 0 1000000 1 0
  [[ ${lines[-1]} == '0 of 1000000 formulas '* ]]
}

@test "soak: a sample passes through the command line, unless the checker rejects a proof" {
  run -0 "$ROOT/tests/soak.sh" "$BUILD" cpu 0 16 2 "$(command -v drat-trim)"
  [[ $output == *models*'proofs verified'* ]]
  [ -z "$(ls)" ]
  run ! "$ROOT/tests/soak.sh" "$BUILD" cpu 0 8 2 true
  [[ $output =~ FAULT\ in\ (soak-[0-9]+\.cnf) ]]
  grep -q '^c UNSAT' "${BASH_REMATCH[1]}"
}
