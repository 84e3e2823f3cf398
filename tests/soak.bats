#!/usr/bin/env bats
# Short soaks on the CPU; see tests/soak*.c and soak_kills.py.
load helpers

setup() {
  require_cadical
  cd "$BATS_TEST_TMPDIR" || return
}

@test "soak: every engine agrees with CaDiCaL on formulas of every shape" {
  count=$((${ROUNDS_PERCENT:-0} > 100 ? 2 * ROUNDS_PERCENT : 200))
  run -0 "$BUILD/tests/soak" cpu 0 $count 2 3600
  [[ ${lines[-1]} == "$count of $count formulas "*' 0 faults' ]]
  run ! grep -E '^(random|mixed|circuit|miter|auto|walk).* 0 +[0-9]+ +[0-9]+$' <<<"$output"
}

@test "soak: says how far it got when the time is up" {
  run -0 "$BUILD/tests/soak" cpu 0 1000000 1 0
  [[ ${lines[-1]} == '0 of 1000000 formulas '* ]]
}

@test "soak: whole jobs on a mock GPU find their planted models, through trials and turns" {
  count=$((${ROUNDS_PERCENT:-0} > 100 ? ROUNDS_PERCENT / 4 : 8))
  MOCK_GPUS=- run -0 "$BUILD/tests/mocked_soak" gpu 0 $count 1 3600
  [[ ${lines[-1]} == "$count of $count formulas "*' 0 faults' ]]
}

@test "soak: constants at the ends of their ranges change no answer" {
  count=$((${ROUNDS_PERCENT:-0} > 100 ? ROUNDS_PERCENT : 12))
  run -0 "$BUILD/tests/soak_settings" cpu 0 $count 1 3600
  [[ ${lines[-1]} == "$count of $count formulas "*' 0 faults' ]]
}

@test "soak: killed runs resume to the same answers, and a checkpoint that is spoiled is a fault" {
  ((${ROUNDS_PERCENT:-0} > 100)) || skip 'only under make soak'
  require_gmp
  run -0 "$ROOT/tests/soak_kills.py" --runs 20 --search 0.1 "$PCUDASAT" --device=cpu
  [[ $output == '20 runs killed and resumed, 0 faults'* && -z $(ls) ]]
  # shellcheck disable=SC2016
  run -1 "$ROOT/tests/soak_kills.py" --runs 1 --search 0.1 \
    sh -c 'sed -si "$ d" ./*.icnf 2>/dev/null; exec "$0" "$@"' "$PCUDASAT" --device=cpu
  [[ $output == *' 1 faults'* ]]
}
