#!/usr/bin/env bats
# The race and the harness situations that need a GPU.
load helpers

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  endless_formula >endless.cnf
  generate random 3 440 --ratio 4.4 >hard.cnf # unsatisfiable, in half a minute of one core
}

setup() {
  require_gpu
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/*.cnf .
  easy=$ROOT/benchmarks/example.cnf
}

leaving() { python3 "$ROOT/tests/support/hog_gpu.py" "$@"; }

@test "a search that starts on the CPU gets its answer, and a GPU that answers is named" {
  run -20 "$PCUDASAT" --threads=3 hard.cnf
  check_answer UNSATISFIABLE
  run -20 "$PCUDASAT" --engine=membrane --device=gpu --stats=stats hard.cnf
  check_answer UNSATISFIABLE
  [[ $output == *'c answered by: membrane on GPU 0'* ]]
  check_stats stats 'engine == "membrane" and device.startswith("GPU") and seconds["evolution"] > 0'
}

@test "with CUDA_VISIBLE_DEVICES empty the CPU answers, unless the GPU was demanded" {
  export CUDA_VISIBLE_DEVICES=
  run -20 "$PCUDASAT" --repeatable "$easy"
  [[ $output == *'c going on without the GPU: '*'c answered by: membrane on CPU'* ]]
  run --separate-stderr "$PCUDASAT" --device=gpu "$easy"
  check_error 'no CUDA-capable device'
}

@test "a GPU whose memory is nearly all taken is used or left, and the answer comes" {
  run -20 leaving 32 "$PCUDASAT" --repeatable "$easy"
  [[ $output == *'c going on without the GPU: '*'MiB are free'*'c answered by: membrane on CPU'* ]]
  run -20 leaving 700 "$PCUDASAT" --repeatable "$easy"
  check_answer UNSATISFIABLE
}

@test "one card that is named twice shares a search, a count and a list" {
  require_gmp
  run -20 "$PCUDASAT" --engine=membrane --device=0,0 hard.cnf
  generate queens 11 >queens.cnf
  counts 2680 --no-simplify --device=0,0 queens.cnf
  [ "$("$PCUDASAT" -q --all --device=0,0 queens.cnf | grep ^v | sort | uniq -u | wc -l)" -eq 2680 ]
}

@test "a batch keeps the GPU from one file to the next" {
  run -0 "$PCUDASAT" --batch -q --engine=membrane --device=gpu hard.cnf "$easy" ./hard.cnf
  [ "$(grep -c '^s UNSATISFIABLE' <<<"$output")" -eq 3 ]
}

@test "eight copies share one GPU" {
  copies=()
  for copy in 1 2 3 4 5 6 7 8; do
    "$PCUDASAT" --engine=membrane --device=gpu -q -t 120 "$easy" >"copy$copy" &
    copies+=($!)
  done
  for copy in "${copies[@]}"; do wait "$copy" || [ $? -eq 20 ]; done
  [ "$(cat copy? | grep -cx 's UNSATISFIABLE')" -eq 8 ]
}

@test "under ulimit -v, whether or not CUDA fits, the answer comes" {
  require_unsanitized
  for kilobytes in 500000 8000000 64000000; do
    run -20 limited -v "$kilobytes" "$PCUDASAT" --repeatable "$easy"
    check_answer UNSATISFIABLE
  done
}

@test "a time limit stops a GPU search, with its figures so far" {
  for limit in 2.5 10 40; do # the first that leaves time for CUDA to start
    run -0 timeout -s KILL 120 "$PCUDASAT" -t "$limit" --stats=stats endless.cnf
    check_answer UNKNOWN
    [[ $output != *'c device: GPU'* ]] || break
  done
  check_stats stats 'device.startswith("GPU") and membranes > 0 and stopped == "time limit"'
}

@test "a signal stops a GPU search, and one that is still starting" {
  for name in INT TERM XCPU; do
    run interrupt "$name" 'c step 5:' 0 "$PCUDASAT" --device=gpu --trace -t 120 endless.cnf
    [ "$status" -eq $((100 + $(kill -l "$name"))) ]
    check_answer UNKNOWN
    [[ $output == *'c device: GPU'* ]]
  done
  run -115 interrupt TERM 'c formula' 0.05 "$PCUDASAT" -t 120 endless.cnf
  check_answer UNKNOWN
}
