#!/usr/bin/env bats
# --estimate, and the progress of a long search.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  generate random 5 150 >slow.cnf
}

# on_terminal COMMAND...: prints what the command has sent to standard error, a terminal. Its
# output goes to ./stdout, and its process number to ./pid.
on_terminal() {
  python3 -S -c 'import pty, sys
pty.spawn(["sh", "-c", "echo $$ >pid; exec \"$@\" >stdout", "sh", *sys.argv[1:]])' "$@" </dev/null
}

@test "estimate: a small tree is searched whole, and its proof is sized" {
  generate random 3 130 --ratio 4.6 >small.cnf
  run -20 "$PCUDASAT" --repeatable --stats=full small.cnf proof
  run -0 "$PCUDASAT" --repeatable --estimate --set=sample.seconds=1e6 --stats=stats small.cnf
  check_answer UNKNOWN
  [[ $output == *'c estimate: exact'* ]]
  check_stats stats "stopped == 'estimate' and estimated_seconds > 0 and not lopsided"
  check_stats stats "estimated_membranes == __import__('json').load(open('full'))['membranes']"
  check_stats stats "0.8 < estimated_proof_bytes / $(wc -c <proof) < 1.25"
}

# bats test_tags=long
@test "estimate: a tree too large to search gets a figure inside its interval" {
  run -0 "$PCUDASAT" --estimate --stats=stats --set=trial.fraction=0 slow.cnf
  # A slow machine may finish too few samples for an interval, and must then say that it cannot tell.
  check_stats stats 'estimated_interval[0] <= estimated_membranes <= estimated_interval[1] if estimated_interval else lopsided'
  check_stats stats 'lopsided or 1e10 < estimated_membranes < 1e12'
}

# bats test_tags=long
@test "estimate: says when it cannot tell, and when it has met a model" {
  generate random 3 4000 --ratio 3 >deep.cnf
  run -0 "$PCUDASAT" --estimate --device=cpu --stats=stats --set=sample.seconds=0.3,trial.estimate=0.1 deep.cnf
  [[ $output == *'too lopsided or too deep'* ]]
  check_stats stats lopsided
  run -0 "$PCUDASAT" --estimate --set=sample.seconds=1e6 "$ROOT/tests/labelled/formula.cnf"
  [[ $output == *'met a model'* ]]
  refused 'gives no proof' --estimate slow.cnf proof
}

# bats test_tags=long
@test "progress: a log gets c lines, a terminal one line that is wiped, and -q neither" {
  search=("$PCUDASAT" -t 120 --threads=1 --engine=membrane "$PWD/slow.cnf")
  (mkdir quiet && cd quiet && on_terminal "${search[@]}" -q >shown) 3>&- &
  quiet=$!
  await test -s quiet/pid
  on_terminal "${search[@]}" >shown 3>&- &
  interrupt TERM 'c progress after' 0 "${search[@]}" >log || [ $? -eq 115 ]
  await grep -q left shown
  kill "$(<pid)" "$(<quiet/pid)"
  wait $quiet $!
  grep -E '^c progress after .*% done, .* membranes a second, .* left$' log
  [[ $(<shown) == *'% done, '*' left'$'\r'*' '$'\r' ]]
  [ "$(wc -l <shown)" -eq 0 ]
  run ! grep progress stdout
  [ ! -s quiet/shown ]
  [ "$(<quiet/stdout)" = 's UNKNOWN' ]
}

@test "estimate: a quiet run prints it, and too few samples give no interval" {
  run -0 "$PCUDASAT" -q --estimate --set=sample.seconds=0.01 --stats=stats slow.cnf
  [[ ${lines[0]} == 'c estimate: cannot tell'* && ${lines[-1]} == 's UNKNOWN' ]]
  check_stats stats 'lopsided and estimated_interval is None'
}

# bats test_tags=long
@test "estimate: says that another engine has decided the formula meanwhile" {
  require_cadical
  generate random 3 3000 --ratio 2 >loose.cnf
  run -0 "$PCUDASAT" --estimate --device=cpu --stats=stats --set=trial.fraction=0 loose.cnf
  [[ $output == *'decided the formula in'* ]]
  check_stats stats 'decided_by in ("cdcl", "walk")'
}
