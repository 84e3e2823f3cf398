#!/usr/bin/env bats
# LRAT and compressed proofs from the command line. proof.c and learning.c have the seeded formulas.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS=--device=cpu
  generate pigeonhole 6 >holes.cnf
}

# check_lrat FORMULA PROOF: our checker accepts the proof, and so does cake_lpr if it is at hand.
check_lrat() {
  "$BUILD/tests/check_proof" --lrat "$1" "$2"
  if command -v cake_lpr >/dev/null && grep -q '^p cnf' "$1"; then
    [ "$(cake_lpr "$1" "$2")" = 's VERIFIED UNSAT' ]
  fi
}

gives_lrat() {
  run -20 "$PCUDASAT" --lrat "${@:2}" "$1" proof
  check_lrat "$1" proof
}

# bats test_tags=long
@test "lrat checker: takes units and RAT in either format, and nothing that some checker refuses" {
  printf 'p cnf 3 5\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n3 3 1 0\n' >four.cnf
  while IFS='|' read -r steps verdict; do
    printf %b "$steps" >proof
    run "$BUILD/tests/check_proof" --lrat four.cnf proof
    [[ $output == *"$verdict"* ]]
    [ "$status" -eq "$([ "$verdict" = VERIFIED ] && echo 0 || echo 1)" ]
  done <<'END'
6 2 0 1 2 0\n6 d 1 2 0\n7 0 6 3 4 0\n|VERIFIED
a\x0c\x04\x00\x02\x04\x00d\x02\x00a\x0e\x00\x0c\x06\x08\x00|VERIFIED
6 1 0 -2 1 -4 3 0\n7 0 6 2 4 0\n|VERIFIED
6 3 0 0\n|no empty clause
6 1 0 -2 1 0\n|does not follow
6 1 0 -2 -4 3 0\n|does not follow
6 -3 0 0\n|does not follow
6 2 0 1 0\n|does not follow
6 0 0\n|does not follow
6 2 0 3 1 2 0\n|out of place
6 2 0 1 2 4 0\n|out of place
6 1 0 5 1 3 0\n|out of place
5 d 1 0\n6 2 0 1 2 0\n|out of place
5 d 1 1 0\n|not there
7 2 0 1 2 0\n|out of turn
6 2 2 0 1 2 0\n|variable twice
6 2 -2 0 0\n|variable twice
6 2 0 1 2 0\n7 0 6 3 4 0\n7 d 1 0\n|after the empty clause
c remark\n|malformed
6 4 0 0\n|malformed
6 2 0 1 6 0\n|malformed
END
}

# bats test_tags=long
@test "lrat: from each strategy and from the race, in binary and as text" {
  for options in --evolution={probing,slicing,learning}\ --engine=membrane --set=lrat.head_start=0; do
    # shellcheck disable=SC2086
    gives_lrat holes.cnf $options
    [[ $output == *"proof: $(wc -c <proof) bytes of binary LRAT"* ]]
    # shellcheck disable=SC2086
    gives_lrat holes.cnf $options --no-binary
    [[ $(tail -n 1 proof) == [0-9]*' 0 '*' 0' ]]
  done
}

# bats test_tags=long
@test "lrat: from CDCL and from simplifying, also in small windows and on several threads" {
  require_cadical
  generate random 3 130 --ratio 4.8 >random.cnf
  parity_chains 12 | tail -n +3 | cat <(echo 'p cnf 38 100') <(printf '%s 0\n' 13 26 25 -38) - >chains.cnf
  awk 'NR == 1 { $3 *= 30000 } NR > 1 { for (i = 1; i < NF; i++) $i *= 30000 } 1' holes.cnf >far.cnf
  for formula in random.cnf chains.cnf far.cnf; do
    gives_lrat $formula --set=lrat.head_start=100
    [[ $output == *'answered by: cdcl'* ]]
    gives_lrat $formula --engine=cdcl --threads=3 --set=lrat.window=0.01,lrat.thread_lemmas=9
    gives_lrat $formula --engine=membrane --evolution=learning --threads=2
  done
}

# bats test_tags=long
@test "lrat: of formulas that need no search, with repeated literals and tautologies" {
  for body in '0 1\n0' '2 2\n1 2 0\n0' '1 2\n1 1 0\n-1 0' '2 4\n1 -1 0\n2 2 0\n-2 1 0\n-1 -2 -1 0'; do
    printf 'p cnf %b\n' "$body" >plain.cnf
    gives_lrat plain.cnf
    gives_lrat plain.cnf --engine=membrane --evolution=learning
    if works --engine=cdcl; then gives_lrat plain.cnf --engine=cdcl; fi
  done
}

# bats test_tags=long
@test "lrat: a name implies it, and it goes through a pipe or between the lines of the output" {
  run -20 "$PCUDASAT" holes.cnf proof.LRAT
  check_lrat holes.cnf proof.LRAT
  run -20 "$PCUDASAT" --lrat holes.cnf >(cat >copy)
  wait $!
  check_lrat holes.cnf copy
  generate pigeonhole 7 >more.cnf
  "$PCUDASAT" --lrat --trace --set=lrat.window=0.1 more.cnf - >log || [ $? -eq 20 ]
  [ "$(tail -n 1 log)" = 's UNSATISFIABLE' ]
  grep -v '^[cs] ' log >copy
  check_lrat more.cnf copy
}

# bats test_tags=long
@test "lrat: a raced search that gives up its proof runs again" {
  ((${ROUNDS_PERCENT:-0} > 100)) || skip 'only under make soak'
  generate pigeonhole 7 >hard.cnf
  for evolution in slicing learning; do
    gives_lrat hard.cnf --evolution=$evolution --set=race.head_start=100,lrat.head_start=0,proof.budget=0.001
    [[ $output == *'runs again'* ]]
  done
}

# bats test_tags=long
@test "lrat: a model needs none, and a failed write is an error with no answer" {
  run -10 "$PCUDASAT" "$ROOT/tests/labelled/formula.cnf" proof.lrat
  refused 'No space left' --lrat holes.cnf /dev/full
  generate pigeonhole 12 >endless.cnf
  refused 'No space left' --lrat --engine=membrane --evolution=probing --no-tune --set=lrat.window=0.01 \
    endless.cnf /dev/full
}

# bats test_tags=long
@test "lrat: Lean's command line gives the verdict first, and the model next" {
  require_cadical
  lean=(proof --lrat --binary=false --quiet --shrink=0 --unsat)
  run -20 "$PCUDASAT" holes.cnf "${lean[@]}"
  [ "$output" = 's UNSATISFIABLE' ]
  [[ $(head -n 1 proof) == "$(awk '/^p/ { print $4 + 1 }' holes.cnf) "* ]]
  check_lrat holes.cnf proof
  run -10 "$PCUDASAT" "$ROOT/tests/labelled/formula.cnf" "${lean[@]}"
  [[ $output == $'s SATISFIABLE\nv '* ]]
}

@test "compressed: a proof's name says how" {
  gzip -c holes.cnf | "$PCUDASAT" | grep -q '^s UNSAT' || {
    refused 'needs a build with' holes.cnf proof.gz
    return
  }
  for pair in gz:gzip xz:xz ZST:zstd bz2:bzip2 lzma:lzma; do
    run -20 "$PCUDASAT" holes.cnf "proof.${pair%:*}"
    [[ $output == *"proof: $(wc -c <"proof.${pair%:*}") bytes"* ]]
    "${pair#*:}" -dc <"proof.${pair%:*}" >proof
    check_proof holes.cnf proof
  done
  run -20 "$PCUDASAT" --no-binary --engine=membrane holes.cnf proof.lrat.gz
  gzip -d proof.lrat.gz
  check_lrat holes.cnf proof.lrat
  ln -s /dev/full full.zst
  refused 'No space left' holes.cnf full.zst
}
