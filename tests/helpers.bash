# Loaded by every suite. BUILD names the build folder under test.
# shellcheck disable=SC2034
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PCUDASAT=$BUILD/pcudasat
SHARED=${SHARED:-$ROOT/../shared}
unset PCUDASAT_OPTIONS DEFAULT_DEVICE

require_gpu() {
  local status=0
  echo 'p cnf 0 0' | "$PCUDASAT" --device=gpu >/dev/null 2>&1 || status=$?
  [ "$status" -eq 10 ] || skip 'no GPU'
}

require_shared() {
  [ -d "$SHARED/cnf" ] || skip 'no ../shared/cnf'
}
