#!/usr/bin/env bats
# Limits, signals, pipes and shortages: what harnesses and clusters do to a solver.
load helpers

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  endless_formula >endless.cnf
  generate random 3 150 --ratio 3.5 >sat.cnf
  generate pigeonhole 7 >unsat.cnf
  printf 'p cnf 300000 1\n1 0\n' >long-model.cnf # far more than a pipe holds
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/*.cnf .
}

# mock_driver SOURCE: puts a library built from SOURCE in the place of NVIDIA's driver.
mock_driver() {
  grep -q cudaDriverGetVersion "$PCUDASAT" || skip 'built without CUDA'
  cc -shared -fPIC -x c - -o "$BATS_TEST_TMPDIR/libcuda.so.1" <<<"$1"
  export LD_LIBRARY_PATH=$BATS_TEST_TMPDIR
}

@test "a time limit stops each engine with its figures, s UNKNOWN and exit 0" {
  for engine in auto membrane walk cdcl; do
    [ "$engine" != cdcl ] || require_cadical
    run -0 timeout -s KILL 120 "$PCUDASAT" --engine="$engine" -t 0.2 --stats=stats endless.cnf
    check_answer UNKNOWN
    [[ $output == *'c total'*'c stopped by: time limit'* ]]
    check_stats stats 'stopped == "time limit" and answer == "UNKNOWN" and seconds["total"] >= 0.2'
  done
}

@test "a signal gives the figures and s UNKNOWN, and then ends the process itself" {
  for name in INT TERM XCPU; do
    run interrupt "$name" 'c formula' 0.1 "$PCUDASAT" -t 120 --stats=stats endless.cnf
    [ "$status" -eq $((100 + $(kill -l "$name"))) ]
    check_answer UNKNOWN
    check_stats stats "stopped == 'SIG$name' and variables == 2000"
  done
}

@test "a limit on processor time ends in s UNKNOWN" {
  run -152 limited -t 1 "$PCUDASAT" -q -t 60 endless.cnf
  [ "${lines[0]}" = 's UNKNOWN' ]
}

@test "limits and signals work while the input is awaited" {
  mkfifo silent
  run -0 timeout -s KILL 120 "$PCUDASAT" -t 0.1 silent
  check_answer UNKNOWN
  run -115 interrupt TERM 'c pcudasat' 0 "$PCUDASAT" -t 120 silent
  check_answer UNKNOWN
}

@test "the earliest limit still gets the figures written, and does not wait for their reader" {
  for limit in 1 10 30 100 300 1000; do
    echo stale >stats
    run -0 "$PCUDASAT" -t "${limit}e-6" --stats=stats endless.cnf
    check_stats stats 'stopped == "time limit"'
  done
  mkfifo unopened
  run -0 timeout -s KILL 120 "$PCUDASAT" -t 0.1 --stats=unopened endless.cnf
}

@test "a signal or a limit that comes while the model is printed leaves it whole" {
  run -10 interrupt TERM 's SATISFIABLE' 0 "$PCUDASAT" long-model.cnf
  check_answer SATISFIABLE long-model.cnf
  for limit in 0.2 1 5 25; do # the first that leaves time to find the model
    run interrupt CONT 's SATISFIABLE' "$limit" "$PCUDASAT" -t "$limit" long-model.cnf
    [ "$status" -eq 0 ] || break
  done
  [ "$status" -eq 10 ]
  check_answer SATISFIABLE long-model.cnf
}

# bats test_tags=long
@test "a limit that falls about when the answer does gives one verdict, and its exit status" {
  for micros in $(seq 100 150 9000); do
    run "$PCUDASAT" -q --device=cpu --sat -t "${micros}e-6" sat.cnf
    [[ "$status $output" == '0 s UNKNOWN' || "$status $output" == $'10 s SATISFIABLE\nv '*'150 0' ]]
    [[ $output != *s*s* ]]
  done
}

# bats test_tags=long
@test "a signal ends a run whose output nobody reads" {
  mkfifo unread
  exec 8<>unread
  "$PCUDASAT" long-model.cnf >unread 3>&- &
  grep -q -m 1 's SATISFIABLE' <&8
  kill $!
  status=0
  wait $! || status=$?
  [ "$status" -eq 143 ]
}

@test "a named pipe serves as input" {
  mkfifo pipe
  cat sat.cnf >pipe &
  run -10 "$PCUDASAT" pipe
  check_answer SATISFIABLE sat.cnf
}

@test "a closed pipe ends the run quietly, unless the caller ignores SIGPIPE" {
  into_head() { env "$@" | head -1 >/dev/null; return "${PIPESTATUS[0]}"; }
  run -141 into_head --default-signal=PIPE "$PCUDASAT" long-model.cnf
  [ -z "$output" ]
  generate random 4 70 --ratio 11 >hard.cnf
  run -141 into_head --default-signal=PIPE "$PCUDASAT" -q --engine=membrane hard.cnf -
  [ -z "$output" ]
  run --separate-stderr into_head --ignore-signal=PIPE "$PCUDASAT" long-model.cnf
  check_error 'standard output: Broken pipe'
}

@test "no file takes the place of a closed standard stream" {
  require_gmp
  without_stderr() { "$@" 2>&-; }
  without_stdin() { "$@" <&-; }
  echo 'p cnf 3 0' >few.cnf
  run -10 "$PCUDASAT" -q --count --checkpoint=kept few.cnf
  cp kept before
  run -1 without_stderr "$PCUDASAT" -q --checkpoint=kept few.cnf
  cmp kept before
  run -1 without_stderr "$PCUDASAT" -q --stats=stats missing.cnf proof
  check_stats stats 'stopped == "error"'
  [ ! -s proof ]
  run --separate-stderr without_stdin "$PCUDASAT" --stats=stats
  check_error 'Bad file descriptor'
}

@test "SIGHUP stops a run as SIGTERM does, but not under nohup" {
  endless_formula >endless.cnf
  run -101 interrupt HUP 'c step 3:' 0 env --default-signal=HUP "$PCUDASAT" --trace --checkpoint=kept --stats=stats endless.cnf
  check_answer UNKNOWN
  check_stats stats 'stopped == "SIGHUP"'
  run -0 interrupt HUP 'c formula' 0 env --ignore-signal=HUP "$PCUDASAT" -t 0.5 endless.cnf
}

@test "the time limit ends a run whose output nobody reads" {
  generate random 5 150 >slow.cnf
  mkfifo unread
  exec 5<>unread
  into_unread() { "$@" >unread; }
  run --separate-stderr into_unread timeout 100 "$PCUDASAT" -t 0.2 --trace --stats=stats slow.cnf -
  exec 5>&-
  [ "$status" -eq 0 ] || check_error 'not being read'
  check_stats stats 'stopped == "time limit"'
}

# bats test_tags=long
@test "the time limit ends the writing of a count of 80 million digits" {
  require_gmp
  printf 'p cnf 268435455 1\n1 0\n' >vast.cnf
  run -0 "$PCUDASAT" -q --count -t 0.3 --checkpoint=kept vast.cnf
  [ "$output" = 's UNKNOWN' ]
}

@test "a full disk and a file size limit are errors" {
  into() { "${@:2}" >"$1"; }
  closed() { "$@" >&-; }
  for words in -q -v --help; do
    run --separate-stderr into /dev/full "$PCUDASAT" "$words" unsat.cnf
    check_error 'standard output: No space left'
  done
  run --separate-stderr into capped limited -f 8 "$PCUDASAT" long-model.cnf
  check_error 'standard output: File too large'
  run --separate-stderr closed "$PCUDASAT" -q --stats=stats sat.cnf
  check_error 'standard output'
}

@test "a failed write of the figures is an error that does not lose the answer" {
  run -1 --separate-stderr "$PCUDASAT" --stats=/dev/full sat.cnf
  check_answer SATISFIABLE sat.cnf
  # shellcheck disable=SC2154
  [[ $stderr == *'cannot write /dev/full: No space left'* ]]
}

@test "one permitted core means one thread, and still an answer" {
  core=$(taskset -cp $$ | grep -oE '[0-9]+$')
  run -20 taskset -c "$core" "$PCUDASAT" --stats=stats unsat.cnf
  check_stats stats 'threads == 1'
}

@test "any limit on memory ends in the right answer or a message" {
  require_cadical
  require_unsanitized
  generate structured 30000 >circuit.cnf
  least=4000
  until limited -v "$least" "$PCUDASAT" --version; do least=$((least + 2000)); done
  outcomes=
  for extra in 0 2 4 6 9 12 16 20 26 32 48 2000; do
    run --separate-stderr limited -v $((least + 1000 * extra)) "$PCUDASAT" -t 0.3 circuit.cnf
    case $status in
    10) check_answer SATISFIABLE circuit.cnf ;;
    0) check_answer UNKNOWN ;;
    *) check_error memory ;;
    esac
    outcomes+=" $status"
  done
  [[ $outcomes == ' 1 '*0 ]]
}

@test "with no GPU visible the CPU answers" {
  CUDA_VISIBLE_DEVICES='' run -20 "$PCUDASAT" --repeatable unsat.cnf
  [[ $output == *'c going on without the GPU: '*'c answered by: membrane on CPU'* ]]
}

@test "with an old driver the CPU answers, unless the GPU was demanded" {
  mock_driver 'int cuDriverGetVersion(int *version) { *version = 9000; return 0; }'
  run -20 "$PCUDASAT" --repeatable unsat.cnf
  [[ $output == *'c going on without the GPU: '*driver* ]]
  run --separate-stderr "$PCUDASAT" --device=gpu unsat.cnf
  check_error driver
}

@test "an answer or a limit does not wait for CUDA to start" {
  mock_driver '#include <fcntl.h>
    #include <unistd.h>
    __attribute__((constructor)) static void hang(void) { creat("loaded", 0600); for (;;) pause(); }'
  for ((holes = 8; ; holes++)); do # until one lasts long enough for the GPU to be called in
    generate pigeonhole "$holes" >holes.cnf
    run -20 timeout -s KILL 120 "$PCUDASAT" --no-symmetry --stats=stats holes.cnf
    [ ! -e loaded ] || break
  done
  run -0 timeout -s KILL 120 "$PCUDASAT" --device=gpu -t 0.1 unsat.cnf
  check_answer UNKNOWN
}

@test "the competition's run script takes an instance and an output folder" {
  PCUDASAT=$PCUDASAT run -10 "$ROOT/cli/scripts/competition-run.sh" sat.cnf out
  check_answer SATISFIABLE sat.cnf
  check_stats out/stats.json 'answer == "SAT"'
}

@test "CNFgen can call it" {
  python3 -c 'import cnfgen' || skip 'no CNFgen'
  PATH=$BUILD:$PATH python3 -c 'import cnfgen
def solve(pigeons): return cnfgen.PigeonholePrinciple(pigeons, 5).solve("pcudasat", "cadical")
assert solve(6) == (False, None)
assert solve(5)[0] and len(solve(5)[1]) == 25'
}

@test "BenchExec's runexec can run it, and stop it at a soft limit" {
  command -v runexec || skip 'no BenchExec'
  run -0 runexec --no-container --output log -- "$PCUDASAT" unsat.cnf
  [[ $output == *returnvalue=20* ]]
  run runexec --no-container --output log --softtimelimit 1s -- "$PCUDASAT" -t 120 endless.cnf
  [[ $status == 0 || $output != *cgroup* ]] || skip 'runexec has no cgroups here, so it cannot limit time'
  grep -x 's UNKNOWN' log
}
