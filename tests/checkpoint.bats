#!/usr/bin/env bats
# --checkpoint, and the label that guards checkpoints and shares.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$ROOT"/tests/labelled/* . # 472 models, with three variables that never occur
  printf 'p cnf 2 3\n1 2 0\n-1 0\n-2 0\n' >unsat.cnf
}

cubes_in() { grep -c '^a ' "$1"; }

# left_alone TEXT FILE ARGUMENT...: FILE is refused as the checkpoint, and stays as it was.
left_alone() {
  cp "$2" before
  refused "$1" --checkpoint="$2" "${@:3}"
  cmp before "$2"
}

# bats test_tags=long
@test "checkpoint: the same command, cut short again and again, comes to the refutation" {
  generate random 3 240 --ratio 4.5 >hard.cnf
  in_stints 20 --engine=membrane --device=cpu hard.cnf
  check_answer UNSATISFIABLE
  [ "$(grep '^a ' kept)" = 'a 1 -1 0' ]
  run -20 "$PCUDASAT" kept
  run -20 "$PCUDASAT" --checkpoint=kept kept
  [ ! -e kept.new~ ]
}

# bats test_tags=long
@test "checkpoint: a count survives every stop, and its finished file gives it again" {
  require_gmp
  generate random 3 180 --ratio 4.1 | sed '1s/cnf 180/cnf 250/' >loose.cnf
  expected=$("$PCUDASAT" -q --count loose.cnf | tail -n 1)
  in_stints 10 --count --device=cpu loose.cnf
  [ "${lines[-1]}" = "$expected" ]
  counts "${expected##* }" kept
  counts "${expected##* }" --checkpoint=kept loose.cnf
}

# bats test_tags=long
@test "checkpoint: each signal writes it, and kill -9 leaves a good one" {
  generate random 5 150 >slow.cnf
  for signal in INT:102 TERM:115 XCPU:124; do
    rm -f kept
    run "-${signal#*:}" interrupt "${signal%:*}" 'c step 100:' 0 \
      "$PCUDASAT" --trace --checkpoint=kept slow.cnf
    check_answer UNKNOWN
    [ "$(cubes_in kept)" -gt 1000 ]
  done
  run -109 interrupt KILL 'from a checkpoint' 0.1 "$PCUDASAT" --checkpoint=kept slow.cnf
  run -115 interrupt TERM 'c step 1:' 0 "$PCUDASAT" --trace kept
  [[ $output == *'c going on from a checkpoint'* ]]
}

@test "checkpoint: a model leaves a file that still holds one" {
  run -10 "$PCUDASAT" --checkpoint=kept formula.cnf
  run -10 "$PCUDASAT" --checkpoint=kept formula.cnf
  check_answer SATISFIABLE formula.cnf
  run -10 "$PCUDASAT" kept
  check_answer SATISFIABLE formula.cnf
}

@test "checkpoint: works without variables" {
  require_gmp
  echo 'p cnf 0 0' >empty.cnf
  counts 1 --checkpoint=kept empty.cnf
  counts 1 --checkpoint=kept empty.cnf
  counts 1 kept
  printf 'p cnf 0 1\n0\n' >false.cnf
  run -20 "$PCUDASAT" --checkpoint=other false.cnf
  run -20 "$PCUDASAT" other
}

@test "checkpoint: stored files of format version 1 still open" {
  run -10 "$PCUDASAT" share-1.icnf
  check_answer SATISFIABLE formula.cnf
  require_gmp
  counts 288 share-1.icnf
  counts 472 checkpoint-1.icnf
  counts 472 --checkpoint=checkpoint-1.icnf formula.cnf
}

@test "checkpoint: a stored file of format version 2 still opens, with its settings" {
  require_gmp
  counts 15 share-2.icnf
  [[ $output == *'--set=probing.base=0.05'* ]]
}

@test "checkpoint: another formula's, another share's and any other file is left alone" {
  "$PCUDASAT" -q --split=2 --output=two formula.cnf
  "$PCUDASAT" -q --split=2 --output=other --evolution=slicing unsat.cnf
  run -10 "$PCUDASAT" --checkpoint=kept two/share-1.icnf
  left_alone "its scope is 'share 1/2', not 'share 2/2'" kept two/share-2.icnf
  left_alone "not 'whole formula'" kept formula.cnf
  left_alone 'another formula' kept other/share-1.icnf
  sed '1s/cnf 15/cnf 16/' formula.cnf >wider.cnf
  left_alone 'another formula' checkpoint-1.icnf wider.cnf
  printf 'p inccnf\n1 2 0\na -1 -2 0\n' >refuted.icnf
  printf 'p inccnf\n1 2 0\na -1 0\n' >open.icnf
  run -20 "$PCUDASAT" --checkpoint=cubes refuted.icnf
  left_alone 'other cubes' cubes open.icnf
  left_alone 'it is a formula' formula.cnf formula.cnf
  left_alone 'it is a share' share-1.icnf share-1.icnf
  echo 'Dear diary' >diary
  left_alone 'diary as the checkpoint' diary formula.cnf
  refused 'no regular file' --checkpoint=two formula.cnf
  refused 'a file of its own' --checkpoint=stats --stats=stats formula.cnf
  refused 'a file of its own' --checkpoint=- formula.cnf
  refused 'cannot write nowhere/kept' --checkpoint=nowhere/kept formula.cnf
}

@test "checkpoint: a count and a plain search never take each other's" {
  require_gmp
  left_alone 'made with --count' checkpoint-1.icnf formula.cnf
  refused 'only with --count' checkpoint-1.icnf
  refused 'only with --count' --all --count checkpoint-1.icnf
  run -10 "$PCUDASAT" --checkpoint=kept formula.cnf
  left_alone 'made without --count' kept --count formula.cnf
  refused 'cannot be counted' --count kept
}

@test "checkpoint: an empty file is taken, through a link too, and keeps its mode" {
  (umask 077 && touch kept)
  ln -s kept link
  run -20 "$PCUDASAT" --checkpoint=link unsat.cnf
  [ -L link ]
  [ "$(stat -c %a kept)" = 600 ]
  run -20 "$PCUDASAT" kept
}

@test "checkpoint: a second process is turned away" {
  endless_formula >endless.cnf
  "$PCUDASAT" -q -t 120 --threads=1 --checkpoint=kept endless.cnf >first 3>&- &
  await test -e kept
  run --separate-stderr "$PCUDASAT" -t 120 --checkpoint=kept endless.cnf
  kill $!
  wait $! || true
  check_error 'another process is using'
}

@test "checkpoint: a full disk is an error, and leaves the file before" {
  generate random 5 150 >slow.cnf
  bytes=$(($(wc -c <slow.cnf) + 2000))
  run --separate-stderr interrupt TERM 'c step 100:' 0 prlimit --fsize=$bytes \
    "$PCUDASAT" --trace --checkpoint=kept slow.cnf
  check_error 'cannot write'
  [ "$(cubes_in kept)" -eq 1 ]
  [ ! -e kept.new~ ]
  run -115 interrupt TERM 'c step 1:' 0 "$PCUDASAT" --trace kept
}

@test "checkpoint: goes with neither a proof, a list nor an engine without membranes" {
  refused 'finer --split' --checkpoint=kept unsat.cnf proof
  refused 'finer --split' checkpoint-1.icnf proof
  refused '--all cannot go' --checkpoint=kept --all formula.cnf
  refused '--engine=cdcl' --checkpoint=kept --engine=cdcl formula.cnf
  refused '-s cannot go with --checkpoint' --checkpoint=kept -s 0 formula.cnf
  refused 'cannot go with --checkpoint' --checkpoint=kept --estimate formula.cnf
  [ ! -e kept ]
}

@test "label: a file that has lost any line, or its tail from any line on, is refused" {
  for ((line = 1; line <= $(wc -l <checkpoint-1.icnf); line += STRIDE)); do
    sed "${line}d" checkpoint-1.icnf >damaged
    refused damaged --split=1 --output=out damaged
    sed "$line,\$d" checkpoint-1.icnf >damaged
    refused damaged --relaxed --split=1 --output=out damaged
  done
}

# shellcheck disable=SC2016
@test "label: each kind of damage is named" {
  damage() {
    sed "$1" checkpoint-1.icnf >damaged
    refused "$2" --estimate damaged
  }
  damage '$d' 'written with 2 cubes, and has 1'
  damage '20,$d' 'lost its tail'
  damage '1,11d' 'lost the first'
  damage 's/models 240/models 241/' 'have been changed'
  damage 's/^11 -10 6 0/11 -10 -6 0/' 'its clauses are not'
  damage '$s/a -/a /' 'its cubes are not'
  damage 's/version 1/version 3/' 'needs a later release'
}

@test "label: other line ends, further comments and a pipe change nothing" {
  require_gmp
  sed 's/$/\r/; 1i c a note' checkpoint-1.icnf | counts 472 -
}

@test "checkpoint: is refused where the search cannot take the formula" {
  { echo 'p cnf 40000 1' && seq 40000 && echo 0; } >wide.cnf
  refused 'would keep nothing' --checkpoint=kept wide.cnf
  [ ! -e kept ]
}
