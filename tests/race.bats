#!/usr/bin/env bats
# Each engine alone, and the race between them on the CPU.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS='--device=cpu --threads=2 --stats=stats --time=120'
}

# Two chains that compute one parity and disagree: nothing for CDCL, and 2^N membranes.
parity_chains() {
  python3 -c 'import itertools, sys
n = int(sys.argv[1])
gates = [(i, base + i, base + i + 1) for base in (n, 2 * n + 1) for i in range(1, n + 1)]
print("p cnf", 3 * n + 2, 4 * len(gates) + 4)
print(n + 1, 0, 2 * n + 2, 0, 2 * n + 1, 0, -(3 * n + 2), 0)
for (a, b, c), s, t in itertools.product(gates, (1, -1), (1, -1)):
    print(s * a, t * b, -s * t * c, 0)' "$1"
}

@test "every engine, and the race, agrees with brute force, with and without cubes" {
  "$BUILD/tests/race_random"
}

@test "cores go to the engines that advance, and never exceed those there are" {
  "$BUILD/tests/race_allot"
}

@test "the search moves to a GPU that opens, and back to the CPU if that GPU fails" {
  "$BUILD/tests/race_handover"
}

@test "the GPU waits longer on a large formula, unless that is a circuit to enumerate" {
  require_cadical
  endless_formula >endless.cnf
  "$BUILD/tests/race_delay" endless.cnf late
  generate miter 20 >miter.cnf
  "$BUILD/tests/race_delay" miter.cnf early
}

@test "the membrane search wins on a small hard formula" {
  run -20 "$PCUDASAT" "$ROOT/benchmarks/example.cnf"
  [[ $output == *'c answered by: membrane on CPU'* ]]
  check_stats stats 'engine == "membrane" and membranes > 0'
}

@test "CDCL wins on a structured formula, on two cores or one, and the stages are still timed" {
  require_cadical
  parity_chains 300 >chains.cnf
  for threads in 2 1; do
    run -20 "$PCUDASAT" --threads="$threads" chains.cnf
    check_answer UNSATISFIABLE
    [[ $output == *'c evolution'*'c answered by: cdcl on CPU'* ]]
    check_stats stats 'engine == "cdcl" and seconds["start"] >= 0.05'
  done
}

@test "the walk wins on a large random formula, on two cores or one" {
  generate random 3 20000 --ratio 4.0 >random.cnf
  for option in --threads=2 --threads=1 --sat; do
    run -10 "$PCUDASAT" "$option" random.cnf
    check_answer SATISFIABLE random.cnf
    check_stats stats 'engine == "walk" and flips > 0'
  done
}

@test "--unsat keeps the walk out, and --repeatable all but the membrane search" {
  endless_formula >endless.cnf
  run -0 "$PCUDASAT" -v -t 0.3 --unsat endless.cnf
  [[ $output == *'walk 0'* && $output != *'walk 1'* ]]
  run -0 "$PCUDASAT" -v -t 0.3 --repeatable endless.cnf
  [ "$(grep -o 'membrane [0-9].*' <<<"$output")" = 'membrane 2, cdcl 0, walk 0' ]
}

@test "an engine that cannot take the formula drops out, and the others go on" {
  { echo 'p inccnf' && endless_formula | tail -n +2 && echo 'a 1 0'; } >cubes.icnf
  run -115 interrupt TERM 'the walk drops out' 0 "$PCUDASAT" cubes.icnf
  check_answer UNKNOWN
  check_stats stats 'scope == "cubes"'
  run --separate-stderr "$PCUDASAT" --engine=walk cubes.icnf
  check_error cubes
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
  run -10 limited -v 300000 "$PCUDASAT" --engine=cdcl -n gaps.cnf
}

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
