#!/usr/bin/env bats
# Options, the form of the output, and --stats.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  printf 'p cnf 3 3\n1 2 0\n-1 2 0\n-1 -2 0\n' >sat.cnf
  printf 'p cnf 2 3\n1 2 0\n-1 0\n-2 0\n' >unsat.cnf
}

@test "the manual has an entry for each option of --help, and for no other" {
  "$PCUDASAT" --help | grep -oE '^  -[a-z](, --[a-z-]+)?|^  --[a-z-]+' | grep -oE -- '-[a-z-]+' |
    sort >help
  sed -n '/^\.Sh OPTIONS/,/^\.Sh [^O]/p' "$ROOT/man/pcudasat.1" | grep '^\.It Fl' |
    grep -oE 'Fl [\\a-z-]+' | sed 's/^Fl /-/; s/\\//g' | sort >manual
  [ "$(wc -l <help)" -gt 20 ]
  diff help manual
}

@test "the manual names every choice that --help offers" {
  for choice in $("$PCUDASAT" -h | grep -E '^  --[a-z]+=.*\|' | sed 's/.*=//; s/|/ /g'); do
    grep -E "^\.It Fl .* $choice( |\$)" "$ROOT/man/pcudasat.1"
  done
}

@test "--version is one bare line, which the changelog knows" {
  run -0 "$PCUDASAT" --version
  [[ $output =~ ^[0-9]+\.[0-9]+\.[0-9]+$ ]]
  grep -F "## $output" "$ROOT/CHANGELOG.md"
}

@test "a model exits 10 and a refutation 20, after the device, sizes and times" {
  run -10 "$PCUDASAT" sat.cnf
  check_answer SATISFIABLE sat.cnf
  run -20 "$PCUDASAT" --device=cpu --engine=membrane unsat.cnf
  check_answer UNSATISFIABLE
  [[ $output == *'2 variables, 3 clauses'*'c device: CPU'* ]]
  for phase in parse start evolution checking division search total cpu; do
    grep -E "^c $phase +[0-9]+\.[0-9]+$" <<<"$output"
  done
}

@test "the formula may be an operand, follow -f or --, or come on standard input" {
  cp unsat.cnf ./-odd
  run -20 "$PCUDASAT" -f unsat.cnf
  run -20 "$PCUDASAT" unsat.cnf -q
  POSIXLY_CORRECT=1 run -20 "$PCUDASAT" unsat.cnf -q
  run -20 "$PCUDASAT" -- -odd
  run -20 "$PCUDASAT" - <unsat.cnf
  run -20 "$PCUDASAT" <unsat.cnf
}

@test "-q leaves the s and v lines, and -n drops the model" {
  run -10 "$PCUDASAT" -q -v sat.cnf
  [[ $output == $'s SATISFIABLE\nv -1 2 '*'3 0' ]]
  run -10 "$PCUDASAT" -qn sat.cnf
  [ "$output" = 's SATISFIABLE' ]
}

@test "a model lists every declared variable, from none to hundreds of thousands" {
  echo 'p cnf 0 0' >none.cnf
  run -10 "$PCUDASAT" -q none.cnf
  [ "$output" = $'s SATISFIABLE\nv 0' ]
  printf 'p cnf 200001 3\n9 0\n-100000 0\n200001 0\n' >wide.cnf
  run -10 "$PCUDASAT" wide.cnf
  check_answer SATISFIABLE wide.cnf
}

@test "-v takes the next word only if it is a number" {
  cp unsat.cnf 1.cnf
  for words in '-v 1.cnf' '-v 1 1.cnf' '-v2 1.cnf' '-vv 1.cnf' '1.cnf -v'; do
    read -ra arguments <<<"$words"
    run -20 "$PCUDASAT" "${arguments[@]}"
    [[ $output == *'c cores at'* ]]
  done
  run -20 "$PCUDASAT" -v 0 1.cnf
  [[ $output != *'c cores at'* ]]
}

@test "PCUDASAT_OPTIONS gives defaults, which the command line overrides" {
  export PCUDASAT_OPTIONS=' -q  --seed=7 --threads 3 --stats=stats'
  run -20 "$PCUDASAT" --seed=8 unsat.cnf
  [ "$output" = 's UNSATISFIABLE' ]
  check_stats stats 'seed == 8 and threads == 3'
  for undo in --no-quiet --quiet=false; do
    run -20 "$PCUDASAT" "$undo" unsat.cnf
    [[ $output == 'c '* ]]
  done
  PCUDASAT_OPTIONS=--bogus refused 'PCUDASAT_OPTIONS: unknown option --bogus' sat.cnf
  PCUDASAT_OPTIONS=unsat.cnf refused "not the file 'unsat.cnf'" sat.cnf
}

@test "a bad option or value is one line that names it" {
  refused 'unknown option --bogus' --bogus sat.cnf
  for word in -qx -no-pre -verb=0 -solve -cpu-lim=9 -witness; do
    refused "unknown option $word;" "$word" sat.cnf
  done
  refused "--engine takes auto|membrane|cdcl|walk, not 'fast'" --engine=fast sat.cnf
  refused "--device takes auto|cpu|gpu|all|N,..., not '-1'" --device=-1 sat.cnf
  refused '--device takes' --device="0,$(printf %070d 1)" sat.cnf
  refused "-s takes 0|1|2, not '3'" -s 3 sat.cnf
  refused '-t needs a value' sat.cnf -t
  for value in -1 nan 1s ''; do refused '--time takes' "--time=$value" sat.cnf; done
  for value in 0 -1 4097 2x; do refused '--threads takes' "--threads=$value" sat.cnf; done
  refused '--seed takes' --seed=18446744073709551616 sat.cnf
  DEFAULT_DEVICE=first refused 'DEFAULT_DEVICE takes' sat.cnf
}

@test "options that contradict each other are refused" {
  refused contradict --sat --unsat sat.cnf
  refused '-s 0 runs on the CPU' -s 0 --device=gpu sat.cnf
  refused '--engine=cdcl' -s 2 --engine=cdcl sat.cnf
  refused '--engine=cdcl has no membranes' --engine=cdcl --device=0 sat.cnf
  refused '--trace' --trace --engine=walk sat.cnf
}

@test "an option that would have no effect is refused" {
  refused '--all cannot go with --split' --split=2 --output=shares --all sat.cnf
  for option in --evolution=slicing --mapping=rake --memory=100; do
    refused "cannot go with ${option%=*}" --engine=cdcl "$option" sat.cnf
    refused "cannot go with ${option%=*}" --engine=walk "$option" sat.cnf
  done
  refused '-s cannot go with --evolution' -s 2 --evolution=probing sat.cnf
  refused '-s cannot go with --memory' -s 2 --memory=100 sat.cnf
  [ ! -e shares ]
}

@test "no long option is abbreviated" {
  for word in --checkp=1 --checkp --quie --no-qui --thread=2 --s --=1; do
    refused "unknown option $word;" "$word" sat.cnf
    PCUDASAT_OPTIONS=$word refused "unknown option $word;" sat.cnf
  done
  [ ! -e 1 ]
}

@test "--set changes constants, lists them, and refuses what is not in the table" {
  run -10 "$PCUDASAT" --set=probing.decay=0.5 --set=search.frontier=7,slicing.advice=0 --stats=stats sat.cnf
  check_stats stats 'settings == "probing.decay=0.5,slicing.advice=0,search.frontier=7"'
  run -0 "$PCUDASAT" --set=help
  [[ $output == *$'\n''probing.decay '*' 0.3 '*' 0.05 to 1 '* ]]
  refused "no constant 'decay'" --set=decay=1 sat.cnf
  refused 'from 0.05 to 1' --set=probing.decay=2 sat.cnf
}

@test "-v and --stats name the version of CaDiCaL" {
  require_cadical
  run -10 "$PCUDASAT" -v --stats=stats sat.cnf
  version=$(sed -n 's/^c CaDiCaL //p' <<<"$output")
  check_stats stats "cadical == '$version' != '' and peak_megabytes > 0"
}

# bats test_tags=long
@test "the flags of CaDiCaL and Kissat are taken with their meaning" {
  run -10 "$PCUDASAT" -q --no-colors --no-color --default --plain --no-witness -t 0 sat.cnf
  [ "$output" = 's SATISFIABLE' ]
  run -10 "$PCUDASAT" -qn --witness sat.cnf
  check_answer SATISFIABLE sat.cnf
  cp unsat.cnf 1
  for word in --verbose --verbose=2 --verbose=true; do
    run -20 "$PCUDASAT" "$word" 1 </dev/null
    [[ $output == *'c cores at'* ]]
  done
  run -20 "$PCUDASAT" -v --no-verbose 1
  [[ $output != *'c cores at'* ]]
  run -0 "$PCUDASAT" --batch --statistics sat.cnf
  [[ $output == *'c conflicts: '*'c peak memory: '*'c total '* ]]
  generate pigeonhole 6 >holes.cnf
  run -20 "$PCUDASAT" --plain --engine=membrane --device=cpu --stats=stats holes.cnf
  check_stats stats 'symmetries == 0'
}

# bats test_tags=long
@test "--force forgives the header, and lets a proof replace any formula but the input" {
  printf 'p cnf 1 1\n1 0\n-1 0\n' >long.cnf
  run -20 "$PCUDASAT" --force long.cnf sat.cnf
  run -1 grep cnf sat.cnf
  refused 'it is the input' --force long.cnf long.cnf
  refused 'looks like a formula' --force --stats=unsat.cnf long.cnf
  refused 'more clauses' --force --strict long.cnf
}

# bats test_tags=long
@test "--strict refuses spare white space up to the end of the header" {
  for head in 'p cnf 1 1' 'c\nc a  b\np cnf 1 1' 'c\r\np cnf 1 1\r' 'p inccnf'; do
    run -10 "$PCUDASAT" --strict <(printf '%b\n 1  0\n' "$head")
  done
  for head in 'p  cnf 1 1' 'p cnf 1 1 ' ' p cnf 1 1' 'p\tcnf 1 1' '\np cnf 1 1'; do
    refused ':2: --strict' --strict <(printf 'c\n%b\n1 0\n' "$head")
  done
  refused contradict --strict --relaxed sat.cnf
}

# bats test_tags=long
@test "-w takes the s and v lines off standard output" {
  run -10 "$PCUDASAT" -w result sat.cnf
  [[ $output == 'c '* && $'\n'$output != *$'\n'[sv]* ]]
  [[ $(<result) == $'s SATISFIABLE\nv -1 2 '*'3 0' ]]
  run -10 "$PCUDASAT" -q --all -w result sat.cnf
  [ "$output$(cut -c 1 result | xargs)" = 'v v s' ]
  run -0 "$PCUDASAT" -q --batch -w result unsat.cnf
  [ "$output$(<result)" = 's UNSATISFIABLE unsat.cnf' ]
  refused 'it is the input' -w sat.cnf sat.cnf
  refused 'a file of its own' -w result unsat.cnf result
  refused 'cannot write to /dev/full' -w /dev/full sat.cnf
}

# bats test_tags=long
@test "a limit on conflicts ends the run as a time limit does" {
  require_cadical
  endless_formula >endless.cnf
  run -0 "$PCUDASAT" --engine=cdcl --conflicts=300 --stats=stats endless.cnf
  check_answer UNKNOWN
  check_stats stats 'stopped == "conflict limit" and 250 <= conflicts <= 320'
  run -0 "$PCUDASAT" -c 0 --device=cpu endless.cnf
  [[ $output == *'c stopped by: conflict limit'* ]]
  run -2 "$PCUDASAT" -qc 10 --batch --threads=2 --device=cpu endless.cnf unsat.cnf
  [ "$(sort <<<"$output")" = $'s UNKNOWN endless.cnf\ns UNSATISFIABLE unsat.cnf' ]
  refused '--conflicts is for the CDCL engine' -c 9 --engine=walk sat.cnf
  refused '--conflicts cannot go with --estimate' -c 9 --estimate sat.cnf
}

# bats test_tags=long
@test "CaDiCaL gets its own options, except those that would spoil its proof" {
  require_cadical
  printf 'p cnf 3 1\n1 2 3 0\n' >loose.cnf
  run -10 "$PCUDASAT" -q --engine=cdcl --no-lucky --phase=true loose.cnf
  [ "${lines[1]}" = 'v 1 2 3 0' ]
  run -10 "$PCUDASAT" -q --engine=cdcl loose.cnf --lucky=0 --phase=false --report --restartint=1e2
  [[ ${lines[1]} == *-*-* ]]
  refused 'unknown option --elim=maybe' --elim=maybe sat.cnf
  refused '--elim=0 is for the CDCL engine' --elim=0 --repeatable sat.cnf
  refused --frat --frat=1 unsat.cnf proof # unknown to the oldest version
}

@test "a second formula is refused and left alone" {
  cp unsat.cnf before
  refused unsat.cnf sat.cnf unsat.cnf
  refused unsat.cnf -f sat.cnf unsat.cnf
  cmp before unsat.cnf
}

@test "a bad input is one line on standard error, whatever its name" {
  refused 'missing?s SATISFIABLE' $'missing\ns SATISFIABLE'
  printf 'p cnf 1 2\n1 0\n' >short.cnf
  refused 'short.cnf:' short.cnf
  run -10 "$PCUDASAT" --relaxed short.cnf
  [[ $output == *'c warning: '* ]]
}

@test "a GPU that is demanded must exist; otherwise the CPU stands in and says so" {
  refused '' --device=4000 sat.cnf
  refused '' --device=4000 --sat sat.cnf
  refused '' --device=4000 -s 2 sat.cnf
  export DEFAULT_DEVICE=4000
  refused '' --device=gpu sat.cnf
  for mode in --repeatable -s1; do
    run -10 "$PCUDASAT" "$mode" sat.cnf
    [[ $output == *'c going on without the GPU: '*'c device: CPU'* ]]
  done
}

@test "--trace prints a line for each step" {
  generate pigeonhole 6 >holes.cnf
  run -20 "$PCUDASAT" --device=cpu --trace --stats=stats holes.cnf
  check_answer UNSATISFIABLE
  check_stats stats "steps == $(grep -c '^c step [0-9]*: batch' <<<"$output") > 0"
}

@test "--stats holds the run's figures" {
  generate pigeonhole 6 >holes.cnf
  run -20 "$PCUDASAT" --engine=membrane --device=cpu --threads=2 --seed=5 --stats stats holes.cnf
  check_stats stats '(input, seed, threads, scope, stopped, answer, engine, variables) == (
    "holes.cnf", 5, 2, "whole formula", "answer", "UNSAT", "membrane", 42)'
  check_stats stats 'device.startswith("CPU") and clauses == 133 and membranes >= steps > 0'
  check_stats stats '0 < seconds["evolution"] <= seconds["search"] < seconds["total"]'
  check_stats stats 'all(seconds[key] > 0 for key in ("parse", "start", "cpu"))'
}

@test "--stats is valid JSON for any bytes in a file name" {
  name=$'a"b\\c\n\x01 \xc3\xa9 \xf0\x9f\x98\x80 \xff \xed\xa0\x80 \xe2\x82'
  cp sat.cnf "$name"
  run -10 "$PCUDASAT" --stats=stats "$name"
  check_answer SATISFIABLE sat.cnf
  check_stats stats 'input == "a\"b\\c\n\x01 \xe9 \U0001f600 ? ??? ??".replace("?", "\ufffd")'
}

@test "--stats records an error, so that no older result lingers" {
  run -10 "$PCUDASAT" --stats=stats sat.cnf
  refused missing.cnf --stats=stats missing.cnf
  check_stats stats 'answer == "UNKNOWN" and stopped == "error" and "missing.cnf" in error'
}

@test "--stats overwrites neither the input nor another formula" {
  cp sat.cnf before
  ln sat.cnf link
  (echo 'c a comment' && cat sat.cnf) >unnamed
  gzip <sat.cnf >sat.cnf.gz
  refused 'it is the input' --stats=sat.cnf sat.cnf
  refused 'it is the input' --stats=link sat.cnf
  refused 'it is the input' --stats=link <sat.cnf
  for formula in sat.cnf unnamed sat.cnf.gz; do
    refused 'looks like a formula' --stats "$formula" unsat.cnf
    [ -s "$formula" ]
  done
  cmp before sat.cnf
  refused 'cannot write no/such' --stats=no/such sat.cnf
}

@test "-s reports the P system's steps, membranes and models" {
  for mode in 0 1 2; do
    run -10 "$PCUDASAT" -s "$mode" -f sat.cnf -v 1 --stats=stats
    check_answer SATISFIABLE sat.cnf
    [[ $output == *'c steps: 24'*'c membranes: 8'*'c models: 2'* ]]
    check_stats stats '(engine, steps, membranes, models) == ("p-system", 24, 8, "2")'
    run -20 "$PCUDASAT" -s "$mode" --device=cpu unsat.cnf
    [[ $output == *'c models: 0'* ]]
  done
}

@test "-s with --trace prints the configurations as c lines" {
  sed -i '1s/3 3/2 3/' sat.cnf
  run -10 "$PCUDASAT" -s 0 --trace sat.cnf
  check_answer SATISFIABLE sat.cnf
  [[ $output == *"$(sed 's/^/c /' "$ROOT/tests/psystem/example.trace")"* ]]
}

@test "-s refuses 64 variables, and warns of a long run without giving a partial count" {
  generate random 3 64 >large.cnf
  refused 63 -s 2 --device=cpu large.cnf
  generate random 3 60 >long.cnf
  run -102 interrupt INT 'without -s' 0 "$PCUDASAT" -s 2 --device=cpu -t 120 --stats=stats long.cnf
  check_answer UNKNOWN
  run -1 grep models stats
}
