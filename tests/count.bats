#!/usr/bin/env bats
# --count and --all.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS=--device=cpu
  printf 'p cnf 4 2\n1 2 0\n-1 -2 0\n' >eight.cnf
}

@test "count: has the competition's form, with or without models" {
  require_gmp
  run -10 "$PCUDASAT" --count --stats=stats.json eight.cnf
  expected=$'s SATISFIABLE\nc s type mc\nc s log10-estimate 0.903089986991944\nc s exact arb int 8'
  [ "$(grep -v '^c o ' <<<"$output")" = "$expected" ]
  check_stats stats.json 'models == "8" and engine == "membrane"'
  for mode in --engine=membrane -s2; do
    run -10 "$PCUDASAT" --count -q $mode eight.cnf
    [ "$output" = "$expected" ]
  done
  run -20 "$PCUDASAT" --count -q <<<$'p cnf 1 2\n1 0 -1 0'
  [ "$output" = $'s UNSATISFIABLE\nc s type mc\nc s log10-estimate -inf\nc s exact arb int 0' ]
}

@test "count: of any size, over variables that never occur" {
  require_gmp
  "$BUILD/tests/count" cpu totals_any_size
  printf 'p cnf 5000 1\n1 5000 0\n' >sparse.cnf
  counts "$(python3 -c 'print(3 << 4998)')" sparse.cnf
  [[ ${lines[-2]} == 'c s log10-estimate 1505.025039'* ]]
}

@test "count: without GMP it names the package" {
  run --separate-stderr "$PCUDASAT" --count eight.cnf
  [ "$status" -ne 10 ] || skip 'built with GMP'
  check_error libgmp-dev
}

@test "count: queens, under both strategies and on whichever device there is" {
  require_gmp
  generate queens 9 >queens.cnf
  counts 352 --evolution=probing queens.cnf
  counts 352 --evolution=slicing --device=auto queens.cnf
}

@test "count: adds up over disjoint cubes, and refuses ones that overlap" {
  "$BUILD/tests/count" cpu finds_any_overlap:5000
  printf 'p inccnf\n1 2 3 0\na 1 0\na -1 2 0\n' >cubes.icnf
  cat cubes.icnf - <<<'a 2 3 1 0' >overlap.icnf
  refused 'cubes 1 and 3 overlap' --count overlap.icnf
  refused 'cubes 1 and 3 overlap' --all overlap.icnf
  require_gmp
  counts 6 cubes.icnf
}

@test "count: weights and other engines are refused by name" {
  for mode in --count --all; do
    for request in 'p optshow 1 0:projection' 'p weight 1 0.5 0:weight'; do
      refused "${request#*:}" $mode <(echo "c ${request%:*}" | cat - eight.cnf)
    done
    refused 'cannot go with --engine' $mode --engine=cdcl eight.cnf
  done
  refused 'cannot go with -s' --all -s2 eight.cnf
  refused '-n leaves out' --all -n eight.cnf
}

@test "count: a run that is cut short shows none" {
  require_gmp
  generate random 3 300 --ratio 2 >loose.cnf
  run -0 "$PCUDASAT" --count -t 0.2 --stats=stats.json loose.cnf
  [ "$(grep -v '^c o ' <<<"$output")" = 's UNKNOWN' ]
  check_stats stats.json '"models" not in dir()'
  run -115 interrupt TERM 'step 50:' 0 "$PCUDASAT" --count --trace --stats=stats.json loose.cnf
  [ "$(grep -v '^c o ' <<<"$output")" = 's UNKNOWN' ]
  check_stats stats.json '"models" not in dir() and membranes > 0'
}

# bats test_tags=long
@test "count: every one that is known for the dialects" {
  require_gmp
  require_shared
  while IFS=$'\t' read -r file _ models _; do
    [[ $models == [0-9]* ]] || continue
    "$PCUDASAT" -q "$SHARED/cnf/dialects/$file" 2>&1 | grep -q libarchive-dev && continue
    counts "$models" -q "$SHARED/cnf/dialects/$file"
  done <"$SHARED/cnf/dialects/expected.tsv"
}

@test "all: lists agree with brute force, and a false model is caught" {
  "$BUILD/tests/count" cpu lists_each_model_once:1000 lists_no_false_model
}

@test "all: prints whole models, a line each, and then the answer" {
  run -10 "$PCUDASAT" --all -q eight.cnf
  [ "${lines[8]}" = 's SATISFIABLE' ]
  [ "$(grep '^v' <<<"$output" | sort)" = "$(printf 'v %s 0\n' {'1 -2','-1 2'}\ {,-}3\ {,-}4 | sort)" ]
  run -10 "$PCUDASAT" --all --count eight.cnf
  [ "${lines[-1]}" = 'c s exact arb int 8' ]
  run -20 "$PCUDASAT" --all -q <<<$'p cnf 1 2\n1 0 -1 0'
  [ "$output" = 's UNSATISFIABLE' ]
}

@test "all: an endless list streams, and ends at a limit or with its reader" {
  echo 'p cnf 2000 0' >free.cnf
  for limit in 0.1 1 10; do # the first that leaves time for a model
    "$PCUDASAT" --all --count -t "$limit" free.cnf | grep -v '^c o ' | tail -n 9 >end
    if grep -q '^v' end; then break; fi
  done
  [ "$(tail -n 1 end)" = 's UNKNOWN' ]
  [[ $(tail -n 2 end) == 'v '*'2000 0'$'\n'* ]]
  [ "$(wc -L <end)" -le 4096 ]
  env --default-signal=PIPE "$PCUDASAT" --all -q free.cnf 2>error | head -n 1 >/dev/null
  [ "${PIPESTATUS[0]}" -eq 141 ]
  [ ! -s error ]
}
