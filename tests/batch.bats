#!/usr/bin/env bats
# Many files in one process.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS='--device=cpu --threads=2'
  printf 'p cnf 2 2\n1 0\n-1 -2 0\n' >sat.cnf
  generate pigeonhole 4 >unsat.cnf
}

# check_lines CONDITION: it holds for the list of the objects in ./stats, by their inputs.
check_lines() {
  python3 -S -c 'import json, sys
of = {it["input"]: it for it in map(json.loads, open("stats"))}
assert eval(sys.argv[1]), of' "$1"
}

@test "batch: each file gets its line, its model and its figures" {
  run -0 "$PCUDASAT" --batch -q --threads=1 --stats=stats sat.cnf unsat.cnf - < <(cat sat.cnf)
  [ "$output" = $'s SATISFIABLE sat.cnf\nv 1 -2 0\ns UNSATISFIABLE unsat.cnf\ns SATISFIABLE -\nv 1 -2 0' ]
  check_lines '[it["answer"] for it in of.values()] == ["SAT", "UNSAT", "SAT"]'
}

@test "batch: answers side by side are those of single runs" {
  for seed in $(seq 30); do
    awk -v seed="$seed" 'BEGIN { srand(seed); print "p cnf 40 175"
      for (i = 1; i <= 700; i++) printf "%d\n", i % 4 ? (int(rand() * 40) + 1) * (rand() < 0.5 ? 1 : -1) : 0 }' >"f$seed.cnf"
  done
  for file in f*.cnf; do echo "$("$PCUDASAT" -qn "$file") $file"; done | sort >expected
  grep -q ' SATISFIABLE' expected
  grep -q UNSATISFIABLE expected
  for try in 0.5 1e-5; do
    "$PCUDASAT" --batch -qn --threads=3 --set=batch.try="$try" f*.cnf | sort | cmp expected
  done
}

@test "batch: a bad file gets its error, and the rest go on" {
  echo 'p cnf 1 1' >cut.cnf
  run -1 --separate-stderr "$PCUDASAT" --batch -qn --threads=1 --stats=stats cut.cnf missing unsat.cnf
  [ "$output" = $'s ERROR cut.cnf\ns ERROR missing\ns UNSATISFIABLE unsat.cnf' ]
  # shellcheck disable=SC2154
  [[ ${stderr_lines[0]} == *cut.cnf* && ${stderr_lines[1]} == *missing* ]]
  check_lines 'of["cut.cnf"]["stopped"] == "error" and of["unsat.cnf"]["stopped"] == "answer"'
}

@test "batch: the time limit holds for each file, even one that never comes" {
  endless_formula >endless.cnf
  cp endless.cnf other.cnf
  mkfifo silent
  run -2 "$PCUDASAT" --batch -q -t 0.3 --stats=stats endless.cnf silent other.cnf
  [ "$(sort <<<"$output")" = $'s UNKNOWN endless.cnf\ns UNKNOWN other.cnf\ns UNKNOWN silent' ]
  check_lines 'all(it["stopped"] == "time limit" and it["seconds"]["total"] >= 0.3 for it in of.values())'
}

@test "batch: a signal reports the files in hand, and ends the rest" {
  endless_formula >endless.cnf
  run -115 interrupt TERM 'endless.cnf: cores' 0 "$PCUDASAT" --batch -nv --threads=1 sat.cnf endless.cnf unsat.cnf
  [ "$(grep ^s <<<"$output")" = $'s SATISFIABLE sat.cnf\ns UNKNOWN endless.cnf' ]
}

@test "batch: counts and simulations" {
  require_gmp
  for option in --count '--count -s0'; do
    # shellcheck disable=SC2086
    run -0 "$PCUDASAT" --batch -q $option --threads=1 "$ROOT/tests/psystem/example.cnf" sat.cnf
    [ "$(grep -c '^c s exact arb int 1$' <<<"$output")" -eq 2 ]
  done
}

@test "batch: a name stays on its line, and no input is overwritten" {
  cp unsat.cnf $'a\ns b\\.cnf'
  run -0 "$PCUDASAT" --batch -q a*.cnf
  [ "$output" = 's UNSATISFIABLE a\x0as b\x5c.cnf' ]
  cp sat.cnf plain
  refused 'it is the input' --batch --stats=./plain unsat.cnf plain
  for option in --all --trace --checkpoint=kept '--split=2 --output=shares'; do
    # shellcheck disable=SC2086
    refused '--batch cannot go with' --batch $option sat.cnf
  done
  refused 'needs the files' --batch
}

@test "batch: jobs take turns on one GPU" {
  generate random 4 50 --ratio 12 >hard.cnf
  MOCK_GPUS=- run -0 "$MOCKED" --batch -q --device=gpu --engine=membrane --stats=stats hard.cnf unsat.cnf ./hard.cnf
  [ "$(grep -c '^s UNSATISFIABLE' <<<"$output")" -eq 3 ]
  check_lines 'all(it["device"] == "GPU 0 (mock)" for it in of.values())'
}

@test "batch: memory does not grow with the number of files" {
  require_unsanitized
  mapfile -t files < <(yes $'sat.cnf\nunsat.cnf' | head -1500)
  "$PCUDASAT" --batch -qn --stats=stats "${files[@]}" >/dev/null
  python3 -S -c 'import json
peaks = [json.loads(line)["peak_megabytes"] for line in open("stats")]
assert len(peaks) == 1500 and peaks[-1] <= peaks[300] + 2, peaks[::100]'
}

@test "batch: a terminal shows progress" {
  endless_formula >endless.cnf
  python3 -c 'import os, pty, sys
def watch(terminal):
    data = os.read(terminal, 999)
    if b"1 of 2 files" in data:
        os.write(terminal, b"\3")
    return data
pty.spawn(sys.argv[1:], watch)' "$PCUDASAT" --batch -t 100 sat.cnf endless.cnf </dev/null >shown
  grep -q '1 of 2 files done' shown
}
