# Bats runs this once, before all suites.

# A version manager's python3 is a script that takes longer to start than most tests take to run.
setup_suite() {
  mkdir "$BATS_SUITE_TMPDIR/bin"
  printf '#!/bin/sh\nexec "%s" "$@"\n' "$(python3 -c 'import sys; print(sys.executable)')" \
    >"$BATS_SUITE_TMPDIR/bin/python3"
  chmod +x "$BATS_SUITE_TMPDIR/bin/python3"
  export PATH=$BATS_SUITE_TMPDIR/bin:$PATH
}
