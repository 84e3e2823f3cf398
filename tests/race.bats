#!/usr/bin/env bats
# Each engine alone, and the race between them on the CPU.
load helpers

EARLY=cdcl.first_try=0,cdcl.literal_try=0,cdcl.literal_seconds=0 # ends the first try at once

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS='--device=cpu --threads=2 --stats=stats --time=120'
}

@test "every engine, and the race, agrees with brute force, with and without cubes" {
  "$BUILD/tests/race_random"
}

@test "cores go to the engines that advance, none starves, and no more are given than there are" {
  "$BUILD/tests/race_allot"
}

@test "an exchange keeps each clause once, and gives it to all others" {
  "$BUILD/tests/portfolio" cpu keeps_each_clause_once
}

@test "the portfolio agrees with one instance, shares clauses, and proves its answer, also under cubes" {
  require_cadical
  "$BUILD/tests/portfolio" cpu agrees_and_proves:24 trades_with_another_peer:12
}

@test "five instances write one proof of a miter" {
  require_cadical
  generate miter 5 >miter.cnf
  run -20 "$PCUDASAT" --engine=cdcl --threads=5 --set="$EARLY" miter.cnf proof
  check_proof miter.cnf proof
}

@test "instances that renumber their variables delete only what the proof has" {
  require_cadical
  generate miter 5 >miter.cnf
  for seed in 1 2 3 4 5 6 7 8; do
    proves miter.cnf --engine=cdcl --threads=4 --seed=$seed --compactint=1 --compactmin=1 \
      --compactlim=0 --set="$EARLY,cdcl.round=5"
  done
}

@test "a checkpoint loses the cubes that CDCL has refuted" {
  require_cadical
  guarded() { sed -e '/^[cp]/d' -e "s/\(^\| \)0\b/ $1 0/g"; }
  {
    echo 'p inccnf'
    parity_chains 100 | guarded 2001
    endless_formula | guarded -2001
    seq -f 'a -2001 %g 0' 1001 1200
    echo 'a 2001 0'
  } >cubes.icnf
  shrinks() {
    rm -f job
    "$PCUDASAT" -q --unsat --checkpoint=job -t "$((tenths += 2))e-1" cubes.icnf &&
      grep -q '^a 2001 0' job && ! grep -q '^a -2001 1200 0' job
  }
  await shrinks
}

@test "a spare core simplifies during CDCL's first try" {
  require_cadical
  endless_formula >endless.cnf
  run -115 interrupt TERM 'simplified in' 0 "$PCUDASAT" -v --engine=cdcl --threads=3 \
    --set=cdcl.literal_try=1000 endless.cnf
  check_stats stats 'device == "CPU (1 thread)"'
}

@test "CDCL waits for no search that has dropped out" {
  require_cadical
  { echo 'p cnf 40000 1' && seq 40000 && echo 0; } >wide.cnf
  run -10 "$PCUDASAT" -q -n --unsat --time=60 --set=race.head_start=100 wide.cnf
}

@test "CDCL takes every core, or as many as the memory has room for" {
  require_cadical
  generate miter 4 >miter.cnf
  endless_formula >endless.cnf
  widens() { "$PCUDASAT" -q --engine=cdcl --threads=4 -t "$((tries += 5))e-2" --no-simplify --set="$EARLY" endless.cnf && grep -q '(4 threads)' stats; }
  await widens
  for scarce in cdcl.memory=0 cdcl.literal_bytes=1e12; do
    run -20 "$PCUDASAT" --engine=cdcl --threads=4 --set="$EARLY,$scarce" miter.cnf
    check_stats stats 'device == "CPU (1 thread)"'
  done
  require_unsanitized
  run -20 limited -v 150000 "$PCUDASAT" --engine=cdcl --threads=64 miter.cnf
}

@test "CDCL goes on with the variant, and its model is one of the file" {
  require_cadical
  generate pigeonhole 14 >holes.cnf
  run -20 "$PCUDASAT" --engine=cdcl holes.cnf
  generate schur 4 40 >schur.cnf
  run -10 "$PCUDASAT" -v --engine=cdcl --set="$EARLY" schur.cnf
  check_answer SATISFIABLE schur.cnf
  [[ $output == *' '[1-9]' symmetries broken'* ]]
}

@test "the competition script keeps to one core in the sequential track, and proves only there" {
  generate pigeonhole 4 >holes.cnf
  export PCUDASAT
  run -20 "$ROOT/cli/scripts/competition-run.sh" --sequential holes.cnf one
  check_stats one/stats.json 'threads == 1'
  check_proof holes.cnf one/proof.out
  run -20 "$ROOT/cli/scripts/competition-run.sh" --parallel holes.cnf all
  check_stats all/stats.json 'threads == 2'
  [ ! -e all/proof.out ]
  run -1 "$ROOT/cli/scripts/competition-run.sh" --parallel holes.cnf
}

@test "the race answers what only CDCL can, on two cores or one, and the stages are still timed" {
  require_cadical
  parity_chains 300 >chains.cnf
  for threads in 2 1; do
    run -20 "$PCUDASAT" --threads="$threads" --no-symmetry chains.cnf
    check_answer UNSATISFIABLE
    [[ $output == *'c evolution'*'c answered by: cdcl on CPU'* ]]
    check_stats stats 'engine == "cdcl" and seconds["start"] >= 0.05'
  done
}

# bats test_tags=long
@test "the race answers what only the walk can, on two cores or one, also from a checkpoint" {
  generate random 3 5000 --ratio 4.0 >random.cnf
  for option in --threads=2 --threads=1 --sat; do
    run -10 "$PCUDASAT" "$option" random.cnf
    check_answer SATISFIABLE random.cnf
    check_stats stats 'engine == "walk" and flips > 0'
  done
  run -115 interrupt TERM 'c step 1:' 0 "$PCUDASAT" --trace --checkpoint=kept random.cnf
  run -10 "$PCUDASAT" --checkpoint=kept random.cnf
  check_answer SATISFIABLE random.cnf
  check_stats stats 'engine == "walk"'
}

@test "CDCL gets its turns on a single core that a walk would keep" {
  require_cadical
  chain_and_pigeons >chain.cnf
  run -20 "$PCUDASAT" --threads=1 --sat chain.cnf
  [[ $output == *'answered by: cdcl'* ]]
}

@test "a race with no engine left that could refute is an error" {
  require_cadical
  chain_and_pigeons >chain.cnf
  run --separate-stderr limited -f 1 "$PCUDASAT" -q --no-binary --stats=/dev/null chain.cnf proof
  check_error 'no engine is left that could refute'
}

@test "--unsat keeps the walk out, and --repeatable all but the membrane search" {
  require_cadical
  endless_formula >endless.cnf
  run -115 interrupt TERM 'cdcl 1' 0 "$PCUDASAT" -v --unsat endless.cnf
  [[ $output != *walk* ]]
  run -115 interrupt TERM 'cores at' 0 "$PCUDASAT" -v --repeatable endless.cnf
  [ "$(grep -o 'membrane [0-9].*' <<<"$output")" = 'membrane 2' ]
}

@test "CDCL gets the idle cores once simplifying shows that a formula only looked random" {
  require_cadical
  generate random 3 600 --ratio 4.4 |
    awk '/^p/ { $4 *= 2 } 1; !/^p/ { $NF = NR % 600 + 1; print $0, 0 }' >padded.cnf
  "$PCUDASAT" -v --threads=8 padded.cnf >log &
  has_cores() { (($(sed -n '/simplified in/,$p' log | grep -c 'cdcl [5-8]') > 3)); }
  await has_cores
  kill $!
}

@test "an engine that cannot take the formula drops out, and the others go on" {
  require_cadical
  endless_formula >endless.cnf
  run -115 interrupt TERM 'search drops out' 0 "$PCUDASAT" --evolution=slicing endless.cnf
  check_answer UNKNOWN
  refused 'at most 1023' --engine=membrane --evolution=slicing endless.cnf
}

@test "the walk finds a model in the one cube that has any" {
  printf 'p inccnf\n1 2 0\n-1 -2 0\n3 4 5 0\na 1 2 0\na -3 -4 -5 0\na -1 -3 -4 0\n' >cubes.icnf
  run -10 "$PCUDASAT" -q --engine=walk cubes.icnf
  [ "${lines[1]}" = 'v -1 2 -3 -4 5 0' ]
}

@test "the walk alone never says UNSAT" {
  generate pigeonhole 2 >holes.cnf
  run -0 "$PCUDASAT" --engine=walk -t 0.1 holes.cnf
  check_answer UNKNOWN
}

@test "a seed fixes the model of the walk and of CDCL" {
  generate random 3 200 --ratio 3.5 >random.cnf
  model() { "$PCUDASAT" -q --threads=1 "$@" random.cnf || [ $? -eq 10 ]; }
  model --engine=walk --seed=1 >first
  model --engine=walk --seed=1 | cmp first
  model --engine=walk --seed=1 --threads=4 --repeatable | cmp first
  model --engine=walk --seed=2 >second
  run -1 cmp first second
  require_cadical
  model --engine=cdcl --seed=18446744073709551615 >first
  model --engine=cdcl --seed=18446744073709551615 | cmp first
}

@test "CDCL spends no memory on the gaps between variables" {
  require_cadical
  require_unsanitized
  printf 'p cnf 50000000 3\n7 -50000000 0\n50000000 0\n-7 -300 0\n' >gaps.cnf
  run -10 limited -v 350000 "$PCUDASAT" --engine=cdcl -n gaps.cnf
}

# bats test_tags=long
@test "the public formulas that take CDCL under a tenth of a second get their known answers" {
  require_shared
  require_cadical
  awk -F '\t' 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
    $at["kissat_s"] ~ /^0\.0/ { print $1, $at["expected"] }' "$SHARED/cnf/public/expected.tsv" >easy
  [ "$(wc -l <easy)" -gt 20 ]
  while read -r file answer; do
    run "$PCUDASAT" -qn "$SHARED/cnf/public/$file"
    [ "$file $output" = "$file s ${answer}ISFIABLE" ]
  done <easy
}
