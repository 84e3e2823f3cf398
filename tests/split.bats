#!/usr/bin/env bats
# --split, and the proofs of shares.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$ROOT"/tests/labelled/* .
  generate random 3 200 --ratio 4.6 >unsat.cnf
}

@test "split: every share is refuted, and says that this is about itself alone" {
  run -0 "$PCUDASAT" --split=12 --output=out --stats=out/stats unsat.cnf
  check_answer UNKNOWN
  check_stats out/stats '(stopped, scope) == ("split", "whole formula")'
  [ "$(echo out/*.icnf)" = "$(echo out/share-{01..12}.icnf)" ]
  for share in out/*.icnf; do run -20 "$PCUDASAT" --stats=stats "$share"; done
  [[ $output == *'c scope: share 12/12 of split '*'about that share alone'* ]]
  check_stats stats 'scope == "share 12/12"'
  run -0 "$PCUDASAT" --split=4 --output=finer out/share-03.icnf
  run -20 "$PCUDASAT" --stats=stats finer/share-2.icnf
  check_stats stats 'scope == "share 3/12 2/4"'
}

# bats test_tags=long
@test "split: counts add up over shares, empty ones and those of a checkpoint too" {
  require_gmp
  export PCUDASAT_OPTIONS=--no-simplify # or the host would count these
  generate random 3 80 --ratio 3.5 | sed '1s/cnf 80/cnf 190/' >loose.cnf
  "$PCUDASAT" -q --split=5 --output=out loose.cnf
  "$PCUDASAT" -q --split=3 --output=finer out/share-5.icnf
  counts "$(sum_counts out/share-[1-4].icnf finer/*)" loose.cnf
  "$PCUDASAT" -q --split=20 --output=many checkpoint-1.icnf
  [ "$(grep '^a' many/share-20.icnf)" = 'a 1 -1 0' ]
  [ "$(sum_counts many/*)" = 472 ]
  refused 'only with --count' many/share-01.icnf
}

@test "split: shares cannot be counted if the cubes overlap or the file asks for a projection" {
  require_gmp
  printf 'p inccnf\n1 2 3 0\na 1 0\na 2 0\n' >overlap.icnf
  printf 'p inccnf\n1 2 3 0\na 1 0\na -1 2 0\n' >apart.icnf
  printf 'c p show 1 0\np cnf 2 1\n1 2 0\n' >projected.icnf
  for name in overlap apart projected; do "$PCUDASAT" -q --split=2 --output=$name $name.icnf; done
  refused 'cannot be counted' --count overlap/share-1.icnf
  refused 'cannot be counted' --count projected/share-1.icnf
  [ "$(sum_counts apart/*)" = 6 ]
  run -10 "$PCUDASAT" --stats=stats overlap/share-1.icnf
  check_stats stats 'scope == "cubes share 1/2"'
}

# bats test_tags=long
@test "split: the proofs join into one, also with a share split again" {
  for form in --binary --no-binary; do
    rm -rf out finer
    "$PCUDASAT" -q $form --split=3 --output=out unsat.cnf cover
    "$PCUDASAT" -q $form --split=30 --output=finer out/share-2.icnf finer/cover
    for share in out/share-[13].icnf finer/*.icnf; do
      run -20 "$PCUDASAT" $form "$share" "$share.drat"
    done
    cat finer/*.drat finer/cover >out/share-2.icnf.drat
    cat out/*.drat cover >proof
    check_proof unsat.cnf proof
    cat out/share-[12].icnf.drat cover >proof
    run ! "$BUILD/tests/check_proof" unsat.cnf proof
  done
}

@test "split: CaDiCaL gives each share the same answer" {
  command -v cadical || skip 'no cadical program'
  "$PCUDASAT" -q --split=3 --output=out unsat.cnf
  "$PCUDASAT" -q --split=9 --output=small formula.cnf
  for share in out/* small/*; do
    run "$PCUDASAT" "$share"
    run "-$status" cadical -q "$share"
  done
}

@test "split: overwrites nothing, and leaves nothing after a failure or a stop" {
  "$PCUDASAT" -q --split=2 --output=out unsat.cnf cover
  cksum out/* cover >before
  refused 'already holds share-' --split=3 --output=out formula.cnf cover
  cksum out/* cover | cmp before
  refused 'cannot write unsat.cnf' --split=2 --output=unsat.cnf formula.cnf
  refused 'missing.cnf' --split=2 --output=new missing.cnf
  run --separate-stderr limited -f 2 "$PCUDASAT" --split=2 --output=new unsat.cnf
  check_error 'cannot write new/share-1.icnf'
  endless_formula >endless.cnf
  run -115 interrupt TERM 'c step 5:' 0 "$PCUDASAT" --trace --split=10000 --output=new endless.cnf
  [ ! -e new ]
}

@test "split: needs a number and a folder" {
  refused 'need each other' --split=2 formula.cnf
  refused 'need each other' --output=out formula.cnf
  refused 'from 1 to 10000' --split=0 --output=out formula.cnf
  refused 'cannot go with --split' --split=2 --output=out --estimate formula.cnf
}
