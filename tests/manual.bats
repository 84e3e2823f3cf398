#!/usr/bin/env bats
# The manual's worked example, as it stands there.
load helpers

# block SCRIPT: the lines of the example's displays, through `sed -n SCRIPT`.
block() {
  sed -n '/^\.Sh A WORKED EXAMPLE/,/^\.Sh [^A]/p' "$ROOT/man/pcudasat.1" |
    sed -n '/^\.Bd/,/^\.Ed/{/^\./!p}' | sed 's/\\-/-/g' | sed -n "$1"
}

@test "manual: the worked example prints what it shows" {
  require_gmp
  cd "$BATS_TEST_TMPDIR"
  mkdir bin
  ln -s "$PCUDASAT" bin/pcudasat
  ln -s "$(command -v drat-trim || echo "$BUILD/tests/check_proof")" bin/drat-trim
  block '1,/^}/p' >colour.awk
  block 's/^\$ //p' >commands
  block '1,/^}/d; /^\$ /!p' >expected
  [ "$(wc -l <commands)" -ge 8 ]
  PATH=$PWD/bin:$PATH sh commands | tr -d '\r' | diff expected -
}
