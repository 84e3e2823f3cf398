#!/usr/bin/env bats
# Proofs from every engine, the files that they go to, and the checker that judges them.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS=--device=cpu
  printf 'p cnf 3 3\n1 2 0\n-1 2 0\n-1 -2 0\n' >sat.cnf
  generate pigeonhole 6 >holes.cnf
}

# Only CDCL refutes this: it has more variables than the membrane search takes.
beyond_membranes() {
  awk 'NR == 1 { print "p cnf 40000", $4 + 39900; next } 1
    END { for (i = 100; i < 40000; i++) print i, i + 1, 0 }' holes.cnf
}

@test "checker: takes a sound proof in either format, and names the fault of a damaged one" {
  printf 'p cnf 3 5\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 3 0\n-3 0\n' >four.cnf
  while IFS='|' read -r steps verdict; do
    printf %b "$steps" >proof
    run "$BUILD/tests/check_proof" four.cnf proof
    [[ $output == *"$verdict"* ]]
    [ "$status" -eq "$([ "$verdict" = VERIFIED ] && echo 0 || echo 1)" ]
  done <<'END'
2 0\nd 2 1 0\n0\n|VERIFIED
a\x04\x00d\x04\x02\x00a\x00|VERIFIED
0\n|does not follow
a\x00|does not follow
2 0\n|no empty clause
d 2 1 0\n2 0\n0\n|does not follow
2 0\nd 2 0\n0\n|does not follow
2 0\nd -3 0\n0\n|does not follow
d -1 -2 3 0\nd -3 0\n-3 1 0\n|no empty clause
d -1 2 0\nd -3 0\n-3 0\n|does not follow
2 0\nd 1 3 0\n0\n|not there
2 0\n0|malformed
4 0\n|malformed
a\x04\x00a|malformed
END
  printf 'p inccnf\n1 2 0\n-1 0\na -2 0\na 1 0\n' >cubes.icnf
  run -0 "$BUILD/tests/check_proof" cubes.icnf <(printf '2 0\n')
  run -1 "$BUILD/tests/check_proof" cubes.icnf /dev/null
}

@test "proof: hundreds of seeded formulas, odd and hard, under both strategies" {
  "$BUILD/tests/proof" cpu proves_odd_formulas:600 proves_hard_formulas:150
}

@test "proof: derives the negation of any cubes" {
  "$BUILD/tests/proof" cpu proves_cubes:300
  printf 'p inccnf\n1 2 0\n-1 2 0\n3 4 0\na -2 3 0\na -3 -4 0\n' >cubes.icnf
  proves cubes.icnf
  require_cadical
  proves cubes.icnf --engine=cdcl
}

@test "proof: fails when it is cut, or when the formula has gained a model" {
  "$BUILD/tests/proof" cpu proves_nothing_false:40 \
    elaborates_nothing_false:200 elaborates_no_rat:1
}

@test "proof: from either strategy, in binary and as text" {
  generate random 3 150 --ratio 4.8 >random.cnf
  for evolution in probing slicing; do
    proves random.cnf --engine=membrane --evolution=$evolution
    [ "$(head -c 1 proof)" = a ]
    proves random.cnf --engine=membrane --evolution=$evolution --no-binary
    [ "$(tail -n 1 proof)" = 0 ]
  done
}

@test "proof: from CDCL, also where it renumbers the variables" {
  require_cadical
  proves holes.cnf --engine=cdcl
  proves holes.cnf --engine=cdcl --no-binary
  [ "$(tail -n 1 proof)" = 0 ]
  awk 'NR == 1 { $3 *= 30000 } NR > 1 { for (i = 1; i < NF; i++) $i *= 30000 } 1' holes.cnf >far.cnf
  proves far.cnf --engine=cdcl
  proves far.cnf --engine=membrane
}

@test "proof: from the race, whichever engine wins" {
  generate random 3 40 --ratio 5.5 >small.cnf
  proves small.cnf --evolution=probing --stats=stats.json
  check_stats stats.json 'engine == "cdcl" or membranes > 2'
}

@test "proof: from the race, when only CDCL can take the formula" {
  require_cadical
  beyond_membranes >large.cnf
  for format in --binary --no-binary; do
    proves large.cnf --stats=stats.json $format
    check_stats stats.json 'engine == "cdcl"'
  done
}

@test "proof: of formulas that need no search" {
  require_cadical
  for body in '0 1\n0' '2 2\n1 2 0\n0' '1 2\n1 0\n-1 0' '2 4\n1 -1 0\n2 2 0\n-2 1 0\n-1 -2 -1 0'; do
    printf 'p cnf %b\n' "$body" >plain.cnf
    for engine in auto membrane cdcl; do
      proves plain.cnf --engine=$engine
    done
  done
}

@test "proof: to a named pipe, and to standard output between whole lines" {
  mkfifo pipe
  cat pipe >copy &
  run -20 "$PCUDASAT" holes.cnf pipe
  wait $!
  check_proof holes.cnf copy
  generate pigeonhole 8 >more.cnf
  "$PCUDASAT" --trace more.cnf - >log || [ $? -eq 20 ]
  [ "$(tail -n 1 log)" = 's UNSATISFIABLE' ]
  grep -v '^[cs] ' log >copy
  "$BUILD/tests/check_proof" more.cnf copy
}

# bats test_tags=long
@test "proof: a failed write is an error, with no answer" {
  refused 'No space left' holes.cnf /dev/full
  refused 'cannot write missing/proof' holes.cnf missing/proof
  endless_formula >endless.cnf
  refused 'No space left' --engine=membrane endless.cnf /dev/full
  refused 'Broken pipe' --engine=membrane endless.cnf >(head -c 1 >/dev/null)
  run --separate-stderr limited -f 1 "$PCUDASAT" --engine=membrane holes.cnf proof
  check_error 'File too large'
  require_cadical
  refused 'No space left' --engine=cdcl endless.cnf /dev/full
  beyond_membranes >large.cnf
  refused 'No space left' large.cnf /dev/full
}

@test "proof: never overwrites a formula" {
  cp sat.cnf plain
  printf '1 2 0\n' >headless.cnf
  ln -s holes.cnf link
  victims=(holes.cnf link sat.cnf plain headless.cnf)
  if gzip -c sat.cnf | "$PCUDASAT" | grep -q '^s SAT'; then
    gzip -c sat.cnf >packed
    xz -c sat.cnf >packed.cnf.xz
    victims+=(packed packed.cnf.xz)
  fi
  cksum "${victims[@]}" >before
  for victim in "${victims[@]}"; do
    refused 'will not' holes.cnf "$victim"
  done
  refused 'one argument too many' ./*.cnf
  cksum "${victims[@]}" | cmp - before
}

@test "proof: what cannot give one is refused before the file is touched" {
  for option in --engine=walk --count --all -s2; do
    refused 'gives no proof' $option holes.cnf proof
  done
  refused 'gives no proof' --engine=auto --evolution=enumerating holes.cnf proof
  [ ! -e proof ]
  refused 'cannot share' --stats=proof holes.cnf ./proof
}

@test "proof: no ending leaves a temporary file" {
  mkdir out
  endless_formula >endless.cnf
  export TMPDIR=out
  run -10 "$PCUDASAT" sat.cnf out/proof
  check_answer SATISFIABLE sat.cnf
  run -0 "$PCUDASAT" -t 0.2 endless.cnf /dev/null
  run -109 interrupt KILL formula: 0.2 "$PCUDASAT" endless.cnf out/proof
  [ "$(ls -A out)" = proof ]
}

@test "proof: the competition's run script leaves it in proof.out" {
  PCUDASAT=$PCUDASAT run -20 "$ROOT/cli/scripts/competition-run.sh" holes.cnf .
  check_proof holes.cnf proof.out
}

@test "proof: those of shares can be joined, whichever engine wrote each" {
  require_cadical
  generate random 3 150 --ratio 4.7 >formula.cnf
  run -0 "$PCUDASAT" --split=4 --output=shares --set=split.few_cubes=3 formula.cnf cover
  engines=(cdcl membrane cdcl auto)
  for i in 1 2 3 4; do
    run -20 "$PCUDASAT" --engine="${engines[i - 1]}" "shares/share-$i.icnf" "part$i"
  done
  cat part? cover >joined
  check_proof formula.cnf joined
}

@test "proof: CaDiCaL's variables in the environment change nothing" {
  require_cadical
  CADICAL_BINARY=0 CADICAL_LRAT=1 CADICAL_API_TRACE=trace proves holes.cnf --engine=cdcl
  [ ! -e trace ]
}

@test "proof: a name that promises another format is refused" {
  for name in proof.lpr.gz proof.FRAT proof.7z; do
    refused 'another format than DRAT' holes.cnf "$name"
    [ ! -e "$name" ]
  done
}

@test "proof: a run says what that turns off, and only where it would have served" {
  generate miter 12 >miter.cnf
  generate pigeonhole 13 >many.cnf
  for pair in miter.cnf:enumerating many.cnf:symmetry; do
    run -102 interrupt INT "turns off ${pair#*:}" 0 "$PCUDASAT" --engine=membrane \
      -t 60 --set=proof.notice=0 "${pair%:*}" /dev/null
  done
  generate random 3 150 --ratio 4.8 >random.cnf
  run -20 "$PCUDASAT" --set=proof.notice=0 random.cnf /dev/null
  [[ $output != *'turns off'* ]]
}

@test "proof: a raced search writes as it goes, and runs again only if that took too much room" {
  generate random 4 70 --ratio 11 >hard.cnf
  proves hard.cnf --engine=auto --set=race.head_start=100
  [[ $output != *'runs again'* ]]
  proves hard.cnf --engine=auto --set=race.head_start=100,proof.budget=0.01
  [[ $output == *'runs again'* ]]
  "$PCUDASAT" -q --engine=auto --set=race.head_start=100,proof.budget=0.01 hard.cnf - | grep -v '^s' >piped
  check_proof hard.cnf piped
}

@test "proof: the search's answer stands when a GPU arrives at any moment" {
  for delay in 0 0.002 0.005 0.01; do
    MOCK_GPUS=- PCUDASAT=$MOCKED proves holes.cnf --engine=auto --device=auto --set=race.gpu_delay="$delay"
  done
}
