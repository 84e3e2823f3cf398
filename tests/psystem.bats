#!/usr/bin/env bats
# The P system's simulation on the CPU, with every kind of vector register that this one has.
load helpers

@test "every configuration equals the closed form" {
  "$BUILD/tests/psystem_trace" cpu closed-form
}

@test "the worked example comes out line for line" {
  "$BUILD/tests/psystem_trace" cpu example | diff - "$ROOT/tests/psystem/example.trace"
}

@test "a refutation ends with the clock leaving as no" {
  "$BUILD/tests/psystem_trace" cpu refuted | tail -n 4 | diff - "$ROOT/tests/psystem/refuted.trace"
}

@test "counts equal brute force, and models agree, in both modes and across tiles" {
  "$BUILD/tests/psystem_count" cpu random:150
}

# bats test_tags=long
@test "so they do where every team takes several items" {
  "$BUILD/tests/psystem_count" cpu large:6
}

@test "no variables, no clauses, empty clauses and thousands of literals count right" {
  "$BUILD/tests/psystem_count" cpu edges
}

# bats test_tags=long
@test "the hybrid mode counts past 2^32" {
  "$BUILD/tests/psystem_count" cpu past-32-bits
}

@test "cubes, 64 variables and unreadable traces are refused" {
  "$BUILD/tests/psystem_count" cpu refusals
}

@test "an endless run is forecast, and can be stopped" {
  "$BUILD/tests/psystem_count" cpu endless
}

@test "the original's command lines give the model, the count and the steps in every mode" {
  for mode in 0 1 2; do
    run -10 "$PCUDASAT" -s "$mode" -f "$ROOT/tests/psystem/example.cnf" -v 1
    [[ $output == *$'c steps: 19\nc membranes: 4 '* ]]
    [[ $output == *$'\nc models: 1\n'* ]]
    [[ $output == *$'\ns SATISFIABLE\nv -1 2 0' ]]
  done
}

@test "--trace prints the worked example as comments" {
  run -10 "$PCUDASAT" -s 0 --trace "$ROOT/tests/psystem/example.cnf"
  [[ $output == *"$(sed 's/^/c /' "$ROOT/tests/psystem/example.trace")"* ]]
}

# explained FILE: each step's stage and rules, on one line.
explained() {
  "$PCUDASAT" -s 0 --trace -v "$1" |
    awk '/^c step [0-9]/ { printf "%s%s", comma, $4; comma = "," } /^c    [GYKO][1-6]  / { printf " %s", $2 }'
}

# bats test_tags=long
@test "with -v the trace names each step's stage and rules, and gives each worker a line" {
  cd "$BATS_TEST_TMPDIR"
  local s=synchronization c=check-out example=$ROOT/tests/psystem/example.cnf
  expected="start,generation G1,generation G2 G3 G4 G5,generation G6 Y1,generation G1 Y1"
  expected+=",generation G2 G3 G5,$s Y1 Y2,$s Y1 Y2,$s Y1 Y3,$s Y2 Y4"
  expected+=",$c Y2 K1,$c Y2 K2 K3 K4,$c Y2 K1,$c Y2 K2 K3 K4,$c Y2 K1,$c Y2 K3 K4"
  [ "$(explained "$example")" = "$expected,output Y2 O1,output Y2 O2,output Y2 O3,output O4" ]
  printf 'p cnf 2 3\n1 2 0\n-1 0\n-2 0\n' >refuted.cnf
  [[ $(explained refuted.cnf) == *"$c Y2,$c Y2,output Y2,output Y2,output Y2,output O5" ]]
  run -10 "$PCUDASAT" -s 0 --trace -v "$example"
  sed -n 's/^c //; /^ *\([0-9]* skin\|[01w]*\)(/p' <<<"$output" >lines
  sed 's/ | /\n   /g' "$ROOT/tests/psystem/example.trace" | diff - lines
}

# bats test_tags=long
@test "the manual lists the rules as the trace writes them" {
  for formula in 'p cnf 2 2 \n 1 2 0 -1 2 0' 'p cnf 1 1 \n 0'; do
    "$PCUDASAT" -s 0 --trace -v <(printf '%b' "$formula") || true
  done | sed -n 's/^c    \([GYKO][1-6]  \)/\1/p' | sort -u >"$BATS_TEST_TMPDIR/rules"
  grep '^[GYKO][1-6]  ' "$ROOT/man/pcudasat-psystem.7" | sed 's/\\-/-/g; s/   .*//' | sort |
    diff - "$BATS_TEST_TMPDIR/rules"
}

@test "--stats has the system's steps, membranes, models and stages" {
  run -10 "$PCUDASAT" -s 0 --stats="$BATS_TEST_TMPDIR/stats.json" <<<'p cnf 16 1
1 -16 0'
  python3 -S - "$BATS_TEST_TMPDIR/stats.json" <<'END'
import json, sys
stats = json.load(open(sys.argv[1]))
assert (stats["steps"], stats["membranes"], stats["models"]) == (85, 65536, "49152"), stats
for stage in "division", "evolution", "synchronization", "checking":
    assert stats["seconds"][stage] > 0, stats
assert "output" in stats["seconds"], stats
END
}

@test "an empty clause exits with 20 and no models" {
  for mode in 0 1 2; do
    run -20 "$PCUDASAT" -s "$mode" <<<$'p cnf 3 2\n1 -1 0\n0'
    [[ $output == *$'\nc models: 0\n'*'s UNSATISFIABLE' ]]
  done
}

@test "without a GPU, -s 1 and -s 2 run on the CPU and say so" {
  for mode in 1 2; do
    run -10 env CUDA_VISIBLE_DEVICES= "$PCUDASAT" -s "$mode" "$ROOT/tests/psystem/example.cnf"
    [[ $output == *'without the GPU'*'c device: CPU'* ]]
  done
}

@test "a run that would take years says so, and ends at a time limit or a signal" {
  run -0 "$PCUDASAT" -s 0 -t 0.1 <<<'p cnf 63 0'
  check_answer UNKNOWN
  run -115 interrupt TERM 'without -s' 0 "$PCUDASAT" -s 0 -t 120 <<<'p cnf 63 0'
  [[ $output == *' years; without -s'*'s UNKNOWN' ]]
}

@test "refusals reach the user with their reason" {
  run -1 "$PCUDASAT" -s 2 --device=cpu <<<'p cnf 64 0'
  [[ $output == *'limit is 63 variables'* ]]
  run -1 "$PCUDASAT" -s 0 --trace <<<'p cnf 20 0'
  [[ $output == *'too large to read'* ]]
}
