#!/usr/bin/env bats
# make install and uninstall, of the program as it is built.
load helpers

# The program counts as up to date, since the variables that it was built with are not known here.
make_here() { MAKEFLAGS='' make -s -C "$ROOT" -o all BUILD="$BUILD" "$@"; }

@test "install honours DESTDIR and PREFIX, and uninstall removes all of it" {
  command -v make || skip 'no make'
  stage="$BATS_TEST_TMPDIR/Ann's  stage"
  make_here install DESTDIR="$stage" PREFIX=/opt/sat
  cmp "$ROOT/man/pcudasat.1" "$stage/opt/sat/share/man/man1/pcudasat.1"
  cmp "$ROOT/man/pcudasat-formats.5" "$stage/opt/sat/share/man/man5/pcudasat-formats.5"
  cd "$BATS_TEST_TMPDIR"
  printf 'p cnf 1 2\n1 0\n-1 0\n' >unsat.cnf
  PATH=$stage/opt/sat/bin:$PATH run -20 "$stage/opt/sat/share/pcudasat/competition-run.sh" unsat.cnf .
  make_here uninstall DESTDIR="$stage" PREFIX=/opt/sat
  [ -z "$(find "$stage" -type f)" ]
}

@test "a tilde that the shell has left in PREFIX is the home folder" {
  command -v make || skip 'no make'
  export HOME=$BATS_TEST_TMPDIR
  make_here install 'PREFIX=~/.local'
  "$HOME/.local/bin/pcudasat" --version
  make_here uninstall 'PREFIX=~/.local'
  [ ! -e "$HOME/.local/share/pcudasat" ]
  run -0 make_here uninstall 'PREFIX=~/.local'
  [ -z "$output" ]
}
